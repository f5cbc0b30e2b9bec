package pane

import (
	"errors"

	"example.com/footfall/cues"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/run/film"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/effects"
	"example.com/footfall/movement"
)

// Cued is an event that was sent to the registry, and what came of it.
type Cued struct {
	Player  int
	Own     bool // it is of the player that the pane follows
	Tick    int64
	Start   float64 // of the step that raised it
	Use     cuepack.Use
	Event   cues.Event
	Cue     *cues.Cue // nil if none played
	Err     error     // why not
	Effects cues.Effects
}

func (c *Cued) record(time float64) film.Cue {
	r := film.Cue{Time: time, Player: c.Player, Own: c.Own, Tick: c.Tick, Start: c.Start, Use: c.Use, Event: c.Event}
	if c.Err != nil {
		r.Missed = c.Err.Error()
	} else {
		r.Played = c.Cue.Tag
	}
	return r
}

func cuedOf(r *film.Cue) Cued {
	c := Cued{Player: r.Player, Own: r.Own, Tick: r.Tick, Start: r.Start, Use: r.Use, Event: r.Event}
	if r.Missed != "" {
		c.Err = errors.New(r.Missed)
	}
	return c
}

var errGone = errors.New("that player is not on this screen")

var uses = map[movement.EventKind]cuepack.Use{
	movement.Jumped: cuepack.Jump, movement.Landed: cuepack.Land, movement.Dashed: cuepack.Dash, movement.DoubleJumped: cuepack.DoubleJump,
}

// A scanKey is all that a scan depends on.
type scanKey struct {
	library  *cuepack.Library
	module   *cuepack.Module
	misnamed bool
}

func scanKeyOf(s *config.Settings) scanKey {
	return scanKey{s.Library(), s.Module(), s.Faults.MisnamedCue}
}

// scanCues registers the cues as a start would, if anything that matters has changed.
func (p *Pane) scanCues() {
	if key := scanKeyOf(&p.settings); key != p.scanned {
		p.scanned, p.Registry = key, key.library.Scan(key.module, p.settings.Faults, false)
	}
}

// ReloadCues takes up a library that has been read again.
func (p *Pane) ReloadCues() {
	p.settings.AdoptModule(p.scanned.module)
	p.scanned = scanKeyOf(&p.settings)
	p.Registry = p.scanned.library.Scan(p.scanned.module, p.settings.Faults, true)
	p.Configure(p.settings)
}

// hear queues the cue for an event of a tick, to play with the next frame.
func (p *Pane) hear(e movement.Event, c Cued) {
	use, ok := uses[e.Kind]
	if !ok {
		return
	}
	strength := 1.0
	if e.Kind == movement.Landed {
		const ordinaryLanding = 7 // m/s
		strength = geom.Clamp(e.Amount/ordinaryLanding, 0.15, 1.8)
	}
	c.Use, c.Event = use, cues.Event{At: e.Feet, Up: e.Up, Direction: e.Facing, Strength: strength}
	c.Own = p.Net == nil || c.Player == p.Net.Client.Number()
	p.heard = append(p.heard, c)
}

// hearFootsteps queues the footfalls of the frame's animation, and gives all that it heard their tags.
func (p *Pane) hearFootsteps() {
	pose, skeleton := &p.Pose, &p.Animator.Skeleton
	for side, stepped := range p.Animator.Stepped {
		if stepped {
			toe, _ := skeleton.Sole(side)
			p.heard = append(p.heard, Cued{Own: true, Tick: p.World.Tick(), Use: cuepack.Footstep, Event: cues.Event{
				At: toe, Up: pose.Up, Direction: pose.Facing, Strength: geom.Clamp(pose.Velocity.Len()/5, 0.3, 1.5),
			}})
		}
	}
	for i := range p.heard {
		p.heard[i].Event.Tag = p.settings.CueTag(p.heard[i].Use)
	}
}

// playCues plays what the frame has heard.
func (p *Pane) playCues(seconds float64) {
	p.Effects.Pass(seconds)
	p.Cued, p.heard = p.heard, p.Cued[:0]
	for i := range p.Cued {
		c := &p.Cued[i]
		body := &p.Animator.Skeleton
		if !c.Own {
			actor := p.actor(c.Player)
			if actor == nil {
				c.Err = errGone
				continue
			}
			body = &actor.Animator.Skeleton
		}
		if c.Err != nil {
			continue
		}
		c.Effects, c.Cue, c.Err = p.Registry.Play(c.Event)
		p.Effects.Play(&c.Effects, effects.Place{Event: c.Event, Skeleton: body, Own: c.Own, Solids: p.World.Solids(), Time: p.Pose.Time})
	}
}
