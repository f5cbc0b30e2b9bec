package netcode

import (
	"errors"
	"slices"

	"example.com/footfall/internal/net/wire"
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

// deferral is the timer of the deferred_cue fault.
const deferral = 0.05 // s

// mostWaiting bounds the cues that a host can make a client hold.
const mostWaiting = 256

var errNoKey = errors.New("raised after its prediction key had expired; the server's echo is skipped as already predicted")

// predicted takes an event of the client's own simulation.
func (c *Client) predicted(e movement.Event, tick int64, replaying bool) {
	ability := c.Controller.AbilityOf(e.Kind) != nil
	if ability && c.Faults.AuthorityGatedCue && !c.Authority {
		return
	}
	key := keyOf(e)
	if !replaying {
		// If the server refused an event, the next of its kind has the same key. One that comes within
		// a quarter of a second is taken for the same event, a little late, and any other for a new one.
		c.keys.reclaim(key, float64(tick)-c.rate/4)
	}
	if !c.keys.use(key, tick) && (!replaying || !c.Faults.ReplayedCue) {
		return
	}
	cue := Cue{Player: c.Number(), Tick: tick, Event: e}
	c.keys.within(key, func() {
		if ability && c.Faults.DeferredCue {
			cue.due = c.now + deferral
			c.timers = append(c.timers, cue)
			return
		}
		c.raise(cue)
	})
}

// raise asks for one of the client's own cues. That takes authority, or the event's prediction key.
func (c *Client) raise(cue Cue) {
	if !c.Authority && !c.keys.valid(keyOf(cue.Event)) {
		cue.Err = errNoKey
	}
	c.waiting = append(c.waiting, cue)
}

// takeEvent takes an event from the server, unless the client has predicted it.
func (c *Client) takeEvent(m *wire.Event) {
	cue := Cue{Player: int(m.Player), Tick: m.Tick.Near(c.snapshotTick), Event: m.Event}
	if m.Player != c.number {
		// Another player is shown late, and the cue waits for that picture.
		cue.due = c.now + min(float64(cue.Tick)/c.rate-c.remotes.time, 0.5)
	} else if m.Visit != c.visit || !c.keys.use(keyOf(m.Event), cue.Tick) {
		return
	}
	if len(c.waiting) < mostWaiting {
		c.waiting = append(c.waiting, cue)
	}
}

// playDueCues fires the timers, and moves the cues that are due to Cues.
func (c *Client) playDueCues() {
	c.timers = takeDue(c.timers, c.now, c.raise)
	c.waiting = takeDue(c.waiting, c.now, func(cue Cue) { c.Cues = append(c.Cues, cue) })
}

// takeDue hands over the cues that are due by a time, and returns the rest.
func takeDue(cues []Cue, now float64, take func(Cue)) []Cue {
	return slices.DeleteFunc(cues, func(cue Cue) bool {
		if cue.due <= now {
			take(cue)
		}
		return cue.due <= now
	})
}
