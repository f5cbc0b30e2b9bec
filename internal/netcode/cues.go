package netcode

import (
	"errors"
	"slices"

	"example.com/footfall/internal/wire"
	"example.com/footfall/movement"
)

// Cue is an event that a client should show now, or with Err, one that it has lost.
type Cue struct {
	Player int
	Tick   int64
	Event  movement.Event
	Err    error

	due float64
}

// played remembers, for each kind of event, the identities that have been shown.
type played [256]struct {
	newest uint32
	before uint64 // bit n is newest - n
	tick   int64  // of the newest
}

// first reports whether an event has not been seen, and remembers it.
func (p *played) first(e movement.Event, tick int64) bool {
	k := &p[e.Kind]
	if e.Serial > k.newest {
		k.before, k.newest, k.tick = k.before<<min(e.Serial-k.newest, 64), e.Serial, tick
	}
	age := k.newest - e.Serial
	fresh := age < 64 && k.before>>age&1 == 0
	k.before |= 1 << min(age, 63)
	return fresh
}

// deferral is the timer of the deferred_cue fault.
const deferral = 0.05 // s

var errNoKey = errors.New("raised from a timer, after its prediction key had gone; the server's echo is skipped as already predicted")

// predicted takes an event of the client's own simulation.
func (c *Client) predicted(e movement.Event, tick int64, replaying bool) {
	ability := e.Kind == movement.Dashed || e.Kind == movement.DoubleJumped
	if ability && c.Faults.AuthorityGatedCue && !c.Authority {
		return
	}
	// An event that the server refused leaves its identity to the next one, which is
	// told from the same event come a little later by the time between them.
	if k := &c.played[e.Kind]; !replaying && e.Serial <= k.newest && float64(tick-k.tick) > c.rate/4 {
		k.before, k.newest = k.before>>min(k.newest-e.Serial+1, 64), e.Serial-1
	}
	cue := Cue{Player: c.Number(), Tick: tick, Event: e}
	if !c.played.first(e, tick) && (!replaying || !c.Faults.ReplayedCue) {
		return
	}
	if ability && c.Faults.DeferredCue {
		if cue.due = c.now + deferral; !c.Authority {
			cue.Err = errNoKey
		}
	}
	c.deferred = append(c.deferred, cue)
}

// takeEvent takes the server's word of an event.
func (c *Client) takeEvent(m *wire.Event) {
	cue := Cue{Player: int(m.Player), Tick: m.Tick.Near(c.snapshot), Event: m.Event}
	if m.Player != c.number {
		// Another player is shown late, and the cue waits for that picture.
		cue.due = c.now + min(float64(cue.Tick)/c.rate-c.remotes.time, 0.5)
	} else if m.Visit != c.visit || !c.played.first(m.Event, cue.Tick) {
		return
	}
	if len(c.deferred) < 256 {
		c.deferred = append(c.deferred, cue)
	}
}

func (c *Client) raiseDueCues() {
	c.deferred = slices.DeleteFunc(c.deferred, func(cue Cue) bool {
		if cue.due <= c.now {
			c.Cues = append(c.Cues, cue)
		}
		return cue.due <= c.now
	})
}
