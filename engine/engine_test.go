package engine_test

import (
	"fmt"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

func Example() {
	level := &engine.Level{Facing: geom.V(1, 0, 0), Solids: []engine.Solid{{
		Shape: &engine.Shape{Kind: engine.Box, Size: geom.V(100, 1, 100)},
		Body:  collision.Solid{Place: geom.Transform{At: geom.V(0, -0.5, 0)}},
	}}}
	var input engine.Log
	input.Add(engine.Sample{At: 0, Move: geom.V(1, 0, 0)})

	world := engine.NewWorld(level, movement.NewController(movement.DefaultSettings()), engine.DefaultTicking())
	player := world.Spawn(input.Reader())
	for frame := 1; frame <= 144; frame++ {
		world.Frame(float64(frame) / 144)
	}
	fmt.Printf("%d ticks; simulated at %.3f, drawn at %.3f\n", world.Tick(), player.State.Feet().X, player.Drawn().Feet.X)
	// Output: 60 ticks; simulated at 4.750, drawn at 4.667
}

func block(at, size geom.Vec) engine.Solid {
	return engine.Solid{Shape: &engine.Shape{Kind: engine.Box, Size: size}, Body: collision.Solid{Place: geom.Transform{At: at}}}
}

type rig struct {
	*engine.World
	player *engine.Character
	log    *engine.Log
	states []movement.State
	counts map[movement.EventKind]int
}

func newRig(log *engine.Log, ticking engine.Ticking, more ...engine.Solid) *rig {
	level := &engine.Level{Facing: geom.V(1, 0, 0), RespawnBeyond: 20, Solids: append(more, block(geom.V(0, -0.5, 0), geom.V(4000, 1, 40)))}
	r := &rig{log: log, counts: map[movement.EventKind]int{}}
	r.World = engine.NewWorld(level, movement.NewController(movement.DefaultSettings()), ticking)
	r.player = r.Spawn(log.Reader())
	r.AfterTick = func() {
		r.states = append(r.states, r.player.State)
		for _, e := range r.player.Last.Events {
			r.counts[e.Kind]++
		}
	}
	return r
}

func (r *rig) play(from, to, rate float64) {
	for frame := int(from*rate) + 1; float64(frame) <= to*rate; frame++ {
		r.Frame(float64(frame) / rate)
	}
}

func running() *engine.Log {
	log := &engine.Log{}
	log.Add(engine.Sample{Move: geom.V(1, 0, 0)})
	return log
}

func randomLog(seed int) *engine.Log {
	r, log := testbed.Seeded(seed), &engine.Log{}
	for at := 0.0; at < 5; at += r.Between(0.001, 0.2) {
		log.Add(engine.Sample{At: at, Command: r.Command()})
	}
	return log
}

var smoothings = []engine.Smoothing{engine.Unsmoothed, engine.Interpolate, engine.Extrapolate, engine.Partial}

func TestEveryPressIsAJump(t *testing.T) {
	for _, fps := range []int{240, 20} {
		for _, ticking := range []engine.Ticking{{Policy: engine.Fixed, Rate: 60, Smoothing: engine.Partial}, {Policy: engine.Fixed, Rate: 10}, {Policy: engine.Independent}} {
			r := newRig(&engine.Log{}, ticking)
			for frame := range 100 * (fps + 1) { // one frame over a second, so that presses meet ticks at every phase
				sample := engine.Sample{At: float64(frame) / float64(fps), Live: true}
				if frame%(fps+1) == 0 {
					sample.Command.Buttons = movement.Jump
				}
				r.log.Add(sample)
				r.Frame(float64(frame+1) / float64(fps))
				r.log.Forget(sample.At - 1)
			}
			if got := r.counts[movement.Jumped]; got != 100 {
				t.Errorf("%d frames a second, %v: %d jumps", fps, ticking, got)
			}
		}
	}
}

func TestFixedTicksIgnoreFramesAndSmoothing(t *testing.T) {
	var want []movement.State
	for i, fps := range []float64{30, 60, 144, 240} {
		r := newRig(randomLog(1), engine.Ticking{Policy: engine.Fixed, Rate: 60, Smoothing: smoothings[i]})
		r.play(0, 5, fps)
		if want == nil {
			want = r.states
		}
		if len(r.states) != 300 {
			t.Fatalf("%d ticks at %v frames a second", len(r.states), fps)
		}
		for tick := range want {
			if r.states[tick] != want[tick] {
				t.Fatalf("at %v frames a second, tick %d differs", fps, tick+1)
			}
		}
	}
}

func TestAStallCostsBoundedTicks(t *testing.T) {
	r := newRig(running(), engine.DefaultTicking())
	r.play(0, 1, 60)
	r.Frame(11)
	testbed.Near(t, "ticks after the stall", float64(r.Tick()), 60+60*engine.MaxFrame, 0)
	r.play(11, 12, 60)
	testbed.Near(t, "ticks a second later", float64(r.Tick()), 120+60*engine.MaxFrame, 0)
}

func TestChangingTheTickingNeverGoesBackOrLeaps(t *testing.T) {
	const fps, speed = 144.0, 5.0
	for seed := range 40 {
		random, ticking := testbed.Seeded(seed), engine.DefaultTicking()
		r := newRig(running(), ticking)
		r.play(0, 1, fps)
		for frame := 145; frame < 1500; frame++ {
			if random.IntN(25) == 0 {
				ticking = engine.Ticking{Policy: engine.Fixed, Rate: []float64{5, 24, 60, 1000}[random.IntN(4)], Smoothing: smoothings[random.IntN(4)]}
				if random.IntN(3) == 0 {
					ticking.Policy = engine.Independent
				}
				r.SetTicking(ticking)
			}
			before := r.player.Drawn().Feet.X
			r.Frame(float64(frame) / fps)
			step, longest := r.player.Drawn().Feet.X-before, 1.26*speed/fps
			if ticking.Policy == engine.Fixed && ticking.Smoothing == engine.Unsmoothed {
				longest += speed / ticking.Rate // whole ticks are what that mode is
			}
			if step < -1e-9 || step > longest {
				t.Fatalf("seed %d, frame %d, %v: drawn step of %.4f m", seed, frame, ticking, step)
			}
		}
	}
}

func TestExtrapolationAloneOvershootsAWall(t *testing.T) {
	for _, smoothing := range smoothings {
		r, furthest := newRig(running(), engine.Ticking{Policy: engine.Fixed, Rate: 10, Smoothing: smoothing}, block(geom.V(5.7, 1, 0), geom.V(1, 2, 4))), 0.0
		for frame := range 480 {
			r.Frame(float64(frame) / 240)
			furthest = max(furthest, r.player.Drawn().Feet.X)
		}
		if over := furthest > 5.2-0.34; over != (smoothing == engine.Extrapolate) {
			t.Errorf("%s reaches %.3f", smoothing, furthest)
		}
	}
}

func TestARestoredWorldPlaysTheSame(t *testing.T) {
	r := newRig(randomLog(2), engine.DefaultTicking())
	r.play(0, 2, 60)
	snapshot := r.Snapshot()
	r.play(2, 5, 60)
	want := r.player.State
	r.SetTicking(engine.Ticking{Policy: engine.Independent, Rate: 7})
	for r.Restore(snapshot); r.Tick() < 300; {
		r.Step()
	}
	if r.player.State != want {
		t.Errorf("ended at %v, and first at %v", r.player.State.Feet(), want.Feet())
	}
}

func TestASlabCrushesOnceAndTheCharacterRespawns(t *testing.T) {
	for name, x := range map[string]float64{"away from the spawn": 6, "over the spawn": 0} {
		slab := block(geom.V(x, 3.25, 0), geom.V(4, 0.5, 4))
		slab.Body.Travel, slab.Body.Period = geom.V(0, -3, 0), 8
		r := newRig(&engine.Log{}, engine.DefaultTicking(), slab)
		r.player.State.Teleport(geom.V(x, 0, 0))
		r.play(0, 4, 60)
		if r.counts[movement.Crushed] != 1 || r.counts[movement.Teleported] != 2 {
			t.Errorf("%s: events %v", name, r.counts)
		}
		for _, s := range r.states {
			if s.Feet().Y < 0 {
				t.Fatalf("%s: pushed down to %v", name, s.Feet())
			}
		}
		if x != 0 {
			testbed.Near(t, "distance from the spawn", r.player.State.Feet().Len(), 0, 0.003)
		}
	}
}

func TestFallingOutOfTheLevelRespawns(t *testing.T) {
	r := newRig(&engine.Log{}, engine.DefaultTicking())
	r.player.State.Teleport(geom.V(0, 0, 32))
	r.play(0, 3, 60)
	lowest := 0.0
	for _, s := range r.states {
		lowest = min(lowest, s.Feet().Y)
	}
	// Twelve metres off the side, it is twenty away when sixteen under the floor's underside.
	testbed.Near(t, "lowest", lowest, -17.2, 0.25)
	testbed.Near(t, "distance from the spawn", r.player.State.Feet().Len(), 0, 0.003)
}

func TestTheClockPausesAndSlows(t *testing.T) {
	var c engine.Clock
	c.Pass(0.1)
	c.SetSpeed(0.001)
	c.Pass(0.2)
	c.Paused = true
	c.Pass(0.3)
	testbed.Near(t, "now", c.Now(), 0.1+0.2/20, 1e-12)
}
