// Package fault holds the switches that turn on the trade's famous bugs. It is
// internal so that a game built on the controller cannot ship with one.
package fault

// Set says which faults are on.
type Set struct {
	EulerIntegration bool `toml:"euler_integration" help:"Step velocity and then position, so a jump's height depends on the length of a step."`
	RoundedVelocity  bool `toml:"rounded_velocity" help:"Round velocity to 1/32 m/s after each step, as Quake does, so some lengths of step jump higher."`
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

// DependsOnStep reports whether a fault makes a move's outcome depend on the length of a step.
func (s *Set) DependsOnStep() bool { return s.EulerIntegration || s.RoundedVelocity }

// VelocityUnit is what RoundedVelocity rounds to: one of Quake's units a second.
const VelocityUnit = 1.0 / 32 // m/s

// Holder is embedded by a public type to give it faults that only this module can reach.
type Holder struct{ set Set }

func (h *Holder) faults() *Set { return &h.set }

type holder interface{ faults() *Set }

// Of returns the faults of a value that embeds a Holder.
func Of(h holder) *Set { return h.faults() }
