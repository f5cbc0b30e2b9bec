package anim_test

import (
	"math"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/movement"
)

func TestALegNeitherFlipsNorStretches(t *testing.T) {
	r := testbed.Seeded(1)
	hinge := v(0, 0, 1)
	for range 50 {
		toward := v(r.Between(-0.7, 0.7), -1, r.Between(-0.3, 0.3)).Unit()
		last := anim.Reach(geom.Vec{}, toward.Scale(0.6), hinge, anim.Thigh, anim.Shin)
		for distance := 0.6; distance < 1.2; distance += 0.0005 {
			leg := anim.Reach(geom.Vec{}, toward.Scale(distance), hinge, anim.Thigh, anim.Shin)
			testbed.Near(t, "thigh", leg.Joint.Len(), anim.Thigh, 1e-9)
			testbed.Near(t, "shin", leg.End.Dist(leg.Joint), anim.Shin, 1e-9)
			testbed.Near(t, "reach", leg.End.Len(), min(distance, anim.Thigh+anim.Shin), 1e-9)
			if ahead := leg.Joint.Flatten(toward).X; ahead < -1e-9 || leg.Joint.Dist(last.Joint) > 0.02 {
				t.Fatalf("at %.4f m the knee is %.4f ahead, and moved %.4f", distance, ahead, leg.Joint.Dist(last.Joint))
			}
			last = leg
		}
	}
}

func TestThePelvisIsSmoothOnStairs(t *testing.T) {
	for _, step := range []geom.Vec{v(0.28, 0.18, 0), v(0.3, 0.15, 0), v(0.4, 0.25, 0)} {
		for _, start := range []float64{0, 0.13, 0.31, 0.52} {
			w := on(v(-start, 0, 0), staircase(step.X, step.Y)...).start()
			var worst extreme
			for _, way := range []float64{0.5, -0.5} {
				w.play(5, v(way, 0, 0), 0, func() { worst.note(w.Skeleton.Pelvis.At.Dist(w.before.Pelvis.At), w.time()) })
			}
			if worst.value > 0.06 {
				t.Errorf("steps of %v from %v: at %.3f s the pelvis moved %.3f m in a frame", step, start, worst.time, worst.value)
			}
		}
	}
}

func TestARunFliesAndAWalkDoesNot(t *testing.T) {
	flying := func(push float64) (share float64) {
		w := on(geom.Vec{}, floor()).start()
		w.play(1, v(push, 0, 0), 0)
		w.play(5, v(push, 0, 0), 0, func() {
			if min(w.ball(0).Y, w.ball(1).Y) > 0.02 {
				share += 1 / (5 * w.rate)
			}
		})
		return share
	}
	for _, push := range []float64{0.03, 0.15, 0.3} {
		testbed.Near(t, "a walk's flight", flying(push), 0, 0)
	}
	testbed.Near(t, "a run's flight", flying(1), 0.45, 0.15)
}

func TestTheGaitDoesNotDependOnIK(t *testing.T) {
	c := on(geom.Vec{}, staircase(0.28, 0.18)...)
	with := c.start()
	c.noIK = true
	without := c.start()
	r := testbed.Seeded(2)
	apart := 0.0
	for range 1200 {
		if r.IntN(40) == 0 {
			move := v(r.Between(-0.6, 1), 0, r.Between(-0.3, 0.3))
			with.play(0, move, 0)
			without.play(0, move, 0)
		}
		with.step()
		without.step()
		if with.Skeleton.Gait != without.Skeleton.Gait || with.Stepped != without.Stepped {
			t.Fatalf("at %.3f s the gaits are %+v and %+v", with.time(), with.Skeleton.Gait, without.Skeleton.Gait)
		}
		apart = max(apart, math.Abs(with.ball(0).Y-without.ball(0).Y))
	}
	if apart < 0.1 {
		t.Errorf("IK moved a foot by only %.3f m, so the stairs were never reached", apart)
	}
}

func TestAJumpStretchesAndRaisesTheArms(t *testing.T) {
	w := on(geom.Vec{}, floor()).start()
	length := func() float64 { return w.Skeleton.Head.At.Y - w.ball(0).Y }
	standing := length()
	w.play(0.15, geom.Vec{}, movement.Jump)
	if length() < standing+0.04 {
		t.Errorf("from head to foot it is %.3f m at take-off, and %.3f m standing", length(), standing)
	}
	for _, arm := range w.Skeleton.Arms {
		if arm.End.Y < arm.Root.Y+0.2 {
			t.Errorf("a hand is at %v, and its shoulder at %v", arm.End, arm.Root)
		}
	}
	w.play(0.25, geom.Vec{}, movement.Jump)
	if length() > standing-0.15 {
		t.Errorf("at the top it is still %.3f m from head to foot", length())
	}
}

func TestAReversalSkids(t *testing.T) {
	for name, braking := range map[string]float64{"grippy": 50, "slippery": 6} {
		c := on(geom.Vec{}, floor())
		c.tune = func(s *movement.Settings) { s.Walk.Acceleration, s.Walk.Braking = braking, braking }
		j := judge{walker: c.start()}
		j.play(2.5, v(1, 0, 0), movement.Sprint)
		braced := 0.0
		j.play(2, v(-1, 0, 0), movement.Sprint, j.watch, func() {
			for side := range 2 {
				if j.player.Drawn().Velocity.X > 0 && j.touches(side) {
					braced = max(braced, j.ball(side).X-j.Skeleton.Head.At.X)
				}
			}
		})
		if braced < 0.5 {
			t.Errorf("%s: no foot was down more than %.2f m ahead of the head", name, braced)
		}
		if slid := j.slide.value > 0.02; slid != (name == "slippery") {
			t.Errorf("%s: a foot slid %.3f m", name, j.slide.value)
		}
	}
}

func TestATurnOnTheSpotTakesSteps(t *testing.T) {
	c := on(geom.Vec{}, floor())
	c.tune = func(s *movement.Settings) { s.Walk.Speed = 0 }
	j := judge{walker: c.start()}
	var lifted [2]bool
	j.play(1.5, v(0, 0, 1), 0, j.watch, func() {
		for side := range lifted {
			lifted[side] = lifted[side] || j.ball(side).Y > 0.03
		}
	})
	j.report(t, "turning")
	for side, foot := range j.Skeleton.Feet {
		if !lifted[side] || !j.touches(side) || foot.Forward.Z < 0.8 {
			t.Errorf("foot %d (lifted: %v) ends at %v, pointing %v", side, lifted[side], j.ball(side), foot.Forward)
		}
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	w := on(geom.Vec{}, staircase(0.28, 0.18)...).start()
	w.play(1, v(0.5, 0, 0), 0)
	if allocations := testing.AllocsPerRun(60, w.step); allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func BenchmarkAFrameOnStairs(b *testing.B) {
	w := on(geom.Vec{}, staircase(0.28, 0.18)...).start()
	for way := 0.5; b.Loop(); w.step() {
		if w.frames%180 == 0 {
			w.play(0, v(way, 0, 0), 0)
			way = -way
		}
	}
}
