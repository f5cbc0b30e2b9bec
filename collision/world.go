package collision

import (
	"iter"
	"math"

	"example.com/footfall/geom"
)

// Handle names a solid. The zero value names none, and so does the handle of a
// solid that has been removed, even once its slot is in use again.
type Handle struct{ Slot, Generation uint32 }

// BodyHandle is the handle in a contact with another character. Its solid stands
// still, has no shape, and is hidden from gravity's probes.
var BodyHandle = Handle{Slot: math.MaxUint32}

var bodySolid = Solid{NoLatch: true}

// World is a set of solids. Any number of goroutines may query it, as long as
// none changes it.
type World struct {
	slots []slot
	tree  bvh
	items []uint32 // the slot of each item in tree
}

type slot struct {
	solid      Solid
	generation uint32
}

// Add puts solids in the lowest free slots, and returns their handles. It
// rebuilds the world's index, so add many at once.
func (w *World) Add(solids ...Solid) []Handle {
	handles := make([]Handle, len(solids))
	free := 0
	for i, s := range solids {
		if s.Shape == nil {
			continue
		}
		for free < len(w.slots) && w.slots[free].solid.Shape != nil {
			free++
		}
		if free == len(w.slots) {
			w.slots = append(w.slots, slot{})
		}
		w.slots[free] = slot{s, w.slots[free].generation + 1}
		handles[i] = Handle{uint32(free), w.slots[free].generation}
	}
	w.index()
	return handles
}

// Remove takes solids out of the world.
func (w *World) Remove(handles ...Handle) {
	for _, h := range handles {
		if s := w.Solid(h); s != nil && h != BodyHandle {
			*s = Solid{}
		}
	}
	w.index()
}

// Solid returns the solid that h names, or nil. Do not change it.
func (w *World) Solid(h Handle) *Solid {
	if h == BodyHandle {
		return &bodySolid
	}
	if uint64(h.Slot) >= uint64(len(w.slots)) {
		return nil
	}
	if s := &w.slots[h.Slot]; s.generation == h.Generation && s.solid.Shape != nil {
		return &s.solid
	}
	return nil
}

// Around yields each solid that may, at some time, be within b.
func (w *World) Around(b geom.Bounds) iter.Seq2[Handle, *Solid] {
	return func(yield func(Handle, *Solid) bool) {
		for leaf := w.tree.next(0, &b); leaf >= 0; leaf = w.tree.next(leaf+1, &b) {
			i := w.items[w.tree.nodes[leaf].item]
			if !yield(Handle{i, w.slots[i].generation}, &w.slots[i].solid) {
				return
			}
		}
	}
}

// Near reports whether any solid is within a distance of a point at a time.
func (w *World) Near(point geom.Vec, distance, time float64) bool {
	for _, s := range w.Around(geom.Span(point, point).Grow(distance)) {
		p, tree := s.PoseAt(time).ToLocal(point), &s.Shape.tree
		b := geom.Span(p, p).Grow(distance)
		for leaf := tree.next(0, &b); leaf >= 0; leaf = tree.next(leaf+1, &b) {
			if s.Shape.pieces[tree.nodes[leaf].item].separation(p, p).distance <= distance {
				return true
			}
		}
	}
	return false
}

func (w *World) index() {
	w.items = w.items[:0]
	var bounds []geom.Bounds
	for i := range w.slots {
		if s := &w.slots[i].solid; s.Shape != nil {
			w.items = append(w.items, uint32(i))
			bounds = append(bounds, s.reach())
		}
	}
	w.tree = buildBVH(bounds)
}
