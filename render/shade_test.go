package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/render"
)

func drawLarge(scene render.Scene) *image.RGBA {
	picture := image.NewRGBA(image.Rect(0, 0, 640, 400))
	new(render.Renderer).Draw(picture, &scene)
	return picture
}

// lightnessAt looks at the pixel in which a point of the world is seen.
func lightnessAt(picture *image.RGBA, camera render.Camera, point geom.Vec) int {
	x, y, _ := camera.Project(point, picture.Rect.Size())
	return lightness(picture.RGBAAt(int(x), int(y)))
}

func TestGridLinesLieOnWholeMetres(t *testing.T) {
	world := worldOf(box(v(0, -1, 0), v(99, 2, 99), grey))
	r := testbed.Seeded(1)
	for i := range 8 {
		eye := v(r.Between(3, 6), r.Between(5, 7), r.Between(-6, 6))
		camera := render.Camera{At: eye, Forward: eye.Neg(), Up: v(r.Between(-1, 1), 1, 0), FOV: float64(60 * (i % 2)), Span: 9}
		picture := drawLarge(render.Scene{World: world, Camera: camera})
		for x := -2.0; x < 2; x++ {
			for z := -2.0; z < 2; z++ {
				middle := lightnessAt(picture, camera, v(x+0.5, 0, z+0.5))
				across, along := lightnessAt(picture, camera, v(x, 0, z+0.5)), lightnessAt(picture, camera, v(x+0.5, 0, z))
				if max(across, along) > middle-15 {
					t.Fatalf("from %v, the square at %v, %v has a lightness of %d, and its edges %d and %d", eye, x, z, middle, across, along)
				}
			}
		}
	}
}

func TestNoSmallShadowIsSkipped(t *testing.T) {
	r := testbed.Seeded(2)
	camera := render.Camera{At: v(0, 0.3, 0), Forward: v(0, -1, 0), Up: v(0, 0, -1), Span: 8, Cut: v(0, 1, 0), CutAt: v(0, 0.3, 0), Overhead: true}
	floor := box(v(0, -1, 0), v(99, 2, 99), grey)
	for range 12 {
		// A slab just over the cut is not drawn, and shades a patch beside the floor under it.
		at := v(math.Round(r.Between(-5, 5))+0.25, 0.4, math.Round(r.Between(-3, 2))+0.8)
		blob := render.Shadow{At: v(-at.X+0.75, 0.2, 3.5), Down: v(0, -1, 0), Radius: 0.3, Depth: 1, Darkness: 0.5}
		picture := drawLarge(render.Scene{World: worldOf(floor, box(at, v(0.45, 0.02, 0.45), grey)), Camera: camera, Shadows: []render.Shadow{blob}})
		open := lightnessAt(picture, camera, v(0.5, 0, -3.5))
		shaded := lightnessAt(picture, camera, v(at.X+0.2, 0, at.Z-0.33))
		if darkened := lightnessAt(picture, camera, blob.At); max(shaded, darkened) > open-45 {
			t.Errorf("the floor has a lightness of %d, %d under a slab at %v, and %d under a blob", open, shaded, at, darkened)
		}
	}
}

// A sheet's triangles, of any size and however thin, must leave no crack and no speck of another colour.
func TestASheetOfOneColourIsEvenAllOver(t *testing.T) {
	r := testbed.Seeded(3)
	for _, cells := range []int{1, 7, 150} {
		sheet := &render.Mesh{}
		for i := range (cells + 1) * (cells + 1) {
			column, row := i%(cells+1), i/(cells+1)
			at := v(float64(column)+r.Between(-0.24, 0.24), float64(row)+r.Between(-0.24, 0.24), 0)
			sheet.Vertices = append(sheet.Vertices, at.Scale(40/float64(cells)).Sub(v(20, 20, 0)))
			sheet.Normals = append(sheet.Normals, v(r.Between(-0.02, 0.02), r.Between(-0.02, 0.02), 1))
			if column < cells && row < cells {
				sheet.Triangles = append(sheet.Triangles, [3]int{i, i + 1, i + cells + 2}, [3]int{i, i + cells + 2, i + cells + 1})
			}
		}
		model := render.Model{Mesh: sheet, Basis: mgl64.Rotate3DZ(r.Between(0, 6)).Mul3(mgl64.Diag3(mgl64.Vec3{9, 0.5, 1})), Color: color.RGBA{R: 180}}
		picture := drawLarge(render.Scene{Models: []render.Model{model}, Camera: render.Camera{Forward: v(0, 0, -1), Span: 4}})
		want := picture.RGBAAt(320, 200)
		for i := range 640 * 400 {
			got := picture.RGBAAt(i%640, i/640)
			if got.B > 40 || math.Abs(float64(lightness(got)-lightness(want))) > 20 {
				t.Fatalf("with %d cells, pixel %d is %v, and the middle %v", cells, i, got, want)
			}
		}
	}
}
