package session_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"example.com/footfall/engine"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/history"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/run/session"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/movement"
)

func startText(t testing.TB, text string) *session.Session {
	t.Helper()
	doc, err := tomlfile.Parse("test", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	l, err := lab.FromDoc(doc)
	if err != nil {
		t.Fatal(err)
	}
	return session.Start(workspace.Of(config.Sources{}, l, 0))
}

var forward = movement.Command{Stick: movement.Stick{Forward: 1}}

func keep(s *session.Session, command movement.Command, frames int) {
	for range frames {
		s.Control(command)
		s.Pass(1.0 / 60)
	}
}

// A sight is all that a pane shows at one moment.
type sight struct {
	state     movement.State
	pose      engine.Pose
	skeleton  anim.Skeleton
	particles int
	others    int
	reading   meter.Reading
	rest      string
}

func see(p *pane.Pane) sight {
	f := p.Frame()
	return sight{
		state:     f.Player.State,
		pose:      p.Stage.Player.Pose,
		skeleton:  p.Stage.Player.Animator.Skeleton,
		particles: p.Stage.Effects.Live(),
		others:    len(p.Stage.Others),
		reading:   p.Meters.Paths.Read(),
		rest: fmt.Sprint(p.CueLog, p.Stage.Rig.Pivot, p.Stage.Scenery.Layout(), p.Settings().Settings,
			len(p.NetMeters.Corrections), f.Stopped, f.Report, f.Player.Charges, p.Detail.Trail, len(p.Detail.Graph)),
	}
}

func TestScrubbingShowsEachMomentAsItWas(t *testing.T) {
	for _, name := range []string{"tick", "tick:2", "crouch", "walls", "thrusters", "lag:2", "lag:6", "companion:2"} {
		s, random := startLab(t, name), rand.New(rand.NewPCG(1, 2))
		type moment struct {
			time   float64
			sights []sight
		}
		var moments []moment
		for s.Clock.Now() < min(s.Page().Seconds-0.6, 13) {
			keep(s, movement.Command{}, 1+random.IntN(30))
			m := moment{time: s.Clock.Now()}
			for _, p := range s.Panes {
				m.sights = append(m.sights, see(p))
			}
			moments = append(moments, m)
		}
		for _, i := range random.Perm(len(moments)) {
			s.Seek(moments[i].time)
			for j, p := range s.Panes {
				if got, want := see(p), moments[i].sights[j]; got != want {
					t.Fatalf("%s, pane %d, at %.3f s:\n got %+v\nwant %+v", name, j, moments[i].time, got, want)
				}
			}
		}
	}
}

func TestPlayingThroughThePastChangesNothing(t *testing.T) {
	for _, name := range []string{"tick", "lag:5", "companion:5"} {
		straight, wound := startLab(t, name), startLab(t, name)
		straight.RunTo(3.5)
		wound.RunTo(1.25)
		wound.Seek(0.5)
		wound.StepTickBack(wound.Panes[0])
		wound.Clock.Paused = false
		wound.RunTo(3.5)
		for i, p := range wound.Panes {
			if got, want := see(p), see(straight.Panes[i]); got != want || wound.Behind() {
				t.Errorf("%s, pane %d:\n got %+v\nwant %+v", name, i, got, want)
			}
		}
	}
}

func TestStepsGoBothWaysByOneFrameOrOneTick(t *testing.T) {
	s := startText(t, "level = 'flat'\nset = { tick.rate = 60, frame.rate = 25, walk.acceleration = 10000 }")
	p := s.Panes[0]
	keep(s, forward, 120)
	s.StepFrameBack(p)
	frame, x := p.FrameNumber(), p.Frame().Player.State.Feet().X
	for _, step := range []struct {
		do    func(*pane.Pane)
		ticks float64
	}{{s.StepTickBack, -1}, {s.StepTickBack, -2}, {s.StepTickBack, -3}, {s.StepTick, -2}, {s.StepTick, -1}, {s.StepTick, 0}} {
		step.do(p)
		if math.Abs(p.Frame().Player.State.Feet().X-x-step.ticks*5/60) > 1e-9 {
			t.Errorf("%v ticks on, it is %v m on", step.ticks, p.Frame().Player.State.Feet().X-x)
		}
	}
	s.Seek(float64(frame) / 25)
	s.StepFrameBack(p)
	s.StepFrameBack(p)
	s.StepFrame(p)
	if p.FrameNumber() != frame-1 {
		t.Errorf("it is at frame %d, want %d", p.FrameNumber(), frame-1)
	}
}

func TestPlayingOnFromThePastDropsWhatFollowed(t *testing.T) {
	for _, role := range []string{"offline", "client", "host"} {
		s := startText(t, "level = 'flat'\ncompanion.at = [-2, 0, 3]\nset = { walk.acceleration = 10000, net.rtt_ms = 120, net.role = '"+role+"' }")
		p := s.Panes[0]
		keep(s, forward, 60)
		keep(s, movement.Command{Stick: forward.Stick, Buttons: movement.Jump}, 180)
		s.Seek(2)
		from := p.Frame().Player.State.Feet()
		s.Clock.Paused = false
		keep(s, movement.Command{Stick: movement.Stick{Right: 1}}, 90)
		_, end := s.Span()
		// 1.5 s at 5 m/s, to within the clock that a server steers.
		if moved := p.Frame().Player.State.Feet().Sub(from); math.Abs(moved.Z-7.5) > 0.4 || math.Abs(moved.X) > 0.1 || math.Abs(end-3.5) > 1e-6 || len(p.History.Corrections) > 0 {
			t.Errorf("%s: it moved %v by %v s, with %d corrections", role, moved, end, len(p.History.Corrections))
		}
		s.Seek(1.9)
		if p.Frame().Player.State.Feet().Z != 0 {
			t.Errorf("%s: the past before the turn is lost", role)
		}
		if d := history.Verify(s.Page().Level, p.History, history.Leeway{}); d != nil {
			t.Errorf("%s: the spliced film does not replay: %+v", role, d)
		}
	}
}

func TestAnEditWhilePausedRedrawsThePathAndWaits(t *testing.T) {
	s := startText(t, "level = 'flat'\nset.walk.acceleration = 10000")
	p := s.Panes[0]
	keep(s, forward, 12*60)
	s.Clock.Paused = true
	before := p.Frame().Player.State
	for _, value := range []float64{6, 2, 5.5} {
		edit(s, "walk.speed", config.Value{Number: value})
		s.Pass(1)
		// Ten seconds at another speed, less the little that braking to a lower one adds.
		if _, gap := p.Tried(); math.Abs(gap.End-10*math.Abs(value-5)) > 0.1 || p.Frame().Player.State != before || p.Settings().Walk.Speed != value {
			t.Errorf("at %v m/s the path ends %v m away", value, gap.End)
		}
	}
	edit(s, "tick.rate", config.Value{Number: 20})
	edit(s, "walk.speed", config.Value{Number: 5})
	s.Pass(1)
	if _, gap := p.Tried(); gap.Most > 1e-6 {
		t.Errorf("a steady walk at another tick rate is %v m off", gap.Most)
	}
	edit(s, "walk.speed", config.Value{Number: 7})
	s.Clock.Paused = false
	keep(s, forward, 60)
	if math.Abs(p.Frame().Player.State.Feet().X-before.Feet().X-7) > 0.05 {
		t.Errorf("a second of play took it from %v to %v", before.Feet(), p.Frame().Player.State.Feet())
	}
}

func TestATrialOfNoChangeIsThePathThatWasPlayed(t *testing.T) {
	for _, name := range []string{"tick", "crouch", "planets", "thrusters", "companion:5", "playground"} {
		s := startLab(t, name)
		s.RunTo(min(s.Page().Seconds, 14))
		for i, p := range s.Panes {
			f := p.History
			trial := history.Trial{History: f, Input: s.Recording().Input, From: f.Ticks.By(1), To: f.Ticks.Last()}
			if !slices.Equal(history.NewReplayer(s.Page().Level).Try(nil, trial), f.Path(nil, trial.From, trial.To)) {
				t.Errorf("%s, pane %d: the paths differ", name, i)
			}
		}
	}
}

func TestFiveMinutesAreKeptInBoundedMemory(t *testing.T) {
	s, random := startText(t, "level = 'flat'\nset = { tick.rate = 20, frame.rate = 20 }"), rand.New(rand.NewPCG(3, 4))
	var heaps []uint64
	for range 3 {
		for range 5 * 6 * history.Seconds / 5 {
			s.Control(movement.Command{Stick: movement.Stick{Right: random.Float64() - 0.5, Forward: random.Float64() - 0.5}, Buttons: movement.Buttons(random.IntN(4))})
			s.Pass(0.2)
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		heaps = append(heaps, stats.HeapAlloc)
	}
	from, to := s.Span()
	if to-from < history.Seconds || to-from > history.Seconds+3 || heaps[2] > heaps[1]+heaps[1]/10 {
		t.Errorf("it keeps %.1f s, in heaps of %v bytes", to-from, heaps)
	}
	s.Seek(0)
	if s.Panes[0].Frame().Time != from || history.Verify(s.Page().Level, s.Panes[0].History, history.Leeway{}) != nil {
		t.Error("the oldest moment cannot be shown and replayed")
	}
}

func BenchmarkTenSecondsReplayed(b *testing.B) {
	l, _, err := lab.Find("playground")
	if err != nil {
		b.Fatal(err)
	}
	s := session.Start(workspace.Of(config.Sources{}, l, 0))
	s.RunTo(11)
	s.Clock.Paused = true
	for n := 0; b.Loop(); n++ {
		edit(s, "walk.speed", config.Value{Number: 5.01 + float64(n%10)/100})
		s.Pass(0)
	}
}
