package panel

import (
	"image"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

const cardHeaderHeight = 32

// shortCard is the height under which a readout that lay wholly over the picture would hide the character.
const shortCard = 500

// Card is one pane on the screen: its title, a hole for its picture, and its readouts.
type Card struct {
	// Picture and Meters are where those are, in pixels, as of the last layout.
	Picture, Meters image.Rectangle

	cuesBeside bool       // the card is wide enough for its cues to have a column
	overhang   float64    // how far its readouts hang below the picture
	gaps       pane.Graph // scratch
	// asked is what a click on one of its buttons has asked to be done to the pane.
	asked func(index int)
}

// layOutFrame lays out all that is round the picture, and returns what is left for that.
func (card *Card) layOutFrame(c *Context, r canvas.Rect, index int) canvas.Rect {
	if c.Editor.Scope() == workspace.Scope(index) {
		c.Fill(r.Inset(-1.5, -1.5), widget.Radius+1.5, widget.Accents[index])
	}
	c.Fill(r, widget.Radius, widget.Panel)
	if !c.bare {
		card.layOutBeside(c, &r, index)
	}
	c.Hole(r)
	card.Picture = c.Pixels(r)
	return r
}

// layOutBeside takes room from the edges of the card, for what never lies over the picture.
func (card *Card) layOutBeside(c *Context, r *canvas.Rect, index int) {
	p := c.Editor.Session.Panes[index]
	on := &p.Settings().Overlay
	card.cuesBeside = on.Cues && r.W > 640
	if card.cuesBeside {
		CuePanel{p}.LayOutBeside(c, r)
	}
	card.Meters = image.Rectangle{}
	if on.Reach {
		ReachPanel{index}.LayOut(c, r)
	}
	// A readout stands in for the meters where there is no room for both.
	hasTallReadout := on.Probes || on.Samples || on.Net && p.Frame().Network.Linked || on.Cues && !card.cuesBeside
	card.overhang = 0
	switch {
	case hasTallReadout && r.H < shortCard:
		card.overhang = r.CutBottom(64).H
	case !on.Reach || r.H > 600:
		card.Meters = c.Pixels(MeterPanel{p, widget.Accents[index]}.LayOut(c, r))
	}
}

// layOutReadouts stacks them up from the bottom of the picture, where a side view has only ground.
func (card *Card) layOutReadouts(c *Context, picture *canvas.Rect, index int) {
	p, accent := c.Editor.Session.Panes[index], widget.Accents[index]
	on := &p.Settings().Overlay
	if p.Frame().Traits.PathOnly {
		StepPanel{p, accent}.LayOut(c, picture)
	}
	if on.Net && p.Frame().Network.Linked {
		NetPanel{p, accent}.LayOut(c, picture)
	}
	if on.Cues && !card.cuesBeside {
		CuePanel{p}.LayOut(c, picture)
	}
	if on.Samples {
		StreamPanel{p}.LayOut(c, picture)
	}
	if on.Reach {
		reachLegend(c, c.float(picture, reachLegendWidth, 14), c.Editor.Reach[index].Map)
	}
	if on.Probes {
		GravityPanel{p, accent}.LayOut(c, picture)
	}
}

const floatMargin = 5

// float takes room from the bottom of a picture for a readout of some size, or narrower if it must be.
// It draws the readout's plate, and returns the inside of that.
func (c *Context) float(picture *canvas.Rect, width, height float64) canvas.Rect {
	const padding = 5
	picture.CutBottom(floatMargin)
	plate := picture.CutBottom(height+2*padding).Inset(floatMargin, 0)
	plate.W = min(plate.W, width+2*widget.Gap)
	c.Fill(plate, widget.Radius, widget.Backdrop) // opaque, since in a short card it lies across the edge of the picture
	return plate.Inset(widget.Gap, padding)
}

// floatWidth returns the inside width that float would give.
func floatWidth(picture *canvas.Rect, width float64) float64 {
	return min(width, picture.W-2*floatMargin-2*widget.Gap)
}

// header is the pane's letter, its title and its buttons, over the top of its picture. A click on the title chooses the pane, or all again.
func (card *Card) header(c *Context, r canvas.Rect, index int) {
	e, whole := c.Editor, r
	title := e.Title(index)
	r = r.Inset(widget.Gap, 0)
	plate := r.Inset(-3, 4)
	plate.W = min(plate.W, c.Width(title, widget.Strong)+42)
	c.Fill(plate, widget.Radius, widget.Fade(widget.Backdrop, 0.85))
	r.CutLeft(c.Chip(r.Middle(18), lab.Letter(index), widget.Accents[index], widget.Backdrop) + widget.Gap)
	if c.typingBox(r.Middle(24), target{place: "title", pane: index}, widget.Strong) {
		return
	}
	// In a narrow card the buttons give way to the title, until the mouse comes.
	if c.Over(whole) || !c.bare && c.Width(title, widget.Strong)+3*cardButtonWidth+14 < r.W {
		card.buttons(c, &r, index)
	}
	c.Text(r, title, widget.Strong, canvas.Left, widget.Ink)
	if c.Click(plate) {
		scope := workspace.Scope(index)
		if e.Scope() == scope {
			scope = workspace.AllPanes
		}
		e.Choose(scope)
	}
}

const cardButtonWidth = 22

// buttons takes its room from the right of the header. Removing or adding waits until all the cards are laid out.
func (card *Card) buttons(c *Context, r *canvas.Rect, index int) {
	e := c.Editor
	button := func(icon widget.Icon, hint string) bool {
		place := r.CutRight(cardButtonWidth).Middle(cardButtonWidth)
		if c.Over(place) {
			c.hint = hint
		}
		clicked := c.Plate(place.Inset(1, 1), overPicture, false)
		c.Icon(place.Center(), icon, widget.Ink)
		return clicked
	}
	mayChange, count := e.Workspace().PanesMayChange(), len(e.Session.Panes)
	if mayChange && count > 1 && button(widget.Cross, "Remove this pane") {
		card.asked = e.RemovePane
	}
	if mayChange && count < lab.MaxPanes && button(widget.Plus, "Add a copy of this pane, to tune another way") {
		card.asked = c.addPane
	}
	if button(widget.Pencil, "Rename this pane") {
		c.typeTitle(index)
	}
}

// addPane adds a copy of a pane, and opens the table that will show how they come to differ.
func (c *Context) addPane(copied int) {
	c.Editor.AddPane(copied)
	c.differences.shown = true
}

func (card *Card) layOutOverPicture(c *Context, picture canvas.Rect, index int) {
	s := c.Editor.Session
	p := s.Panes[index]
	if !c.bare {
		picture.H += card.overhang
	}
	if ghost, ok := s.GhostOf(index); ok {
		// The graph lies over the picture, which so keeps the same scale as its neighbours.
		card.ghostGap(c, picture.CutBottom(32), p, ghost)
	}
	if !c.bare {
		card.layOutReadouts(c, &picture, index)
		picture.CutTop(cardHeaderHeight - 6)
		Badges{p, widget.Accents[index]}.LayOut(c, picture.Inset(5, 6))
	}
	if p.Stopped() {
		card.stopped(c, picture, p.Frame().Stopped)
	}
}

func (card *Card) ghostGap(c *Context, r canvas.Rect, p *pane.Pane, ghost int) {
	c.Fill(r, 0, widget.Panel)
	r.CutTop(6)
	r = r.Inset(widget.Gap+1, 1)
	card.gaps = p.Meters.GapTo(card.gaps[:0], &c.Editor.Session.Panes[ghost].Meters)
	top := 0.1
	for card.gaps.Most() > top && top < 1e6 {
		top *= 2
	}
	c.Text(r.CutLeft(54), "Gap to "+lab.Letter(ghost), widget.Small, canvas.Left, widget.Dim)
	c.Text(r.CutLeft(56), distance(card.gaps.Last()), widget.Strong, canvas.Left, widget.Ink)
	drawGraph(c, r, card.gaps, p.Frame().Time, top, widget.Accents[ghost])
}

// stopped says over the picture what a poisoned slot has caught.
func (*Card) stopped(c *Context, picture canvas.Rect, why string) {
	text := "A " + why + c.WithKeys(". {restart} starts again.")
	width := min(picture.W-40, 420)
	box := canvas.Rect{X: picture.Center().X - width/2, W: width, H: c.ParagraphHeight(text, widget.Body, width) + 22}
	box.Y = picture.Bottom() - box.H - 48
	c.Ring(box.Inset(-12, -9), widget.Danger, widget.Panel)
	c.Text(box.CutTop(22), "Stopped by a poisoned slot", widget.Strong, canvas.Left, widget.Danger)
	c.Paragraph(box, text, widget.Body, widget.Ink)
}
