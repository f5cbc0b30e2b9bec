package panel

import (
	"fmt"
	"math"
	"strings"

	"example.com/footfall/internal/ai/reach"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/widget"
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
			e.StandAt(r.Watched.Path[0])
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
	count := 0.0
	for i := range r.Map.Places {
		if r.Map.Places[i].Reached {
			count++
		}
	}
	format := "%.0f of %.0f places reached"
	if r.Searching {
		format = "Searching… %.0f of %.0f places"
	} else if r.Map.Stopped {
		format = "%.0f of %.0f places; the search stopped at its budget"
	}
	return c.Figures(format, count, float64(len(r.Map.Places)))
}

// OverPicture names the places, and lets a click pick the jump under the mouse.
func (p ReachPanel) OverPicture(c *Context, picture canvas.Rect) {
	e := c.Editor
	r := &e.Reach[p.index]
	if r.Map == nil {
		return
	}
	v := viewportOf(c, picture, e.Session.Panes[p.index])
	c.Within(picture)
	defer c.Everywhere()
	labelPlaces(c, v, r.Map)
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
		for _, point := range arc.Path[arc.TakeOff:] {
			at, ahead := v.project(point)
			if distance := math.Hypot(at.X-mouse.X, at.Y-mouse.Y); ahead && distance < least && arc.Shown {
				least = distance
				picked = arc
			}
		}
	}
	return picked
}
