package reach

import (
	"fmt"
	"math"
	"strings"

	"example.com/footfall/geom"
)

// Change is one way in which two maps differ.
type Change struct {
	Kind ChangeKind
	// Name is the place's, or for a jump that of the place that it leads to.
	Name string
	// InPart is whether only some solids of the place were lost or gained.
	InPart bool
	// At is where to stand to see it.
	At Point
	// Flight is the path of a jump through the air, as it was if it has broken. It is nil for a place.
	Flight []geom.Vec
}

func changeOfJump(kind ChangeKind, m *Map, arc *Arc) Change {
	return Change{Kind: kind, Name: m.Places[arc.To].Name, At: arc.Start, Flight: arc.Flight()}
}

// String says what happened, to someone who stands at the change.
func (c Change) String() string {
	words := [...]string{
		Lost:     "%s is no longer reached",
		Gained:   "%s is newly reached",
		Broke:    "The jump from here to %s has broken",
		Shortcut: "A shortcut from here to %s has opened",
	}
	if c.InPart {
		return fmt.Sprintf(words[c.Kind], "This part of "+c.Name)
	}
	return fmt.Sprintf(words[c.Kind], c.Name)
}

// ChangeKind says what happened.
type ChangeKind uint8

// The kinds of change, in the order in which [Compare] lists them.
const (
	Broke ChangeKind = iota
	Lost
	Shortcut
	Gained
)

// A comparison is two maps, and for each place of one the same place in the other, or nil.
type comparison struct {
	before, after *Map
	now, then     []*Place
}

// Compare lists what has changed from one map to another. A search that stopped may never have tried
// a place, so nothing counts as missing from it.
func Compare(before, after *Map) (changes []Change) {
	c := comparison{before, after, counterparts(before, after), counterparts(after, before)}
	finished := !before.Stopped && !after.Stopped
	if finished {
		changes = c.brokenJumps()
	}
	if !after.Stopped {
		changes = appendMissing(changes, Lost, before, c.now)
	}
	if finished {
		changes = append(changes, c.shortcuts()...)
	}
	if !before.Stopped {
		changes = appendMissing(changes, Gained, after, c.then)
	}
	return changes
}

// counterparts returns, for each place of one map, the place of another that has its name or is where it is.
func counterparts(of, in *Map) []*Place {
	byName := map[string]*Place{}
	for i := range in.Places {
		byName[strings.ToLower(in.Places[i].Name)] = &in.Places[i]
	}
	var marks *grid[*Mark]
	found := make([]*Place, len(of.Places))
	for i := range of.Places {
		place := &of.Places[i]
		found[i] = byName[strings.ToLower(place.Name)]
		if found[i] != nil || place.Named {
			continue
		}
		if marks == nil {
			marks = newGrid[*Mark](widestCell * in.Spacing)
			for j := range in.Marks {
				if mark := &in.Marks[j]; mark.Missed != in.Places[mark.Place].Reached {
					marks.add(mark.At(0), mark)
				}
			}
		}
		found[i] = in.placeAt(place.Middle.At(0), marks)
	}
	return found
}

// placeAt returns the place whose marks come nearest to a position, or nil if none is close.
func (m *Map) placeAt(at geom.Vec, marks *grid[*Mark]) (nearest *Place) {
	// Height counts for more, so that a floor is not taken for the ledge over it.
	const heightWeight = 6
	least := 5 * m.Spacing
	for mark := range marks.near(cubeAt(at, widestCell*m.Spacing)) {
		middle := mark.At(0)
		half := geom.V(1, 0, 1).Scale(float64(mark.Across-1) * m.Spacing / 2)
		offset := nearestIn(geom.Span(middle.Sub(half), middle.Add(half)), at).Sub(at)
		distance := offset.Len() + float64(heightWeight*math.Abs(offset.Y))
		if distance < least {
			least = distance
			nearest = &m.Places[mark.Place]
		}
	}
	return nearest
}

func isReached(p *Place) bool { return p != nil && p.Reached }

// appendMissing appends a change for each place that one map reaches, and whose counterpart the other does not.
// It is enough that one of the place's solids is missing.
func appendMissing(changes []Change, kind ChangeKind, m *Map, counterparts []*Place) []Change {
	for i, place := range m.Places {
		if !place.Reached {
			continue
		}
		if !isReached(counterparts[i]) {
			changes = append(changes, Change{Kind: kind, Name: place.Name, At: place.Middle})
		} else if ground, found := place.solidMissingFrom(counterparts[i]); found {
			changes = append(changes, Change{Kind: kind, Name: place.Name, InPart: true, At: ground.Point})
		}
	}
	return changes
}

// brokenJumps returns those that the later search tried again and failed. If it was not asked to,
// only a jump from a place that is still reached to one that is not can be known to have broken.
func (c *comparison) brokenJumps() (changes []Change) {
	if c.after.retried.Value() == c.before {
		return append(changes, c.after.broken...)
	}
	for _, arc := range c.before.Arcs {
		if arc.Shown && isReached(c.now[arc.From]) && c.now[arc.To] != nil && !c.now[arc.To].Reached {
			changes = append(changes, changeOfJump(Broke, c.before, &arc))
		}
	}
	return changes
}

// shortcuts returns the jumps that join two places which used to be further apart, and so save jumps.
func (c *comparison) shortcuts() (changes []Change) {
	listed := map[int]bool{}
	for _, arc := range c.after.Arcs {
		from, to := c.then[arc.From], c.then[arc.To]
		if !arc.Shown || listed[arc.To] || !isReached(from) || !isReached(to) {
			continue
		}
		goal := &c.after.Places[arc.To]
		if to.Jumps > from.Jumps+1 && goal.Jumps < to.Jumps {
			listed[arc.To] = true
			changes = append(changes, changeOfJump(Shortcut, c.after, &arc))
		}
	}
	return changes
}

// Describe counts some changes in words, such as "2 jumps broke, 1 shortcut opened".
func Describe(changes []Change) string {
	words := [...]struct{ noun, verb string }{
		Broke:    {"jump", "broke"},
		Lost:     {"place", "lost"},
		Shortcut: {"shortcut", "opened"},
		Gained:   {"place", "gained"},
	}
	var counts [len(words)]int
	for _, c := range changes {
		counts[c.Kind]++
	}
	var parts []string
	for kind, count := range counts {
		switch {
		case count == 1:
			parts = append(parts, fmt.Sprintf("1 %s %s", words[kind].noun, words[kind].verb))
		case count > 1:
			parts = append(parts, fmt.Sprintf("%d %ss %s", count, words[kind].noun, words[kind].verb))
		}
	}
	return strings.Join(parts, ", ")
}
