package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/levels"
	"example.com/footfall/movement"
	"example.com/footfall/render"
)

func Example() {
	level, _, _ := levels.Load("playground")
	world := engine.NewWorld(level, movement.NewController(movement.DefaultSettings()), engine.DefaultTicking())

	picture := image.NewRGBA(image.Rect(0, 0, 320, 180))
	var renderer render.Renderer
	renderer.Draw(picture, &render.Scene{
		World:  world,
		Camera: render.Camera{At: geom.V(-4, 3, 0), Forward: geom.V(1, -0.2, 0), FOV: 60},
	})
	fmt.Println(picture.Opaque())
	// Output: true
}

var (
	v       = geom.V
	palette = []color.RGBA{{200, 0, 0, 255}, {0, 200, 0, 255}}
)

func worldOf(solids ...engine.Solid) *engine.World {
	return engine.NewWorld(&engine.Level{Solids: solids}, movement.NewController(movement.DefaultSettings()), engine.DefaultTicking())
}

func solid(shape *engine.Shape, at geom.Vec, c color.RGBA) engine.Solid {
	return engine.Solid{Shape: shape, Color: c, Body: collision.Solid{Place: geom.Transform{At: at}}}
}

func box(at, size geom.Vec, c color.RGBA) engine.Solid {
	return solid(&engine.Shape{Kind: engine.Box, Size: size}, at, c)
}

func draw(r *render.Renderer, scene render.Scene) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 160, 120))
	r.Draw(picture, &scene)
	return picture
}

// which returns the index in palette of a pixel's colour, or -1 for the sky.
func which(c color.RGBA) int {
	switch {
	case c.B > 150:
		return -1
	case c.R > c.G:
		return 0
	}
	return 1
}

func TestThePictureShowsWhatRaysHit(t *testing.T) {
	r := testbed.Seeded(1)
	kinds := []engine.ShapeKind{engine.Box, engine.Ramp, engine.Stairs, engine.Sphere, engine.Cylinder, engine.Torus, engine.Mesh}
	var solids []engine.Solid
	for i := range 21 {
		s := solid(&engine.Shape{
			Kind: kinds[i%len(kinds)], Size: r.Vec(1, 4), Steps: 3, Radius: r.Between(0.8, 1.6), Height: 2, Tube: 0.4,
			Vertices: []geom.Vec{r.Vec(-3, 3), r.Vec(-3, 3), r.Vec(-3, 3)}, Triangles: [][3]int{{0, 1, 2}},
		}, r.Vec(-5, 5), palette[i%2])
		s.Body.Place.Rotation = r.Rotation()
		s.Body.Spin = r.Vec(-50, 50)
		solids = append(solids, s)
	}
	world := worldOf(solids...)
	eye := v(0, 0, 13)
	picture := draw(&render.Renderer{}, render.Scene{World: world, Time: 2, Camera: render.Camera{At: eye, Forward: v(0, 0, -1), FOV: 60}})
	var query collision.Query
	query.Begin(world.Solids(), 2)
	sees := func(x, y float64) int {
		if hit, ok := query.Ray(eye, v(x-80, 60-y, -60/math.Tan(30*geom.Radians)).Scale(0.3), nil); ok {
			return which(world.Describe(hit.Solid).Color)
		}
		return -1
	}
	wrong, solid := 0, 0
	for i := range 160 * 120 {
		x, y := float64(i%160), float64(i/160)
		want := sees(x+0.5, y+0.5)
		if sees(x, y) != want || sees(x+1, y) != want || sees(x, y+1) != want || sees(x+1, y+1) != want {
			continue // an edge runs through it
		}
		if want >= 0 {
			solid++
		}
		if which(picture.RGBAAt(i%160, i/160)) != want {
			wrong++
		}
	}
	// A sliver can pass between a pixel's corners.
	if wrong > 3 || solid < 4000 {
		t.Errorf("%d pixels are wrong, and %d show a solid", wrong, solid)
	}
}

func TestACutRemovesWhatIsInFrontAndCapsWhatItCrosses(t *testing.T) {
	world := worldOf(box(v(0, 0, 3), v(9, 9, 1), palette[0]), box(v(0, 0, 0), v(1, 1, 3), palette[1]))
	camera := render.Camera{Forward: v(0, 0, -1), Span: 4}
	for cut, want := range map[geom.Vec][2]int{{}: {0, 0}, {Z: 1}: {1, -1}} {
		camera.Cut = cut
		picture := draw(&render.Renderer{}, render.Scene{World: world, Camera: camera})
		if got := [2]int{which(picture.RGBAAt(85, 55)), which(picture.RGBAAt(20, 20))}; got != want {
			t.Errorf("cut %v: the middle and the corner show %v, want %v", cut, got, want)
		}
	}
}

func TestShadowsFollowAMovingSolidAndLeaveNoTrace(t *testing.T) {
	slab := box(v(0, 1, 0), v(2, 0.2, 2), palette[0])
	slab.Body.Travel = v(12, 0, 0)
	slab.Body.Period = 2
	world := worldOf(box(v(0, -1, 0), v(99, 2, 99), palette[1]), slab)
	scene := render.Scene{World: world, Camera: render.Camera{At: v(0, 0.5, 0), Forward: v(0, -1, 0), Up: v(0, 0, -1), Span: 6, Cut: v(0, 1, 0), CutAt: v(0, 0.5, 0)}}
	var reused render.Renderer
	under := draw(&reused, scene)
	scene.Time = 1
	gone := draw(&reused, scene)
	if shaded, lit := under.RGBAAt(90, 50).G, gone.RGBAAt(90, 50).G; float64(shaded) > 0.85*float64(lit) {
		t.Errorf("under the slab the floor is %d, and in the open %d", shaded, lit)
	}
	if !bytes.Equal(gone.Pix, draw(&render.Renderer{}, scene).Pix) {
		t.Error("a renderer that drew the slab earlier draws another picture")
	}
}

func TestEdgesAreSmooth(t *testing.T) {
	tilted := box(geom.Vec{}, v(2, 2, 0.1), palette[0])
	tilted.Body.Place.Rotation = geom.Turn(v(0, 0, 1), 3)
	picture := draw(&render.Renderer{}, render.Scene{World: worldOf(tilted), Camera: render.Camera{Forward: v(0, 0, -1), Span: 4}})
	shades := map[uint8]bool{}
	for x := 52; x < 108; x++ {
		shades[picture.RGBAAt(x, 30).B/30] = true
	}
	if len(shades) < 5 {
		t.Errorf("a near-level edge has %d shades, want the five of four samples", len(shades))
	}
}
