package app

import (
	"errors"
	"fmt"
	"image/color"
	"slices"

	"example.com/footfall/engine"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// refusal returns why a pane may not change a setting to a value, if it may not.
func (a *App) refusal(p *lab.Pane, f *config.Field, value config.Value) error {
	networked := p.Film.Linked || f.Key == "net.role" && value.Choice != string(config.Offline)
	independent := p.Settings().Tick.Policy == engine.Independent
	if f.Key == "tick.policy" {
		independent = value.Choice == string(engine.Independent)
	}
	switch {
	case !networked:
		return nil
	case independent:
		return errors.New(config.NeedsFixed)
	case a.Session.Online() && lab.Restarts(f):
		return errors.New(f.Key + " cannot change during a network game; it is set as the host starts")
	case f.Scope != config.Simulation || p.Net == nil || lab.Restarts(f):
		return nil
	case p.Net.Server == nil:
		return errors.New("refused: only the host changes " + f.Key)
	case a.scope != allPanes && len(a.Session.Panes) > 1 && p.Screen() != config.OnServer && !p.Net.Client.Authority:
		return errors.New("refused: this pane is a client, and only the server changes " + f.Key + "; choose All")
	}
	return nil
}

// edit changes a setting in each pane of the scope, unless one may not. It reports whether it did.
func (a *App) edit(f *config.Field, value func(*lab.Pane) config.Value) bool {
	panes := a.scoped(f)
	for _, p := range panes {
		if err := a.refusal(p, f, value(p)); err != nil {
			a.Complain(err)
			return false
		}
	}
	if lead := a.lead(); lead.Net != nil && lead.Screen() == config.OnServer && f.Scope == config.Simulation {
		panes = a.Session.Panes // the server tells everyone
	}
	for _, p := range panes {
		a.Session.Edit(p, f, value(p))
	}
	return true
}

var linkPresets = []struct {
	name                     string
	rtt, jitter, loss, burst float64
}{{"LAN", 2, 0, 0, 1}, {"Broadband", 40, 5, 0.5, 1}, {"Across an ocean", 120, 15, 1, 1}, {"Mobile", 200, 40, 3, 2}, {"Bad mobile", 350, 120, 12, 5}}

// nextPreset goes to the next worse link.
func (a *App) nextPreset() {
	preset := linkPresets[0]
	for _, p := range slices.Backward(linkPresets) {
		if p.rtt > a.lead().Settings().Net.RttMS {
			preset = p
		}
	}
	for key, number := range map[string]float64{"rtt_ms": preset.rtt, "jitter_ms": preset.jitter, "loss_percent": preset.loss, "loss_burst": preset.burst} {
		a.set(config.Lookup("net."+key), config.Value{Number: number})
	}
	a.say(fmt.Sprintf("%s: %g ms, with %g ms of jitter and %g%% loss", preset.name, preset.rtt, preset.jitter, preset.loss))
}

// drawNetPanel takes its room from the bottom of a pane. A client's has its corrections; any other's, the cue log.
func (a *App) drawNetPanel(pane *canvas.Rect, p *lab.Pane, accent color.NRGBA) {
	c, m := &a.ui, &p.NetMeters
	r := pane.CutBottom(min(pane.H*0.36, 140)).Inset(widget.Gap+1, 5)
	graphs := r.CutTop(52)
	if p.Screen() != config.OnClient {
		c.Text(graphs.CutTop(panelLine), "Cues on this screen", widget.Tag, canvas.Left, widget.Ink)
		a.drawCueLog(canvas.Rect{X: r.X, Y: graphs.Y, W: r.W, H: r.H + graphs.H}, p.CueLog)
		return
	}
	last := func(points []lab.Point) float64 { return points[len(points)-1].Value }
	worst := slices.MaxFunc(m.Error, func(a, b lab.Point) int { return int(1e6 * (a.Value - b.Value)) }).Value
	for i, g := range [...]struct {
		name, figure string
		points       []lab.Point
		top          float64
	}{
		{"Error", c.Figures("%.0f mm", 1000*worst), m.Error, max(worst, 0.1)},
		{"Buffer", c.Figures("%.1f ticks", last(m.Buffer)), m.Buffer, max(12, last(m.Buffer))},
		{"kB/s ↑ ↓", c.Figures("%.1f  %.1f", last(m.Up)/1000, last(m.Down)/1000), m.Down, max(6000, last(m.Down))},
	} {
		cell := graphs.Cell(i, 3, 1, widget.Gap)
		c.Text(cell.CutTop(15), g.name, widget.Small, canvas.Left, widget.Faint)
		c.Text(cell.CutTop(16), g.figure, widget.Tag, canvas.Left, widget.Ink)
		a.drawGraph(cell.CutTop(18), g.points, p.FrameTime(), g.top, accent)
	}
	if lost := slices.IndexFunc(p.CueLog[max(0, len(p.CueLog)-8):], func(l lab.LogLine) bool { return !l.Played }); lost >= 0 {
		line := p.CueLog[max(0, len(p.CueLog)-8)+lost]
		c.Paragraph(r, line.Tag.Short()+" not played: "+line.Outcome, widget.Small, widget.Warning)
		return
	}
	if d := m.Dash; d.Times > 0 {
		const noticed = 0.1 // s
		ink, text := widget.Ink, c.Figures("Dash cue: played once, after %.0f ms", 1000*d.Delay)
		if d.Times > 1 {
			text = c.Figures("Dash cue: played %.0f times, after %.0f ms", float64(d.Times), 1000*d.Delay)
		}
		if d.Times > 1 || d.Delay > noticed {
			ink = widget.Warning
		}
		c.Text(r.CutTop(panelLine), text, widget.Small, canvas.Left, ink)
	}
	if len(m.Corrections) == 0 {
		c.Text(r.CutTop(panelLine), "No corrections", widget.Small, canvas.Left, widget.Dim)
	}
	for i, correction := range slices.Backward(m.Corrections) {
		height, ink := c.ParagraphHeight(correction.Words, widget.Small, r.W), widget.Faint
		if i == len(m.Corrections)-1 {
			ink = widget.Warning
		} else if height > r.H {
			break
		}
		c.Paragraph(r.CutTop(height), correction.Words, widget.Small, ink)
	}
}

// ownsTime reports whether time is this window's to stop or restart, and says so if not.
func (a *App) ownsTime() bool {
	if a.Session.Online() && !a.disconnected {
		a.say("Time cannot stop or go back in a network game")
	}
	return !a.Session.Online()
}

// company describes who is in a network game.
func (a *App) company() string {
	players := 1
	for _, other := range a.lead().Others {
		if other.Player != wire.Companion {
			players++
		}
	}
	switch n := a.lead().Net; {
	case a.disconnected:
		return "The game has ended"
	case players == 1:
		return "Nobody else is here"
	default:
		return fmt.Sprintf("Player %d, with %d playing", n.Client.Number()+1, players)
	}
}

// watchLink says, once, that a network game has ended, and says so while the server goes unheard.
func (a *App) watchLink() {
	if n := a.lead().Net; n != nil && n.Client.Silence() > 0 && !a.Session.Clock.Paused && a.notice.left <= 0 {
		a.Complain(errors.New("no report is coming from the server, so the client is only predicting"))
		a.notice.left = 1
	}
	if n := a.lead().Net; n != nil && n.Client.Err() != nil && !a.disconnected {
		a.disconnected = true
		a.Complain(fmt.Errorf("the game has ended: %w", n.Client.Err()))
		a.notice.left = 1e9
	}
}
