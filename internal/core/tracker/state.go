package tracker

import (
	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
)

// State is all that gravity remembers of one character. The zero value is one
// that [Tracker.Update] has not seen yet.
type State struct {
	up       geom.Vec       `column:"up"`       // against the pull: the raw direction, which the body turns to
	smoothed geom.Vec       `column:"smoothed"` // the first stage of two
	strength float64        `column:"strength"`
	curved   bool           `column:"curved"`
	source   gravity.Source `column:"source"`

	// A mode and a constraint are kept as their places in these lists, with the
	// settings last seen, so that a change of setting can be told from a zone's.
	mode          uint8    `column:"mode"`
	constraint    uint8    `column:"constraint"`
	setMode       uint8    `column:"set_mode"`
	setConstraint uint8    `column:"set_constraint"`
	center        geom.Vec `column:"center"` // at the last update, to tell entering a zone from being in it

	anchor anchor `column:"anchor"`
	turn   turn   `column:"turn"`
	ahead  ahead  `column:"ahead"`
}

var (
	modes       = [...]gravity.Mode{gravity.Fields, gravity.Probes}
	constraints = [...]gravity.Constraint{gravity.AnyTurn, gravity.ForwardTurn, gravity.SidewaysTurn}
)

// modeIndex returns the place in the list. Comparing with constants is much quicker than a search of it.
func modeIndex(m gravity.Mode) uint8 {
	if m == gravity.Probes {
		return 1
	}
	return 0
}

func constraintIndex(c gravity.Constraint) uint8 {
	switch c {
	case gravity.ForwardTurn:
		return 1
	case gravity.SidewaysTurn:
		return 2
	}
	return 0
}

// An anchor is the surface that last decided gravity, in its solid's own frame.
type anchor struct {
	solid    collision.Handle `column:"solid"`
	point    geom.Vec         `column:"point"`
	up       geom.Vec         `column:"up"`
	distance float64          `column:"distance"` // from the body
}

// A turn is a goal that holds until the body is aligned with it.
type turn struct {
	from    geom.Vec       `column:"from"`
	left    float64        `column:"left"`    // seconds until it is given up
	aligned float64        `column:"aligned"` // how well, at the last update
	by      gravity.Source `column:"by"`      // None when there is no such goal
	touched bool           `column:"touched"`
}

// ahead is what the predictive probes remember.
type ahead struct {
	heading  geom.Vec `column:"heading"`
	hold     float64  `column:"hold"` // seconds
	lean     geom.Vec `column:"lean"` // the goal on nearing a wall
	wall     bool     `column:"wall"`
	ledge    bool     `column:"ledge"`
	rounding bool     `column:"rounding"` // the feet are passing over an edge
}

// Up returns the direction against the pull. The body's own up may lag behind it.
func (s *State) Up() geom.Vec { return s.up }

// Strength returns the pull, in m/s².
func (s *State) Strength() float64 { return s.strength }

// Mode returns the character's own mode.
func (s *State) Mode() gravity.Mode { return modes[int(s.mode)%len(modes)] }

// Constraint returns the character's own constraint.
func (s *State) Constraint() gravity.Constraint {
	return constraints[int(s.constraint)%len(constraints)]
}

// Source returns what decided the direction.
func (s *State) Source() gravity.Source { return s.source }

// Committed reports whether a turn is holding its goal until the body is aligned.
func (s *State) Committed() bool { return s.turn.by != gravity.None }

// Anchor returns the solid that the probes have latched on to, and its distance.
func (s *State) Anchor() (solid collision.Handle, distance float64) {
	return s.anchor.solid, s.anchor.distance
}

// Forget lets go of the anchor if its solid has gone.
func (s *State) Forget(gone func(collision.Handle) bool) {
	if gone(s.anchor.solid) {
		s.anchor = anchor{}
	}
}

// Bends reports whether gravity's direction may change within a step, so that a
// move should go in short parts with [Tracker.Follow] after each.
func (s *State) Bends() bool { return s.curved || s.ahead.ledge || s.ahead.rounding }
