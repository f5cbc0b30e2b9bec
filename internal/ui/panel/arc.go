package panel

import (
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/internal/view/overlay"
)

// A solveDrag is a drag that solves for outcomes. Each move of it solves from the settings
// at its start, so that the answer does not depend on the way that the mouse came.
type solveDrag struct {
	from  editor.Baseline
	asked float64
}

// solve meets a goal, unless it is what was last asked.
func (d *solveDrag) solve(e *editor.Editor, goal editor.Goal) {
	if d.asked != goal.Value {
		d.asked = goal.Value
		e.Complain(e.Achieve(d.from, goal))
	}
}

// outcomeNotch returns the nearest value that a drag or a nudge may ask for.
func outcomeNotch(kind outcome.Kind, value float64) outcome.Want {
	const stops = 100 // to a unit
	o := &outcome.All[kind]
	return outcome.Want{Kind: kind, Value: geom.Clamp(math.Round(value*stops)/stops, o.Slider[0], o.Range.Max)}
}

// ArcHandles lets the mouse drag a jump's apex up and down, and its end along. Each holds the other still.
type ArcHandles struct {
	drag solveDrag
	// The outcomes and the mouse as the drag began, and how far the mouse goes for a metre.
	values       outcome.Values
	mouse, metre canvas.Point
}

// A handle is one of the two.
type handle struct {
	moves, holds outcome.Kind
	at           outcome.Point
	along        geom.Vec
	id           string
}

// The handles' names for a drag, by pane.
var (
	apexIDs = [lab.MaxPanes]string{"apex A", "apex B", "apex C", "apex D"}
	endIDs  = [lab.MaxPanes]string{"end A", "end B", "end C", "end D"}
)

// LayOut puts the handles over a pane's picture.
func (a *ArcHandles) LayOut(c *Context, picture canvas.Rect, index int) {
	p := c.Editor.Session.Panes[index]
	pose, jump := &p.Stage.Player.Pose, p.Outcomes()
	v := viewportOf(c, picture, p)
	view := v.camera
	heading := overlay.ArcHeading(pose, &view)
	if math.Abs(view.Forward.Flatten(pose.Up).Unit().Dot(heading)) > 0.94 && math.Abs(view.Forward.Dot(pose.Up)) < 0.7 {
		return // seen end on, the handles would only cover the character
	}
	c.Within(picture)
	defer c.Everywhere()
	for _, h := range [...]handle{
		{outcome.JumpHeight, outcome.JumpDistance, jump.Apex, pose.Up, apexIDs[index]},
		{outcome.JumpDistance, outcome.JumpHeight, jump.Arc[len(jump.Arc)-1], heading, endIDs[index]},
	} {
		point := pose.Feet.AddScaled(heading, h.at.Distance).AddScaled(pose.Up, h.at.Height)
		at, ahead := v.project(point)
		further, _ := v.project(point.AddScaled(h.along, 0.1))
		metre := canvas.Point{X: 10 * (further.X - at.X), Y: 10 * (further.Y - at.Y)}
		if !ahead || math.Hypot(metre.X, metre.Y) < 4 { // seen end on, it cannot be dragged
			continue
		}
		pressed := c.Pointer.Clicked
		switch dragged := h.layOut(c, picture, at, jump.Values[h.moves]); {
		case dragged && pressed:
			a.begin(c, index, metre)
		case dragged:
			a.pull(c, h)
		}
	}
}

// layOut draws the handle with its value, and reports whether it is being dragged.
func (h handle) layOut(c *Context, picture canvas.Rect, at canvas.Point, value float64) bool {
	text := c.outcomeText(h.moves, value)
	if !picture.Has(at) { // it waits at the edge
		text += ", out of view"
	}
	at.X = geom.Clamp(at.X, picture.X+9, picture.Right()-9)
	at.Y = geom.Clamp(at.Y, picture.Y+9, picture.Bottom()-9)
	grip := canvas.Rect{X: at.X - 10, Y: at.Y - 10, W: 20, H: 20}
	dragged := c.Drag(h.id, grip)
	size := 9.0
	if c.Holds(h.id) || c.Over(grip) {
		size = 12
	}
	c.Line(at, at, size+4, overlay.ArcColor)
	c.Line(at, at, size-2, widget.Ink)

	width := c.ChipWidth(text)
	chip := canvas.Rect{X: geom.Clamp(at.X-width/2, picture.X+2, picture.Right()-width-2), Y: at.Y - 29, W: width, H: 18}
	if chip.Y < picture.Y+2 {
		chip.Y = at.Y + 11
	}
	c.Chip(chip, text, overPicture, widget.Ink)
	return dragged
}

func (a *ArcHandles) begin(c *Context, index int, metre canvas.Point) {
	e := c.Editor
	if e.Scope() != workspace.AllPanes {
		e.Choose(workspace.Scope(index))
	}
	p := e.Session.Panes[index]
	*a = ArcHandles{drag: solveDrag{from: e.Baseline()}, values: p.Outcomes().Values, mouse: c.Pointer.At, metre: metre}
}

func (a *ArcHandles) pull(c *Context, h handle) {
	dx, dy := c.Pointer.At.X-a.mouse.X, c.Pointer.At.Y-a.mouse.Y
	metres := (dx*a.metre.X + dy*a.metre.Y) / (a.metre.X*a.metre.X + a.metre.Y*a.metre.Y)
	if metres == 0 && a.drag.asked == 0 { // a click that has not moved
		return
	}
	goal := editor.Goal{Want: outcomeNotch(h.moves, a.values[h.moves]+metres), Hold: []outcome.Kind{h.holds}}
	if h.moves == outcome.JumpHeight { // a higher jump is no reason to run at another speed
		goal.Vary = []*config.Field{config.Lookup("jump.height"), config.Lookup("gravity.strength")}
	}
	a.drag.solve(c.Editor, goal)
}
