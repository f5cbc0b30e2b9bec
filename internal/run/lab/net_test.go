package lab_test

import (
	"math"
	"testing"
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
			speed := client.Player.State.Velocity().Len()
			for i, p := range s.Panes {
				// No screen is more than a round trip and its buffers behind.
				late := p.Pose.Feet.Dist(client.Pose.Feet) / speed
				if math.IsNaN(late) || late > 0.5 || i == 1 && late < 0.1 {
					t.Errorf("the %s screen shows %v, %.2f s from the client's %v", p.Screen(), p.Pose.Feet, late, client.Pose.Feet)
				}
			}
		})
	}
}
