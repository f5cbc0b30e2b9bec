package engine

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/core/streaming"
)

// monitored hides the embedded field's name from the documentation.
type monitored = streaming.Holder

func (w *World) monitor() *streaming.Monitor { return streaming.Of(&w.monitored) }

// stopped reports whether a read of a poisoned slot has ended the run.
func (w *World) stopped() bool { return w.monitor().Audit.Caught != nil }

// An unload is a load that has been freed, kept so that a stale read can say what it was looking for.
type unload struct {
	load
	time float64
	tick int64
}

// mostUnloads is far more unloads than any handle is remembered through.
const mostUnloads = 256

func (w *World) eachKeeper(each func(streaming.Keeper)) {
	for _, c := range w.characters {
		if k, ok := c.producer.(streaming.Keeper); ok {
			each(k)
		}
	}
}

func (w *World) beforeUnload(l load) {
	if w.monitor().Settings.Guard {
		w.eachKeeper(streaming.Keeper.Guard)
	}
	// Snapshots share the list, so it is never changed in place.
	recent := w.unloads[max(0, len(w.unloads)-mostUnloads):]
	w.unloads = slices.Concat(recent, []unload{{l, w.schedule.time, w.schedule.tick}})
}

// gone reports whether whoever remembers a handle should drop it. The dangling_base fault makes
// handles into bare slots, which nobody can tell from those of the slot's next owner.
func (w *World) gone(h collision.Handle) bool {
	return !fault.Of(w.controller).DanglingBase && streaming.Dangles(&w.solids, h)
}

// afterUnload has everyone forget what was unloaded, and then looks at what they still remember.
func (w *World) afterUnload() {
	for _, c := range w.characters {
		c.State.Forget(w.gone)
	}
	w.eachKeeper(func(k streaming.Keeper) { k.Forget(w.gone) })
	w.audit()
}

func (w *World) audit() {
	monitor := w.monitor()
	audit := &monitor.Audit
	audit.Unloads++
	audit.Dangling = nil
	check := func(keptAs string, h collision.Handle) {
		if streaming.Dangles(&w.solids, h) {
			audit.Dangling = append(audit.Dangling, streaming.Dangling{KeptAs: keptAs, Handle: h})
		}
	}
	for _, c := range w.characters {
		ground, _ := c.State.Ground()
		check(streaming.KeptAsBase, ground.Solid)
		anchor, _ := c.State.Gravity().Anchor()
		check(streaming.KeptAsAnchor, anchor)
		if k, ok := c.producer.(streaming.Keeper); ok {
			k.Handles(check)
		}
	}
	if monitor.AfterAudit != nil {
		monitor.AfterAudit()
	}
}

// readStale is the world's [slots.Control.StaleRead].
func (w *World) readStale(slot, generation uint32, keptAs string) (found uint32) {
	if !fault.Of(w.controller).DanglingBase {
		return 0
	}
	for _, l := range w.layout.loads {
		if l.hasSlot(slot) {
			found = l.Generation
		}
	}
	if w.acting == nil { // a throwaway step or an overlay is reading, and must leave no trace
		return found
	}
	monitor := w.monitor()
	if found != 0 {
		monitor.Audit.Strangers++
	}
	if monitor.Settings.Poison && !w.stopped() {
		monitor.Audit.Caught = fmt.Errorf("stale read in tick %d: the %s read its %s, slot %d: %s",
			w.schedule.tick+1, cmp.Or(w.acting.Name, "player"), keptAs, slot, w.describeUnloaded(slot, generation))
	}
	return found
}

// describeUnloaded says which solid a stale handle named, and when that went.
func (w *World) describeUnloaded(slot, generation uint32) string {
	for _, u := range w.unloads {
		if u.Generation == generation && u.hasSlot(slot) {
			solid := &w.level.Solids[w.sublevels[u.Sublevel].solids[slot-u.First]]
			return fmt.Sprintf("%q of sublevel %q, which was freed at %.3f s, after tick %d",
				cmp.Or(solid.Name, string(solid.Shape.Kind)), solid.Sublevel, u.time, u.tick)
		}
	}
	return "a solid that was freed long ago"
}
