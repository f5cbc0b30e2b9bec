package panel

import (
	"fmt"
	"strings"

	"example.com/footfall/internal/run/diagnose"
	"example.com/footfall/internal/run/history"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/session"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/widget"
)

// Footer is the pages' tabs, the caption, the transport and the timeline.
type Footer struct {
	Transport Transport
	Timeline  Timeline
}

// LayOut takes its room from the bottom of the screen.
func (f *Footer) LayOut(c *Context, screen *canvas.Rect) {
	const (
		tabsHeight      = 22
		transportHeight = 24
		margin          = 3
	)
	line := widget.LineHeight(widget.Body)
	textWidth := screen.W - 4*widget.Gap - 4
	notes := c.Editor.Workspace().Lab().Notes
	notesHeight := 0.0
	for _, note := range notes {
		notesHeight = min(notesHeight+c.ParagraphHeight(note, widget.Body, textWidth), 3*line)
	}
	caption := c.WithKeys(c.Editor.Caption())
	reading := summaryOfReading(c.Editor.Workspace().Lab().Reading)
	readingHeight := 0.0
	if reading != "" {
		readingHeight = line
	}
	textHeight := max(notesHeight+readingHeight+min(c.ParagraphHeight(caption, widget.Body, textWidth), 4*line), 2*line)

	r := screen.CutBottom(tabsHeight + textHeight + transportHeight + 2*margin)
	screen.CutBottom(4)
	c.Fill(r, widget.Radius, widget.Panel)
	r = r.Inset(widget.Gap-2, margin)

	timeline := r.CutBottom(transportHeight)
	f.Transport.LayOut(c, &timeline)
	showsLegend := c.Over(timeline)
	f.Timeline.LayOut(c, timeline)
	tabs := r.CutTop(tabsHeight)
	text := r.CutTop(textHeight).Inset(10, 0)
	f.notes(c, text.CutTop(notesHeight), notes)
	layOutReadingLine(c, text.CutTop(readingHeight), reading)
	f.caption(c, text, caption)
	f.pageTabs(c, tabs, showsLegend)
}

// caption shows the page's words, or a finding in their place, or the box in which the user writes their own.
func (f *Footer) caption(c *Context, r canvas.Rect, caption string) {
	if box := r.Inset(-5, 0); c.typingBox(box.CutTop(26), target{place: "caption"}, widget.Body) {
		return
	}
	if finding := f.Finding(c); finding != "" {
		c.Paragraph(r, finding, widget.Body, widget.Ink)
		return
	}
	c.Paragraph(r, caption, widget.Body, widget.Dim)
}

// buttons takes its room from the right of the tabs' line.
func (*Footer) buttons(c *Context, r *canvas.Rect) {
	button := func(icon widget.Icon, hint string, chosen bool) bool {
		place := r.CutRight(26).Middle(22)
		if c.Over(place) {
			c.hint = hint
		}
		return c.quietButton(place, icon, chosen)
	}
	if button(widget.Pencil, "Write a caption", false) {
		c.typeCaption()
	}
	if button(widget.Blocks, "Edit the level", c.Editor.Blockout.On) {
		c.Editor.ToggleBlockout()
	}
	if len(c.Editor.Session.Panes) > 1 && button(widget.Table, "Show what differs between the panes", c.differences.shown) {
		c.differences.shown = !c.differences.shown
	}
	r.CutRight(4)
}

// notes shows what may surprise in the user's files, for as long as it holds.
func (*Footer) notes(c *Context, r canvas.Rect, notes []string) {
	for _, note := range notes {
		if height := min(r.H, c.ParagraphHeight(note, widget.Body, r.W)); height > 1 {
			c.Paragraph(r.CutTop(height), note, widget.Body, widget.Warning)
		}
	}
}

// pageTabs has, at its right, who is playing or else the timeline's legend.
func (f *Footer) pageTabs(c *Context, r canvas.Rect, showsLegend bool) {
	w := c.Editor.Workspace()
	l := w.Lab()
	f.buttons(c, &r)
	needed := 0.0
	for _, page := range l.Pages {
		needed += c.tabWidth("", page.Title) - 4
	}
	status, invites := f.status(c.Editor.Session)
	ink := widget.Faint
	if invites {
		ink = widget.Dim
		if c.Width(status, widget.Small)+needed+20 > r.W {
			status = "Move to play"
		}
	}
	r.CutRight(4)
	if showsLegend {
		f.Timeline.legend(c, &r)
	} else {
		r.CutRight(c.Text(r, status, widget.Small, canvas.Right, ink) + widget.Gap)
	}

	// Where they do not all fit, the others give way to the one that is open.
	open := c.tabWidth("", l.Pages[w.Place().Page].Title) - 4
	squeeze := min(1, (r.W-open)/max(needed-open, 1))
	for i, page := range l.Pages {
		share := squeeze
		if i == w.Place().Page {
			share = 1
		}
		tab := r.CutLeft((c.tabWidth("", page.Title)-6)*share + 0.5)
		if c.tabWithMargin(tab, "", page.Title, i == w.Place().Page, max(3, 10*share*share*share)) {
			c.Editor.Open(l, i)
		}
		if w.IsChanged(i) {
			dot := canvas.Point{X: tab.Right() - 5, Y: tab.Y + 7}
			c.Line(dot, dot, 5, c.accent())
		}
		r.CutLeft(1.5)
	}
}

// status says who is playing, and whether that invites the user to take over.
func (*Footer) status(s *session.Session) (text string, invites bool) {
	switch {
	case s.Page().Capture != nil:
		return "A capture", false
	case s.Behind() && s.Clock.Paused:
		return "In the past: play, then move to take over", true
	case s.Behind():
		return "Replaying: move to take over", true
	case s.Clock.Paused:
		return "Paused", false
	case s.Scripted:
		return "Script playing: move to take over", true
	}
	return "You are playing", false
}

// Finding returns what the footer says in place of the caption: the edit being tried, or the spike that is shown.
func (f *Footer) Finding(c *Context) string {
	e, s := c.Editor, c.Editor.Session
	for i := range s.Panes {
		p := s.Panes[(e.LeadIndex()+i)%len(s.Panes)]
		if changes, gap := p.Tried(); changes != nil {
			what := editor.ListChanges(changes)
			if p.TriesLevel() {
				what = strings.TrimSuffix("the new level and "+what, " and ")
			}
			return c.WithKeys(fmt.Sprintf(
				"Pink is the last %.2g s of input under %s; grey is what was played. They end %s apart, and are at most %s apart. {pause} plays on from here with the change.",
				p.TrialSeconds(), what, distance(gap.End), distance(gap.Most)))
		}
	}
	for i, p := range e.Chosen() {
		if spikes := p.History.Spikes.Of(p.FrameNumber()); len(spikes) > 0 && s.Clock.Paused {
			return f.explain(&spikes[0].Value, e.LeadIndex()+i)
		}
	}
	return ""
}

func (f *Footer) explain(s *history.Spike, paneIndex int) string {
	run := ""
	if s.Count > 1 {
		run = fmt.Sprintf(", the worst of %d within %.1f s", s.Count, max(s.Until-s.Since, 0.1))
	}
	evidence := s.Evidence()
	isUneven := s.Cause == diagnose.DroppedFrames || s.Cause == diagnose.NoisyFrameTime
	if isUneven && !s.IsCaptured() && f.Timeline.droppedWithin(s.Since, s.Until) {
		evidence += " It was this window that dropped a frame, and not the simulation."
	}
	return fmt.Sprintf("%s: a jolt of %s in pane %s%s. %s", s.Cause.Title(), distance(s.Size), lab.Letter(paneIndex), run, evidence)
}
