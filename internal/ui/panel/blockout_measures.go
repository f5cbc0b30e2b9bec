package panel

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/internal/view/overlay"
)

// A leap is the way from a neighbour's top edge to a block's.
type leap struct {
	from, to geom.Vec
}

func (l leap) across() geom.Vec { return l.to.Sub(l.from).Flatten(worldUp) }

func (l leap) rise() float64 { return l.to.Y - l.from.Y }

// leapBetween joins the nearest points of two boxes' tops.
func leapBetween(from, to geom.Bounds) leap {
	nearest := func(low, high, otherLow, otherHigh float64) (start, end float64) {
		middle := (max(low, otherLow) + min(high, otherHigh)) / 2
		return geom.Clamp(middle, low, high), geom.Clamp(middle, otherLow, otherHigh)
	}
	l := leap{from: from.Max, to: to.Max}
	l.from.X, l.to.X = nearest(from.Min.X, from.Max.X, to.Min.X, to.Max.X)
	l.from.Z, l.to.Z = nearest(from.Min.Z, from.Max.Z, to.Min.Z, to.Max.Z)
	return l
}

// neighbours returns the shortest leap to a block across a gap, the shortest from its other side, and the one from the floor under it.
func neighbours(level *levelfile.Built, item levelfile.Item, block geom.Bounds, jump *outcome.Values, inPlane geom.Vec) (across []leap, under *leap) {
	const jumpsAway = 3
	var near []leap
	for solid := range level.Others(item) {
		if solid.Shape.Kind == engine.Mesh { // whose box says little of its ground
			continue
		}
		l := leapBetween(levelfile.SolidBox(solid).InWorld(), block)
		switch gap := l.across().Len(); {
		case gap < 0.01 && l.rise() > 0.01 && (under == nil || l.rise() < under.rise()):
			under = &l
		case gap < 0.01 || math.Abs(l.across().Dot(inPlane)) > 0.01:
		case gap < jumpsAway*jump[outcome.JumpDistance] && math.Abs(l.rise()) < jumpsAway*jump[outcome.JumpHeight]:
			near = append(near, l)
		}
	}
	slices.SortFunc(near, func(a, b leap) int { return cmp.Compare(a.from.Dist(a.to), b.from.Dist(b.to)) })
	for _, l := range near {
		if len(across) == 0 || len(across) == 1 && l.across().Dot(across[0].across()) < 0 {
			across = append(across, l)
		}
	}
	return across, under
}

// drawMeasures gives the gap and the height from a block's neighbours, in metres and in jumps, and draws the jump from the nearest.
func drawMeasures(c *Context, v viewport, p *pane.Pane, item levelfile.Item, block geom.Bounds) {
	jump := p.Outcomes()
	var inPlane geom.Vec
	if v.facesSideways() {
		inPlane = v.planeNormal()
	}
	measure := func(from, to geom.Vec, what string, oneJump float64, offset canvas.Point) {
		if length := from.Dist(to); length > 0.01 {
			v.line(c, from, to, 1.5, widget.Backdrop)
			v.label(c, from.Lerp(to, 0.5), fmt.Sprintf("%s %.2f m, %.1f jumps", what, length, length/oneJump), offset)
		}
	}
	across, under := neighbours(c.Editor.Level(), item, block, &jump.Values, inPlane)
	if len(across) > 0 {
		nearest := across[0]
		for from, to := range overlay.Jump(p.Scenery(), p.Frame().Time, jump.Arc, nearest.from, nearest.across().Unit(), worldUp) {
			v.line(c, from, to, 2.5, overlay.ArcColor)
		}
	}
	for _, l := range across {
		corner := l.from.Add(l.across())
		measure(l.from, corner, "gap", jump.Values[outcome.JumpDistance], canvas.Point{Y: 1.5})
		way := "up"
		if l.rise() < 0 {
			way = "down"
		}
		start, _ := v.project(l.from)
		end, _ := v.project(corner)
		measure(corner, l.to, way, jump.Values[outcome.JumpHeight], canvas.Point{X: math.Copysign(1.1, start.X-end.X)})
	}
	if under != nil && len(across) == 0 {
		measure(under.from, under.to, "up", jump.Values[outcome.JumpHeight], canvas.Point{})
	}
}
