// Package fault holds the switches that turn on the trade's famous bugs. It is
// internal so that a game built on the controller cannot ship with one.
package fault

// Set says which faults are on.
type Set struct {
	EulerIntegration bool `toml:"euler_integration" help:"Step velocity and then position, so a jump's height depends on the length of a step."`
	LateTeleport     bool `toml:"late_teleport" help:"Queue a crouch's drop for the next step, so the body floats for one tick."`
	MeshOffsetPatch  bool `toml:"mesh_offset_patch" scope:"local" help:"Shift the mesh for one frame when drawing hears of a stance change."`
	MissingStance    bool `toml:"missing_stance" help:"Leave the walking mode without stance settings, so crouch does nothing."`

	DashWaitsForArrival bool `toml:"dash_waits_for_arrival" help:"End a dash only at its target, so one into a wall never gives its charge back."`
	MisnamedCue         bool `toml:"misnamed_cue" scope:"local" help:"Give the dash's cue file a prefix before the scan, so its name gives another tag."`
	HotRegisteredCue    bool `toml:"hot_registered_cue" scope:"local" help:"Let a reload trust a misnamed file's tag key. A restart loses it again."`

	UnsavedSprint     bool `toml:"unsaved_sprint" scope:"local" help:"Have a client read sprint from outside the command, so the server never hears of it."`
	AuthorityGatedCue bool `toml:"authority_gated_cue" scope:"local" help:"Raise an ability's cue only on the authority, so whoever pressed waits a round trip."`
	DeferredCue       bool `toml:"deferred_cue" scope:"local" help:"Raise an ability's cue from a timer, after its prediction key has gone. A client hears nothing."`
	ReplayedCue       bool `toml:"replayed_cue" scope:"local" help:"Let replayed ticks raise their cues again at each correction."`

	DanglingBase bool `toml:"dangling_base" help:"Skip the generation check on remembered bases, so that they read as whatever now has the slot."`
}

// Holder is embedded by a public type to give it faults that only this module can reach.
type Holder struct{ set Set }

func (h *Holder) faults() *Set { return &h.set }

type holder interface{ faults() *Set }

// Of returns the faults of a value that embeds a Holder.
func Of(h holder) *Set { return h.faults() }

// Recalling is how a collision world reads a handle that has outlived its solid.
type Recalling struct {
	// Unchecked skips the generation check, so the handle reads as whatever has its slot.
	Unchecked bool
	// Stale, if set, is told of each such read.
	Stale func(slot, generation uint32, kept string)
}

// Recalls is to Recalling as Holder is to Set.
type Recalls struct{ recalling Recalling }

func (r *Recalls) recalls() *Recalling { return &r.recalling }

type recaller interface{ recalls() *Recalling }

// RecallsOf returns the Recalling of a value that embeds Recalls.
func RecallsOf(r recaller) *Recalling { return r.recalls() }
