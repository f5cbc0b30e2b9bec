package session_test

import (
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/session"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

func startLab(t testing.TB, name string) *session.Session {
	t.Helper()
	l, page, err := lab.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return session.Start(workspace.Of(config.Sources{}, l, page))
}

// edit changes a setting in a session's first pane.
func edit(s *session.Session, key string, value config.Value) {
	s.Revise(s.Workspace().SetHere(0, config.Change{Field: config.Lookup(key), Value: value}))
}

func TestFixedPanesAgreeUnderLiveInput(t *testing.T) {
	r, s := testbed.Seeded(1), startLab(t, "tick:4")
	for frame := range 900 {
		if r.IntN(5) == 0 {
			s.Control(r.Command())
		}
		s.Pass(r.Between(0.004, 0.03))
		if frame > 50 && s.Scripted {
			t.Fatal("the script is still playing")
		}
	}
	s.Control(movement.Command{})
	for range 120 {
		s.Pass(1.0 / 60)
	}
	for _, p := range s.Panes {
		if got, want := p.Frame().Player.State.Feet(), s.Panes[0].Frame().Player.State.Feet(); got != want || got.Len() < 0.1 {
			t.Errorf("ended at %v, and the first pane at %v", got, want)
		}
	}
}

func TestQuakesLedgeIsReachedByRoundingAlone(t *testing.T) {
	for _, c := range []struct {
		page    string
		rounded bool
		reached [3]bool
	}{
		{"tick:6", true, [3]bool{false, true, true}},
		{"tick:7", true, [3]bool{true, true, true}},
		{"tick:6", false, [3]bool{}},
	} {
		s := startLab(t, c.page)
		for pane := range s.Panes {
			change := config.Change{Field: config.Lookup("faults.rounded_velocity"), Value: config.Value{On: c.rounded}}
			s.Revise(s.Workspace().SetHere(pane, change))
		}
		s.RunTo(3)
		for pane, p := range s.Panes {
			if height := p.Frame().Player.State.Feet().Y; height > 1 != c.reached[pane] {
				t.Errorf("%s, rounded %v: pane %d ends %.2f m up", c.page, c.rounded, pane, height)
			}
		}
	}
}

func TestFamousFeelsNeedNoCorrectionOverALink(t *testing.T) {
	for _, name := range []string{"celeste", "quake", "unreal"} {
		s := startText(t, `seconds = 4
preset = "`+name+`"
solid = [{ shape = "box", at = [0, -0.5, 0], size = [400, 1, 400] }]
input = [
  { at = 0.5, move = [1, 0, 0] },
  { at = 1, jump = true, move = [0.3, 0, 0.8] },
  { at = 1.3, dash = true, rise = 1 },
  { at = 2, jump = false, move = [0, 0, 0] },
]
set = { net.role = "client", net.rtt_ms = 200, faults.rounded_velocity = true }`)
		s.RunTo(4)
		p := s.Panes[0]
		if feet := p.Frame().Player.State.Feet(); len(p.History.Corrections) > 0 || feet.Len() < 4 {
			t.Errorf("%s ends at %v, after %d corrections", name, feet, len(p.History.Corrections))
		}
	}
}

func TestSteppingTakesOneTickOrOneFrame(t *testing.T) {
	for _, name := range []string{"tick", "tick:4", "tick:3"} {
		s := startLab(t, name)
		s.Pass(0.31)
		for _, p := range s.Panes {
			s.StepTick(p) // which also shows any ticks that a slow frame rate is holding back
			tick := p.Frame().Player.Tick
			s.StepTick(p)
			s.Pass(0.1)
			frame := p.FrameNumber()
			ticked := p.Frame().Player.Tick - tick
			s.StepFrame(p)
			if ticked != 1 || p.FrameNumber() != frame+1 {
				t.Errorf("%s: a step took %d ticks, or %d frames", name, ticked, p.FrameNumber()-frame)
			}
		}
	}
}

func TestARespawnOverALinkFindsItsStreamedFloor(t *testing.T) {
	s := startText(t, `seconds = 14
solid = [{ shape = "box", at = [0, -0.5, 0], size = [10, 1, 8], sublevel = "floor" }]
sublevel = [{ name = "floor", load_within = 20, unload_beyond = 30 }]
input = [{ at = 0, move = [1, 0, 0] }, { at = 2, move = [0, 0, 0] }]
set.net = { role = "client", rtt_ms = 100 }`)
	s.RunTo(14)
	if state := &s.Panes[0].Frame().Player.State; state.Cuts() == 0 || state.Feet().Len() > 0.01 {
		t.Errorf("after %d respawns it is at %v", state.Cuts(), state.Feet())
	}
}
