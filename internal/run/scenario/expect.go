package scenario

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/movement"
)

// expectation is one thing that must be true of a run.
type expectation struct {
	place     tomlfile.Place
	table     *table
	column    column
	from, to  float64
	take      string
	low, high float64
	tag       string // of a cue that it counts
	word      string // instead of the range, for a column of words
}

var (
	takes     = []string{"each", "min", "max", "mean", "last", "spread", "step", "biggest_step"}
	anyNumber = tomlfile.Range{Min: math.Inf(-1), Max: math.Inf(1)}
	modeNames = movement.ModeNames()
)

func readExpectation(t *tomlfile.Table) expectation {
	defer t.Done()
	moments := tomlfile.Range{Max: math.Inf(1), Unit: "s"}
	e := expectation{
		place: t.Place(""), take: t.Choice("take", "each", takes...),
		from: t.Number("from", 0, moments), to: t.Number("to", math.Inf(1), moments),
	}
	t.Need("of", `"x"`)
	e.find(t)
	switch between, is := t.Has("between"), t.Has("is"); {
	case between == is:
		t.Fail("", errors.New("give either between = [low, high] or is = VALUE"))
	case e.table == nil:
	case e.column.isWord && (between || e.take != "each" && e.take != "last"):
		t.Fail("of", fmt.Errorf("%s is a word; use is = \"...\", and take each or last", e.column.name))
	case e.column.name == "mode":
		e.word = t.Choice("is", "", modeNames...)
	case e.column.isWord:
		e.word = t.Text("is", "")
	case is:
		e.low = t.Number("is", 0, anyNumber)
		// Forgive rounding, so that a height of 1.76 is 1.76 however it was reached.
		e.low, e.high = e.low-slack, e.low+slack
	default:
		limits := tomlfile.Get(t, "between", [2]float64{}, readLimits)
		e.low, e.high = limits[0], limits[1]
	}
	if e.from > e.to {
		t.Fail("from", fmt.Errorf("%v is after to = %v; swap them", e.from, e.to))
	}
	if e.table == &summary && (t.Has("from") || t.Has("to")) {
		t.Fail("of", errors.New("a summary covers the whole run; remove from and to"))
	}
	return e
}

const slack = 1e-9

func readLimits(n *tomlfile.Node) ([2]float64, error) {
	v, err := n.Numbers(2, anyNumber, "[low, high]")
	if err != nil {
		return [2]float64{}, err
	}
	if v[0] > v[1] {
		return [2]float64{}, fmt.Errorf("%v is above %v; put the lower one first", v[0], v[1])
	}
	return [2]float64(v), nil
}

// find looks up the column that "of" names.
func (e *expectation) find(t *tomlfile.Table) {
	const cuePrefix = "summary.cues."
	written := strings.TrimSpace(t.Text("of", "x"))
	of := strings.ToLower(written)
	if strings.HasPrefix(of, cuePrefix) && len(of) == len(written) {
		e.tag = written[len(cuePrefix):]
		e.table, e.column = &summary, cueColumn(e.tag)
		return
	}
	var known []string
	for _, table := range []*table{&ticks, &frames, &summary} {
		for _, c := range table.columns {
			if table.prefix+c.name == of {
				e.table, e.column = table, c
				return
			}
			known = append(known, table.prefix+c.name)
		}
	}
	t.Fail("of", fmt.Errorf("unknown column %q; %s", of, tomlfile.Suggest(of, known, "use a tick column such as x, frames.COLUMN or summary.KEY")))
}

// timed is a value, with the time of the row it came from; NaN if from no one row.
type timed struct {
	Value
	time float64
}

// check returns what is wrong, or nothing.
func (e *expectation) check(r *Result) (failure string) {
	if e.table == &summary && e.column.name == "latency_ms" && !r.Moved {
		return fmt.Sprintf("%v: summary.latency_ms cannot be measured, since the character never moves; add input that moves it", e.place)
	}
	var rows []timed
	for i := range e.table.rows(r) {
		time := math.NaN()
		if e.table.time != nil {
			time = e.table.time(r, i)
		}
		if !(time < e.from-slack || time > e.to+slack) {
			rows = append(rows, timed{e.column.cell(r, i), time})
		}
	}
	name := e.table.prefix + e.column.name
	if e.take != "each" {
		name = strings.ReplaceAll(e.take, "_", " ") + " of " + name
	}
	rows = take(e.take, rows)
	if len(rows) == 0 {
		return fmt.Sprintf("%v: %s: there are too few rows from %v to %v s; widen the window", e.place, name, e.from, e.to)
	}
	for _, row := range rows {
		if row.Word == e.word && (e.column.isWord || row.Number >= e.low && row.Number <= e.high) {
			continue
		}
		when := ""
		if !math.IsNaN(row.time) {
			when = fmt.Sprintf(" at %.4g s", row.time)
		}
		return fmt.Sprintf("%v: %s is %v%s; expected %s", e.place, name, row.Value, when, e.wanted())
	}
	return ""
}

func (e *expectation) wanted() string {
	switch {
	case e.column.isWord:
		return e.word
	case e.high-e.low <= 3*slack:
		return Value{Number: math.Round((e.low+e.high)/2/slack) * slack}.String()
	}
	return tomlfile.Range{Min: e.low, Max: e.high}.String()
}

// take reduces a window's rows to the values that must be in range.
func take(how string, rows []timed) []timed {
	if how == "step" || how == "biggest_step" {
		var steps []timed
		for i := 1; i < len(rows); i++ {
			step := rows[i].Number - rows[i-1].Number
			if how == "biggest_step" {
				step = math.Abs(step)
			}
			steps = append(steps, timed{Value{Number: step}, rows[i].time})
		}
		rows = steps
	}
	if len(rows) == 0 || how == "each" || how == "step" {
		return rows
	}
	if how == "last" {
		return rows[len(rows)-1:]
	}
	if bad := slices.IndexFunc(rows, func(t timed) bool { return math.IsNaN(t.Number) }); bad >= 0 {
		return rows[bad : bad+1]
	}
	least := rows[0]
	most := rows[0]
	sum := 0.0
	for _, row := range rows {
		sum += row.Number
		if row.Number < least.Number {
			least = row
		} else if row.Number > most.Number {
			most = row
		}
	}
	switch how {
	case "min":
		return []timed{least}
	case "mean":
		return []timed{{Value{Number: sum / float64(len(rows))}, math.NaN()}}
	case "spread":
		return []timed{{Value{Number: most.Number - least.Number}, math.NaN()}}
	}
	return []timed{most}
}
