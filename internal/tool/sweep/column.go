package sweep

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/scenario"
)

// Column is one number that every row has. It is NaN where there is nothing to report.
type Column struct {
	Key string
	of  func(r *scenario.Result, w *Window) float64
}

// WindowKey is the column that has a shifted entry's window.
const WindowKey = "window_ms"

const passedKey = "passed"

func fromFigure(f scenario.Figure) Column {
	return Column{f.Key, func(r *scenario.Result, _ *Window) float64 { return f.Of(r) }}
}

func summaryColumns() []Column {
	columns := []Column{{passedKey, func(r *scenario.Result, _ *Window) float64 {
		if r.Summary.Passed {
			return 1
		}
		return 0
	}}}
	for axis, key := range []string{"end_x", "end_y", "end_z"} {
		columns = append(columns, Column{key, func(r *scenario.Result, _ *Window) float64 { return r.Summary.End[axis] }})
	}
	for _, f := range scenario.Figures() {
		columns = append(columns, fromFigure(f))
	}
	return columns
}

var windowColumns = []Column{
	{WindowKey, func(_ *scenario.Result, w *Window) float64 { return w.Milliseconds() }},
	{"window_from", func(_ *scenario.Result, w *Window) float64 { return w.edge(w.From) }},
	{"window_to", func(_ *scenario.Result, w *Window) float64 { return w.edge(w.To) }},
}

func (w *Window) edge(time float64) float64 {
	if !w.Found {
		return math.NaN()
	}
	return time
}

func (s *Sweep) column(key string) int {
	return slices.IndexFunc(s.columns, func(c Column) bool { return strings.EqualFold(c.Key, key) })
}

// Track returns the proper spelling of a key that is to be shown or plotted, and
// has the sweep measure it if it would not have. Call it before Run.
func (s *Sweep) Track(key string) (string, error) {
	key = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(key)), "summary.")
	if i := s.column(key); i >= 0 {
		return s.columns[i].Key, nil
	}
	var known []string
	if tag, isCue := strings.CutPrefix(key, "cues."); isCue {
		for _, t := range new(s.under(nil).Settings(0)).Library().Tags() {
			known = append(known, "cues."+string(t))
			if strings.EqualFold(string(t), tag) {
				s.columns = append(s.columns, fromFigure(scenario.CueFigure(string(t))))
				return "cues." + string(t), nil
			}
		}
	} else if strings.HasPrefix(key, "window") && s.shift == nil {
		return "", fmt.Errorf("%s needs an entry of input to slide; add --shift N", key)
	} else {
		for _, c := range s.columns {
			known = append(known, c.Key)
		}
	}
	return "", fmt.Errorf("no number of the summary is called %q; %s", key, tomlfile.Suggest(key, known, "the header of --csv lists them, and `sandbox cues` the tags"))
}
