package movement

import (
	"math"

	"example.com/footfall/geom"
)

// noCrouchInAir is an edit of the command, the same as any that a game adds.
func (c *Controller) noCrouchInAir(s *State, cmd Command) Command {
	if s.mode == Falling && !c.Settings.Stance.AirCrouch {
		cmd.Buttons &^= Crouch
	}
	return cmd
}

// modeHasStances reports whether the present mode was given the stance settings.
func (b *Body) modeHasStances() bool {
	return b.s.mode != Flying && (b.s.mode != Walking || !b.faults.MissingStance)
}

// changeStance gives the capsule the size that the command and settings ask for.
//
// A capsule shrinks about its centre, so a crouch is three changes: the shrink,
// a drop by half the lost height, and a rise of the mesh within the capsule, which
// is drawn from Feet. Only when all three land in one step does nothing show.
func (b *Body) changeStance() {
	s := b.s
	crouch := b.command.Buttons.Has(Crouch) && b.modeHasStances()
	height := b.set.height(crouch)
	if s.radius != b.set.Body.Radius {
		feet := s.Feet()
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
	s.crouched = crouch
	if growth == 0 {
		return
	}
	s.height = height
	if shift := s.up.Scale(growth / 2); b.faults.LateTeleport {
		s.queued.shift = shift
	} else {
		s.center = s.center.Add(shift)
	}
	b.Raise(StanceChanged, growth)
}

// eyeDepth is how far the eye is under the top of the capsule, in radii.
const eyeDepth = 0.35

func (b *Body) restingEye() float64 { return b.s.height - float64(eyeDepth*b.s.radius) }

// easeEye moves the eye by a critically damped spring, solved exactly.
func (b *Body) easeEye() {
	s, rest, rate := b.s, b.restingEye(), b.set.Stance.EyeEase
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
