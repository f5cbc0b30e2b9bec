package sweep

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/scenario"
	"example.com/footfall/internal/tuning/config"
)

// Table returns a line for each row, with tabs between the columns. It has the
// figures that most often matter, and those of a key that Track returned, if not "".
func (s *Sweep) Table(rows []Row, key string) string {
	keys := []string{"judder_mm", "latency_ms", "sole_gap_mm", "camera_shake_mm", "end_x", "end_y", "end_z"}
	if s.shift != nil {
		keys = []string{WindowKey, "window_from", "window_to"}
	} else if slices.ContainsFunc(rows, func(r Row) bool { return r.Summary.Upload > 0 }) {
		keys = append(keys, "corrections", "cue_delay_ms")
	}
	if key != "" && key != passedKey && !slices.Contains(keys, key) {
		keys = append(keys, key)
	}
	var header []string
	for _, a := range s.axes {
		header = append(header, a.Field.Key)
	}
	lines := []string{strings.Join(slices.Concat(header, keys, []string{"result"}), "\t")}
	for _, row := range rows {
		var cells []string
		for _, c := range row.Set {
			cells = append(cells, short(c.Field, c.Value))
		}
		for _, key := range keys {
			cell := figure(key, row.figures[s.column(key)])
			if key == WindowKey && row.Window.Open {
				cell += "+"
			}
			cells = append(cells, cell)
		}
		result := "ok"
		if !row.Summary.Passed {
			result = "FAIL  " + strings.Replace(row.Summary.Failures[0], tomlfile.Printable(s.file)+":", "line ", 1)
			if s.shift != nil {
				result = "FAIL as written"
			}
		}
		lines = append(lines, strings.Join(append(cells, result), "\t"))
	}
	return strings.Join(lines, "\n") + "\n"
}

// figure writes a number as finely as its unit deserves.
func figure(key string, x float64) string {
	places := 0
	switch {
	case math.IsNaN(x):
		return "-"
	case key == passedKey && x == 0:
		return "no"
	case key == passedKey:
		return "yes"
	case strings.HasSuffix(key, "_mm"), strings.HasSuffix(key, "_ms"):
		places = 1
	case strings.HasPrefix(key, "end_"), strings.HasPrefix(key, "window_"):
		places = 3
	}
	per := math.Pow10(places)
	return strconv.FormatFloat(math.Round(x*per)/per+0, 'f', places, 64) // adding zero turns -0 into 0
}

// Verdict returns the lines that go under the table, or in its place if nothing is varied.
func (s *Sweep) Verdict(rows []Row) string {
	if len(s.axes) > 0 || s.shift == nil {
		return fmt.Sprintf("%d passed, %d failed\n", len(rows)-Failed(rows), Failed(rows))
	}
	var out strings.Builder
	for _, failure := range rows[0].Summary.Failures {
		fmt.Fprintf(&out, "FAIL as written: %s\n", failure)
	}
	return out.String() + s.shift.describe(&rows[0].Window) + "\n"
}

// line is a row as JSON. The parts of a window are there only with a shift.
type line struct {
	Set json.RawMessage `json:"set"`
	scenario.Summary
	WindowMS   *float64 `json:"window_ms,omitempty"`
	WindowFrom *float64 `json:"window_from,omitempty"`
	WindowTo   *float64 `json:"window_to,omitempty"`
	WindowOpen *bool    `json:"window_open,omitempty"`
}

// JSON returns a summary for each row, one to a line, with the settings that made it.
func (s *Sweep) JSON(rows []Row) ([]byte, error) {
	var out bytes.Buffer
	for _, row := range rows {
		var pairs []string
		for _, c := range row.Set {
			value := []byte(c.Field.Format(c.Value)) // TOML and JSON differ only in how they escape text
			if c.Field.Kind == config.Choice {
				value, _ = json.Marshal(c.Value.Choice) // any string can be
			}
			pairs = append(pairs, fmt.Sprintf("%q:%s", c.Field.Key, value))
		}
		l := line{Set: []byte("{" + strings.Join(pairs, ",") + "}"), Summary: row.Summary}
		w := &row.Window
		if s.shift != nil {
			l.WindowMS = new(w.Milliseconds())
		}
		if w.Found {
			l.WindowFrom, l.WindowTo = &w.From, &w.To
			l.WindowOpen = &w.Open
		}
		if err := json.NewEncoder(&out).Encode(l); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

// CSV returns the rows at full precision, under a header.
func (s *Sweep) CSV(rows []Row) ([]byte, error) {
	var header []string
	for _, a := range s.axes {
		header = append(header, a.Field.Key)
	}
	for _, c := range s.columns {
		header = append(header, asText(c.Key))
	}
	records := [][]string{append(header, "hash", "failures")}
	for _, row := range rows {
		var cells []string
		for _, c := range row.Set {
			text := bare(c.Field, c.Value)
			if c.Field.Kind != config.Number {
				text = asText(text)
			}
			cells = append(cells, text)
		}
		for i, x := range row.figures {
			switch {
			case s.columns[i].Key == passedKey:
				cells = append(cells, strconv.FormatBool(row.Summary.Passed))
			case math.IsNaN(x):
				cells = append(cells, "")
			default:
				cells = append(cells, tomlfile.FormatNumber(x))
			}
		}
		records = append(records, append(cells, row.Summary.Hash, asText(strings.Join(row.Summary.Failures, " | "))))
	}
	var out bytes.Buffer
	err := csv.NewWriter(&out).WriteAll(records)
	return out.Bytes(), err
}

// asText keeps a spreadsheet from taking text, such as a file's name, for a formula.
func asText(cell string) string {
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
		return "'" + cell
	}
	return cell
}
