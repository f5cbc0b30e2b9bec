package render

import (
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/levels"
	"example.com/footfall/movement"
)

func needVectors(t *testing.T) {
	if !hasVectors {
		t.Skip("this processor has no AVX2")
	}
}

// randomTriangle is anything from a speck to many times a picture, and often has corners exactly on the samples.
func randomTriangle(r testbed.Random, size image.Point) (tri triangle, ok bool) {
	l := newLens(Camera{Span: 1}, size)
	var list triangleList
	list.reset(&l)
	list.surfaces = append(list.surfaces, surface{kind: modelSurface, translucent: r.IntN(5) == 0})
	reach := math.Pow(10, r.Between(-0.5, 3))
	middle := corner{x: r.Between(0, float64(size.X)), y: r.Between(0, float64(size.Y))}
	var v [3]vertex
	for i := range v {
		v[i].pixel = corner{middle.x + r.Between(-reach, reach), middle.y + r.Between(-reach, reach), r.Between(0.001, 0.99)}
	}
	if r.IntN(3) == 0 {
		v[0].pixel.x = math.Round(8*v[0].pixel.x) / 8
		v[0].pixel.y = math.Round(8*v[0].pixel.y) / 8
		v[1].pixel.x = v[0].pixel.x
		v[2].pixel.y = v[0].pixel.y
	}
	list.addProjected(&v[0], &v[1], &v[2], geom.Vec{})
	if len(list.triangles) == 0 {
		return triangle{}, false
	}
	return list.triangles[0], true
}

func TestVectorsFillTheSameSamples(t *testing.T) {
	needVectors(t)
	r := testbed.Seeded(1)
	size := image.Pt(61, 19)
	covered := 0
	for range 3000 {
		tri, ok := randomTriangle(r, size)
		if !ok {
			continue
		}
		got, want := make([]pixel, size.X*size.Y), make([]pixel, size.X*size.Y)
		fill(got[int(tri.top)*size.X:int(max(tri.top, tri.bottom))*size.X], size.X, int(tri.top), &tri, 7)
		plainFill(want, size.X, 0, &tri, 7)
		for i := range len(got) * samplesPerPixel {
			a, b := got[i/samplesPerPixel][i%samplesPerPixel], want[i/samplesPerPixel][i%samplesPerPixel]
			if a.id() != b.id() || math.Abs(a.depth()-b.depth()) > 1e-8 {
				t.Fatalf("sample %d of %+v is %#x, want %#x", i, tri, a, b)
			}
			covered += b.id() / 7
		}
	}
	if covered < 100_000 {
		t.Errorf("only %d samples were covered", covered)
	}
}

func TestVectorsFindTheSameChanges(t *testing.T) {
	needVectors(t)
	r := testbed.Seeded(2)
	for range 500 {
		row := make([]pixel, 1+r.IntN(40))
		var p pixel
		for x := range row {
			if r.IntN(4) == 0 {
				p[r.IntN(samplesPerPixel)] = sample(r.IntN(6))
			}
			for i := range p {
				row[x][i] = p[i] | sample(r.IntN(depthScale))<<idBits
			}
		}
		got, want := make([]int32, len(row)), make([]int32, len(row))
		got = got[:findChanges(got, row, 4)]
		want = want[:plainFindChanges(want, row, 4)]
		if !slices.Equal(got, want) {
			t.Fatalf("the changes in %x are %v, want %v", row, got, want)
		}
	}
}

func randomStrokes(r testbed.Random, around geom.Vec) []Stroke {
	strokes := make([]Stroke, 40)
	for i := range strokes {
		from := around.Add(r.Vec(-6, 6))
		strokes[i] = Stroke{
			From:     from,
			To:       from.Add(r.Vec(-3, 3).Scale(float64(r.IntN(2)))),
			Metres:   r.Between(0, 0.5),
			Points:   r.Between(0, 4),
			Color:    color.NRGBA{uint8(r.IntN(256)), uint8(r.IntN(256)), uint8(r.IntN(256)), uint8(r.IntN(256))},
			Outline:  r.IntN(3) == 0,
			Soft:     r.IntN(3) == 0,
			Occluded: r.IntN(2) == 0,
			Behind:   r.IntN(2) == 0,
			Joined:   r.IntN(3) == 0,
		}
	}
	return strokes
}

func TestVectorsDrawTheSamePicture(t *testing.T) {
	needVectors(t)
	defer func() { hasVectors = true }()
	level, _, err := levels.Load("playground")
	if err != nil {
		t.Fatal(err)
	}
	world := engine.NewWorld(level, movement.NewController(movement.DefaultSettings()), engine.DefaultTicking())
	ball := tessellate(&engine.Shape{Kind: engine.Sphere, Radius: 1}, 2)
	r := testbed.Seeded(3)
	var renderer Renderer
	for i := range 24 {
		subject := geom.V(r.Between(0, 30), 1, r.Between(-8, 8))
		eye := subject.Add(geom.V(r.Between(-9, 9), r.Between(1, 6), r.Between(-9, 9)))
		scene := Scene{
			World:   world,
			Camera:  Camera{At: eye, Forward: subject.Sub(eye), Up: geom.V(r.Between(-1, 1), 1, 0), FOV: float64(60 * (i % 2)), Span: 14},
			Models:  []Model{{Mesh: &ball.Mesh, At: subject, Basis: [9]float64{1, 0, 0, 0, 1, 0, 0, 0, 1}, Color: color.RGBA{R: 200}}},
			Strokes: randomStrokes(r, subject),
		}
		bounds := image.Rect(0, 0, 3+r.IntN(300), 1+r.IntN(200))
		got, want := image.NewRGBA(bounds), image.NewRGBA(bounds)
		hasVectors = true
		renderer.Draw(got, &scene)
		hasVectors = false
		renderer.Draw(want, &scene)

		// The plain search for shadows can miss the thinnest, and the two round differently.
		unlike := 0
		for j := range got.Pix {
			if max(got.Pix[j], want.Pix[j])-min(got.Pix[j], want.Pix[j]) > 4 {
				unlike++
			}
		}
		if unlike > len(got.Pix)/200 {
			t.Errorf("in picture %d, %d bytes of %d differ", i, unlike, len(got.Pix))
		}
	}
}
