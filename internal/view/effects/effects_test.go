package effects_test

import (
	"math"
	"slices"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/cues"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/internal/view/effects"
	"example.com/footfall/movement"
	"example.com/footfall/render"
)

var (
	up      = geom.Vec{Y: 1}
	jet     = cues.Effects{Bursts: []cues.Burst{{Socket: "spine", Direction: up.Neg(), Scale: 1, Seconds: 0.5}}}
	dust    = cues.Effects{Bursts: []cues.Burst{{Direction: up, Scale: 1, Seconds: 0.5}}}
	shaking = cues.Effects{Shakes: []cues.Shake{{Metres: 1, Kick: 10, Seconds: 0.5}}}
)

func atOrigin() effects.Place {
	skeleton := &anim.Skeleton{Scale: 1, Chest: anim.Frame{Forward: geom.Vec{X: 1}, Up: up}}
	return effects.Place{Event: cues.Event{Up: up}, Skeleton: skeleton, Own: true}
}

// strokes returns what an orthographic camera is shown, which is everything.
func strokes(s *effects.System) []render.Stroke {
	var scene render.Scene
	s.Draw(&scene, false, false)
	return scene.Strokes
}

func TestAJetEmitsAsMuchAtAnyFrameRate(t *testing.T) {
	var counts []int
	for _, frames := range []int{1, 7, 100} {
		var s effects.System
		s.Play(&jet, atOrigin())
		for range frames {
			s.Pass(0.11 / float64(frames)) // too short for any particle to end
		}
		counts = append(counts, s.Live())
	}
	if counts[0] < 10 || slices.Min(counts) != slices.Max(counts) {
		t.Errorf("the frame rates leave %v alive, want the same number", counts)
	}
}

func TestAJetLeavesATrailButNotAcrossATeleport(t *testing.T) {
	for _, move := range []struct {
		metres float64
		trail  bool
	}{{5, true}, {500, false}} {
		var s effects.System
		at := atOrigin()
		s.Play(&jet, at)
		at.Skeleton.Chest.At.X = move.metres
		s.Pass(0.1)
		midway := func(s render.Stroke) bool { return math.Abs(s.From.X/move.metres-0.5) < 0.1 }
		if got := slices.ContainsFunc(strokes(&s), midway); got != move.trail {
			t.Errorf("after a move of %g m, that there are particles midway is %v", move.metres, got)
		}
	}
}

func TestMemoryIsBoundedAndAllOfItComesBack(t *testing.T) {
	var s effects.System
	for range 1000 {
		s.Play(&dust, atOrigin())
	}
	if s.Live() != effects.MaxParticles {
		t.Errorf("%d are alive, want the pool full at %d", s.Live(), effects.MaxParticles)
	}
	s.Play(&jet, atOrigin())
	for range 60 {
		s.Pass(1.0 / 60)
	}
	if s.Live() != 0 || len(strokes(&s)) != 0 {
		t.Errorf("%d are still alive after a second", s.Live())
	}
}

func TestACloneCarriesOnAloneAndAlike(t *testing.T) {
	var s effects.System
	s.Play(&jet, atOrigin())
	s.Pass(0.05)
	before := strokes(&s)
	clone := s.Clone()
	s.Pass(0.05)
	if !slices.Equal(strokes(&clone), before) {
		t.Error("the clone moved with the original")
	}
	clone.Pass(0.05)
	if !slices.Equal(strokes(&clone), strokes(&s)) {
		t.Error("the clone played on differently")
	}
}

func TestOnlyTheFollowedCharacterShakesAnIntenseView(t *testing.T) {
	still := render.Camera{Forward: geom.Vec{X: 1}, Up: up, FOV: 60}
	for _, c := range []struct {
		name                      string
		own, firstPerson, intense bool
		moves, widens             bool
	}{
		{name: "third person", own: true, intense: true, moves: true},
		{name: "first person", own: true, firstPerson: true, intense: true, moves: true, widens: true},
		{name: "another's event", firstPerson: true, intense: true},
		{name: "gentle effects", own: true, firstPerson: true},
	} {
		var s effects.System
		at := atOrigin()
		at.Own = c.own
		s.Play(&shaking, at)
		s.Pass(0.1)
		scene := render.Scene{Camera: still}
		s.Draw(&scene, c.firstPerson, c.intense)
		moved := scene.Camera.At.Len()
		if (moved > 0) != c.moves || (scene.Camera.FOV > still.FOV) != c.widens {
			t.Errorf("%s: the camera moved %g m, and its view is %g°", c.name, moved, scene.Camera.FOV)
		}
		if moved > 0.051 {
			t.Errorf("%s: the camera moved %g m, which could put it in a wall", c.name, moved)
		}
	}
}

func TestADecalRidesItsSolid(t *testing.T) {
	lift := engine.Solid{
		Shape: &engine.Shape{Kind: engine.Box, Size: geom.V(4, 1, 4)},
		Body:  collision.Solid{Place: geom.Transform{At: geom.Vec{Y: -0.5}}, Travel: geom.Vec{X: 6}, Period: 2},
	}
	controller := movement.NewController(movement.DefaultSettings())
	world := engine.NewWorld(&engine.Level{Solids: []engine.Solid{lift}}, controller, engine.DefaultTicking())
	mark := cues.Effects{Decals: []cues.Decal{{Radius: 1, Darkness: 0.5, Seconds: 5}}}
	var s effects.System
	at := atOrigin()
	at.Solids = world.Solids()
	for _, x := range []float64{1, 50} { // the second is over nothing
		at.Event.At.X = x
		s.Play(&mark, at)
	}
	scene := render.Scene{World: world, Time: 1} // when the lift is at its far end
	s.Draw(&scene, false, false)
	if len(scene.Shadows) != 1 {
		t.Fatalf("there are %d marks, want 1", len(scene.Shadows))
	}
	testbed.Near(t, "the mark's place", scene.Shadows[0].At.X, 7, 1e-9)
}
