package overlay_test

import (
	"math"
	"testing"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/reach"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/overlay"
	"example.com/footfall/render"
)

// sideView looks along -Z at the plane through the origin.
var sideView = render.Camera{Forward: geom.Vec{Z: -1}, Up: geom.Vec{Y: 1}, Span: 10, Cut: geom.Vec{Z: 1}, CutAt: geom.Vec{Z: 0.3}}

func TestASideViewMarksOnlyItsPlaneOfPlay(t *testing.T) {
	floor := engine.Solid{Shape: &engine.Shape{Kind: engine.Box, Size: geom.V(12, 1, 12)}}
	level := &engine.Level{Spawn: geom.Vec{Y: 0.5}, Facing: geom.Vec{X: 1}, Solids: []engine.Solid{floor}}
	m := reach.Search(t.Context(), script.ReachQuestion(level, config.Defaults()))
	depthMarked := func(camera render.Camera) (depth float64) {
		scene := render.Scene{Camera: camera}
		overlay.PaintReach(&scene, m, level.Spawn, 50)
		if len(scene.Strokes) == 0 {
			t.Fatal("nothing is marked")
		}
		for _, s := range scene.Strokes {
			depth = max(depth, math.Abs(s.From.Z))
		}
		return depth
	}
	uncut := sideView
	uncut.Cut = geom.Vec{}
	if side, whole := depthMarked(sideView), depthMarked(uncut); side > 1.5 || whole < 4 {
		t.Errorf("the marks reach %v m from the plane in a side view, and %v m with no cut", side, whole)
	}
}

func TestInASideViewAHalfTurnedBodysArcLiesInThePlane(t *testing.T) {
	pose := engine.Pose{Up: geom.Vec{Y: 1}, Facing: geom.V(-0.6, 0, -0.8)}
	if got := overlay.ArcHeading(&pose, &sideView); got.Dist(geom.Vec{X: -1}) > 1e-9 {
		t.Errorf("from the side it heads %v", got)
	}
	if got := overlay.ArcHeading(&pose, &render.Camera{FOV: 60}); got != pose.Facing {
		t.Errorf("in perspective it heads %v", got)
	}
}

func TestABrokenJumpIsDashedAndAShortcutIsWhole(t *testing.T) {
	var flight []geom.Vec
	for x := range 21 {
		flight = append(flight, geom.Vec{X: float64(x) / 4})
	}
	lengthDrawn := func(kind reach.ChangeKind) (length float64) {
		scene := render.Scene{Camera: sideView}
		overlay.PaintChanges(&scene, []reach.Change{{Kind: kind, Flight: flight}, {Kind: reach.Lost}})
		for _, s := range scene.Strokes {
			length += s.From.Dist(s.To)
		}
		return length
	}
	testbed.Near(t, "a shortcut's line", lengthDrawn(reach.Shortcut), 5, 1e-9)
	testbed.Near(t, "a broken jump's dashes", lengthDrawn(reach.Broke), 2.5, 0.5)
}
