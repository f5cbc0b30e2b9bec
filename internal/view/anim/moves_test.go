package anim_test

import (
	"math"
	"testing"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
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
