package recording

import (
	"errors"
	"math"
	"slices"

	"example.com/footfall/internal/run/history"
)

// A table is records, a column for each field that the header names. A column of one number
// has it in every row, and an empty one has zero.
type table struct {
	Rows    int         `cbor:"rows,omitempty"`
	Columns [][]float64 `cbor:"columns,omitempty"`
	At      []int       `cbor:"at,omitempty"` // for notes, each one's tick or frame
}

// A layout is the field of each column. One that this version lacks is nil.
type layout[T history.Plain] []*history.Column[T]

func names[T history.Plain]() (all []string) {
	for _, f := range history.Columns[T]() {
		all = append(all, f.Name)
	}
	return all
}

func layoutOf[T history.Plain](names []string) layout[T] {
	known := map[string]*history.Column[T]{}
	for _, f := range history.Columns[T]() {
		known[f.Name] = &f
	}
	l := make(layout[T], len(names))
	for i, name := range names {
		l[i] = known[name]
		if l[i] == nil {
			l[i] = liftField(name, known)
		}
	}
	return l
}

func (l layout[T]) table(rows []T) table {
	if len(rows) == 0 {
		return table{}
	}
	t, column := table{Rows: len(rows), Columns: make([][]float64, len(l))}, make([]float64, len(rows))
	for i, field := range l {
		varies := false
		for row := range rows {
			column[row] = field.Get(&rows[row])
			varies = varies || math.Float64bits(column[row]) != math.Float64bits(column[0])
		}
		if varies {
			t.Columns[i] = slices.Clone(column)
		} else if math.Float64bits(column[0]) != 0 {
			t.Columns[i] = []float64{column[0]}
		}
	}
	return t
}

// Limits on a table: many times what a second of sixteen players at the highest rate has.
const (
	maxRows       = 100_000
	largestNumber = 1e12
)

var errTable = errors.New("a table is the wrong shape, or holds an impossible number")

// each checks a table, and hands over its rows.
func (l layout[T]) each(t table, take func(row int, r *T) error) error {
	if t.Rows < 0 || t.Rows > maxRows || t.Rows > 0 && len(t.Columns) != len(l) {
		return errTable
	}
	var r T
	var varying []int
	for i, column := range t.Columns[:min(len(t.Columns), len(l))] {
		if l[i] == nil {
			continue
		}
		impossible := func(x float64) bool {
			return !(math.Abs(x) < largestNumber) && (l[i].Name != "sole_gap" || math.IsNaN(x))
		}
		switch {
		case len(column) > 1 && len(column) != t.Rows || slices.ContainsFunc(column, impossible):
			return errTable
		case len(column) > 1:
			varying = append(varying, i)
		case len(column) == 1:
			l[i].Set(&r, column[0])
		}
	}
	lifts := l.lifts(t)
	var migrated T
	for row := range t.Rows {
		for _, i := range varying {
			l[i].Set(&r, t.Columns[i][row])
		}
		record := &r
		if len(lifts) > 0 {
			migrated = r
			record = &migrated
		}
		for _, lift := range lifts {
			lift.migrate(record)
		}
		if err := take(row, record); err != nil {
			return err
		}
	}
	return nil
}
