package panel

import (
	"image"
	"image/color"

	"example.com/footfall/geom"
	"example.com/footfall/internal/run/diagnose"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// Diagnosis is the verdict on a capture, which lies over the sky of its panes.
type Diagnosis struct {
	// Button is where the one that takes over the feel is, in pixels, as of the last layout.
	Button image.Rectangle

	report *diagnose.Report
	// chosen is the index of the finding whose evidence and remedy are shown.
	chosen    int
	headlines []string
	feel      string
}

func (d *Diagnosis) follow(c *Context) {
	shown := c.Editor.Session.Page().Capture
	switch {
	case shown == nil:
		d.report = nil
	case shown.Report != d.report:
		*d = Diagnosis{report: shown.Report, feel: shown.Report.Feel.String()}
		for _, f := range d.report.Findings {
			d.headlines = append(d.headlines, f.Headline())
		}
	}
}

// LayOut puts it in the panes' area, if a capture is open: under their titles, or above them where they are short.
// The panes are laid out in between, so that it can take room from them or lie over them.
func (d *Diagnosis) LayOut(c *Context, area canvas.Rect, layOutPanes func(canvas.Rect)) {
	const headHeight, labelWidth, padding = 30, 66, 12
	if d.report == nil {
		layOutPanes(area)
		return
	}
	type row struct{ label, text string }
	rows := [...]row{{}, {}, {"Feel", d.feel}}
	if len(d.headlines) > 0 {
		f := &d.report.Findings[d.chosen]
		rows[0] = row{"Evidence", f.Evidence}
		rows[1] = row{"Remedy", f.Remedy}
	}
	heightOf := func(r row) float64 {
		if r.text == "" {
			return 0
		}
		return min(c.ParagraphHeight(r.text, widget.Body, area.W-labelWidth-2*padding-2*floatMargin), 3*widget.LineHeight(widget.Body)) + 2
	}
	r := area
	r.H = headHeight + heightOf(rows[0]) + heightOf(rows[1]) + heightOf(rows[2]) + 2*widget.Gap - 2
	plate := widget.Panel
	if area.H < shortCard {
		area.CutTop(r.H + widget.Gap)
	} else {
		r = r.Inset(floatMargin, 0)
		r.Y += cardHeaderHeight + 2
		plate = widget.Backdrop
	}
	pointer := c.Pointer
	if c.Over(r) { // so the pictures under it must not answer
		c.Pointer = widget.Pointer{At: nowhere}
		layOutPanes(area)
		c.Pointer = pointer
	} else {
		layOutPanes(area)
	}
	c.Fill(r, widget.Radius, plate)
	r = r.Inset(padding, widget.Gap-2)
	d.head(c, r.CutTop(headHeight).Middle(24))
	for _, row := range rows {
		if line := r.CutTop(heightOf(row)); row.text != "" {
			c.Paragraph(line.CutLeft(labelWidth), row.label, widget.Body, widget.Dim)
			c.Paragraph(line, row.text, widget.Body, widget.Ink)
		}
	}
}

// head is the findings, worst first, and the button that takes the feel over.
func (d *Diagnosis) head(c *Context, r canvas.Rect) {
	const label = "Play with this feel"
	if d.feel != "" {
		button := r.CutRight(c.Width(label, widget.Strong) + 24)
		d.Button = c.Pixels(button)
		if c.Over(button) {
			c.hint = "Turn its speed, acceleration, braking and jump into settings"
		}
		if c.Button(button, label, false) {
			c.Editor.Complain(c.Editor.AdoptFeel(d.report.Feel))
		}
	}
	r.CutRight(widget.Gap)
	r.CutRight(c.Text(r, c.Figures("%.0f fps", d.report.FrameRate), widget.Body, canvas.Right, widget.Dim) + widget.Gap)
	if len(d.headlines) == 0 {
		c.Text(r, d.report.Verdict(), widget.Figure, canvas.Left, widget.Accents[1])
	}
	for i, headline := range d.headlines {
		ink := widget.Faint
		if i == d.chosen {
			ink = widget.Warning
		}
		place := r.CutLeft(min(r.W, c.Width(headline, widget.Figure)+24))
		if c.Click(place) {
			d.chosen = i
		}
		c.Text(place, headline, widget.Figure, canvas.Left, ink)
	}
}

// StepPanel is how far the body and the camera moved in each recent frame.
type StepPanel struct {
	pane   *pane.Pane
	accent color.NRGBA
}

// LayOut takes its room from the bottom of a picture.
func (s StepPanel) LayOut(c *Context, picture *canvas.Rect) {
	r := c.float(picture, picture.W, geom.Clamp(picture.H/8, 40, 76))
	top := stepsTop(c)
	s.plot(c, r.Cell(0, 2, 1, widget.Gap+6), "Body's step", top, func(f *meter.Frame) geom.Vec { return f.Feet })
	s.plot(c, r.Cell(1, 2, 1, widget.Gap+6), "Camera's step", top, func(f *meter.Frame) geom.Vec { return f.Camera })
}

// stepsTop is the same for all panes and holds still: room for a frame of three times the usual length.
func stepsTop(c *Context) float64 {
	report := c.Editor.Session.Page().Capture.Report
	return 3 * max(1, report.Feel.Speed) / min(report.FrameRate, 90)
}

// plot draws a bar for each of the latest frames.
func (s StepPanel) plot(c *Context, r canvas.Rect, name string, top float64, at func(*meter.Frame) geom.Vec) {
	frames := s.pane.Meters.Paths.Frames
	step := func(i int) float64 {
		if i < 1 || frames[i].Cuts != frames[i-1].Cuts {
			return 0
		}
		return at(&frames[i]).Dist(at(&frames[i-1]))
	}
	label := r.CutTop(16)
	c.Text(label, name, widget.Small, canvas.Left, widget.Dim)
	c.Text(label, c.Figures("%.0f mm", 1000*step(len(frames)-1)), widget.Small, canvas.Right, widget.Faint)
	r.CutTop(2)
	c.Fill(r, 3, widget.Well)
	r = r.Inset(2, 2)
	pitch := float64(max(3, int(3*c.Scale()))) / c.Scale()
	for i, x := len(frames)-1, r.Right()-pitch; i > 0 && x >= r.X; i, x = i-1, x-pitch {
		height := max(1, r.H*min(step(i)/top, 1))
		c.Fill(canvas.Rect{X: x, Y: r.Bottom() - height, W: pitch - 1/c.Scale(), H: height}, 0, s.accent)
	}
}
