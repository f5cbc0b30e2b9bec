package panel

import (
	"fmt"
	"strings"

	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/reach"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/internal/view/overlay"
)

// ReachPanel says how far a pane's search has got and what has changed, and lets the user pick a jump.
type ReachPanel struct {
	index int
}

// LayOut takes its room from the bottom of a card.
func (p ReachPanel) LayOut(c *Context, card *canvas.Rect) {
	e := c.Editor
	r := &e.Reach[p.index]
	area := card.CutBottom(36).Inset(widget.Gap, 4)
	button := func(label string) bool {
		return c.Button(area.CutRight(c.Width(label, widget.Body)+20).Inset(2, 2), label, false)
	}
	switch {
	case r.Watched != nil:
		if button("Try it") {
			e.StandAt(r.Watched.Start)
		}
		c.Text(area, jumpText(c, r), widget.Strong, canvas.Left, widget.Ink)
		return
	case len(r.Changes) > 0 && button("Show me"):
		e.GoToChange(p.index)
	}
	if r.News != "" {
		ink := widget.Ink
		if len(r.Changes) > 0 {
			ink = widget.Warning
		}
		area.CutLeft(c.Text(area, r.News, widget.Strong, canvas.Left, ink) + widget.Gap)
	}
	c.Text(area, searchText(c, r), widget.Body, canvas.Left, widget.Dim)
}

func jumpText(c *Context, r *editor.Reach) string {
	arc := r.Watched
	return c.labels.jumps.Get(arc, func() string {
		window := fmt.Sprintf("%.0f ms", 1000*arc.Window)
		if arc.Window >= reach.LongestWindow {
			window = "a second or more"
		}
		moves := strings.ReplaceAll(strings.Join(arc.Moves.Names(), ", "), "_", " ")
		return tomlfile.Printable(fmt.Sprintf("To %s: %s, with %s to press", r.Map.Places[arc.To].Name, moves, window))
	})
}

func searchText(c *Context, r *editor.Reach) string {
	if r.Map == nil {
		return "Searching…"
	}
	reached := float64(r.Map.Reached())
	all := float64(len(r.Map.Places))
	partly := float64(r.Map.PartlyReached())
	format := "%.0f of %.0f places reached"
	switch {
	case r.Searching:
		format = "Searching… %.0f of %.0f places"
	case r.Map.StoppedAt == reach.StepLimit:
		format = "%.0f of %.0f places; the search stopped at its budget"
	case r.Map.StoppedAt == reach.CellLimit:
		format = "%.0f of %.0f places; the search can hold no more ground"
	case partly > 0:
		return c.Figures("%.0f of %.0f places reached, %.0f only in part", reached, all, partly)
	}
	return c.Figures(format, reached, all)
}

// OverPicture names the places, and lets a click pick the jump under the mouse.
func (p ReachPanel) OverPicture(c *Context, picture canvas.Rect) {
	e := c.Editor
	r := &e.Reach[p.index]
	if r.Map == nil {
		return
	}
	shown := e.Session.Panes[p.index]
	v := viewportOf(c, picture, shown)
	c.Within(picture)
	defer c.Everywhere()
	labelPlaces(c, v, r.Map, shown.Scenery(), shown.Stage.Player.Pose.Time)
	if !c.Pointer.Clicked || !c.Over(picture) {
		return
	}
	picked := jumpUnder(v, r.Map, c.Pointer.At)
	if picked != nil || r.Watched != nil {
		c.Click(picture)
		e.WatchJump(p.index, picked)
	}
}

func jumpUnder(v viewport, m *reach.Map, mouse canvas.Point) (picked *reach.Arc) {
	least := 12.0 // points
	for i := range m.Arcs {
		arc := &m.Arcs[i]
		if !arc.Shown || !overlay.FlightShows(&v.camera, arc.Flight()) {
			continue
		}
		for j := arc.TakeOff + 1; j < len(arc.Path); j++ {
			from, fromAhead := v.project(arc.Path[j-1])
			to, toAhead := v.project(arc.Path[j])
			if distance := distanceToLine(mouse, from, to); fromAhead && toAhead && distance < least {
				least = distance
				picked = arc
			}
		}
	}
	return picked
}

func distanceToLine(at, from, to canvas.Point) float64 {
	line, offset := geom.V(to.X-from.X, to.Y-from.Y, 0), geom.V(at.X-from.X, at.Y-from.Y, 0)
	along := geom.Clamp(offset.Dot(line.Unit()), 0, line.Len())
	return offset.Dist(line.Unit().Scale(along))
}
