package engine

import (
	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// Pose is what drawing needs of a character at one instant.
type Pose struct {
	Time float64 `column:"time"` // draw moving solids at this time, or riders will slip on them

	Feet      geom.Vec      `column:"feet"`
	Up        geom.Vec      `column:"up"`
	Forward   geom.Vec      `column:"forward"`
	Facing    geom.Vec      `column:"facing"`
	Velocity  geom.Vec      `column:"velocity"`   // its own, apart from a moving base's
	GravityUp geom.Vec      `column:"gravity_up"` // against the pull; Up may still be turning to it
	Spun      float64       `column:"spun"`
	Radius    float64       `column:"radius"`
	Height    float64       `column:"height"`
	EyeHeight float64       `column:"eye_height"`
	Mode      movement.Mode `column:"mode"`
	Tags      movement.Tags `column:"tags"`
	Cuts      uint32        `column:"cuts"`

	Grounded bool             `column:"grounded"`
	Base     collision.Handle `column:"base"`  // what it stands on
	Floor    geom.Vec         `column:"floor"` // normal of the plane that it walks along

	worldVelocity geom.Vec `column:"world_velocity"`
}

// Capsule returns the body's shape in this pose.
func (p *Pose) Capsule() collision.Capsule {
	return collision.Capsule{A: p.Feet.AddScaled(p.Up, p.Radius), B: p.Feet.AddScaled(p.Up, p.Height-p.Radius), Radius: p.Radius}
}

func poseOf(s *movement.State, time float64) Pose {
	p := Pose{
		Time: time, Feet: s.Feet(), Up: s.Up(), Forward: s.Forward(), Facing: s.Facing(),
		Velocity: s.OwnVelocity(), Spun: s.Spun(), worldVelocity: s.Velocity(),
		Radius: s.Capsule().Radius, Height: s.Height(), EyeHeight: s.EyeHeight(),
		Mode: s.Mode(), Tags: s.Tags(), Cuts: s.Cuts(), Floor: s.Up(), GravityUp: s.Gravity().Up(),
	}
	if ground, ok := s.Ground(); ok {
		p.Grounded, p.Base = true, ground.Solid
		if !ground.Edge {
			p.Floor = ground.Normal
		}
	}
	return p
}

// between returns the pose at a time between those of a and b.
func between(a, b Pose, time float64, solids *collision.World) Pose {
	p, t := b, (time-a.Time)/(b.Time-a.Time)
	p.Time = time
	if a.Cuts != b.Cuts {
		return p
	}
	// On a spinning base the straight line between two ticks cuts the corner.
	if base := solids.Solid(a.Base); base != nil && a.Base == b.Base {
		a.Feet, b.Feet = base.Carry(a.Feet, a.Time, time), base.Carry(b.Feet, b.Time, time)
	}
	p.Feet, p.Velocity = a.Feet.Lerp(b.Feet, t), a.Velocity.Lerp(b.Velocity, t)
	p.Up = a.Up.Lerp(b.Up, t).UnitOr(b.Up)
	p.Forward = a.Forward.Lerp(b.Forward, t).Flatten(p.Up).UnitOr(b.Forward)
	p.Facing = a.Facing.Lerp(b.Facing, t).Flatten(p.Up).UnitOr(b.Facing)
	if a.GravityUp.Dot(b.GravityUp) > 0.7 { // round a curve, and not from one field to another
		p.GravityUp = a.GravityUp.Lerp(b.GravityUp, t).Unit()
	}
	p.Spun = geom.Lerp(a.Spun, b.Spun, t)
	p.Height, p.EyeHeight = geom.Lerp(a.Height, b.Height, t), geom.Lerp(a.EyeHeight, b.EyeHeight, t)
	p.Grounded = a.Grounded && b.Grounded
	return p
}
