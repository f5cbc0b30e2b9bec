package netcode

import "example.com/footfall/engine"

// A revision is a value that holds for the ticks after one.
type revision[T Rules | engine.Layout] struct {
	after int64
	value T
}

// A timeline is the revisions of a value, in order of tick. It is never empty.
type timeline[T Rules | engine.Layout] []revision[T]

// add appends a revision in place of any that start as late, and drops those that ended before oldestTick.
func (t *timeline[T]) add(after int64, value T, oldestTick int64) {
	list := *t
	for len(list) > 1 && list[len(list)-1].after >= after {
		list = list[:len(list)-1]
	}
	for len(list) > 1 && list[1].after < oldestTick {
		list = list[1:]
	}
	list = append(list, revision[T]{after, value})
	*t = list
}

// at returns the value for the step that starts at a tick.
func (t timeline[T]) at(tick int64) *T {
	i := len(t) - 1
	for i > 0 && t[i].after > tick {
		i--
	}
	return &t[i].value
}

// latest returns the last value, which may not have begun yet.
func (t timeline[T]) latest() *T { return &t[len(t)-1].value }
