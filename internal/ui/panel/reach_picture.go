package panel

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/reach"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/internal/view/overlay"
	"example.com/footfall/render"
)

// ReachPicture draws a whole level with its map, from the side if it is planar and else from above.
func ReachPicture(m *reach.Map, level *engine.Level, settings *config.Settings) *image.RGBA {
	const legendHeight = 36
	size := image.Pt(1600, 900)
	bounds := geom.Span(level.Spawn, level.Spawn)
	for _, place := range m.Places { // and not the whole of a floor, which may go on far past them
		bounds = bounds.Union(geom.Span(place.At, place.At).Grow(3))
	}
	camera := render.Camera{At: bounds.Center(), Forward: geom.V(0, -0.8, -0.6), Up: worldUp}
	if level.Planar {
		camera.Forward = worldUp.Cross(level.Facing).UnitOr(geom.Vec{Z: -1})
	}
	extent := bounds.Grow(2).Size()
	across := math.Abs(extent.Dot(camera.Forward.Cross(worldUp).Unit()))
	tall := extent.Y*math.Hypot(camera.Forward.X, camera.Forward.Z) + extent.Z*math.Abs(camera.Forward.Y)
	camera.Span = 1.12 * max(tall, across*float64(size.Y)/float64(size.X))

	scene := render.Scene{World: engine.NewWorld(level, settings.NewController(), settings.Tick), Camera: camera}
	overlay.PaintReach(&scene, m, camera.At, math.Inf(1))
	picture := image.NewRGBA(image.Rectangle{Max: size})
	new(render.Renderer).Draw(picture, &scene)

	var c Context
	c.Begin(size, 1)
	c.Hover(canvas.Point{X: -1, Y: -1})
	whole := c.Bounds()
	c.Hole(whole)
	labelPlaces(&c, viewport{camera, whole}, m)
	legend := whole.CutBottom(legendHeight)
	c.Fill(legend, 0, widget.Panel)
	reachLegend(&c, legend.Inset(12, 0))
	c.End()
	draw.Draw(picture, picture.Rect, c.Image, image.Point{}, draw.Over)
	return picture
}

// labelPlaces writes the names that the level gives, as many as do not cover each other.
func labelPlaces(c *Context, v viewport, m *reach.Map) {
	var room [48]canvas.Point
	taken := room[:0]
	for i := range m.Places {
		p := &m.Places[i]
		at, ahead := v.project(p.At)
		covers := func(other canvas.Point) bool { return math.Abs(other.X-at.X) < 70 && math.Abs(other.Y-at.Y) < 20 }
		if p.Named && ahead && v.picture.Has(at) && len(taken) < len(room) && !slices.ContainsFunc(taken, covers) {
			taken = append(taken, at)
			v.label(c, p.At, tomlfile.Printable(p.Name), canvas.Point{Y: 2})
		}
	}
}

const reachLegendWidth = 450

func reachLegend(c *Context, r canvas.Rect) {
	entry := func(name string, ink color.NRGBA, length float64) {
		from := r.CutLeft(length + 12).Center()
		c.Line(canvas.Point{X: from.X - length/2, Y: from.Y}, canvas.Point{X: from.X + length/2, Y: from.Y}, 8-length/2, ink)
		r.CutLeft(c.Text(r, name, widget.Small, canvas.Left, widget.Dim) + 10)
	}
	entry("reached", overlay.ReachedColor, 0)
	entry("trap", overlay.TrapColor, 0)
	entry("not found", overlay.NotFoundColor, 0)
	for _, band := range slices.Backward(overlay.WindowColors[:]) {
		entry(band.Name, band.Color, 10)
	}
}
