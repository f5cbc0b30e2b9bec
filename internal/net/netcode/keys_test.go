package netcode

import (
	"testing"

	"example.com/footfall/internal/net/wire"
	"example.com/footfall/movement"
)

// No fault is on here: what plays is decided by the key and by authority alone.
func TestAClientRaisesACueOnlyWhileItsKeyIsValid(t *testing.T) {
	dash := Cue{Event: movement.Event{Kind: movement.Dashed, Serial: 1}}
	another := predictionKey{movement.Dashed, 2}
	for _, c := range []struct {
		when      string
		authority bool
		do        func(c *Client)
		plays     bool
	}{
		{"within its key", false, func(c *Client) { c.keys.within(keyOf(dash.Event), func() { c.raise(dash) }) }, true},
		{"within another's key", false, func(c *Client) { c.keys.within(another, func() { c.raise(dash) }) }, false},
		{"after its key", false, func(c *Client) { c.keys.within(keyOf(dash.Event), func() {}); c.raise(dash) }, false},
		{"with authority and no key", true, func(c *Client) { c.raise(dash) }, true},
	} {
		client := &Client{Authority: c.authority}
		c.do(client)
		client.playDueCues()
		if len(client.Cues) != 1 || (client.Cues[0].Err == nil) != c.plays {
			t.Errorf("%s: got %+v, and it should play: %v", c.when, client.Cues, c.plays)
		}
	}
}

func TestADeferredCueIsJudgedAsItsTimerFiresAndItsEchoIsSkipped(t *testing.T) {
	dash := movement.Event{Kind: movement.Dashed, Serial: 1}
	for _, authority := range []bool{false, true} {
		c := &Client{Controller: movement.NewController(movement.DefaultSettings()), rate: 60, Authority: !authority}
		c.Faults.DeferredCue = true
		c.predicted(dash, 1, false)
		c.Faults.DeferredCue = false
		c.Authority = authority
		c.takeEvent(&wire.Event{Tick: 1, Event: dash})
		c.now = 1
		c.playDueCues()
		if len(c.Cues) != 1 || (c.Cues[0].Err == nil) != authority {
			t.Errorf("with authority %v: %+v", authority, c.Cues)
		}
	}
}
