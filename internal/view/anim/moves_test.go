package anim_test

import (
	"math"
	"slices"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

func TestAMantlePutsBothHandsOnTheLedge(t *testing.T) {
	for _, top := range []float64{2, 2.4} {
		c := on(geom.Vec{}, floor(), solid(engine.Box, v(12, top/2, 0), v(20, top, 20)))
		c.tune = func(s *movement.Settings) { s.Mantle.Height = 1.4 }
		w := c.start()
		w.play(1, v(1, 0, 0), 0)
		held := 0
		w.play(1, v(1, 0, 0), movement.Jump, func() {
			onLedge := func(hand geom.Vec) bool { return hand.X > 2 && math.Abs(hand.Y-top) < 0.15 }
			if onLedge(w.Skeleton.Arms[0].End) && onLedge(w.Skeleton.Arms[1].End) {
				held++
			}
		})
		if held < 6 {
			t.Errorf("the hands were on a ledge %v m high for %d frames", top, held)
		}
	}
}

func TestASlideStaysInItsCapsuleAndAboveTheFloor(t *testing.T) {
	c := on(geom.Vec{}, floor())
	c.tune = func(s *movement.Settings) { s.Slide.Braking = 10 }
	w := c.start()
	w.play(1, v(1, 0, 0), movement.Sprint)
	w.play(0.4, v(1, 0, 0), movement.Crouch)
	head := w.Skeleton.Head.At
	if head.Y > w.settings.Stance.CrouchHeight-0.1 || head.X > w.Skeleton.Pelvis.At.X {
		t.Errorf("the head is at %v, and the pelvis at %v", head, w.Skeleton.Pelvis.At)
	}
	for side := range 2 {
		if _, heel := w.Skeleton.Sole(side); heel.Y < 0 || heel.Y > 0.1 {
			t.Errorf("a heel is at %v", heel)
		}
	}
}

// wall is 20 m high, and its face is at x = 2.
func wall() engine.Solid { return solid(engine.Box, v(4, 10, 0), v(4, 20, 20)) }

func zone(kind collision.ZoneKind, at, size geom.Vec) collision.Zone {
	return collision.Zone{Kind: kind, Place: geom.Transform{At: at}, Size: size}
}

func TestAClimberHoldsEachRungStill(t *testing.T) {
	for _, scale := range []float64{1, 0.6, 1.5} {
		c := on(v(1, 0, 0), floor(), wall())
		c.scale = scale
		c.level.Zones = []collision.Zone{zone(collision.Ladder, v(1.7, 10, 0), v(0.6, 20, 1))}
		c.tune = func(s *movement.Settings) { s.Climb.Speed = 1 }
		w := c.start()
		w.log.Add(engine.Sample{Move: v(1, 0, 0), Command: movement.Command{Rise: 1}})
		for w.time() < 1.5 {
			w.step()
		}
		const frames = 240
		var held [4]float64 // the share of the time for which each foot, and then each hand, is still
		for range frames {
			w.step()
			now, before := &w.Skeleton, &w.before
			for side := range 2 {
				for i, moved := range []float64{now.Toes[side].At.Dist(before.Toes[side].At), now.Arms[side].End.Dist(before.Arms[side].End)} {
					if moved*w.rate < 0.1 {
						held[2*i+side] += 1.0 / frames
					}
				}
			}
			if sunk := w.limbsSunk(); sunk > 0.02 {
				t.Fatalf("size %v: at %.3f s a limb is %.3f m inside the wall", scale, w.time(), sunk)
			}
		}
		if climbed := w.player.Drawn().Feet.Y; slices.Min(held[:]) < 0.3 || climbed < 4 {
			t.Errorf("size %v: in %.1f m, the feet and the hands were still for %.2f of the time", scale, climbed, held)
		}
	}
}

func TestAWallSlideBracesOnTheWallAndStaysOutOfIt(t *testing.T) {
	c := on(v(1, 15, 0), floor(), wall())
	c.tune = func(s *movement.Settings) { s.Wall.SlideSpeed = 1.5 }
	w := c.start()
	w.play(1, v(1, 0, 0), 0)
	foremostToe := math.Inf(-1)
	for side, arm := range w.Skeleton.Arms {
		toe, _ := w.Skeleton.Sole(side)
		foremostToe = max(foremostToe, toe.X)
		testbed.Near(t, "a hand's distance from the wall", 2-arm.End.X, 0.06, 0.03)
	}
	testbed.Near(t, "a toe's distance from the wall", 2-foremostToe, 0.02, 0.02)
	if sunk := w.limbsSunk(); sunk > 0 {
		t.Errorf("a limb is %.3f m inside the wall", sunk)
	}
}

func TestASwimmerTreadsWaterUprightAndLiesAlongItsWay(t *testing.T) {
	c := on(v(0, -1, 0), solid(engine.Box, v(0, -50, 0), v(400, 1, 400)))
	c.level.Zones = []collision.Zone{zone(collision.Water, v(0, -25, 0), v(400, 50, 400))}
	w := c.start()
	spine := func() geom.Vec { return w.Skeleton.Pelvis.Up }
	// stroke returns how far the left hand and the left foot range about the hips, in two seconds of a move.
	stroke := func(move geom.Vec) (hand, foot float64) {
		w.play(3, move, 0)
		fromHips := func(p geom.Vec) geom.Vec { return p.Sub(w.Skeleton.Pelvis.At) }
		firstHand, firstFoot := fromHips(w.Skeleton.Arms[0].End), fromHips(w.ball(0))
		w.play(2, move, 0, func() {
			hand = max(hand, fromHips(w.Skeleton.Arms[0].End).Dist(firstHand))
			foot = max(foot, fromHips(w.ball(0)).Dist(firstFoot))
			if head := w.Skeleton.Head.At; head.Y < 0 || w.Skeleton.Footing[0].Planted {
				t.Fatalf("at %.3f s the head is at %v, under the surface, or a foot is planted", w.time(), head)
			}
		})
		return hand, foot
	}
	for move, along := range map[geom.Vec]geom.Vec{{}: {Y: 1}, {X: 1}: {X: 1}, {Z: -1}: {Z: -1}} {
		if hand, foot := stroke(move); spine().Angle(along) > 25 || hand < 0.15 || foot < 0.15 {
			t.Errorf("moving by %v the spine lies along %v, a hand ranges %.2f m, and a foot %.2f m", move, spine(), hand, foot)
		}
	}

	w.log.Add(engine.Sample{At: w.time(), Command: movement.Command{Rise: -1}})
	for range 90 {
		w.step()
	}
	if spine().Y > -0.8 {
		t.Errorf("in a dive the spine lies along %v", spine())
	}
}
