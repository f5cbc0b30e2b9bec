package movement

import (
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/core/fault"
)

// ModeStance returns the stance settings that belong to a mode. It returns nil for a mode
// that has none, such as [Flying], and in that mode the character does not crouch.
func (c *Controller) ModeStance(m Mode) *StanceSettings {
	if !c.rules(m).Crouches || m == Walking && fault.Of(&c.faults).MissingStance {
		return nil
	}
	return &c.Settings.Stance
}

// WantsToCrouch reports whether crouch is held, in a mode that allows it.
func (b *Body) WantsToCrouch() bool { return b.wantedCrouch() != nil }

// wantedCrouch returns the stance settings that the character should crouch by, or nil if it should stand.
func (b *Body) wantedCrouch() *StanceSettings {
	if b.ducking {
		return &b.set.Stance
	}
	if !b.command.Buttons.Has(Crouch) {
		return nil
	}
	stance := b.c.ModeStance(b.s.mode)
	if stance != nil && b.s.mode == Falling && !stance.AirCrouch {
		return nil
	}
	return stance
}

// changeStance gives the capsule the size that the command and settings ask for.
//
// A capsule shrinks about its centre, so a crouch is three changes: the shrink,
// a drop by half the lost height, and a rise of the mesh within the capsule, which
// is drawn from Feet. Only when all three land in one step does nothing show.
func (b *Body) changeStance() {
	s, size := b.s, &b.set.Body
	mayCrouch := b.ducking || b.command.Buttons.Has(Crouch)
	if mayCrouch || s.crouched || s.radius != size.Radius || s.height != size.Height {
		b.resize()
	}
}

// resize is changeStance for a character that is not simply standing at its full size.
func (b *Body) resize() {
	s := b.s
	crouch := b.wantedCrouch()
	height := b.set.height(crouch)
	if s.radius != b.set.Body.Radius {
		feet := s.Feet()
		b.room.known = false
		s.radius = b.set.Body.Radius
		s.height = max(s.height, s.radius+s.radius)
		s.center = feet.AddScaled(s.up, s.height/2)
		b.separate()
	}
	growth := height - s.height
	if growth > 0 {
		if _, low := b.query.Cast(b.shell(), s.up.Scale(growth), nil); low {
			return
		}
	}
	s.crouched = crouch != nil
	if growth == 0 {
		return
	}
	s.height = height
	b.room.known = false
	shift := s.up.Scale(growth / 2)
	s.center = s.center.Add(shift)
	b.stanceShift = b.stanceShift.Add(shift)
	b.Raise(StanceChanged, growth)
}

// queueLateDrop is the fault: the step ends with the capsule resized about its centre,
// and the drop that goes with that waits in the queue for the next step.
func (b *Body) queueLateDrop() {
	if s := b.s; b.faults.LateTeleport {
		s.center = s.center.Sub(b.stanceShift)
		s.queued.shift = b.stanceShift
	}
}

// eyeDepth is how far the eye is under the top of the capsule, in radii.
const eyeDepth = 0.35

func (b *Body) restingEye() float64 { return b.s.height - float64(eyeDepth*b.s.radius) }

// easeEye moves the eye by a critically damped spring, solved exactly.
func (b *Body) easeEye() {
	s := b.s
	rest := b.restingEye()
	rate := b.set.Stance.EyeEase
	gap := s.eye - rest
	if math.Abs(gap) < 1e-6 && math.Abs(s.eyeRate) < 1e-4 {
		s.eye, s.eyeRate = rest, 0
		return
	}
	decay := geom.Exp(-rate * b.dt)
	drift := float64((s.eyeRate + float64(rate*gap)) * b.dt)
	s.eye = rest + float64((gap+drift)*decay)
	s.eyeRate = float64((s.eyeRate - float64(rate*drift)) * decay)
}
