package recording

import (
	"slices"
	"strings"

	"example.com/footfall/internal/run/history"
)

// liftColumn ends the name of a column that the first release wrote. It is the upward speed that
// a character in the air had taken from its base, which that release counted in the character's
// own velocity. A state now holds it in the velocity that it carries.
const liftColumn = "jump.lift"

// liftField returns a field for a lift column to be read into until its row is migrated.
// It returns nil for any other column.
func liftField[T history.Plain](name string, known map[string]*history.Column[T]) *history.Column[T] {
	state, isLift := strings.CutSuffix(name, liftColumn)
	aloft := known[state+"jump.aloft"]
	if !isLift || aloft == nil {
		return nil
	}
	field := *aloft
	field.Name = name
	return &field
}

// A lift is the fields of one state that its lift column bears on.
type lift[T history.Plain] struct {
	speed                 history.Column[T]
	up, velocity, carried []history.Column[T] // x, y and z
}

// lifts returns the lift columns of a table that are not all zero.
func (l layout[T]) lifts(t table) (lifts []lift[T]) {
	for i, column := range t.Columns[:min(len(t.Columns), len(l))] {
		if l[i] == nil || len(column) == 0 || !strings.HasSuffix(l[i].Name, liftColumn) {
			continue
		}
		state := strings.TrimSuffix(l[i].Name, liftColumn)
		vector := func(name string) []history.Column[T] {
			return slices.DeleteFunc(history.Columns[T](), func(f history.Column[T]) bool { return !strings.HasPrefix(f.Name, state+name+".") })
		}
		lifts = append(lifts, lift[T]{*l[i], vector("gravity.up"), vector("velocity"), vector("carried")})
	}
	return lifts
}

func (l *lift[T]) migrate(record *T) {
	speed := l.speed.Get(record)
	l.speed.Set(record, 0)
	for axis, up := range l.up {
		part := float64(up.Get(record) * speed)
		l.velocity[axis].Set(record, l.velocity[axis].Get(record)-part)
		l.carried[axis].Set(record, l.carried[axis].Get(record)+part)
	}
}
