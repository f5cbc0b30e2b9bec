package render_test

import (
	"bytes"
	"image"
	"image/color"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
	"example.com/footfall/render"
)

var (
	grey     = color.RGBA{170, 170, 170, 255}
	ground   = box(v(0, -1, 0), v(99, 2, 99), grey)
	fromSide = render.Camera{At: v(0, 1, 0), Forward: v(0, -0.2, -1), Span: 4, Cut: v(0, 0, 1), CutAt: v(0, 0, 0.3)}
	fromTop  = render.Camera{Forward: v(0, -1, 0), Up: v(0, 0, -1), Span: 6, Cut: v(0, 1, 0), CutAt: v(0, 3, 0), Overhead: true}
	fromBack = render.Camera{At: v(-4, 3, 0), Forward: v(1, -0.5, 0), FOV: 55}
)

func drawLevel(level engine.Level, camera render.Camera) *image.RGBA {
	world := engine.NewWorld(&level, movement.NewController(movement.DefaultSettings()), engine.DefaultTicking())
	return draw(&render.Renderer{}, render.Scene{World: world, Camera: camera})
}

func lightness(c color.RGBA) int { return int(c.R) + int(c.G) + int(c.B) }

func pixelsThatDiffer(a, b *image.RGBA) (count int) {
	for i := 0; i < len(a.Pix); i += 4 {
		apart := 0
		for j := i; j < i+3; j++ {
			apart += int(max(a.Pix[j], b.Pix[j]) - min(a.Pix[j], b.Pix[j]))
		}
		if apart > 60 {
			count++
		}
	}
	return count
}

func TestEachSurfaceAndZoneLooksUnlikeTheRestInEveryView(t *testing.T) {
	levels := map[string]engine.Level{"nothing": {Solids: []engine.Solid{ground}}}
	// They are all of one colour, so only their patterns tell them apart.
	for name, body := range map[string]collision.Solid{"plain": {}, "one-way": {OneWay: true}, "ice": {Grip: 0.1}, "grip": {Grip: 2}, "spring": {Bounce: 3}} {
		slab := box(v(0, 0.5, 0), v(3, 0.5, 3), grey)
		body.Place = slab.Body.Place
		slab.Body = body
		levels[name] = engine.Level{Solids: []engine.Solid{ground, slab}}
	}
	for _, kind := range []collision.ZoneKind{collision.Ladder, collision.Water, collision.Hazard, collision.Checkpoint} {
		zone := collision.Zone{Kind: kind, Place: geom.Transform{At: v(0, 1, 0)}, Size: v(2, 2, 2)}
		levels[string(kind)] = engine.Level{Solids: []engine.Solid{ground}, Zones: []collision.Zone{zone}}
	}
	for view, camera := range map[string]render.Camera{"side": fromSide, "top": fromTop, "third": fromBack} {
		pictures := map[string]*image.RGBA{}
		for name, level := range levels {
			picture := drawLevel(level, camera)
			for other, earlier := range pictures {
				if count := pixelsThatDiffer(picture, earlier); count < 20 {
					t.Errorf("%s view: %s and %s differ in only %d pixels", view, name, other, count)
				}
			}
			pictures[name] = picture
		}
	}
}

func TestWaterShowsWhatIsInIt(t *testing.T) {
	water := []collision.Zone{{Kind: collision.Water, Place: geom.Transform{At: v(0, 1, 0)}, Size: v(4, 2, 4)}}
	var seen [2]color.RGBA
	for i, c := range palette {
		sunk := box(v(0, 0.2, 0), v(2, 0.4, 2), c)
		seen[i] = drawLevel(engine.Level{Solids: []engine.Solid{sunk}, Zones: water}, fromTop).RGBAAt(85, 62)
	}
	if seen[0].R < seen[1].R+50 || seen[0].B < 80 {
		t.Errorf("under water, red is %v and green is %v", seen[0], seen[1])
	}
}

func TestFromAboveHigherIsLighterAndEdgesAreDark(t *testing.T) {
	lower := 0
	for _, height := range []float64{0.1, 1, 2.5} {
		block := box(v(0, height/2, 0), v(3, height, 3), grey)
		picture := drawLevel(engine.Level{Solids: []engine.Solid{ground, block}}, fromTop)
		top := lightness(picture.RGBAAt(90, 50))
		if top < lower+20 {
			t.Errorf("a top at %v m has a lightness of %d, and a lower one %d", height, top, lower)
		}
		lower = top
		// The block's sunny side is 1.5 m, or 30 pixels, left of the middle.
		if edge, floor := lightness(picture.RGBAAt(49, 50)), lightness(picture.RGBAAt(30, 50)); 2*edge > floor {
			t.Errorf("the edge of a block of %v m has a lightness of %d, and the floor %d", height, edge, floor)
		}
	}
}

func TestSceneryIsNearerTheSkysColourThanThePlaneOfPlayIs(t *testing.T) {
	camera := fromSide
	camera.Forward = v(0, 0, -1)
	blueAt := func(z float64) uint8 {
		return drawLevel(engine.Level{Solids: []engine.Solid{box(v(0, 1, z), v(2, 2, 1), palette[0])}}, camera).RGBAAt(90, 50).B
	}
	played, reached := blueAt(0), blueAt(-0.6)
	if scenery := blueAt(-2); max(played, reached) > 10 || scenery < 100 {
		t.Errorf("a red block has a blue of %d in the plane, %d within reach of it and %d behind it", played, reached, scenery)
	}
}

func TestStarsTurnWithTheCameraAndDoNotSlideWithIt(t *testing.T) {
	space := engine.Level{Sky: engine.Space}
	moved, turned := fromSide, fromSide
	moved.At = v(8, 4, 0)
	turned.Up = v(0.3, 1, 0)
	first := drawLevel(space, fromSide)
	if count := pixelsThatDiffer(first, drawLevel(space, moved)); count > 0 {
		t.Errorf("moving changes %d pixels", count)
	}
	if bytes.Equal(first.Pix, drawLevel(space, turned).Pix) {
		t.Error("turning changes nothing")
	}
}
