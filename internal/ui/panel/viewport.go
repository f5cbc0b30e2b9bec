package panel

import (
	"image"
	"image/color"
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/render"
)

// A viewport is a pane's picture and its camera, which together take the world to the screen and back.
type viewport struct {
	camera  render.Camera
	picture canvas.Rect
}

func viewportOf(c *Context, picture canvas.Rect, p *pane.Pane) viewport {
	return viewport{p.Stage.Camera(&p.Settings().Camera, c.Editor.Session.Look), picture}
}

func (v viewport) size() image.Point { return image.Pt(int(v.picture.W), int(v.picture.H)) }

// project returns where a point is on the screen, and whether it is in front of the camera.
func (v viewport) project(point geom.Vec) (canvas.Point, bool) {
	x, y, ahead := v.camera.Project(point, v.size())
	return canvas.Point{X: v.picture.X + x, Y: v.picture.Y + y}, ahead
}

// A ray is all that lies under one point of a picture.
type ray struct{ from, way geom.Vec }

func (v viewport) rayAt(at canvas.Point) ray {
	from, way := v.camera.Ray(at.X-v.picture.X, at.Y-v.picture.Y, v.size())
	return ray{from, way}
}

// meets returns where a ray crosses a plane.
func (r ray) meets(point, normal geom.Vec) (geom.Vec, bool) {
	const glancing = 0.02
	slope := r.way.Dot(normal)
	distance := point.Sub(r.from).Dot(normal) / slope
	return r.from.AddScaled(r.way, distance), math.Abs(slope) > glancing && distance > -1e3
}

// along returns how far along a line the ray comes nearest to it.
func (r ray) along(point, axis geom.Vec) (float64, bool) {
	nearest, ok := r.meets(point, r.way.Flatten(axis).Unit())
	return nearest.Sub(point).Dot(axis), ok
}

// through returns how far along it a ray enters a box.
func (r ray) through(box levelfile.Box) (enters float64, hit bool) {
	from := box.Place.ToLocal(r.from).Array()
	way := box.Place.Rotation.Inverse().Apply(r.way).Array()
	low, high := box.Min.Array(), box.Max.Array()
	enters = math.Inf(-1)
	leaves := math.Inf(1)
	for axis := range 3 {
		a, b := (low[axis]-from[axis])/way[axis], (high[axis]-from[axis])/way[axis]
		enters = max(enters, min(a, b))
		leaves = min(leaves, max(a, b))
	}
	return enters, enters <= leaves && leaves > 0
}

// line draws the part of a line in the world that is in front of the camera.
func (v viewport) line(c *Context, from, to geom.Vec, width float64, ink color.NRGBA) {
	if v.camera.FOV > 0 {
		const near = 0.2 // m
		a, b := from.Sub(v.camera.At).Dot(v.camera.Forward)-near, to.Sub(v.camera.At).Dot(v.camera.Forward)-near
		switch {
		case a < 0 && b < 0:
			return
		case a < 0:
			from = from.Lerp(to, a/(a-b))
		case b < 0:
			to = from.Lerp(to, a/(a-b))
		}
	}
	start, _ := v.project(from)
	end, _ := v.project(to)
	c.Line(start, end, width, ink)
}

// outline draws the twelve edges of a box.
func (v viewport) outline(c *Context, box levelfile.Box, width float64, ink color.NRGBA) {
	ends := [...]geom.Vec{box.Min, box.Max}
	// A corner's three bits say which end of each axis it is at.
	corner := func(bits int) geom.Vec {
		return box.Place.ToWorld(geom.V(ends[bits&1].X, ends[bits>>1&1].Y, ends[bits>>2].Z))
	}
	for from := range 8 {
		for _, axis := range [...]int{1, 2, 4} {
			if from&axis == 0 {
				v.line(c, corner(from), corner(from|axis), width, ink)
			}
		}
	}
}

// label writes some words on a plate by a point of the world, and within the picture. The offset is in halves of the plate.
func (v viewport) label(c *Context, point geom.Vec, text string, offset canvas.Point) {
	at, ahead := v.project(point)
	if !ahead {
		return
	}
	width := c.ChipWidth(text)
	left := geom.Clamp(at.X+(offset.X-1)*width/2, v.picture.X+2, v.picture.Right()-width-2)
	top := geom.Clamp(at.Y+(offset.Y-1)*9, v.picture.Y+2, v.picture.Bottom()-20)
	c.Chip(canvas.Rect{X: left, Y: top, W: width, H: 18}, text, overPicture, widget.Ink)
}
