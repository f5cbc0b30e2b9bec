package panel

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/widget"
)

// A grip is one of the selection's handles.
type grip struct {
	does gripKind
	at   canvas.Point
	// axis is the way that it pulls: in the box's own frame for a resize, and else in the world.
	axis geom.Vec
}

type gripKind uint8

const (
	moving gripKind = iota
	lifting
	resizing
	rotating
)

var worldUp = geom.Vec{Y: 1}

// facesSideways reports whether a view is the side view, where a drag keeps to the plane of the screen.
func (v viewport) facesSideways() bool {
	return v.camera.FOV == 0 && math.Abs(v.camera.Forward.Dot(worldUp)) < 0.5
}

// planeNormal returns that of the plane in which the mouse moves and turns things. It is one of the world's axes.
func (v viewport) planeNormal() geom.Vec {
	switch forward := v.camera.Forward; {
	case !v.facesSideways():
		return worldUp
	case math.Abs(forward.X) > math.Abs(forward.Z):
		return geom.Vec{X: 1}
	}
	return geom.Vec{Z: 1}
}

// gripsOf yields the handles that a view can work: one on each face that is not seen square on, one to turn, and one to lift.
func gripsOf(v viewport, selection *editor.Selection, box levelfile.Box) iter.Seq[grip] {
	return func(yield func(grip) bool) {
		centre := box.Place.ToWorld(box.Center())
		middle, ahead := v.project(centre)
		if !ahead {
			return
		}
		sight := v.rayAt(middle).way
		top := middle.Y
		for _, axis := range axes {
			at, ahead := v.project(box.Place.ToWorld(box.Center().AddScaled(axis, math.Abs(box.Size().Dot(axis))/2)))
			if !ahead || math.Abs(box.Place.Rotation.Apply(axis).Dot(sight)) > 0.95 {
				continue
			}
			top = min(top, at.Y)
			if isResizable(selection) && !yield(grip{resizing, at, axis}) {
				return
			}
		}
		if v.camera.FOV > 0 && !yield(grip{lifting, canvas.Point{X: middle.X - 14, Y: top - 26}, worldUp}) {
			return
		}
		yield(grip{rotating, canvas.Point{X: middle.X + 14, Y: top - 26}, v.planeNormal()})
	}
}

func isResizable(s *editor.Selection) bool {
	return slices.ContainsFunc(s.Keys, func(key levelfile.Key) bool {
		return key.IsSet && (key.Name == "size" || key.Name == "radius" || key.Name == "length")
	})
}

func (g grip) isUnder(mouse canvas.Point) bool { return math.Hypot(mouse.X-g.at.X, mouse.Y-g.at.Y) < 9 }

func (g grip) draw(c *Context) {
	size := 9.0
	if g.does != resizing {
		size = 18
	}
	if g.isUnder(c.Pointer.At) {
		size += 3
	}
	c.Line(g.at, g.at, size+3, selectionColor)
	c.Line(g.at, g.at, size, widget.Ink)
	switch g.does {
	case rotating:
		c.Icon(g.at, widget.Redo, widget.Backdrop)
	case lifting:
		c.Icon(g.at, widget.Lift, widget.Backdrop)
	}
}

// A blockDrag moves, resizes or turns the selection. Each move of it works from how things were at its start.
type blockDrag struct {
	grip
	pane     int
	from     editor.Selection
	mouse    canvas.Point
	began    ray
	hasMoved bool

	// The selection as it has been dragged so far, and the size or angle to show beside it.
	entry   levelfile.Entry
	box     levelfile.Box
	reading string
}

func startDrag(c *Context, v viewport, pane int, g grip) *blockDrag {
	from := *c.Editor.Selection()
	return &blockDrag{grip: g, pane: pane, from: from, mouse: c.Pointer.At, began: v.rayAt(c.Pointer.At), entry: from.Entry, box: from.Box}
}

// mostSolidsFollowing is the largest level that is built again at each move. In a larger one only the outline follows the mouse.
const mostSolidsFollowing = 600

func (d *blockDrag) pull(c *Context, v viewport) {
	const slop = 4 // points that a click may wander
	e, mouse := c.Editor, c.Pointer.At
	d.hasMoved = d.hasMoved || math.Hypot(mouse.X-d.mouse.X, mouse.Y-d.mouse.Y) > slop
	if !d.hasMoved {
		return
	}
	switch now := v.rayAt(mouse); d.does {
	case moving:
		d.move(&e.Blockout, now, v.planeNormal())
	case lifting:
		d.shift(&e.Blockout, worldUp.Scale(d.travel(now, worldUp)))
	case resizing:
		d.resize(&e.Blockout, now)
	case rotating:
		d.turn(&e.Blockout, v, mouse)
	}
	if len(e.Level().Level.Solids) <= mostSolidsFollowing {
		d.apply(e)
	}
}

// apply makes the level as the drag has it so far.
func (d *blockDrag) apply(e *editor.Editor) {
	if selection := e.Selection(); d.hasMoved && selection != nil && selection.ID == d.from.ID {
		e.Complain(e.Replace(d.entry))
	}
}

// travel returns how far the mouse has gone along a line through the selection.
func (d *blockDrag) travel(now ray, axis geom.Vec) float64 {
	start, wasNear := d.began.along(d.from.Box.Place.At, axis)
	end, isNear := now.along(d.from.Box.Place.At, axis)
	if !wasNear || !isNear {
		return 0
	}
	return end - start
}

func (d *blockDrag) move(b *editor.Blockout, now ray, normal geom.Vec) {
	const farthest = 200 // m, where the mouse nears the horizon
	enters, _ := d.began.through(d.from.Box)
	held := d.began.from.AddScaled(d.began.way, max(enters, 0))
	if to, ok := now.meets(held, normal); ok && to.Dist(held) < farthest && to.Sub(now.from).Dot(now.way) > -1 {
		d.shift(b, to.Sub(held).Flatten(normal))
	}
}

// shift moves the selection so that its lowest corner is on the grid, along each axis that it moves on.
func (d *blockDrag) shift(b *editor.Blockout, by geom.Vec) {
	corner := d.from.Box.InWorld().Min
	if d.from.Kind == levelfile.SpawnEntry {
		corner = d.from.Box.Place.At
	}
	snapped := func(from, by float64) float64 {
		if math.Abs(by) < max(b.Grid/4, 1e-3) {
			return 0
		}
		return b.Snap(from+by) - from
	}
	d.box.Place.At = d.from.Box.Place.At.Add(geom.V(snapped(corner.X, by.X), snapped(corner.Y, by.Y), snapped(corner.Z, by.Z)))
	d.entry = d.from.WithVec("at", d.box.Place.At)
}

// resize moves one face, and leaves the opposite one where it is. A round shape grows about its middle.
func (d *blockDrag) resize(b *editor.Blockout, now ray) {
	from := d.from.Box
	outward := from.Place.Rotation.Apply(d.axis)
	was := math.Abs(from.Size().Dot(d.axis))
	key := d.keyToResize()
	growth := d.travel(now, outward)
	if key == "radius" {
		growth *= 2
	}
	growth = max(b.Snap(was+growth), cmp.Or(b.Grid, 0.05)) - was
	along := geom.V(math.Abs(d.axis.X), math.Abs(d.axis.Y), math.Abs(d.axis.Z))
	size := from.Size().AddScaled(along, growth)
	d.box.Bounds = geom.Span(size.Scale(-0.5), size.Scale(0.5))
	d.reading = distance(was + growth)
	number, _ := strconv.ParseFloat(d.from.Get(key), 64)
	switch key {
	case "radius":
		d.entry = d.from.WithNumber(key, number+growth/2)
		return
	case "size":
		d.entry = d.from.WithVec(key, size)
	default:
		d.entry = d.from.WithNumber(key, number+growth)
	}
	d.box.Place.At = from.Place.At.AddScaled(outward, growth/2)
	d.entry = d.entry.WithVec("at", d.box.Place.At)
}

func (d *blockDrag) keyToResize() string {
	keys := []string{"size", "radius", "length"}
	if d.axis.Y != 0 {
		keys = []string{"size", "height", "length", "radius"}
	}
	return keys[max(0, slices.IndexFunc(keys, func(key string) bool { return d.from.Get(key) != "" }))]
}

// turn goes by how far the mouse has gone round the selection on the screen.
func (d *blockDrag) turn(b *editor.Blockout, v viewport, mouse canvas.Point) {
	middle, _ := v.project(d.from.Box.Place.ToWorld(d.from.Box.Center()))
	bearing := func(at canvas.Point) float64 { return math.Atan2(middle.Y-at.Y, at.X-middle.X) * 180 / math.Pi }
	notch := 1.0
	if b.Grid > 0 {
		notch = 15
	}
	degrees := math.Round(math.Remainder(bearing(mouse)-bearing(d.mouse), 360)/notch) * notch
	if d.axis.Dot(v.camera.Forward) > 0 { // seen from behind, it turns the other way
		degrees = -degrees
	}
	d.reading = fmt.Sprint(degrees+0, "°") // adding zero turns -0 into 0
	if d.from.Kind == levelfile.SpawnEntry {
		d.entry = d.from.WithVec("facing", geom.Turn(worldUp, degrees).Apply(d.from.Vec("facing")))
		return
	}
	d.box.Place.Rotation = d.from.Box.Place.Rotation.Then(geom.Turn(d.axis, degrees))
	d.entry = d.from.WithRotation(d.box.Place.Rotation)
}
