package reach

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/footfall/geom"
)

// Change is one way in which two maps differ.
type Change struct {
	Kind ChangeKind
	// Name is the place's, or for a jump that of the place that it leads to.
	Name string
	// At is where to stand to see it.
	At geom.Vec
}

// ChangeKind says what happened.
type ChangeKind uint8

// The kinds of change.
const (
	Lost ChangeKind = iota
	Gained
	Broke
	Shortcut
)

// counterpart returns the index of the place that is where one of another map's is, or -1.
func (m *Map) counterpart(other *Place) int {
	if other.Named {
		return m.Find(other.Name)
	}
	found, least := -1, float64(openSize*m.cellSize)
	for _, mark := range m.Marks {
		offset := mark.At(0).Sub(other.At)
		// Height counts for more, so that a floor is not taken for the ledge over it.
		if distance := offset.Len() + float64(6*math.Abs(offset.Y)); distance < least {
			found, least = mark.Place, distance
		}
	}
	return found
}

// Compare lists what has changed from one map to another. A search that stopped may never have tried a place, so it loses nothing.
func Compare(before, after *Map) (changes []Change) {
	now := make([]int, len(before.Places))
	for i := range before.Places {
		was := &before.Places[i]
		now[i] = after.counterpart(was)
		if was.Reached && !after.Stopped && (now[i] < 0 || !after.Places[now[i]].Reached) {
			changes = append(changes, Change{Lost, was.Name, was.At})
		}
	}
	then := make([]int, len(after.Places))
	for i := range after.Places {
		is := &after.Places[i]
		then[i] = before.counterpart(is)
		if is.Reached && !before.Stopped && (then[i] < 0 || !before.Places[then[i]].Reached) {
			changes = append(changes, Change{Gained, is.Name, is.At})
		}
	}
	if before.Stopped || after.Stopped {
		return changes
	}
	for _, arc := range before.Arcs {
		from, to := now[arc.From], now[arc.To]
		if from < 0 || to < 0 || !arc.Shown || !after.Places[from].Reached || after.joins(from, to) {
			continue
		}
		// If it can now be walked, no jump was tried.
		if !after.Places[to].Reached || after.retried && after.Places[to].Jumps != after.Places[from].Jumps {
			changes = append(changes, Change{Broke, before.Places[arc.To].Name, arc.Path[0]})
		}
	}
	for _, arc := range after.Arcs {
		from, to := then[arc.From], then[arc.To]
		if from < 0 || to < 0 || !before.Places[from].Reached || !before.Places[to].Reached {
			continue
		}
		if before.Places[to].Jumps > before.Places[from].Jumps+1 {
			changes = append(changes, Change{Shortcut, after.Places[arc.To].Name, arc.Path[0]})
		}
	}
	return changes
}

func (m *Map) joins(from, to int) bool {
	return slices.ContainsFunc(m.Arcs, func(a Arc) bool { return a.From == from && a.To == to })
}

// Describe counts some changes in words, such as "2 jumps broke, 1 shortcut opened".
func Describe(changes []Change) string {
	var parts []string
	for _, words := range [...]struct {
		kind       ChangeKind
		noun, verb string
	}{{Broke, "jump", "broke"}, {Lost, "place", "lost"}, {Shortcut, "shortcut", "opened"}, {Gained, "place", "gained"}} {
		count := 0
		for _, c := range changes {
			if c.Kind == words.kind {
				count++
			}
		}
		if count > 1 {
			words.noun += "s"
		}
		if count > 0 {
			parts = append(parts, fmt.Sprint(count, " ", words.noun, " ", words.verb))
		}
	}
	return strings.Join(parts, ", ")
}
