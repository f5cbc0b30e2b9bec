package anim_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/movement"
)

// An extreme is the greatest of some values, and when it came.
type extreme struct{ value, time float64 }

func (e *extreme) note(value, time float64) {
	if value > e.value || math.IsNaN(value) {
		*e = extreme{value, time}
	}
}

// A judge watches the drawn feet, and measures them against the level.
type judge struct {
	*walker
	touching [2]bool
	landedAt [2]geom.Vec // in the frame of the solid touched
	airborne float64     // seconds for which neither foot has touched, under a body on the ground

	gap    extreme // between the ground and a foot that sounded a footstep, or is shown as planted
	slide  extreme // of a foot while it touches
	sunk   extreme // of a toe, a ball or a heel
	flight extreme
	jump   extreme // the speed of a foot beyond what the stride explains
	jolt   extreme // the same, of the pelvis
}

func (j *judge) watch() {
	pose := j.player.Drawn()
	now := j.time()
	rootMoved := pose.Feet.Sub(j.poseBefore.Feet)
	speed := max(pose.Velocity.Len(), j.Skeleton.Gait.Speed)
	for side := range 2 {
		distance, handle := j.clearance(j.ball(side))
		if j.Skeleton.Footing[side].Planted {
			j.gap.note(math.Abs(distance), now)
		}
		touching := j.touches(side) && pose.Grounded
		if touching {
			ground := j.world.Solids().Solid(handle)
			at := ground.PoseAt(pose.Time).ToLocal(j.ball(side).AddScaled(ground.Belt, -pose.Time))
			if !ground.Carries() {
				at = j.ball(side)
			}
			if !j.touching[side] {
				j.landedAt[side] = at
			}
			j.slide.note(at.Dist(j.landedAt[side]), now)
		}
		j.touching[side] = touching

		toe, heel := j.Skeleton.Sole(side)
		for _, point := range []geom.Vec{toe, j.ball(side), heel} {
			distance, _ := j.clearance(point)
			j.sunk.note(-distance/max(j.scale, 1), now)
		}
		moved := j.ball(side).Sub(j.before.Toes[side].At)
		j.jump.note((min(moved.Len(), moved.Dist(rootMoved))*j.rate-2.5*speed)/max(j.scale, 1), now)
	}
	moved := j.Skeleton.Pelvis.At.Sub(j.before.Pelvis.At)
	// The pelvis rightly follows the eye through a crouch, and swings round as up turns.
	followed := math.Abs(pose.EyeHeight-j.poseBefore.EyeHeight) + pose.Up.Dist(j.poseBefore.Up)*pose.Height/2
	j.jolt.note(((min(moved.Len(), moved.Dist(rootMoved))-followed)*j.rate-speed)/j.scale, now)
	j.airborne += 1 / j.rate
	if j.touching[0] || j.touching[1] || !pose.Grounded {
		j.airborne = 0
	}
	j.flight.note(j.airborne, now)
}

func (j *judge) report(t *testing.T, name string) {
	t.Helper()
	for _, limit := range []struct {
		what string
		extreme
		most float64
	}{
		{"a planted foot missed the ground by %.3f m", j.gap, 0.02},
		{"a foot slid %.3f m", j.slide, 0.02},
		{"a foot sank %.3f m", j.sunk, 0.02},
		{"neither foot touched for %.2f s", j.flight, 0.4},
		{"a foot jumped at %.1f m/s", j.jump, 7},
		{"the pelvis jumped at %.1f m/s", j.jolt, 4},
	} {
		if !(limit.value <= limit.most) {
			t.Errorf("%s: at %.3f s %s", name, limit.time, fmt.Sprintf(limit.what, limit.value))
		}
	}
}

func moving(body collision.Solid) course {
	ground := floor()
	body.Place = ground.Body.Place
	ground.Body = body
	return on(v(2, 0, 0), ground)
}

func planet(radius float64) course {
	c := on(v(0, radius, 0), engine.Solid{Shape: &engine.Shape{Kind: engine.Sphere, Radius: radius}})
	c.level.Gravity.Fields = []gravity.Field{{Shape: gravity.Point, Range: math.Inf(1), Strength: 20}}
	return c
}

// grounds makes each kind of ground, in seeded proportions.
var grounds = map[string]func(r testbed.Random) course{
	"flat": func(testbed.Random) course { return on(geom.Vec{}, floor()) },
	"stairs": func(r testbed.Random) course {
		return on(v(1.3, 0, 0), staircase(r.Between(0.26, 0.45), r.Between(0.12, 0.22))...)
	},
	"slope": func(r testbed.Random) course {
		rise := r.Between(8, 50)
		return on(v(1.3, 0, 0), floor(), solid(engine.Ramp, v(32, rise/2, 0), v(60, rise, 200)))
	},
	"lift": func(r testbed.Random) course {
		return moving(collision.Solid{Travel: v(r.Between(0, 6), r.Between(2, 5), 0), Period: 5})
	},
	"turntable": func(r testbed.Random) course { return moving(collision.Solid{Spin: v(0, r.Between(10, 45), 0)}) },
	"belt":      func(r testbed.Random) course { return moving(collision.Solid{Belt: v(r.Between(-3, 3), 0, 1)}) },
	"planet":    func(r testbed.Random) course { return planet(r.Between(6, 20)) },
}

func TestFeetHoldTheGround(t *testing.T) {
	for name, ground := range grounds {
		for seed := range 24 {
			t.Run(fmt.Sprint(name, seed), func(t *testing.T) {
				r := testbed.Seeded(seed)
				c := ground(r)
				c.scale = []float64{1, 0.5, 1, 1.8}[seed%4]
				c.rate = []float64{60, 144, 30}[seed%3]
				push := []float64{0.06, 0.3, 0.55, 1, 1, 0.15}[seed/4]
				buttons := []movement.Buttons{0, 0, 0, 0, movement.Sprint, movement.Crouch}[seed/4]
				way := v(push, 0, 0)
				if seed%2 == 0 {
					way = v(1, 0, r.Between(-0.6, 0.6)).Unit().Scale(push)
				}
				j := judge{walker: c.start()}
				for _, move := range []geom.Vec{way, {}, way.Neg(), way, way.Neg(), {}} {
					j.play(r.Between(0.8, 2), move, buttons, j.watch)
				}
				j.report(t, fmt.Sprintf("%s %d (size %v, %v Hz, push %v, %v)", name, seed, c.scale, c.rate, push, buttons))
			})
		}
	}
}

func TestFeetFindWhatHoldsTheCapsule(t *testing.T) {
	ledge := solid(engine.Box, v(-5, 1, 0), v(10, 2, 40))
	for seed := range 40 {
		r := testbed.Seeded(seed)
		scale := []float64{1, 0.5, 2}[seed%3]
		past := r.Between(0, 0.22) * scale
		beam := solid(engine.Box, v(0, 1, 0), v(r.Between(0.02, 0.15), 2, 40))
		for name, c := range map[string]course{
			"ledge": on(v(past, 2, 0), floor(), ledge),
			"beam":  on(v(past/2, 2, 0), floor(), beam),
		} {
			c.scale = scale
			c.level.Facing = geom.Turn(v(0, 1, 0), r.Between(0, 360)).Apply(v(1, 0, 0))
			j := judge{walker: c.start()}
			j.play(0.6, geom.Vec{}, 0)
			j.play(2, v(0, 0, r.Between(-1, 1)), 0, j.watch)
			j.play(1.5, geom.Vec{}, 0, j.watch)
			j.report(t, fmt.Sprint(name, " ", seed))
			if root := j.player.Drawn().Feet; root.Y < 1.5 || !j.touches(0) || !j.touches(1) {
				t.Errorf("%s %d: under a body at %v the feet are at %v and %v", name, seed, root, j.ball(0), j.ball(1))
			}
		}
	}
}

func TestFeetGoRoundAnOuterEdgeUnderProbes(t *testing.T) {
	for _, push := range []float64{0.1, 0.3, 0.6, 1} {
		c := on(v(0, 2, 0), solid(engine.Box, geom.Vec{}, v(4, 4, 4)))
		c.tune = func(s *movement.Settings) {
			s.Gravity.Mode = gravity.Probes
			s.Gravity.Predictive = true
		}
		j := judge{walker: c.start()}
		turned := false
		j.log.Add(engine.Sample{Command: movement.Command{Stick: movement.Stick{Forward: push}}})
		for range int(3 / push * j.rate) {
			j.step()
			j.watch()
			turned = turned || j.player.Drawn().Up.Y < -0.9
		}
		j.report(t, fmt.Sprint("push ", push))
		if !turned {
			t.Errorf("at a push of %v it never reached the underside", push)
		}
	}
}

func TestFeetStayOutOfAWall(t *testing.T) {
	for _, push := range []float64{0.2, 0.6, 1} {
		for _, height := range []float64{0.6, 4} {
			j := judge{walker: on(geom.Vec{}, floor(), solid(engine.Box, v(5+push, height/2, 0), v(4, height, 200))).start()}
			j.play(4, v(push, 0, 0), 0, j.watch)
			j.play(2, v(push, 0, push/2), 0, j.watch)
			j.report(t, fmt.Sprint("push ", push, ", height ", height))
		}
	}
}

func TestAFootStandsOnAnUnweldedSeam(t *testing.T) {
	for z := -0.2; z < 0.2; z += 0.004 { // some of these run under a foot
		size := v(20, 1, 10-0.008)
		w := on(geom.Vec{}, solid(engine.Box, v(0, -0.5, z-5), size), solid(engine.Box, v(0, -0.5, z+5), size)).start()
		w.play(0.2, geom.Vec{}, 0, func() {
			if !w.touches(0) || !w.touches(1) {
				t.Errorf("with a seam at z = %.3f, a foot is off the ground", z)
			}
		})
	}
}

func TestAPlantedFootDoesNotSlide(t *testing.T) {
	for name, body := range map[string]collision.Solid{
		"still":      {},
		"travelling": {Travel: v(9, 3, -4), Period: 5},
		"spinning":   {Spin: v(0, 60, 0)},
		"conveyor":   {Belt: v(-2, 0, 1)},
	} {
		j := judge{walker: moving(body).start()}
		r := testbed.Seeded(3)
		for range 60 {
			move := v(r.Between(-1, 1), 0, r.Between(-1, 1)).Scale(float64(min(r.IntN(4), 1)))
			j.play(r.Between(0.1, 0.9), move, r.Command().Buttons&(movement.Sprint|movement.Crouch), j.watch)
		}
		j.report(t, name)
	}
}

func TestTheFeetComeToRest(t *testing.T) {
	for name, ground := range map[string]engine.Solid{
		"flat":   floor(),
		"slope":  solid(engine.Ramp, geom.Vec{}, v(200, 130, 200)),
		"stairs": solid(engine.Stairs, geom.Vec{}, v(6, 3.6, 200)),
	} {
		w := on(v(0, 0.3, 0), ground).start()
		r := testbed.Seeded(5)
		for range 40 {
			back := -w.player.State.Feet().X / 2
			w.play(r.Between(0.02, 0.4), v(r.Between(-1, 1)+back, 0, r.Between(-1, 1)), r.Command().Buttons&movement.Crouch)
			w.play(2, geom.Vec{}, 0)
			w.play(1, geom.Vec{}, 0, func() {
				if !w.touches(0) || !w.touches(1) {
					t.Fatalf("%s: still stepping at %v", name, w.player.State.Feet())
				}
			})
		}
	}
}

func TestKneesAndHandsClearHighSteps(t *testing.T) {
	for seed := range 24 {
		r := testbed.Seeded(seed)
		tread, riser := r.Between(0.32, 0.7), r.Between(0.2, 0.38)
		w := on(v(r.Between(0, 1), 0, 0), staircase(tread, riser)...).start()
		push := []float64{0.12, 0.3, 1}[seed%3]
		buttons := []movement.Buttons{0, movement.Crouch}[seed%2]
		var sunk extreme
		for _, way := range []float64{push, 0, -push} {
			w.play(3, v(way, 0, 0), buttons, func() { sunk.note(w.limbsSunk(), w.time()) })
		}
		// In a crouched about-turn a knee may graze a step, but by less than its own radius.
		if !(sunk.value < 0.05) {
			t.Errorf("seed %d, on steps of %.2f by %.2f m: at %.3f s a limb is %.3f m inside", seed, tread, riser, sunk.time, sunk.value)
		}
	}
}

func TestABroadCharacterHoldsABeamAndTurnsWithoutSliding(t *testing.T) {
	broad := anim.Mannequin
	broad.Wider = 0.3

	c := on(v(0, 2, 0), floor(), solid(engine.Box, v(0, 1, 0), v(40, 2, 0.1)))
	c.build = broad
	j := judge{walker: c.start()}
	j.play(2, v(0.3, 0, 0), 0, j.watch)
	j.play(1, geom.Vec{}, 0, j.watch)
	j.report(t, "on a beam")

	c = on(geom.Vec{}, floor())
	c.build = broad
	c.tune = func(s *movement.Settings) { s.Walk.Speed = 0 }
	j = judge{walker: c.start()}
	j.play(2, v(-1, 0, 0.2), 0, j.watch)
	j.report(t, "turning")
	if apart := j.ball(0).Dist(j.ball(1)); apart < 2*broad.Wider {
		t.Errorf("its feet are only %.2f m apart", apart)
	}
}
