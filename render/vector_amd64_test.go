package render

import (
	"encoding/binary"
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
		fillTriangle(got[int(tri.top)*size.X:int(max(tri.top, tri.bottom))*size.X], size.X, int(tri.top), &tri, 7)
		plainFillTriangle(want, size.X, 0, &tri, 7)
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

// randomRow returns some opaque pixels.
func randomRow(r testbed.Random, pixels int) []byte {
	row := make([]byte, 4*pixels)
	for i := 0; i < len(row); i += 4 {
		binary.LittleEndian.PutUint32(row[i:], r.Uint32()|0xff<<24)
	}
	return row
}

// wantAlike fails unless no two bytes differ by more than some levels.
func wantAlike(t *testing.T, got, want []byte, levels byte) {
	t.Helper()
	for i := range want {
		if max(got[i], want[i])-min(got[i], want[i]) > levels {
			t.Fatalf("byte %d of %d is %d, want %d", i, len(want), got[i], want[i])
		}
	}
}

func TestVectorsBlendAlikeAndStayWithinTheirOvershoot(t *testing.T) {
	needVectors(t)
	r := testbed.Seeded(4)
	randomColor := func() rgb { return rgb{r.Float32(), r.Float32(), r.Float32()} }
	for count := 1; count <= longStretch; count++ {
		got := randomRow(r, count+2*lanes)
		want := slices.Clone(got)
		from, to := randomColor(), randomColor()
		blend(got[:4*count], from, to)
		plainBlend(want[:4*count], from, to)
		wantAlike(t, got[:4*count], want[:4*count], 1)
		wantAlike(t, got[4*(count+overshoot):], want[4*(count+overshoot):], 0)
	}
}

func TestVectorsDarkenTheSameLinesAndNothingPastThem(t *testing.T) {
	needVectors(t)
	r := testbed.Seeded(5)
	darkened := 0
	for count := 1; count <= longStretch; count++ {
		// The spacing runs from lines that have faded out to lines that are clear.
		spacing := float32(r.Between(leastSpacing/2, 2*clearSpacing))
		a := gridPoint{weight: 1, at: r.Float32(), across: 1 / spacing, strength: solidLines}
		b := a
		b.at += float32(count) / spacing
		before := randomRow(r, count+lanes)
		got, want := slices.Clone(before), slices.Clone(before)
		darkenLines(got[:4*count], &a, &b, 1/float32(count), 1)
		plainDarkenLines(want[:4*count], &a, &b, 1/float32(count), 1)
		wantAlike(t, got, want, 1)
		wantAlike(t, got[4*count:], before[4*count:], 0)
		if !slices.Equal(got, before) {
			darkened++
		}
	}
	if darkened < longStretch/2 {
		t.Errorf("only %d rows had a line", darkened)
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
