package collision

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/internal/core/slots"
)

// Handle names a solid. The zero value names none, and so does the handle of a
// solid that has been removed, even once its slot is in use again.
type Handle struct {
	Slot       uint32 `column:"slot"`
	Generation uint32 `column:"generation"`
}

// BodyHandle is the handle in a contact with another character. Its solid stands
// still, has no shape, and is hidden from gravity's probes.
var BodyHandle = Handle{Slot: math.MaxUint32}

var bodySolid = Solid{NoLatch: true}

// World is a set of solids. Any number of goroutines may query it, as long as
// none changes it.
type World struct {
	controlled //nolint:unused // slots.Of reaches it, by a promoted method
	arena      indexedArena
	slots      []slot
	groups     []group // in order of first slot, so that the order of changes leaves no trace
}

// controlled hides the embedded field's name from the documentation.
type controlled = slots.Holder //nolint:unused // as its field is

type slot struct {
	solid      *Solid
	generation uint32
}

// A group is the still solids, or the moving ones, that were added together. Each
// has its own index, so a change costs no more in a large world than in a small one.
type group struct {
	members []member // in order of slot; the items of tree
	tree    bvh
	moving  bool
}

// A member is a solid with all that a query first asks of it, side by side in memory.
type member struct {
	reach  geom.Bounds
	simple bool  // it stands still and is one piece, whose bounds are then its reach
	placed       // at time zero
	piece  piece // a copy of the one piece, if it is simple
}

func newMember(handle Handle, solid *Solid) member {
	m := member{reach: solid.Reach(), placed: placed{solid: solid, handle: handle}}
	m.oneWay = solid.OneWay
	m.carries = solid.Carries()
	m.setPose(solid.Place)
	if pieces := solid.Shape.pieces; len(pieces) == 1 && !solid.Moves() {
		m.simple = true
		m.piece = pieces[0]
	}
	return m
}

// Add puts solids in the lowest free slots, and returns their handles. Solids that
// are added together share an index, so add many at once.
func (w *World) Add(solids ...Solid) []Handle {
	if slots.Of(w).Next == (slots.Run{}) { // this module hands over its lists, which may be very long
		solids = slices.Clone(solids)
	}
	w.ownSlots()
	w.slots = slices.Grow(w.slots, len(solids))
	handles := w.chooseHandles(solids)
	still, moving := groupsFor(solids)
	for i, h := range handles {
		if h == (Handle{}) {
			continue
		}
		w.slots = append(w.slots, make([]slot, max(0, int(h.Slot)+1-len(w.slots)))...)
		w.slots[h.Slot] = slot{&solids[i], h.Generation}
		g := &still
		if solids[i].Moves() {
			g = &moving
		}
		g.members = append(g.members, newMember(h, &solids[i]))
	}
	w.setGroups(append(slices.Clone(w.groups), still, moving))
	return handles
}

// groupsFor returns two empty groups, with just the room that some solids need.
func groupsFor(solids []Solid) (still, moving group) {
	movers := 0
	for i := range solids {
		if solids[i].Moves() {
			movers++
		}
	}
	still = group{members: make([]member, 0, len(solids)-movers)}
	moving = group{members: make([]member, 0, movers), moving: true}
	return still, moving
}

// ownSlots gives the world a list of slots that it may change.
func (w *World) ownSlots() {
	if control := slots.Of(w); control.Shared {
		w.slots = slices.Clone(w.slots)
		control.Shared = false
	}
}

// chooseHandles returns a handle for each solid, or the zero handle for one that is to be left out.
func (w *World) chooseHandles(solids []Solid) []Handle {
	control := slots.Of(w)
	chosen := control.Next
	control.Next = slots.Run{}
	handles := make([]Handle, len(solids))
	var lowest uint32
	for i := range solids {
		if solids[i].Shape == nil {
			continue
		}
		if chosen == (slots.Run{}) {
			handles[i] = w.firstFree(lowest)
			lowest = handles[i].Slot + 1
		} else if slot := chosen.First + uint32(i); w.isFree(slot) {
			handles[i] = Handle{slot, chosen.Generation}
		}
	}
	return handles
}

// firstFree returns a new handle for the first free slot from some slot up.
func (w *World) firstFree(slot uint32) Handle {
	for !w.isFree(slot) {
		slot++
	}
	if int(slot) < len(w.slots) {
		return Handle{slot, w.slots[slot].generation + 1}
	}
	return Handle{slot, 1}
}

func (w *World) isFree(slot uint32) bool {
	return int(slot) >= len(w.slots) || w.slots[slot].solid == nil
}

// Remove takes solids out of the world.
func (w *World) Remove(handles ...Handle) {
	w.ownSlots()
	for _, h := range handles {
		if h != BodyHandle && w.Solid(h) != nil {
			w.slots[h.Slot].solid = nil
		}
	}
	removed := func(m member) bool { return w.isFree(m.handle.Slot) }
	groups := slices.Clone(w.groups)
	for i, g := range groups {
		if slices.ContainsFunc(g.members, removed) {
			groups[i] = group{members: slices.DeleteFunc(slices.Clone(g.members), removed), moving: g.moving}
		}
	}
	w.setGroups(groups)
}

// setGroups drops the groups that are empty, and gives a tree to those that lack one.
// It is given a new list each time, since a copy of the world may still hold the last.
func (w *World) setGroups(groups []group) {
	groups = slices.DeleteFunc(groups, func(g group) bool { return len(g.members) == 0 })
	slices.SortFunc(groups, func(a, b group) int { return cmp.Compare(a.members[0].handle.Slot, b.members[0].handle.Slot) })
	for i := range groups {
		if g := &groups[i]; g.tree.items == 0 {
			g.tree = buildBVHOf(len(g.members), func(item int) *geom.Bounds { return &g.members[item].reach })
		}
	}
	w.groups = groups
}

// hides reports whether searches leave a group out.
func (w *World) hides(g *group) bool { return g.moving && slots.Of(w).StillOnly }

// Solid returns the solid that h names, or nil. Do not change it.
func (w *World) Solid(h Handle) *Solid {
	if h == BodyHandle {
		return &bodySolid
	}
	if uint64(h.Slot) >= uint64(len(w.slots)) || w.slots[h.Slot].generation != h.Generation {
		return nil
	}
	return w.slots[h.Slot].solid
}

// Around yields each solid that may, at some time, be within b.
func (w *World) Around(b geom.Bounds) iter.Seq2[Handle, *Solid] {
	return func(yield func(Handle, *Solid) bool) { w.search(&b, yield) }
}

func (w *World) search(b *geom.Bounds, yield func(Handle, *Solid) bool) {
	for i := range w.groups {
		g := &w.groups[i]
		if w.hides(g) {
			continue
		}
		finished := g.tree.search(b, func(item int32) bool {
			m := &g.members[item]
			return !m.reach.Overlaps(b) || yield(m.handle, m.solid)
		})
		if !finished {
			return
		}
	}
}

// Near reports whether any solid is within a distance of a point at a time.
func (w *World) Near(point geom.Vec, distance, time float64) bool {
	for _, s := range w.Around(geom.Span(point, point).Grow(distance)) {
		p := s.PoseAt(time).ToLocal(point)
		b := geom.Span(p, p).Grow(distance)
		if !s.Shape.tree.search(&b, func(item int32) bool { return s.Shape.pieces[item].separation(p, p).distance > distance }) {
			return true
		}
	}
	return false
}
