package pane

import (
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/internal/ai/companion"
	"example.com/footfall/internal/net/netcode"
	"example.com/footfall/internal/view/anim"
)

// Actor is the mannequin of another player, or of the companion.
type Actor struct {
	netcode.Seen
	Animator anim.Animator
}

func (p *Pane) poseOthers(seconds float64) {
	seen := p.seen
	p.Others = slices.DeleteFunc(p.Others, func(a *Actor) bool {
		return !slices.ContainsFunc(seen, func(s netcode.Seen) bool { return s.Player == a.Player })
	})
	for _, s := range seen {
		actor := p.actor(s.Player)
		if actor == nil {
			actor = &Actor{}
			p.Others = append(p.Others, actor)
		}
		actor.Seen = s
		actor.Animator.Update(p.animation(s.Pose, seconds))
	}
}

func (p *Pane) actor(player int) *Actor {
	if i := slices.IndexFunc(p.Others, func(a *Actor) bool { return a.Player == player }); i >= 0 {
		return p.Others[i]
	}
	return nil
}

// Authority returns the world whose word counts: the server's, where the pane has one.
func (p *Pane) Authority() *engine.World {
	if p.Net != nil && p.Net.Server != nil && !p.past.projecting {
		return p.Net.Server.World
	}
	return p.World
}

// stream carries out an event's load or unload.
func (p *Pane) stream(sublevel string, loaded bool) {
	if p.Net == nil {
		p.World.SetLayout(p.World.LayoutWith(p.World.Layout(), sublevel, loaded))
	} else {
		p.Net.Server.Stream(sublevel, loaded)
	}
}

// Stopped returns the read of a poisoned slot that has stopped the pane, if one has.
func (p *Pane) Stopped() error { return p.Authority().Audit().Caught }

// Dangling is the most handles that any one audit has found.
type Dangling struct {
	Samples int // of the stuck detector
	Bases   int // of riders, and gravity's anchors
	Handles int // of every kind
}

func (p *Pane) audited() {
	found := p.Authority().Audit().Dangling
	var samples, bases int
	for _, d := range found {
		switch d.Kept {
		case companion.SampleKept:
			samples++
		case "base", "gravity anchor":
			bases++
		}
	}
	worst := &p.Dangling
	*worst = Dangling{max(worst.Samples, samples), max(worst.Bases, bases), max(worst.Handles, len(found))}
}
