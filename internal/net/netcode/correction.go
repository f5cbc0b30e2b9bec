package netcode

import (
	"fmt"
	"math"
	"strings"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/movement"
)

// Stats is how a client's link and prediction are doing.
type Stats struct {
	Sent, Received int     // bytes of payload
	Buffered       float64 // ticks of commands that the server has in hand
	Snapshots      int
	Corrections    int
	// Latest holds the corrections of the latest Advance.
	Latest []Correction
	// ServerState is the newest state that the server is known to have had.
	ServerState movement.State
}

// Correction is one rollback.
type Correction struct {
	Predicted, True collision.Capsule // at the tick that was wrong
	Shift           geom.Vec          // how far the present moved
	Teleported      bool
	Words           string // what differed, and why
}

// noNewCause is the words for a correction that nothing at its own tick explains.
const noNewCause = "left over from an earlier difference"

// LeftOver reports whether the correction has no cause of its own. It goes by the words, which are all that a recording keeps.
func (c *Correction) LeftOver() bool { return strings.Contains(c.Words, noNewCause) }

// correct restores the server's state, and replays the saved commands.
func (c *Client) correct(m *wire.Correction) error {
	var state movement.State
	if err := state.UnmarshalBinary(m.State); err != nil {
		return err
	}
	present := c.World.Tick()
	tick := m.Tick.Near(present)
	wrong := c.slot(tick)
	if wrong.tick != tick || tick <= c.confirmed {
		return nil // a later message has overtaken it
	}
	c.confirmed = tick
	c.Stats.ServerState = state
	if wrong.state == state {
		return nil // an earlier correction has already put it right
	}
	report := Correction{
		Predicted: wrong.state.Capsule(),
		True:      state.Capsule(),
		Words:     c.explain(m, tick, &wrong.state, &state),
	}
	wrong.state = state
	for at := tick + 1; at <= present; at++ {
		s := c.slot(at)
		command := s.command
		command.Buttons |= c.slot(present).sprint // the unsaved_sprint fault replays with the button as it is now
		c.prepare(at - 1)
		c.World.Replay(&state, command, at, c.Character.Others, &c.scratch)
		s.state = state
		for _, e := range c.scratch.Events {
			c.predicted(e, at, true)
		}
	}
	report.Shift = state.Feet().Sub(c.Character.State.Feet())
	report.Teleported = state.Cuts() != c.Character.State.Cuts()
	c.Character.Correct(state)
	c.corrections = (c.corrections + 1) % 8
	c.Stats.Corrections++
	c.Stats.Latest = append(c.Stats.Latest, report)
	return nil
}

// explain says why a correction happened, from the evidence and not from which faults are on.
func (c *Client) explain(m *wire.Correction, tick int64, here, there *movement.State) string {
	seen := fmt.Sprintf("%.0f mm apart", 1000*here.Feet().Dist(there.Feet()))
	if here.Feet().Dist(there.Feet()) < 1e-3 {
		seen = "under 1 mm apart"
	}
	if a, b := here.OwnVelocity().Len(), there.OwnVelocity().Len(); math.Abs(a-b) > 0.05 {
		seen = fmt.Sprintf("speed %.3g here, %.3g on the server", math.Round(10*a)/10, math.Round(10*b)/10)
	}
	charges := c.differingCharges(here, there)
	var causes []string
	for _, cause := range []struct {
		holds bool
		words string
	}{
		{here.Cuts() != there.Cuts(), "the server teleported it"},
		{m.Guessed, "a command came too late"},
		{m.Touched || len(c.Character.Others) > 0 && c.nearOther(here), "another player was in the way"},
		{(here.Tags() ^ there.Tags()).Has(movement.TagSprinting), "sprint differed"},
		{(here.Tags() ^ there.Tags()).Has(movement.TagCrouching), "crouch differed"},
		{charges != "", charges + " charges differed"},
		{c.rules.at(tick) != c.rules.at(tick-int64(c.rate)), "a setting changed"},
		{c.layouts.at(tick) != c.layouts.at(tick-int64(c.rate)), "a sublevel came or went"},
	} {
		if cause.holds {
			causes = append(causes, cause.words)
		}
	}
	if causes == nil {
		causes = []string{noNewCause}
	}
	return fmt.Sprintf("tick %d: %s; %s; %d ticks replayed", tick, seen, strings.Join(causes, "; "), c.World.Tick()-tick)
}

// nearOther reports whether the client may have been blocked by where it thought another player was.
func (c *Client) nearOther(s *movement.State) bool {
	own := s.Capsule()
	for _, other := range c.Character.Others {
		if other.A.Dist(own.A) < 4*own.Radius {
			return true
		}
	}
	return false
}

// differingCharges names the first ability that has more uses ready in one state than in another, if any has.
func (c *Client) differingCharges(here, there *movement.State) string {
	for _, ability := range c.Controller.Abilities() {
		if ability.Charges == nil {
			continue
		}
		readyHere, _ := ability.Charges(here)
		readyThere, _ := ability.Charges(there)
		if int(readyHere) != int(readyThere) {
			return strings.ToLower(ability.Title)
		}
	}
	return ""
}
