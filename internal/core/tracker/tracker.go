// Package tracker decides which way is down for one character, and turns its up to match.
// All that it remembers is in a [State], which is a plain value and so rolls back.
package tracker

import (
	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
)

// Body is what gravity needs to know of a character.
type Body struct {
	Capsule     collision.Capsule // A is the lower end
	Up, Forward geom.Vec
	Velocity    geom.Vec // apart from a moving base's
	Wish        geom.Vec // the way it is trying to go
	Roll        geom.Vec // across Up: the axis to turn about if gravity reverses exactly

	Grounded bool
	Ground   collision.Contact
	OverDrop bool              // Ground is an edge with no floor a step below it
	Cramped  bool              // Ground is an edge with no room to stand on the face beyond it
	Blocked  collision.Contact // what stopped its last move; zero if nothing did

	StepHeight float64
	Walkable   float64 // cosine of the steepest slope that it stands on
}

func (b *Body) center() geom.Vec { return b.Capsule.A.Lerp(b.Capsule.B, 0.5) }

// pivot returns the point that up turns about.
func (b *Body) pivot() geom.Vec {
	if b.Grounded {
		return b.Capsule.A
	}
	return b.center()
}

// Tracker works out gravity within one world at one time. Package movement keeps
// one, and calls it in each step.
type Tracker struct {
	Settings *gravity.Settings
	Probes   *gravity.ProbeSettings
	Map      *gravity.Map
	World    *collision.World
	Query    *collision.Query // begun on World at Time
	Time     float64
	Planar   bool // up may turn only forward and back, whatever the settings and the zones say

	// Casts is those of the latest Update.
	Casts []gravity.Cast
}

// Change is how a character should turn.
type Change struct {
	// Swing is how far down has moved round a curve or with a spinning base. The
	// body and its velocity both go with it, which is why nobody orbits by accident.
	Swing geom.Rotation
	// Turn, after that, takes the body's up toward gravity's at a limited rate.
	Turn geom.Rotation
	// Caught is whether gravity has just been committed to a wall or a ceiling.
	Caught bool
}

// Start returns the state of a character that appears at a place.
func (t *Tracker) Start(place geom.Vec) State {
	s := State{up: t.defaultUp(), center: place}
	t.chooseMode(&s, place, true)
	s.strength = t.Settings.Strength
	if s.Mode() == gravity.Fields {
		t.sample(&s, &Body{Capsule: collision.Capsule{A: place, B: place}})
	}
	s.smoothed = s.up
	return s
}

func (t *Tracker) defaultUp() geom.Vec {
	up := t.Settings.Direction.Neg()
	if up.Dot(up) == 1 {
		return up
	}
	return up.UnitOr(geom.Vec{Y: 1})
}

// Holds is a short cut for a body that is upright under the setting's own gravity and
// stays so. If it reports true it has done all that [Tracker.Update] would, with no
// change to make. Otherwise call that.
func (t *Tracker) Holds(s *State, center, up geom.Vec) bool {
	plain := t.defaultUp()
	if s.source != gravity.None || up != plain {
		return false
	}
	t.chooseMode(s, center, false)
	if s.mode != modeIndex(gravity.Fields) || s.constraint != constraintIndex(gravity.AnyTurn) {
		return false
	}
	if t.Map != nil && len(t.Map.Fields) > 0 {
		if _, reached := t.Map.At(center, t.Settings); reached {
			return false
		}
	}
	s.up = plain
	s.strength = t.Settings.Strength
	s.curved = false
	return true
}

// Update chooses gravity for a step of some seconds.
func (t *Tracker) Update(s *State, b *Body, seconds float64) (change Change) {
	t.Casts = t.Casts[:0]
	t.chooseMode(s, b.center(), false)
	if s.Mode() == gravity.Probes {
		change = t.probe(s, b, seconds)
		b.Up = change.Swing.Apply(b.Up)
		change.Turn = t.ease(s, b, seconds)
		return change
	}
	change.Swing = t.sample(s, b)
	change.Turn = s.toward(change.Swing.Apply(b.Up), s.up, b, float64(t.Settings.TurnRate*seconds))
	return change
}

// Follow updates gravity part way through a move, with no cast, and returns the swing.
func (t *Tracker) Follow(s *State, b *Body) geom.Rotation {
	if s.Mode() == gravity.Probes {
		return t.roundEdge(s, b)
	}
	trial := *s
	swing := t.sample(&trial, b)
	if swing != (geom.Rotation{}) { // a change of field waits for the next Update
		*s = trial
	}
	return swing
}

// Clings reports whether gravity turns round an edge that the body stands on, so
// that it should keep to that edge however steep the contact is.
func (t *Tracker) Clings(s *State, b *Body) bool {
	if s.Mode() == gravity.Probes {
		return (s.ahead.ledge && !b.Cramped || s.ahead.rounding || !b.Ground.Edge) && t.latches(b.Ground.Solid) && s.allows(b.Ground.Normal, b)
	}
	pull, _ := t.Map.OnBody(b.center(), b.Capsule.A, t.Settings)
	return pull.Curved && -pull.Direction.Dot(b.Ground.Normal) > 0.97
}

// chooseMode follows a change of setting, and then any zone that the body has entered.
func (t *Tracker) chooseMode(s *State, center geom.Vec, fresh bool) {
	before := s.mode
	if mode := modeIndex(t.Settings.Mode); fresh || mode != s.setMode {
		s.mode, s.setMode = mode, mode
	}
	if constraint := constraintIndex(t.Settings.Constraint); fresh || constraint != s.setConstraint {
		s.constraint, s.setConstraint = constraint, constraint
	}
	if t.Map != nil {
		for i := range t.Map.Zones {
			zone := &t.Map.Zones[i]
			if !zone.Holds(center) || !fresh && zone.Holds(s.center) {
				continue
			}
			if zone.Mode != "" {
				s.mode = modeIndex(zone.Mode)
			}
			if zone.Constraint != "" {
				s.constraint = constraintIndex(zone.Constraint)
			}
		}
	}
	if t.Planar {
		s.constraint = constraintIndex(gravity.ForwardTurn)
	}
	s.center = center
	if s.mode != before {
		s.anchor = anchor{}
		s.turn = turn{}
		s.ahead = ahead{}
		s.curved = false
		s.smoothed = s.up
	}
}

// sharpestSwing is the cosine past which a change of direction is another field, not a curve.
const sharpestSwing = 0.75

// sample takes gravity from the fields, and returns the swing.
func (t *Tracker) sample(s *State, b *Body) (swing geom.Rotation) {
	pull, reached := t.Map.OnBody(b.center(), b.pivot(), t.Settings)
	up := pull.Direction.Neg()
	s.source = gravity.InField
	s.strength = pull.Strength
	if !reached {
		s.source = gravity.None
		s.strength = t.Settings.Strength
		up = t.defaultUp()
	}
	up = s.constrained(up, b)
	if s.curved && pull.Curved && up.Dot(s.up) > sharpestSwing {
		swing = geom.Between(s.up, up, b.Roll)
	}
	s.up, s.curved = up, pull.Curved
	return swing
}

// axis returns the one axis that a constraint lets up turn about, or zero.
func (s *State) axis(b *Body) geom.Vec {
	switch s.Constraint() {
	case gravity.ForwardTurn:
		return b.Forward.Cross(b.Up)
	case gravity.SidewaysTurn:
		return b.Forward
	}
	return geom.Vec{}
}

// constrained returns the nearest allowed up to a wanted one. If none is near,
// or nothing is wanted, the last direction holds.
func (s *State) constrained(up geom.Vec, b *Body) geom.Vec {
	if axis := s.axis(b); !axis.IsZero() {
		up = up.Flatten(axis)
		if up.Len() < 0.2 {
			return s.up.Flatten(axis).UnitOr(b.Up)
		}
		return up.Unit()
	}
	if up.IsZero() {
		return s.up
	}
	return up
}

// allows reports whether the constraint lets the body stand on a surface.
func (s *State) allows(normal geom.Vec, b *Body) bool {
	return s.constrained(normal, b).Dot(normal) >= b.Walkable
}

// reversed is the cosine past which "the shortest way" is decided by rounding.
const reversed = -0.9999

// toward turns from one up to another by the shortest way, by at most some degrees.
func (s *State) toward(from, to geom.Vec, b *Body, degrees float64) geom.Rotation {
	if from == to {
		return geom.Rotation{}
	}
	tie := s.axis(b).UnitOr(b.Roll)
	if from.Dot(to) < reversed {
		return geom.Turn(tie, min(degrees, 179))
	}
	return geom.Toward(from, to, tie, degrees)
}

// nominalRate is the tick rate that the probes' angles are written for.
const nominalRate = 60 // Hz

// easedTurn returns how many degrees easing takes off an angle in some seconds. It turns at
// the greatest speed allowed until easing asks for less, which is exact at any tick rate.
func (t *Tracker) easedTurn(angle, rate, seconds float64) float64 {
	fastest := float64(t.Probes.TickTurn * nominalRate)
	flatOut := geom.Clamp(angle/fastest-1/rate, 0, seconds)
	left := float64((angle - float64(fastest*flatOut)) * geom.Exp(-rate*(seconds-flatOut)))
	if left < t.Probes.SnapAngle {
		left -= float64(t.Probes.SnapAngle * nominalRate * seconds)
	}
	return angle - left
}

// ease returns this step's turn under probes.
func (t *Tracker) ease(s *State, b *Body, seconds float64) geom.Rotation {
	set := t.Probes
	eased := func(from, to geom.Vec, rate float64) geom.Rotation {
		return s.toward(from, to, b, t.easedTurn(from.Angle(to), rate, seconds))
	}
	if !set.TwoStage || s.source != gravity.Feet {
		s.smoothed = b.Up
	}
	switch {
	case s.turn.by == gravity.Head:
		return s.toward(b.Up, s.up, b, float64(set.CatchRate*seconds))
	case s.turn.by != gravity.None, s.source == gravity.Ledge:
		return eased(b.Up, s.up, set.CornerEase)
	case s.ahead.wall:
		return eased(b.Up, s.ahead.lean, set.CornerEase)
	case s.source == gravity.None:
		return s.toward(b.Up, s.up, b, float64(t.Settings.TurnRate*seconds))
	case set.TwoStage && s.source == gravity.Feet:
		s.smoothed = eased(s.smoothed, s.up, set.FirstEase).Apply(s.smoothed).Unit()
		return eased(b.Up, s.smoothed, set.SurfaceEase)
	}
	return eased(b.Up, s.up, set.SurfaceEase)
}
