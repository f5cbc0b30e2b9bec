package netcode_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/net/link"
	"example.com/footfall/internal/net/netcode"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/movement"
)

var near = testbed.Near

func TestThreeLostPacketsCauseNoCorrection(t *testing.T) {
	for _, rate := range []string{"20", "60", "144"} {
		g := newGame(t, "tick.rate="+rate)
		s := g.join(circling)
		for range 10 {
			g.run(1.01)
			s.valve.dropUp = 3
		}
		near(t, "corrections at "+rate+" Hz", float64(s.Stats.Corrections), 0, 0)
	}
}

func TestBothSidesAgreeASecondAfterABlackout(t *testing.T) {
	g := newGame(t)
	s := g.join(circling)
	g.run(2)
	s.valve.dark = true
	g.run(1)
	s.valve.dark = false
	g.run(1)
	if s.Stats.Corrections == 0 {
		t.Fatal("the blackout made no difference")
	}
	g.run(3, func() { near(t, "gap", g.gap(s), 0, 0) })
}

func TestRepeatsReorderingAndWrappingTicksChangeNothing(t *testing.T) {
	g := newGame(t, "net.jitter_ms=45")
	g.server.StartAt(1<<16-200, g.server.World.Layout())
	g.start = g.server.World.Time()
	g.server.Advance(g.start)
	s := g.join(circling)
	s.Link.Quality.Repeat = 0.5
	g.run(8)
	if tick, _ := s.Acknowledged(); tick < 1<<16+200 || s.Stats.Corrections > 0 || g.gap(s) > 0 {
		t.Errorf("at tick %d: %d corrections, %v m apart", tick, s.Stats.Corrections, g.gap(s))
	}
}

func TestADriftingClockKeepsASteadyBuffer(t *testing.T) {
	for _, pace := range []float64{0.99, 1.01} {
		g := newGame(t)
		s := g.join(circling)
		s.pace = pace
		g.run(5)
		g.run(600, func() {
			if s.Stats.Buffered < 2 || s.Stats.Buffered > 8 {
				t.Fatalf("pace %v: %v ticks are buffered at %.0f s", pace, s.Stats.Buffered, g.now)
			}
		})
		near(t, "corrections", float64(s.Stats.Corrections), 0, 0)
	}
}

func TestDoubleTicksGainNoSpeed(t *testing.T) {
	g := newGame(t)
	s := g.join(func(float64) movement.Command { return movement.Command{Stick: movement.Stick{Right: 1}} })
	s.pace = 2
	g.run(6)
	if gone := g.server.Players[0].State.Feet().Len(); gone > 6*g.settings.Walk.Speed || gone < 5 {
		t.Errorf("it went %.1f m in 6 s", gone)
	}
}

func TestASecondVisitInheritsNothing(t *testing.T) {
	g := newGame(t)
	watcher, first := g.join(idle), g.join(dashesAt(0.5, 0.8))
	fresh := g.server.Players[1].State
	g.run(1.3)
	first.Link.Close("goodbye")
	g.clients = g.clients[:1]
	g.run(frame)
	second := g.join(dashesAt(0.5))
	if second.Number() != 1 || second.Character.State != fresh {
		t.Errorf("player %d starts at %v, and not as new", second.Number(), second.Character.State.Feet())
	}
	g.run(2)
	near(t, "dashes heard on the second visit", float64(second.dashes()), 1, 0)
	near(t, "dashes that another player heard", float64(watcher.dashes()), 3, 0)
}

func TestABadMessageDropsOnlyItsSender(t *testing.T) {
	for want, send := range map[string][][]byte{
		"malformed":       {{0xff, 0xff}},
		"too much":        {make([]byte, 5000)},
		"only the server": {wire.Encode(&wire.Revision{Settings: []byte("walk.speed=50\n")})},
		"timed out":       nil,
	} {
		g := newGame(t)
		s := g.join(circling)
		sender, far := link.Pipe()
		g.server.Admit(far, func(p *netcode.Player) { p.State.Teleport(geom.V(50, 0, 0)) })
		for _, data := range send {
			sender.Send(link.Packet{Data: data})
		}
		g.run(link.Timeout + 1)
		if !strings.Contains(fmt.Sprint(sender.Err()), want) || g.server.Players[1] != nil || s.Err() != nil {
			t.Errorf("%s: the sender got %v, and the other %v", want, sender.Err(), s.Err())
		}
	}
}

func TestSixteenPlayersStartApartAndTheNextIsRefused(t *testing.T) {
	g := newGame(t)
	for range wire.MaxPlayers {
		g.join(idle)
	}
	for i, p := range g.server.Players {
		for _, other := range g.server.Players[:i] {
			if p.State.Feet().Dist(other.State.Feet()) < 2*g.settings.Body.Radius {
				t.Errorf("player %d starts inside another", i)
			}
		}
	}
	if _, err := g.server.AdmitLocal(script.ClientSetup(input(idle), g.settings), nil); !strings.Contains(fmt.Sprint(err), "full") {
		t.Error(err)
	}
}

func TestAHostCannotSetWhatIsNotTheSimulations(t *testing.T) {
	if _, err := script.ClientSetup(nil, newGame(t).settings).ReadRules(`cues.paths=["/"]` + "\n"); err == nil {
		t.Error("a folder was accepted")
	}
}

// BenchmarkServerTick is one tick of a full server, with its decoding, hashing and snapshots.
func BenchmarkServerTick(b *testing.B) {
	for _, players := range []int{2, wire.MaxPlayers} {
		b.Run(fmt.Sprint(players, " players"), func(b *testing.B) {
			g := newGame(b)
			for i := range players {
				g.join(circling)
				g.server.Players[i].State.Teleport(geom.V(0, 0, float64(6*i)))
			}
			g.run(2)
			s, from := g.clients[0], g.now
			sent, received := s.Stats.Sent, s.Stats.Received
			for b.Loop() {
				b.StopTimer()
				g.now += 1.0 / 60
				for _, s := range g.clients {
					s.Advance(g.now)
				}
				b.StartTimer()
				g.server.Advance(g.now)
			}
			b.ReportMetric(float64(s.Stats.Sent-sent)/(g.now-from), "up-B/s")
			b.ReportMetric(float64(s.Stats.Received-received)/(g.now-from), "down-B/s")
		})
	}
}
