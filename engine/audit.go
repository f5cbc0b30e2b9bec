package engine

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/fault"
)

// Keeper is a [Producer] that remembers solids, and so must hear of streaming.
type Keeper interface {
	// Handles lists what it remembers, with what each is kept as.
	Handles(each func(kept string, h collision.Handle))
	// Forget is called after a free, to drop each handle that has gone. The audit then checks that it has.
	Forget(gone func(collision.Handle) bool)
	// Guard is called just before a free, under [Streaming.Guard].
	Guard()
	// Streamed is called once the solids within some bounds have come or gone.
	Streamed(within geom.Bounds)
}

// Dangling is a remembered handle that names an unloaded solid.
type Dangling struct {
	Character *Character
	Kept      string
	Handle    collision.Handle
}

// Audit is what streaming has done to the handles that characters remember.
type Audit struct {
	Unloads  int        // so far; each is followed by an audit
	Dangling []Dangling // at the latest
	// Strangers counts the reads of a dangling handle that found another solid in its slot.
	Strangers int
	// Caught is the read of a poisoned slot that stopped the world, if one has.
	Caught error

	graves []grave // the latest frees
}

type grave struct {
	load
	time float64
	tick int64
}

// mostGraves is far more frees than any handle is remembered through.
const mostGraves = 256

// Audit returns the state of the audits.
func (w *World) Audit() *Audit { return &w.audits }

func (w *World) eachKeeper(each func(Keeper)) {
	for _, c := range w.characters {
		if k, ok := c.producer.(Keeper); ok {
			each(k)
		}
	}
}

func (w *World) beforeFree(l load) {
	if w.Streaming.Guard {
		w.eachKeeper(Keeper.Guard)
	}
	graves := w.audits.graves // shared with snapshots, so never changed in place
	w.audits.graves = slices.Concat(graves[max(0, len(graves)-mostGraves):], []grave{{l, w.schedule.time, w.schedule.tick}})
}

// Dangles reports whether a handle names a solid that has been unloaded. It compares, and follows nothing.
func (w *World) Dangles(h collision.Handle) bool {
	return h.Generation != 0 && w.solids.Solid(h) == nil
}

// gone reports whether whoever remembers a handle should drop it. The dangling_base fault makes
// handles into bare slots, which nobody can tell from those of the slot's next owner.
func (w *World) gone(h collision.Handle) bool {
	return !fault.Of(w.controller).DanglingBase && w.Dangles(h)
}

// afterFree has everyone forget what was freed, and then looks at what they still remember.
func (w *World) afterFree() {
	for _, c := range w.characters {
		c.State.Forget(w.gone)
	}
	w.eachKeeper(func(k Keeper) { k.Forget(w.gone) })
	w.audit()
}

func (w *World) audit() {
	w.audits.Unloads, w.audits.Dangling = w.audits.Unloads+1, nil
	for _, c := range w.characters {
		check := func(kept string, h collision.Handle) {
			if w.Dangles(h) {
				w.audits.Dangling = append(w.audits.Dangling, Dangling{c, kept, h})
			}
		}
		ground, _ := c.State.Ground()
		anchor, _ := c.State.Gravity().Anchor()
		check("base", ground.Solid)
		check("gravity anchor", anchor)
		if k, ok := c.producer.(Keeper); ok {
			k.Handles(check)
		}
	}
	if w.AfterAudit != nil {
		w.AfterAudit()
	}
}

// staleRead hears of a read that skipped the generation check, and would have failed it.
func (w *World) staleRead(slot, generation uint32, kept string) {
	a := &w.audits
	if w.acting == nil { // a throwaway step, or an overlay
		return
	}
	if slices.ContainsFunc(w.layout.loads, func(l load) bool { return slot-l.First < l.Count }) {
		a.Strangers++
	}
	if !w.Streaming.Poison || a.Caught != nil {
		return
	}
	what := "a solid that was freed long ago"
	if i := slices.IndexFunc(a.graves, func(g grave) bool { return g.Generation == generation && slot-g.First < g.Count }); i >= 0 {
		g := a.graves[i]
		solid := &w.level.Solids[w.parts[g.Sublevel].solids[slot-g.First]]
		what = fmt.Sprintf("%q of sublevel %q, which was freed at %.3f s, after tick %d", cmp.Or(solid.Name, string(solid.Shape.Kind)), solid.Sublevel, g.time, g.tick)
	}
	a.Caught = fmt.Errorf("stale read in tick %d: the %s read its %s, slot %d: %s", w.schedule.tick+1, cmp.Or(w.acting.Name, "player"), kept, slot, what)
}
