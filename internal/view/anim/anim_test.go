package anim

import (
	"math"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

var v = geom.V

func solid(kind engine.ShapeKind, at, size geom.Vec) engine.Solid {
	return engine.Solid{Shape: &engine.Shape{Kind: kind, Size: size, Steps: 20}, Body: collision.Solid{Place: geom.Transform{At: at}}}
}

func floor() engine.Solid { return solid(engine.Box, v(0, -0.5, 0), v(200, 1, 200)) }

// stage animates a character at sixty frames a second.
type stage struct {
	Animator
	world  *engine.World
	player *engine.Character
	log    engine.Log
	frames int
}

func newStage(spawn geom.Vec, solids ...engine.Solid) *stage {
	s := &stage{}
	s.world = engine.NewWorld(&engine.Level{Spawn: spawn, Facing: v(1, 0, 0), Solids: solids}, movement.NewController(movement.DefaultSettings()), engine.DefaultTicking())
	s.player = s.world.Spawn(s.log.Reader())
	s.draw(0)
	return s
}

func (s *stage) time() float64 { return float64(s.frames) / 60 }

func (s *stage) draw(seconds float64) {
	s.Update(Input{Pose: s.player.Drawn(), Seconds: seconds, Solids: s.world.Solids(), Settings: new(movement.DefaultSettings()), IK: true})
}

// play holds a move, and calls each with the frame before.
func (s *stage) play(seconds float64, move geom.Vec, buttons movement.Buttons, each func(before *Animator)) {
	s.log.Add(engine.Sample{At: s.time(), Move: move, Command: movement.Command{Buttons: buttons}})
	for range int(seconds * 60) {
		before := s.Animator
		s.frames++
		s.world.Frame(s.time())
		s.draw(1.0 / 60)
		each(&before)
	}
}

func TestALegNeitherFlipsNorStretches(t *testing.T) {
	r := testbed.Seeded(1)
	for range 50 {
		toward, hinge := v(r.Between(-0.7, 0.7), -1, r.Between(-0.3, 0.3)).Unit(), v(0, 0, 1)
		last := Reach(geom.Vec{}, toward.Scale(0.6), hinge, Thigh, Shin)
		for distance := 0.6; distance < 1.2; distance += 0.0005 {
			leg := Reach(geom.Vec{}, toward.Scale(distance), hinge, Thigh, Shin)
			testbed.Near(t, "thigh", leg.Joint.Len(), Thigh, 1e-9)
			testbed.Near(t, "shin", leg.End.Dist(leg.Joint), Shin, 1e-9)
			testbed.Near(t, "reach", leg.End.Len(), min(distance, Thigh+Shin), 1e-9)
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
			size := v(20*step.X, 20*step.Y, 4)
			s := newStage(v(-start, 0, 0), floor(), solid(engine.Stairs, v(2+size.X/2, size.Y/2, 0), size), solid(engine.Box, v(7+size.X, size.Y/2, 0), v(10, size.Y, 4)))
			worst := 0.0
			for _, way := range []float64{0.5, -0.5} {
				s.play(5, v(way, 0, 0), 0, func(before *Animator) { worst = max(worst, s.Skeleton.Pelvis.At.Dist(before.Skeleton.Pelvis.At)) })
			}
			if worst > 0.06 {
				t.Errorf("steps of %v from %v: the pelvis moved %.3f m in a frame", step, start, worst)
			}
		}
	}
}

func TestTheLowerSoleIsOnTheGround(t *testing.T) {
	for name, ground := range map[string]engine.Solid{
		"flat":   floor(),
		"slope":  solid(engine.Ramp, v(12, 6, 0), v(20, 12, 40)),
		"steep":  solid(engine.Ramp, v(12, 9.5, 0), v(20, 19, 40)),
		"stairs": solid(engine.Stairs, v(4.8, 1.8, 0), v(5.6, 3.6, 40)),
	} {
		for _, push := range []float64{0.15, 0.5, 1} {
			for _, buttons := range []movement.Buttons{0, movement.Sprint, movement.Crouch} {
				s, low, high := newStage(geom.Vec{}, floor(), ground), 0.0, 0.0
				for _, move := range []geom.Vec{v(push, 0, 0.01), {}, v(0, 0, push), v(-push, 0, 0), {}} {
					s.play(1.8, move, buttons, func(*Animator) {
						if s.Standing {
							low, high = min(low, s.SoleGap), max(high, s.SoleGap)
						}
					})
				}
				if low < -0.01 || high > 0.025 {
					t.Errorf("%s at %v with %v: the gap ran from %.3f to %.3f m", name, push, buttons, low, high)
				}
			}
		}
	}
}

func TestAFootStandsOnAnUnweldedSeam(t *testing.T) {
	for z := -0.2; z < 0.2; z += 0.004 { // some of these run under a foot
		const half = 5 - 0.004
		s := newStage(v(0, 0, 0), solid(engine.Box, v(0, -0.5, z-5), v(20, 1, 2*half)), solid(engine.Box, v(0, -0.5, z+5), v(20, 1, 2*half)))
		if s.play(0.2, geom.Vec{}, 0, func(*Animator) {}); !s.feet[0].supported || !s.feet[1].supported {
			t.Errorf("with a seam at z = %.3f, a foot hangs", z)
		}
	}
}

func TestAFootOverADropHangs(t *testing.T) {
	flat, ledge := newStage(geom.Vec{}, floor()), newStage(v(0, 3, 0), floor(), solid(engine.Box, v(0, 1.5, -2), v(4, 3, 4)))
	for _, s := range []*stage{flat, ledge} {
		s.play(1, geom.Vec{}, 0, func(*Animator) {})
	}
	if ledge.feet[1].supported || !ledge.feet[0].supported {
		t.Fatal("the right foot alone should be over the drop")
	}
	testbed.Near(t, "pelvis", ledge.Skeleton.Pelvis.At.Y-3, flat.Skeleton.Pelvis.At.Y, 0.003)
	testbed.Near(t, "hanging ankle", ledge.Skeleton.Feet[1].At.Y-3, flat.Skeleton.Feet[1].At.Y, 0.003)
}

func TestAPlantedFootDoesNotSlide(t *testing.T) {
	for name, body := range map[string]collision.Solid{
		"still": {}, "travelling": {Travel: v(9, 3, -4), Period: 5}, "spinning": {Spin: v(0, 60, 0)}, "conveyor": {Belt: v(-2, 0, 1)},
	} {
		ground := floor()
		body.Place = ground.Body.Place
		ground.Body = body
		s, r := newStage(v(2, 0, 0), ground), testbed.Seeded(3)
		var planted [2]geom.Vec
		worst, frames := 0.0, 0
		for range 30 {
			move, buttons := v(r.Between(-1, 1), 0, r.Between(-1, 1)).Scale(float64(min(r.IntN(4), 1))), r.Command().Buttons&(movement.Sprint|movement.Crouch)
			s.play(0.7, move, buttons, func(before *Animator) {
				for side := range planted {
					toe, _ := s.Skeleton.Sole(side)
					time := s.player.Drawn().Time
					onGround := body.PoseAt(time).ToLocal(toe.AddScaled(body.Belt, -time))
					if !before.Planted(side) || frames == 0 {
						planted[side] = onGround
					} else if s.Planted(side) {
						worst = max(worst, onGround.Dist(planted[side]))
					}
				}
				if s.Planted(0) || s.Planted(1) {
					frames++
				}
			})
		}
		if worst >= 0.02 || frames < 900 || math.IsNaN(worst) {
			t.Errorf("%s: a planted toe slid %.3f m, over %d frames with a foot down", name, worst, frames)
		}
	}
}

func TestTheFeetComeToRest(t *testing.T) {
	r := testbed.Seeded(5)
	for name, ground := range map[string]engine.Solid{"flat": floor(), "slope": solid(engine.Ramp, v(0, 0, 0), v(200, 130, 200)), "stairs": solid(engine.Stairs, v(0, 0, 0), v(6, 3.6, 200))} {
		s := newStage(v(0, 0.3, 0), ground)
		for range 40 {
			s.play(r.Between(0.02, 0.4), v(r.Between(-1, 1)-s.player.State.Feet().X/2, 0, r.Between(-1, 1)), r.Command().Buttons&movement.Crouch, func(*Animator) {})
			s.play(2, geom.Vec{}, 0, func(*Animator) {})
			s.play(1, geom.Vec{}, 0, func(*Animator) {
				if !s.Planted(0) || !s.Planted(1) {
					t.Fatalf("%s: still stepping at %v", name, s.player.State.Feet())
				}
			})
		}
	}
}
