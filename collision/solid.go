package collision

import (
	"math"

	"example.com/footfall/geom"
)

// Solid is a shape placed in the world, with the way it moves.
type Solid struct {
	Shape *Shape
	Place geom.Transform // at time zero

	Travel  geom.Vec // goes this far and back once each Period
	Period  float64  // s
	Spin    geom.Vec // angular velocity about its origin, degrees a second
	Belt    geom.Vec // velocity of its surface, m/s
	Linear  bool     // covers Travel at constant speed, instead of easing in and out
	Movable bool     // counts as a moving base although it stands still
	NoLatch bool     // hides it from gravity's probes

	OneWay bool    // holds only what comes down on its top, or what it rises under
	Grip   float64 // scales acceleration and braking on it; 0 stands for 1
	Bounce float64 // the height to which it throws whoever lands or steps on it, m
}

// Moves reports whether the solid's pose changes with time.
func (s *Solid) Moves() bool { return s.travels() || !s.Spin.IsZero() }

// Carries reports whether the solid counts as a moving base.
func (s *Solid) Carries() bool { return s.Movable || !s.Belt.IsZero() || s.Moves() }

func (s *Solid) travels() bool { return s.Period > 0 && !s.Travel.IsZero() }

// PoseAt returns where the solid is at a time.
func (s *Solid) PoseAt(time float64) geom.Transform {
	pose := s.Place
	if s.travels() {
		share, _ := s.progress(time)
		pose.At = pose.At.AddScaled(s.Travel, share)
	}
	if !s.Spin.IsZero() {
		pose.Rotation = pose.Rotation.Then(geom.Turn(s.Spin.Unit(), float64(s.Spin.Len()*time)))
	}
	return pose
}

// progress returns the share of Travel covered at a time, and its rate of change.
func (s *Solid) progress(time float64) (share, rate float64) {
	phase := time / s.Period
	phase -= math.Floor(phase)
	switch {
	case !s.Linear:
		sin, cos := geom.SinCos(float64(360 * phase))
		return float64((1 - cos) / 2), float64(math.Pi*sin) / s.Period
	case phase < 0.5:
		return phase + phase, 2 / s.Period
	}
	return 2 - phase - phase, -2 / s.Period
}

// Carry returns where a point that is fixed to the solid at one time lies at
// another. The belt plays no part.
func (s *Solid) Carry(point geom.Vec, from, to float64) geom.Vec {
	if !s.Moves() {
		return point
	}
	return s.PoseAt(to).ToWorld(s.PoseAt(from).ToLocal(point))
}

// VelocityAt returns the velocity of a point fixed to the solid. The belt plays no part.
func (s *Solid) VelocityAt(point geom.Vec, time float64) geom.Vec {
	if !s.Moves() {
		return geom.Vec{}
	}
	v := s.Spin.Scale(geom.Radians).Cross(point.Sub(s.PoseAt(time).At))
	if s.travels() {
		_, rate := s.progress(time)
		v = v.AddScaled(s.Travel, rate)
	}
	return v
}

// Reach returns bounds that hold the solid at every time.
func (s *Solid) Reach() geom.Bounds {
	local := s.Shape.Bounds()
	b := local.Transformed(s.Place)
	if !s.Spin.IsZero() {
		b = geom.Span(s.Place.At, s.Place.At).Grow(local.Center().Len() + float64(local.Size().Len()/2))
	}
	if s.travels() {
		b = b.Union(b.Shift(s.Travel))
	}
	return b
}
