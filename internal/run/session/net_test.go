package session_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/history"
	"example.com/footfall/movement"
)

func TestEveryScreenFollowsTheFirstPlayer(t *testing.T) {
	const page = `format = 1
[[page]]
title = "Screens"
level = "flat"
seconds = 8
set = { net.role = "client", net.rtt_ms = 200 }
pane = [
  { title = "Client", set = { net.screen = "client" } },
  { title = "Server", set = { net.screen = "server" } },
  { title = "Second", set = { net.screen = "second" } },
]
`
	for name, company := range map[string]string{"alone": "", "with a bystander": "second_player = { at = [-3, 0, -3] }"} {
		t.Run(name, func(t *testing.T) {
			s := startText(t, page+company)
			keep(s, forward, 120)
			client := s.Panes[0]
			speed := client.Frame().Player.State.Velocity().Len()
			for i, p := range s.Panes {
				// No screen is more than a round trip and its buffers behind.
				late := p.Stage.Player.Pose.Feet.Dist(client.Stage.Player.Pose.Feet) / speed
				if math.IsNaN(late) || late > 0.5 || i == 1 && late < 0.1 {
					t.Errorf("the %s screen shows %v, %.2f s from the client's %v", p.Frame().Network.Screen, p.Stage.Player.Pose.Feet, late, client.Stage.Player.Pose.Feet)
				}
			}
		})
	}
}

const dashOverALink = `[[page]]
level = "flat"
seconds = 8
second_player = { at = [-3, 0, -3] }
set = { net.role = "client", net.rtt_ms = 400 }
pane = [{ set.net.screen = "client" }, { set.net.screen = "server" }, { set.net.screen = "second" }]
`

func TestEachScreenShowsOnlyTheChargesThatItKnows(t *testing.T) {
	s := startText(t, dashOverALink)
	keep(s, forward, 120)
	spent := func(index int) bool {
		return slices.ContainsFunc(s.Panes[index].Frame().Player.Charges, func(c frame.Charge) bool { return c.Ready < float64(c.Count) })
	}
	// The press takes half a round trip, which is twelve frames, to reach the server.
	keep(s, dash, 6)
	pressed := s.Clock.Now()
	if !spent(0) || spent(1) {
		t.Errorf("just after the press, a charge is spent on the client: %v, and on the server: %v", spent(0), spent(1))
	}
	keep(s, dash, 20)
	if !spent(1) || len(s.Panes[2].Frame().Player.Charges) > 0 {
		t.Error("the server should have spent a charge by now, and the second player is never told of any")
	}
	s.Seek(pressed)
	if !spent(0) || spent(1) {
		t.Errorf("in the past, a charge is spent on the client: %v, and on the server: %v", spent(0), spent(1))
	}
}

func TestEachScreenLogsItsCuesInTheOrderOfItsOwnTicks(t *testing.T) {
	s := startText(t, dashOverALink)
	for range 4 {
		keep(s, forward, 50)
		keep(s, movement.Command{Stick: forward.Stick, Buttons: movement.Jump}, 30)
	}
	for i, p := range s.Panes {
		inOrder := slices.IsSortedFunc(p.History.Events, func(a, b history.Note[frame.Event]) int {
			const withinAFrame = 2 // ticks
			return cmp.Compare(a.Value.Tick+withinAFrame, b.Value.Tick)
		})
		if !inOrder || len(p.History.Events) < 12 {
			t.Errorf("pane %d logged %+v", i, p.CueLog)
		}
	}
}

func TestASlowDisplayCausesNoCorrections(t *testing.T) {
	for name, frameTime := range map[string]func(r testbed.Random) float64{
		"at about 4 fps":  func(r testbed.Random) float64 { return r.Between(0.15, 0.35) },
		"at about 25 fps": func(r testbed.Random) float64 { return r.Between(0.02, 0.06) },
		"with hitches":    func(r testbed.Random) float64 { return []float64{0.016, 0.016, 0.024, 0.07, 0.4}[r.IntN(5)] },
	} {
		r, s := testbed.Seeded(1), startLab(t, "lag")
		for s.Clock.Now() < 6.5 {
			s.Pass(frameTime(r))
		}
		if f := s.Panes[0].Frame(); f.Network.Corrections > 0 || f.Player.State.Feet().Dist(s.Page().Level.Spawn) < 1 {
			t.Errorf("%s there were %d corrections, and it ended at %v", name, f.Network.Corrections, f.Player.State.Feet())
		}
	}
}
