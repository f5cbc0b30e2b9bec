package panel

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"example.com/footfall/collision"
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
// Indoors, whatever is higher than the character got to is cut away.
func ReachPicture(m *reach.Map, level *engine.Level, settings *config.Settings) *image.RGBA {
	const legendHeight = 36
	size := image.Pt(1600, 900)
	world := engine.NewWorld(reach.WithAllLoaded(level), settings.NewController(), settings.Tick)
	camera := cameraFor(level, groundWorthShowing(m, level), size)
	if !level.Planar && isIndoors(m, world) {
		camera.Cut = worldUp
		camera.CutAt = worldUp.Scale(highestReached(m) + settings.Body.Height)
		camera.Overhead = true
	}
	scene := render.Scene{World: world, Camera: camera}
	overlay.PaintReach(&scene, m, camera.At, 2*camera.Span)
	picture := image.NewRGBA(image.Rectangle{Max: size})
	new(render.Renderer).Draw(picture, &scene)

	var c Context
	c.Begin(size, 1)
	c.Hover(canvas.Point{X: -1, Y: -1})
	whole := c.Bounds()
	c.Hole(whole)
	labelPlaces(&c, viewport{camera, whole}, m, scene.World, 0)
	legend := whole.CutBottom(legendHeight)
	c.Fill(legend, 0, widget.Panel)
	reachLegend(&c, legend.Inset(12, 0), m)
	c.End()
	draw.Draw(picture, picture.Rect, c.Image, image.Point{}, draw.Over)
	return picture
}

// groundWorthShowing returns the box round a map's places, but not all of a floor that goes on far past the rest.
func groundWorthShowing(m *reach.Map, level *engine.Level) geom.Bounds {
	const margin = 25 // m
	middles := geom.Span(level.Spawn, level.Spawn)
	for _, place := range m.Places {
		middles = middles.Union(geom.Span(place.Middle.At(0), place.Middle.At(0)))
		if len(place.Solids) > 1 {
			for _, ground := range place.Solids {
				middles = middles.Union(geom.Span(ground.At(0), ground.At(0)))
			}
		}
	}
	all := middles
	for _, mark := range m.Marks {
		all = all.Union(geom.Span(mark.At(0), mark.At(0)))
	}
	if most := middles.Grow(margin); most.Contains(&all) {
		return all
	}
	return middles.Grow(margin / 4.0)
}

// cameraFor returns one that fits a box into a picture of some size.
func cameraFor(level *engine.Level, bounds geom.Bounds, size image.Point) render.Camera {
	camera := render.Camera{At: bounds.Center(), Forward: geom.V(0, -0.8, -0.6), Up: worldUp}
	if level.Planar {
		camera.Forward = worldUp.Cross(level.Facing).UnitOr(geom.Vec{Z: -1})
	}
	extent := bounds.Grow(2).Size()
	across := math.Abs(extent.Dot(camera.Forward.Cross(worldUp).Unit()))
	tall := extent.Y*math.Hypot(camera.Forward.X, camera.Forward.Z) + extent.Z*math.Abs(camera.Forward.Y)
	camera.Span = max(1.12*tall, across*float64(size.Y)/float64(size.X))
	return camera
}

// isIndoors reports whether most of the ground that was reached has a roof over it.
func isIndoors(m *reach.Map, world *engine.World) bool {
	const far = 1000 // m
	var query collision.Query
	query.Begin(world.Solids(), 0)
	indoors, outdoors := 0, 0
	for _, mark := range m.Marks {
		if mark.Missed {
			continue
		}
		if _, met := query.Ray(mark.At(0).Add(worldUp), worldUp.Scale(far), nil); met {
			indoors += mark.Across * mark.Across
		} else {
			outdoors += mark.Across * mark.Across
		}
	}
	return indoors > 2*outdoors
}

func highestReached(m *reach.Map) float64 {
	highest := math.Inf(-1)
	for _, mark := range m.Marks {
		if !mark.Missed {
			highest = max(highest, mark.At(0).Y)
		}
	}
	return highest
}

// labelPlaces writes the names that the level gives to places in sight, as many as do not cover each other.
func labelPlaces(c *Context, v viewport, m *reach.Map, world *engine.World, time float64) {
	var room [48]canvas.Rect
	taken := room[:0]
	for i := range m.Places {
		place := &m.Places[i]
		middle := place.Middle.At(time)
		at, ahead := v.project(middle)
		if !place.Named || !ahead || !v.picture.Has(at) || len(taken) == len(room) {
			continue
		}
		name := tomlfile.Printable(place.Name)
		plate := canvas.Rect{X: at.X, Y: at.Y, W: c.ChipWidth(name) + 4, H: 20}
		covers := func(other canvas.Rect) bool {
			return math.Abs(other.X-plate.X) < (other.W+plate.W)/2 && math.Abs(other.Y-plate.Y) < plate.H
		}
		if !slices.ContainsFunc(taken, covers) && !v.hides(c, middle, world, time) {
			taken = append(taken, plate)
			v.label(c, middle, name, canvas.Point{Y: 2})
		}
	}
}

// hides reports whether a place is out of sight: under a floor in a plan, among a side view's scenery, or behind a solid in perspective.
func (v viewport) hides(c *Context, point geom.Vec, world *engine.World, time float64) bool {
	eye := v.camera.At
	own := 3.0 // m within which a solid is taken for the place's own
	switch {
	case v.camera.Overhead:
		below := v.camera.CutAt.Sub(point).Dot(v.camera.Cut)
		eye = point.AddScaled(v.camera.Cut, max(below, 0))
		own = 0.5
	case v.camera.FOV == 0:
		return overlay.IsOffPlane(&v.camera, point)
	}
	c.sight.Begin(world.Solids(), time)
	hit, met := c.sight.Ray(eye, point.Sub(eye), nil)
	return met && hit.Point.Dist(point) > own
}

const reachLegendWidth = 450

// reachLegend explains the colours of a map, which is nil before the first results.
func reachLegend(c *Context, r canvas.Rect, m *reach.Map) {
	entry := func(name string, ink color.NRGBA, length float64) {
		from := r.CutLeft(length + 12).Center()
		c.Line(canvas.Point{X: from.X - length/2, Y: from.Y}, canvas.Point{X: from.X + length/2, Y: from.Y}, 8-length/2, ink)
		r.CutLeft(c.Text(r, name, widget.Small, canvas.Left, widget.Dim) + 10)
	}
	entry("reached", overlay.ReachedColor, 0)
	entry("trap", overlay.TrapColor, 0)
	if m != nil && m.Stopped {
		entry("not tried", overlay.UntriedColor, 0)
	} else {
		entry("not found", overlay.NotFoundColor, 0)
	}
	for _, band := range slices.Backward(overlay.WindowColors[:]) {
		entry(band.Name, band.Color, 10)
	}
}
