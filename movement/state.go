package movement

import (
	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/core/tracker"
)

// State is one character. It holds no pointers, so assignment is a snapshot and
// == compares two. [Spawn] makes one.
type State struct {
	// These fill 1,408 bytes, whole cache lines, and a list of states copies fastest so.

	center  geom.Vec `column:"center"`
	up      geom.Vec `column:"up"`
	forward geom.Vec `column:"forward"` // with up, the frame that a command's stick is in
	facing  geom.Vec `column:"facing"`
	spun    float64  `column:"spun"` // degrees to the right that bases have turned it, in all

	velocity geom.Vec `column:"velocity"` // its own: level on the ground, and apart from carried
	carried  geom.Vec `column:"carried"`  // its base's velocity, kept through the air as the frame that its rules hold in
	climb    float64  `column:"climb"`    // m/s along up that the ground's slope added

	radius  float64 `column:"radius"`
	height  float64 `column:"height"`
	eye     float64 `column:"eye"`      // above the feet
	eyeRate float64 `column:"eye_rate"` // above the feet

	held         Buttons `column:"held"`
	mode         Mode    `column:"mode"`
	variant      Mode    `column:"variant"` // a named way of being in that mode, or 0
	crouched     bool    `column:"crouched"`
	sprinting    bool    `column:"sprinting"`
	checkpointed bool    `column:"checkpointed"`
	crushed      bool    `column:"crushed"`
	righting     bool    `column:"righting"` // it landed before it had turned to gravity, and goes on turning about its centre

	ground   ground            `column:"ground"`
	slope    geom.Vec          `column:"slope"`   // normal of the steep face that it is sliding down
	blocked  collision.Contact `column:"blocked"` // what last stopped its move
	gravity  tracker.State     `column:"gravity"`
	jump     jumpState         `column:"jump"`
	dropping dropping          `column:"dropping"`
	queued   requests          `column:"queued"`

	across     geom.Vec `column:"across"` // normal of the plane that it stays in, or zero
	checkpoint geom.Vec `column:"checkpoint"`

	events [libraryCounters + gameCounters]uint32 `column:"events"` // raised so far of each kind, which gives each its identity
	cuts   uint32                                 `column:"cuts"`
	memory                                        // the abilities' own state; see Slot
}

// requests are what the outside has asked for since the last step.
type requests struct {
	teleport bool     `column:"teleport"`
	launch   bool     `column:"launch"`
	feet     geom.Vec `column:"feet"`   // a facing makes the teleport a respawn
	facing   geom.Vec `column:"facing"` // a facing makes the teleport a respawn
	velocity geom.Vec `column:"velocity"`
	shift    geom.Vec `column:"shift"`
}

func (r *requests) pending() bool { return r.teleport || r.launch || !r.shift.IsZero() }

// Feet returns the character's position: the capsule's lowest point along its up.
func (s *State) Feet() geom.Vec { return s.center.AddScaled(s.up, -s.height/2) }

// Center returns the middle of the capsule.
func (s *State) Center() geom.Vec { return s.center }

// Up returns the body's up.
func (s *State) Up() geom.Vec { return s.up }

// Forward returns the way that a stick pushed forward leads.
func (s *State) Forward() geom.Vec { return s.forward }

// Facing returns the way the body faces.
func (s *State) Facing() geom.Vec { return s.facing }

// Spun returns the degrees to the right that spinning bases have turned the body
// since it spawned. A camera that should turn with them adds it to its heading.
func (s *State) Spun() float64 { return s.spun }

// Velocity returns the velocity in the world, which includes a moving base's.
func (s *State) Velocity() geom.Vec { return s.velocity.Add(s.carried).AddScaled(s.up, s.climb) }

// OwnVelocity returns the velocity apart from what a moving base has lent it.
func (s *State) OwnVelocity() geom.Vec { return s.velocity }

// Height returns the capsule's height.
func (s *State) Height() float64 { return s.height }

// EyeHeight returns how far the eye is above the feet. It eases after a change of stance.
func (s *State) EyeHeight() float64 { return s.eye }

// Capsule returns the body's shape.
func (s *State) Capsule() collision.Capsule {
	low, high := s.ends()
	return collision.Capsule{A: low, B: high, Radius: s.radius}
}

// ends returns the centres of the capsule's two spheres.
func (s *State) ends() (low, high geom.Vec) {
	half := s.halfSpine()
	return s.center.Sub(half), s.center.Add(half)
}

// halfSpine returns the way from the capsule's middle to the centre of its upper sphere.
func (s *State) halfSpine() geom.Vec { return s.up.Scale(float64(s.height/2) - s.radius) }

// Mode returns the movement mode, which may be a variant of another, as [Sliding] is of [Walking].
func (s *State) Mode() Mode {
	if s.variant != 0 {
		return s.variant
	}
	return s.mode
}

// BaseMode is [State.Mode], with a variant counted as the mode that it belongs to.
func (s *State) BaseMode() Mode { return s.mode }

// Ground returns the contact that the character stands on, if it is walking.
func (s *State) Ground() (collision.Contact, bool) { return s.ground.Contact, s.mode == Walking }

// Gravity returns the pull on the character, and how it was chosen.
func (s *State) Gravity() gravity.State { return &s.gravity }

// Forget drops the handles of the ground and of gravity's anchor, if their solids have gone.
// A character that was standing there falls in its next step, with the speed that it had.
func (s *State) Forget(gone func(collision.Handle) bool) {
	if gone(s.ground.Solid) {
		s.ground.Solid = collision.Handle{}
	}
	s.gravity.Forget(gone)
}

// Cuts counts teleports. Never draw travel between two states whose counts differ.
func (s *State) Cuts() uint32 { return s.cuts }

// StickToward returns the stick that leads along a world direction, once that is
// laid across the character's up and given its length again.
func (s *State) StickToward(direction geom.Vec) Stick {
	level := direction.Flatten(s.up)
	if level.Len() < float64(1e-6*direction.Len()) { // straight up or down, but for rounding
		return Stick{}
	}
	level = level.Unit().Scale(min(direction.Len(), 1))
	return Stick{Right: level.Dot(s.right()), Forward: level.Dot(s.forward)}
}

// Along returns the direction in the world that a stick leads. It undoes [State.StickToward].
func (s *State) Along(stick Stick) geom.Vec {
	return s.forward.Scale(stick.Forward).AddScaled(s.right(), stick.Right)
}

func (s *State) right() geom.Vec { return s.forward.Cross(s.up) }

// Teleport asks the next step to put the feet at a place, at rest.
func (s *State) Teleport(feet geom.Vec) { s.Respawn(feet, geom.Vec{}) }

// Respawn is [State.Teleport] for a character that starts afresh, with a facing.
func (s *State) Respawn(feet, facing geom.Vec) {
	if feet.Finite() && facing.Finite() {
		s.queued = requests{teleport: true, feet: feet, facing: facing}
	}
}

// Launch asks the next step to throw the character with a velocity.
func (s *State) Launch(velocity geom.Vec) {
	if velocity.Finite() {
		s.queued.launch, s.queued.velocity = true, velocity
	}
}
