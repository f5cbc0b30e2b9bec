package render_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/render"
)

func terrain(metres float64, triangles int) *engine.Shape {
	s := &engine.Shape{Kind: engine.Mesh}
	s.Vertices, s.Triangles = testbed.Terrain(metres, triangles)
	return s
}

func TestACoarselyDrawnMeshHasNoCracksAndKeepsItsShapeAndColours(t *testing.T) {
	ground := terrain(60, 200_000)
	for _, corners := range ground.Triangles {
		ground.Colors = append(ground.Colors, palette[int(1+math.Copysign(0.5, ground.Vertices[corners[0]].X))])
	}
	world := worldOf(solid(ground, geom.Vec{}, color.RGBA{}))
	// It looks along +Z, so the picture's right is -X.
	camera := render.Camera{At: v(0, 7, -29), Forward: v(0, -0.35, 1).Unit(), FOV: 60}
	picture, up := draw(new(render.Renderer), render.Scene{World: world, Camera: camera}), v(0, 1, 0.35).Unit()
	seen := func(x, y int) int {
		ray := camera.Forward.Scale(60/math.Tan(math.Pi/6)).Add(geom.Vec{X: 79.5 - float64(x)}).AddScaled(up, 59.5-float64(y)).Unit()
		for at := camera.At; max(math.Abs(at.X), at.Z) < 30; at = at.AddScaled(ray, 0.1) {
			if at.Y < testbed.Hills(at.X, at.Z) {
				return int(1 + math.Copysign(0.5, at.X))
			}
		}
		return -1
	}
	checked := 0
	for i := range 160 * 120 {
		x, y := i%160, i/160
		got := picture.RGBAAt(x, y)
		if want := seen(x, y); which(got) == want && (want < 0 || got.B < 60) {
			checked++
		} else if want == seen(x-3, y-3) && want == seen(x+3, y-3) && want == seen(x-3, y+3) && want == seen(x+3, y+3) {
			t.Fatalf("pixel %d, %d is %v, far from any edge; want colour %d", x, y, got, want)
		}
	}
	if checked < 160*120*9/10 {
		t.Errorf("only %d pixels are right", checked)
	}
}

func TestFineFlatGroundDoesNotShadeItself(t *testing.T) {
	ground := terrain(60, 20_000)
	for i := range ground.Vertices {
		ground.Vertices[i].Y = 0
	}
	scene := render.Scene{World: worldOf(solid(ground, geom.Vec{}, palette[0])), Camera: render.Camera{At: v(0, 3, -20), Forward: v(0, -0.7, 1).Unit(), FOV: 50}}
	got := draw(new(render.Renderer), scene)
	scene.World = worldOf(box(v(0, -0.5, 0), v(60, 1, 60), palette[0]))
	want := draw(new(render.Renderer), scene)
	for i := 0; i < len(got.Pix); i += 4 {
		if int(got.Pix[i]) < int(want.Pix[i])-35 {
			t.Fatalf("pixel %d has %d of red, and a box's has %d", i/4, got.Pix[i], want.Pix[i])
		}
	}
}

func TestAMeshCastsAShadow(t *testing.T) {
	roof := &engine.Shape{Kind: engine.Mesh, Vertices: []geom.Vec{v(-9, 0, -9), v(9, 0, -9), v(0, 0, 20)}, Triangles: [][3]int{{0, 1, 2}}}
	floor, camera := box(v(0, -0.5, 0), v(40, 1, 40), palette[0]), render.Camera{At: v(0.5, 1, 0.5), Forward: v(0, -1, 0), FOV: 20}
	open := draw(new(render.Renderer), render.Scene{World: worldOf(floor), Camera: camera}).RGBAAt(80, 60)
	shaded := draw(new(render.Renderer), render.Scene{World: worldOf(floor, solid(roof, v(0, 2, 0), palette[1])), Camera: camera}).RGBAAt(80, 60)
	if shaded.R > open.R-30 {
		t.Errorf("the floor is %v under a roof, and %v without", shaded, open)
	}
}

// footingOf returns the footing whose hue is nearest a pixel's, whatever the light on it.
func footingOf(c color.RGBA) (nearest render.Footing) {
	hue := func(c color.RGBA) geom.Vec { return v(float64(c.R), float64(c.G), float64(c.B)).Unit() }
	for f := range render.NoFloor + 1 {
		if hue(f.Color()).Dist(hue(c)) < hue(nearest.Color()).Dist(hue(c)) {
			nearest = f
		}
	}
	return nearest
}

func TestASurveyJudgesSlopeAndHeadroomAlongAnyUp(t *testing.T) {
	for _, turn := range []geom.Rotation{{}, geom.Euler(v(20, 0, 50))} {
		for _, c := range []struct {
			slope, ceiling float64
			want           render.Footing
		}{
			{0, 9, render.Walkable}, {40, 9, render.Walkable}, {40.1, 9, render.TooSteep}, {90, 9, render.NoFloor},
			{0, 1.81, render.Walkable}, {0, 1.79, render.CrouchOnly}, {0, 1.01, render.CrouchOnly}, {0, 0.99, render.TooLow}, {30, 0.7, render.TooLow},
		} {
			tilt := geom.Euler(v(0, 0, c.slope)).Then(turn)
			normal, up := tilt.Apply(v(0, 1, 0)), turn.Apply(v(0, 1, 0))
			floor, roof := box(normal.Scale(-0.5), v(4, 1, 4), palette[0]), box(up.Scale(c.ceiling+0.05), v(4, 0.1, 4), palette[0])
			floor.Body.Place.Rotation, roof.Body.Place.Rotation = tilt, turn
			picture := draw(new(render.Renderer), render.Scene{
				World: worldOf(floor, roof), Camera: render.Camera{At: normal.Scale(0.3), Forward: normal.Neg(), FOV: 30},
				Survey: render.Survey{Up: up, MaxSlope: 40, Height: 1.8, CrouchHeight: 1},
			})
			if got := footingOf(picture.RGBAAt(80, 60)); got != c.want {
				t.Errorf("a slope of %v° under %v m, with up %v: footing %d, want %d", c.slope, c.ceiling, up, got, c.want)
			}
		}
	}
}

// BenchmarkTerrain follows a sprint across hills, in third person at 1280×720.
func BenchmarkTerrain(b *testing.B) {
	for _, triangles := range []int{100_000, 1_000_000} {
		for _, metres := range []float64{100, 700} {
			world := worldOf(solid(terrain(metres, triangles), geom.Vec{}, color.RGBA{}))
			for _, survey := range []render.Survey{{}, {Up: v(0, 1, 0), MaxSlope: 45, Height: 1.76, CrouchHeight: 1.1}} {
				b.Run(fmt.Sprintf("triangles=%d/metres=%v/survey=%v", triangles, metres, survey.Height > 0), func(b *testing.B) {
					var r render.Renderer
					picture := image.NewRGBA(image.Rect(0, 0, 1280, 720))
					frame := func(i int) {
						x := math.Abs(float64(i%960)/6-80) - 40
						camera := render.Camera{At: v(x, testbed.Hills(x, 0)+3, 0), Forward: v(-1, -0.25, 0), FOV: 55}
						r.Draw(picture, &render.Scene{World: world, Camera: camera, Survey: survey})
					}
					frame(0)
					for i := 1; b.Loop(); i++ {
						frame(i)
					}
				})
			}
		}
	}
}
