// Package streaming is the sandbox's view of what unloading a sublevel does to the handles that
// characters remember. A game needs none of it: to a game, such a handle just reads as no solid.
package streaming

import (
	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/slots"
)

// Settings is two tools against handles that outlive their solids.
type Settings struct {
	Guard  bool `toml:"guard" help:"Empty the companion's samples just before a sublevel is freed. It costs their history, and does nothing for a rider's own base."`
	Poison bool `toml:"poison" help:"Never use a freed slot again, and stop the run at the first read of one."`
}

// Monitor is how the sandbox watches and steers the streaming of one world.
type Monitor struct {
	// Settings may change between ticks.
	Settings Settings
	// ManualLayout keeps distance from loading or unloading, for a world whose layouts a server or a recording decides.
	ManualLayout bool
	// AfterAudit, if set, is called after each unload.
	AfterAudit func()
	Audit      Audit
}

// Holder is embedded by an engine's world, to give it a Monitor that only this module can reach.
type Holder struct{ held Monitor }

func (h *Holder) monitor() *Monitor { return &h.held }

type holder interface{ monitor() *Monitor }

// Of returns a world's monitor.
func Of(world holder) *Monitor { return world.monitor() }

// Audit is what streaming has done to the handles that characters remember.
type Audit struct {
	// Unloads counts the unloads so far. Each is followed by an audit.
	Unloads int
	// Dangling is what the latest audit found.
	Dangling []Dangling
	// Strangers counts the reads of a dangling handle that found another solid in its slot.
	Strangers int
	// Caught is the read of a poisoned slot that stopped the world, if one has.
	Caught error
}

// Dangling is a remembered handle that names an unloaded solid.
type Dangling struct {
	KeptAs string
	Handle collision.Handle
}

// The names under which an audit reports the handles in a character's own state.
const (
	KeptAsBase   = "base"
	KeptAsAnchor = "gravity anchor"
)

// Keeper is a producer of commands that remembers solids, and so must hear of streaming.
type Keeper interface {
	// Handles lists what it remembers, with what each is kept as.
	Handles(each func(keptAs string, h collision.Handle))
	// Guard is called just before an unload, under [Settings.Guard].
	Guard()
	// Forget is called after an unload, to drop each handle that has gone. The audit then checks that it has.
	Forget(gone func(collision.Handle) bool)
	// Streamed is called once the solids within some bounds have come or gone.
	Streamed(within geom.Bounds)
}

// Put adds solids under handles of the caller's choosing, for a world that must match a saved
// or a remote one. It keeps their list, and leaves out a solid whose slot is in use.
func Put(solids *collision.World, at slots.Run, added []collision.Solid) {
	slots.Of(solids).Next = at
	solids.Add(added...)
}

// Copy returns a world with the solids of another, which must never change. The two share their memory.
func Copy(solids *collision.World) collision.World {
	copied := *solids
	slots.Of(&copied).Shared = true
	return copied
}

// WithoutMovers returns a view of a world without its moving solids, which lasts until the world changes.
func WithoutMovers(solids *collision.World) *collision.World {
	view := *solids
	slots.Of(&view).StillOnly = true
	return &view
}

// Dangles reports whether a handle names a solid that has been unloaded.
func Dangles(solids *collision.World, h collision.Handle) bool {
	return h.Generation != 0 && solids.Solid(h) == nil
}

// Recall returns the solid of a handle that was kept from an earlier step, or nil if it has gone.
// Under the dangling_base fault, it returns whatever now has the handle's slot.
func Recall(solids *collision.World, h collision.Handle, keptAs string) *collision.Solid {
	if solid := solids.Solid(h); solid != nil {
		return solid
	}
	readStale := slots.Of(solids).StaleRead
	if readStale == nil || h.Generation == 0 {
		return nil
	}
	h.Generation = readStale(h.Slot, h.Generation, keptAs)
	return solids.Solid(h)
}
