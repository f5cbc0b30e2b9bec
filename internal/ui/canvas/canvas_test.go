package canvas_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/footfall/internal/ui/canvas"
)

var (
	size  = image.Pt(210, 150) // not a whole number of tiles
	white = color.NRGBA{0xff, 0xff, 0xff, 0xff}
	font  = canvas.Font{Size: 13}
)

func paint(scale float64, draw func(c *canvas.Canvas)) *image.RGBA {
	var c canvas.Canvas
	c.Begin(size, scale)
	draw(&c)
	c.End()
	return c.Image
}

// inked returns how many pixels' worth of a picture is covered, and the box round them.
func inked(picture *image.RGBA) (area float64, bounds image.Rectangle) {
	for y := range size.Y {
		for x := range size.X {
			if alpha := picture.RGBAAt(x, y).A; alpha > 0 {
				area += float64(alpha) / 255
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area, bounds
}

func TestShapesCoverTheirOwnArea(t *testing.T) {
	a, b := canvas.Point{X: 20, Y: 20}, canvas.Point{X: 60, Y: 50} // 50 apart
	corner := canvas.Point{X: 20, Y: 50}
	box := canvas.Rect{X: 10, Y: 10, W: 60, H: 40}
	for _, shape := range []struct {
		name string
		area float64
		draw func(c *canvas.Canvas)
	}{
		{"box", 60 * 40, func(c *canvas.Canvas) { c.Fill(box, 0, white) }},
		{"rounded box", 60*40 - (4-math.Pi)*15*15, func(c *canvas.Canvas) { c.Fill(box, 15, white) }},
		{"pill", 20*40 + math.Pi*20*20, func(c *canvas.Canvas) { c.Fill(box, 99, white) }},
		{"disc", math.Pi * 12 * 12, func(c *canvas.Canvas) { c.Line(a, a, 24, white) }},
		{"line", 50*10 + math.Pi*5*5, func(c *canvas.Canvas) { c.Line(a, b, 10, white) }},
		{"triangle", 40 * 30 / 2, func(c *canvas.Canvas) { c.Triangle(a, b, corner, white) }},
		{"triangle the other way", 40 * 30 / 2, func(c *canvas.Canvas) { c.Triangle(b, a, corner, white) }},
		{"clipped box", 30 * 15, func(c *canvas.Canvas) {
			c.Clip(canvas.Rect{X: 40, Y: 35, W: 50, H: 50})
			c.Fill(box, 0, white)
		}},
		{"box with a hole", 60*40 - 40*20, func(c *canvas.Canvas) {
			c.Fill(box, 0, white)
			c.Hole(box.Inset(10, 10))
		}},
	} {
		for _, scale := range []float64{1, 2} {
			got, _ := inked(paint(scale, shape.draw))
			if want := shape.area * scale * scale; !(math.Abs(got/want-1) < 0.01) {
				t.Errorf("a %s at scale %g covers %.1f pixels, want %.1f", shape.name, scale, got, want)
			}
		}
	}
}

func TestTranslucentPaintIsPremultipliedAndGoesOver(t *testing.T) {
	picture := paint(1, func(c *canvas.Canvas) {
		c.Fill(canvas.Rect{W: 10, H: 10}, 0, color.NRGBA{B: 250, A: 255})
		c.Fill(canvas.Rect{W: 20, H: 10}, 0, color.NRGBA{R: 200, A: 51}) // a fifth
	})
	if got, want := picture.RGBAAt(5, 5), (color.RGBA{R: 40, B: 200, A: 255}); got != want {
		t.Errorf("over blue it is %v, want %v", got, want)
	}
	if got, want := picture.RGBAAt(15, 5), (color.RGBA{R: 40, A: 51}); got != want {
		t.Errorf("over nothing it is %v, want %v", got, want)
	}
}

// scribble draws one thing, which depends only on the seed.
func scribble(c *canvas.Canvas, seed uint64) {
	r := rand.New(rand.NewPCG(seed, 0))
	point := func() canvas.Point { return canvas.Point{X: 250*r.Float64() - 20, Y: 190*r.Float64() - 20} }
	at := point()
	box := canvas.Rect{X: at.X, Y: at.Y, W: 90 * r.Float64(), H: 60 * r.Float64()}
	ink := color.NRGBA{uint8(r.Uint32()), uint8(r.Uint32()), uint8(r.Uint32()), uint8(r.Uint32())}
	switch r.IntN(5) {
	case 0:
		c.Fill(box, 8*r.Float64(), ink)
	case 1:
		c.Hole(box)
	case 2:
		c.Line(at, point(), 9*r.Float64(), ink)
	case 3:
		c.Triangle(at, point(), point(), ink)
	default:
		c.Text(box, "Åjump height", font, canvas.Center, ink)
	}
}

func TestRepaintingOnlyWhatChangedGivesTheWholePicture(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	seeds := []uint64{1, 2, 3, 4, 5, 6, 7, 8}
	draw := func(c *canvas.Canvas) {
		for _, seed := range seeds {
			scribble(c, seed)
		}
	}
	var reused canvas.Canvas
	screen := image.NewRGBA(image.Rectangle{Max: size}) // is sent only what End reports, as the window is
	for frame := range 60 {
		i, j := r.IntN(len(seeds)), r.IntN(len(seeds))
		if frame%2 == 0 {
			seeds[i] = r.Uint64()
		} else {
			seeds[i], seeds[j] = seeds[j], seeds[i]
		}
		reused.Begin(size, 1)
		draw(&reused)
		for _, area := range reused.End() {
			for y := area.Min.Y; y < area.Max.Y; y++ {
				start := screen.PixOffset(area.Min.X, y)
				copy(screen.Pix[start:][:4*area.Dx()], reused.Image.Pix[start:])
			}
		}
		if !bytes.Equal(screen.Pix, paint(1, draw).Pix) {
			t.Fatalf("frame %d differs from the same drawing on a new canvas", frame)
		}
	}
	reused.Begin(size, 1)
	draw(&reused)
	if changed := reused.End(); len(changed) > 0 {
		t.Errorf("the same frame again repaints %v", changed)
	}
}

func TestTextIsAlignedAndKeptWithinItsRectangle(t *testing.T) {
	box := canvas.Rect{X: 40, Y: 60, W: 120, H: 20}
	inkOf := func(text string, align canvas.Align) image.Rectangle {
		_, bounds := inked(paint(1, func(c *canvas.Canvas) { c.Text(box, text, font, align, white) }))
		return bounds
	}
	left := inkOf("HIGH", canvas.Left)
	center := inkOf("HIGH", canvas.Center)
	right := inkOf("HIGH", canvas.Right)
	errors := []int{left.Min.X - 40, (center.Min.X+center.Max.X)/2 - 100, right.Max.X - 160, (left.Min.Y+left.Max.Y)/2 - 70}
	if slices.Max(errors) > 2 || slices.Min(errors) < -2 {
		t.Errorf("the left, centre, right and middle are off by %v pixels", errors)
	}
	if long := inkOf("a line that is far too long for the room that it has", canvas.Left); long.Max.X > 160 || long.Max.X < 145 {
		t.Errorf("a long line ends at %d, want just short of 160", long.Max.X)
	}
}

func TestAHairlineKeepsItsThicknessWhereverItFalls(t *testing.T) {
	var c canvas.Canvas
	c.Begin(size, 1.5)
	for x := 0.0; x < 4; x += 0.1 {
		if got := c.Pixels(canvas.Rect{X: x, W: 1, H: 20}).Dx(); got != 2 {
			t.Errorf("at %.1f it is %d pixels wide, want 2", x, got)
		}
	}
}

func TestCutsShareOutARectangle(t *testing.T) {
	rest := canvas.Rect{X: 10, Y: 20, W: 100, H: 50}
	got := []canvas.Rect{rest.CutLeft(10), rest.CutTop(5), rest.CutRight(30), rest.CutBottom(99)}
	want := []canvas.Rect{
		{X: 10, Y: 20, W: 10, H: 50},
		{X: 20, Y: 20, W: 90, H: 5},
		{X: 80, Y: 25, W: 30, H: 45},
		{X: 20, Y: 25, W: 60, H: 45},
	}
	if !slices.Equal(got, want) || rest.H != 0 {
		t.Errorf("the cuts are %v and leave %v; want %v and nothing", got, rest, want)
	}
}
