package history

import (
	"slices"
	"sort"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/tuning/config"
)

// Notable is what happens only now and then.
type Notable interface {
	*config.Settings | config.Layer | engine.Layout | Change | collision.Capsule | frame.Event | frame.Correction | Spike | float64
}

// Note is a value, and the number of its tick or frame.
type Note[T Notable] struct {
	At    int
	Value T
}

// Notes is in order of number.
type Notes[T Notable] []Note[T]

// Add appends a note.
func (n *Notes[T]) Add(at int, value T) { *n = append(*n, Note[T]{at, value}) }

func (n Notes[T]) after(at int) int {
	return sort.Search(len(n), func(i int) bool { return n[i].At > at })
}

// Through returns the notes up to and at a number.
func (n Notes[T]) Through(at int) Notes[T] { return n[:n.after(at)] }

// Between returns the notes after one number, up to and at another.
func (n Notes[T]) Between(after, through int) Notes[T] {
	return n[min(n.after(after), n.after(through)):n.after(through)]
}

// Of returns the notes at a number.
func (n Notes[T]) Of(at int) Notes[T] { return n.Between(at-1, at) }

// InForce returns the latest value by a number, or else the first. There must be one.
func (n Notes[T]) InForce(at int) T { return n[max(0, n.after(at)-1)].Value }

// trim keeps the notes from one number through another, and the one that was in force at the start.
func (n *Notes[T]) trim(from, through int) {
	*n = slices.Delete(*n, n.after(through), len(*n))
	*n = slices.Delete(*n, 0, max(0, n.after(from-1)-1))
}
