package collision

import (
	"iter"
	"math"
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/internal/core/fault"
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
	staleReads //nolint:unused // fault.StaleReadOf reaches it, by a promoted method
	arena      indexedArena
	slots      []slot
	groups     []group // in order of first slot, so that the order of changes leaves no trace
}

// staleReads hides the embedded field's name from the documentation.
type staleReads = fault.StaleReadHolder //nolint:unused // as its field is

type slot struct {
	solid      *Solid
	generation uint32
}

// A group is the still solids, or the moving ones, that were added together. Each
// has its own index, so a change costs no more in a large world than in a small one.
type group struct {
	slots  []uint32      // of each item in tree
	reach  []geom.Bounds // likewise
	tree   bvh
	moving bool
}

// Add puts solids in the lowest free slots, and returns their handles. Solids that
// are added together share an index, so add many at once.
func (w *World) Add(solids ...Solid) []Handle {
	handles := make([]Handle, len(solids))
	free := 0
	for i := range solids {
		if solids[i].Shape == nil {
			continue
		}
		for free < len(w.slots) && w.slots[free].solid != nil {
			free++
		}
		handles[i] = Handle{uint32(free), 1}
		if free < len(w.slots) {
			handles[i].Generation += w.slots[free].generation
		}
		free++
	}
	w.Put(handles, solids)
	return handles
}

// Put is Add under handles of the caller's choosing, in order of slot, for a world
// that must match a saved or a remote one. It leaves out a solid whose slot is in use.
func (w *World) Put(handles []Handle, solids []Solid) {
	solids = slices.Clone(solids[:min(len(solids), len(handles))])
	still, moving := group{}, group{moving: true}
	for i := range solids {
		h := handles[i]
		if h.Generation == 0 || solids[i].Shape == nil {
			continue
		}
		w.slots = append(w.slots, make([]slot, max(0, int(h.Slot)+1-len(w.slots)))...)
		if w.slots[h.Slot].solid != nil {
			continue
		}
		w.slots[h.Slot] = slot{&solids[i], h.Generation}
		g := &still
		if solids[i].Moves() {
			g = &moving
		}
		g.slots = append(g.slots, h.Slot)
	}
	w.groups = append(w.groups, still, moving)
	w.index()
}

// Remove takes solids out of the world.
func (w *World) Remove(handles ...Handle) {
	for _, h := range handles {
		if h != BodyHandle && w.Solid(h) != nil {
			w.slots[h.Slot].solid = nil
		}
	}
	for i := range w.groups {
		g := &w.groups[i]
		if !slices.ContainsFunc(g.slots, w.free) {
			continue
		}
		g.slots = slices.DeleteFunc(g.slots, w.free)
		g.tree = bvh{} // for index to build again
	}
	w.index()
}

func (w *World) free(slot uint32) bool { return w.slots[slot].solid == nil }

// index drops the groups that are empty, and gives a tree to those that lack one.
func (w *World) index() {
	w.groups = slices.DeleteFunc(w.groups, func(g group) bool { return len(g.slots) == 0 })
	slices.SortFunc(w.groups, func(a, b group) int { return int(a.slots[0]) - int(b.slots[0]) })
	for i := range w.groups {
		if g := &w.groups[i]; g.tree.items == 0 {
			g.reach = make([]geom.Bounds, len(g.slots))
			for j, slot := range g.slots {
				g.reach[j] = w.slots[slot].solid.Reach()
			}
			g.tree = buildBVH(g.reach)
		}
	}
}

// Still returns a view of the world without its moving solids, which lasts until the world changes.
func (w *World) Still() *World {
	still := slices.DeleteFunc(slices.Clone(w.groups), func(g group) bool { return g.moving })
	return &World{arena: w.arena, slots: w.slots, groups: still}
}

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
		if !g.tree.search(b, func(item int32) bool {
			at := g.slots[item]
			return !g.reach[item].Overlaps(b) || yield(Handle{at, w.slots[at].generation}, w.slots[at].solid)
		}) {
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
