package netcode_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/net/netcode"
	"example.com/footfall/movement"
)

func TestAReplayThatHoldsADashPlaysNoSecondCue(t *testing.T) {
	for fault, want := range map[bool]float64{false: 1, true: 2} {
		g := newGame(t, "net.rtt_ms=130", fmt.Sprint("faults.replayed_cue=", fault))
		s := g.join(dashesAt(1.05))
		g.run(1)
		g.server.Players[0].State.Teleport(geom.V(0, 0, 1))
		g.run(2, func() {
			for _, c := range s.Stats.Latest {
				if !strings.HasSuffix(c.Words, "the server teleported it; 12 ticks replayed") {
					t.Error(c.Words)
				}
			}
		})
		near(t, "corrections", float64(s.Stats.Corrections), 1, 0)
		near(t, fmt.Sprint("dashes heard with the fault ", fault), float64(s.dashes()), want, 0)
	}
}

func TestADashFoundOnlyInTheCorrectedTimelinePlaysOnce(t *testing.T) {
	g := newGame(t, "dash.charges=0")
	s := g.join(dashesAt(0.9))
	g.run(1)
	near(t, "dashes predicted", float64(s.dashes()), 0, 0)
	g.settings.Dash.Charges = 1
	g.server.Configure(g.settings, 0)
	g.run(2)
	near(t, "dashes heard", float64(s.dashes()), 1, 0)
	near(t, "gap", g.gap(s), 0, 0)
}

func TestAChangeWithNoticeNeedsNoCorrection(t *testing.T) {
	g := newGame(t)
	s := g.join(circling)
	g.run(1)
	g.settings.Walk.Speed = 2
	g.server.Configure(g.settings, 0.5)
	g.run(2)
	near(t, "speed", s.Character.State.Velocity().Len(), 2, 0.01)
	near(t, "corrections", float64(s.Stats.Corrections), 0, 0)
}

func TestRandomInputOverBadLinksConvergesWithEachCueOnce(t *testing.T) {
	const plays, hold = 8, 0.15 // s
	corrections := 0
	for seed := range 60 {
		r := testbed.Seeded(seed)
		g := newGame(t, fmt.Sprint("seed=", seed), fmt.Sprint("tick.rate=", []int{30, 60, 120}[seed%3]), fmt.Sprint("net.rtt_ms=", r.IntN(400)),
			fmt.Sprint("net.jitter_ms=", r.IntN(120)), fmt.Sprint("net.loss_percent=", r.IntN(25)), fmt.Sprint("net.loss_burst=", 1+r.IntN(6)))
		var commands []movement.Command
		for float64(len(commands))*hold <= plays {
			c := r.Command()
			c.Buttons |= []movement.Buttons{0, 0, 0, movement.Dash}[r.IntN(4)]
			commands = append(commands, c)
		}
		s := g.join(func(time float64) movement.Command {
			if time < 0 || time >= plays {
				return movement.Command{}
			}
			return commands[int(time/hold)]
		})
		g.run(plays + 4)
		settled := s.Stats.Corrections
		g.run(2)
		corrections += settled
		if s.Stats.Corrections > settled || s.Character.State.Feet() != g.server.Players[0].State.Feet() {
			t.Errorf("seed %d: the client ends %v m from the server", seed, g.gap(s))
		}
		// A prediction that the server refused has been shown too, and cannot be taken back.
		refused := 0
		for _, e := range g.events {
			times := 0
			for _, c := range s.heard {
				if c.Event.Kind == e.Kind && c.Event.Serial == e.Serial {
					times++
				}
			}
			refused += times - 1
			if times == 0 {
				t.Errorf("seed %d: event %v number %d never played", seed, e.Kind, e.Serial)
			}
		}
		if refused > s.Stats.Corrections {
			t.Errorf("seed %d: %d repeats, with %d corrections", seed, refused, s.Stats.Corrections)
		}
		for i, c := range s.heard {
			if slices.ContainsFunc(s.heard[:i], func(o netcode.Cue) bool {
				return o.Event.Kind == c.Event.Kind && o.Tick == c.Tick && c.Event.Serial == o.Event.Serial
			}) {
				t.Errorf("seed %d: event %v of tick %d played twice", seed, c.Event.Kind, c.Tick)
			}
		}
	}
	if corrections == 0 {
		t.Error("the links were too good to test anything")
	}
}

func TestAButtonHeldThroughAnOutageIsOnePress(t *testing.T) {
	g := newGame(t)
	s := g.join(func(time float64) movement.Command { return dashesAt(1)(min(time, 1)) })
	g.run(2)
	s.valve.dark = true
	g.run(1)
	s.valve.dark = false
	g.run(2)
	near(t, "dashes heard", float64(s.dashes()), 1, 0)
}
