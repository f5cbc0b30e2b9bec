package movement

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// This file holds what a level's solids do to any character: grip, springs and one-way platforms.

// The events of surfaces and zones.
const (
	Bounced        EventKind = 14 // Amount is the launch speed
	Hurt           EventKind = 15 // it touched a hazard at Feet; Teleported follows
	Checkpointed   EventKind = 16 // Feet is where hazards now return it
	DroppedThrough EventKind = 17
)

// levelAbility names those events and their cues. It has no settings, since the level decides.
func levelAbility() Ability {
	return Ability{
		Name:  "level",
		Title: "Surfaces and zones",
		Events: []EventRule{
			{Kind: Bounced, Name: "bounced", Cue: Cue{Name: "spring", Tag: "GameplayCue.Movement.Spring"}},
			{Kind: Hurt, Name: "hurt", Cue: Cue{Name: "hazard", Tag: "GameplayCue.Movement.Hazard"}},
			{Kind: Checkpointed, Name: "checkpointed", Cue: Cue{Name: "checkpoint", Tag: "GameplayCue.Movement.Checkpoint"}},
			{Kind: DroppedThrough, Name: "dropped through", Cue: Cue{Name: "drop", Tag: "GameplayCue.Movement.Drop", Answers: Jump}},
		},
	}
}

// noteSurface remembers what the ground that it has come to does.
func (b *Body) noteSurface(ground *collision.Solid) {
	b.groundGrip = ground.Grip
	if ground.Bounce > b.bounce {
		b.bounce = ground.Bounce
	}
}

// grip returns what the ground multiplies acceleration and braking by.
func (b *Body) grip() float64 {
	if b.groundGrip > 0 {
		return b.groundGrip
	}
	return 1
}

// springOff throws the character from a spring that it has touched.
func (b *Body) springOff() {
	b.drivenRise = 0 // a dash that was aimed down would hold it there
	b.Raise(Bounced, b.Throw(b.bounce))
	b.bounce = 0
}

// oneWayGive is how deep the shell may be in a one-way top that still holds it. Feet that are
// placed exactly on one are a skin deep.
const oneWayGive = 2 * skin

// dropping says which one-way platforms hold nothing for now. A moving one that has
// been dropped through could otherwise draw away, and catch the character again.
type dropping struct {
	solid collision.Handle `column:"solid"`
	left  float64          `column:"left"` // s
	all   bool             `column:"all"`  // it is going down a ladder, through any platform
}

// describeWalker tells the query how one-way solids and the level's plane look to the character.
func (b *Body) describeWalker() {
	s, walker := b.s, &b.query.Walker
	walker.Up = s.gravity.Up()
	walker.Give = oneWayGive
	walker.Dropping = s.dropping.solid
	walker.DroppingAll = s.dropping.all
	walker.Across = s.across
}

// dropThrough leaves a one-way platform downward, unless something else shares the character's weight.
func (b *Body) dropThrough() bool {
	s := b.s
	ground := b.world.Solid(s.ground.Solid)
	if s.mode != Walking || ground == nil || !ground.OneWay {
		return false
	}
	sink := s.up.Scale(-2 * oneWayGive)
	if _, held := b.query.Cast(b.shell(), sink, blocksBothWays); held {
		return false
	}
	b.Raise(DroppedThrough, 0)
	if strength := s.gravity.Strength(); ground.Moves() && strength > 0 {
		s.dropping = dropping{solid: s.ground.Solid, left: math.Sqrt(s.height / strength)}
		b.describeWalker()
	}
	s.center = s.center.Add(sink)
	s.jump = jumpState{}
	b.SetMode(Falling)
	return true
}

func (b *Body) endDrop() {
	drop := &b.s.dropping
	if drop.left == 0 {
		return
	}
	drop.left -= b.dt
	if drop.left <= 0 {
		*drop = dropping{}
	}
}

func blocksBothWays(_ collision.Handle, s *collision.Solid) bool { return !s.OneWay }

// PassOneWays lets the character down through one-way platforms for one chord.
func (b *Body) PassOneWays() { b.setDroppingAll(true) }

func (b *Body) setDroppingAll(all bool) {
	b.s.dropping.all = all
	b.query.Walker.DroppingAll = all
}

// SolidRay is [Body.Ray], blind to one-way platforms.
func (b *Body) SolidRay(from, move geom.Vec) (collision.Hit, bool) {
	return b.query.Ray(from, move, blocksBothWays)
}
