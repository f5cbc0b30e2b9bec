package app

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/tuning/preset"
	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// A pull is a drag that solves for outcomes. Each move of it solves from the settings
// at its start, so that the answer does not depend on the way that the mouse came.
type pull struct {
	from   config.Settings
	values outcome.Values
	asked  float64
	mouse  canvas.Point
	metre  canvas.Point // how far the mouse goes for a metre, on the arc
}

func (a *App) startPull(p *lab.Pane) {
	a.pull = pull{from: *p.Settings(), values: p.Outcomes().Values, mouse: a.ui.Pointer.At}
}

// achieve changes the scope's settings to meet some wants.
func (a *App) achieve(from config.Settings, vary []*config.Field, wants ...outcome.Want) error {
	changes, err := outcome.Solve(from, wants, vary)
	if err != nil {
		return err
	}
	before := from
	changes.Apply(&from)
	for _, f := range config.Fields {
		if value := f.Get(&from); f.Scope == config.Simulation && value != f.Get(a.lead().Settings()) {
			a.set(f, value)
		}
	}
	if changes != nil {
		a.say(strings.TrimSuffix(listChanges(changes)+". "+outcome.Caveat(&before, &from), ". "))
	}
	return nil
}

func outcomeNotch(o *outcome.Outcome, value float64) float64 {
	const stops = 100 // to a unit
	return geom.Clamp(math.Round(value*stops)/stops, o.Slider[0], o.Range.Max)
}

func (a *App) nudgeOutcome(o *outcome.Outcome, step int) {
	now := min(a.lead().Outcomes().Values[o.Kind], o.Range.Max)
	by := max((o.Slider[1]-o.Slider[0])/50, 0.03*now) // more than the solver's tolerance
	if err := a.achieve(*a.lead().Settings(), nil, outcome.Want{Kind: o.Kind, Value: outcomeNotch(o, now+by*float64(step))}); err != nil {
		a.Complain(err)
	}
}

func (a *App) typeOutcome(at row) {
	o := &outcome.All[at.index]
	a.startTyping(at, tomlfile.FormatNumber(outcome.Round(a.lead().Outcomes().Values[o.Kind], 3)), func(text string) error {
		want, err := o.Kind.Parse(text)
		if err != nil {
			return err
		}
		return a.achieve(*a.lead().Settings(), nil, want)
	})
}

func (a *App) drawOutcome(r canvas.Rect, at row) {
	c, o, p := &a.ui, &outcome.All[at.index], a.lead()
	r.CutLeft(18)
	control := r.CutRight(controlWidth).Middle(22)
	c.Text(r, o.Label, widget.Body, canvas.Left, widget.Dim)
	value, pressed := p.Outcomes().Values[o.Kind], c.Pointer.Clicked
	low, span := o.Slider[0], o.Slider[1]-o.Slider[0]
	if share, dragged := c.Slider(o.Name, control.CutLeft(control.W-62), (value-low)/span, a.scopeAccent()); dragged {
		if pressed {
			a.startPull(p)
		}
		a.pullTo(nil, outcome.Want{Kind: o.Kind, Value: outcomeNotch(o, low+share*span)})
	}
	a.drawTextBox(control, at, a.outcomeText(o.Kind, value))
}

func (a *App) pullTo(vary []*config.Field, wants ...outcome.Want) {
	if a.pull.asked == wants[0].Value {
		return
	}
	a.pull.asked = wants[0].Value
	if err := a.achieve(a.pull.from, vary, wants...); err != nil {
		a.Complain(err)
	}
}

// drawArcHandles lets the mouse drag the arc's apex up and down, and its end along. Each holds the other still.
func (a *App) drawArcHandles(r canvas.Rect, p *lab.Pane) {
	c, m := &a.ui, p.Outcomes()
	c.Within(r)
	defer c.Everywhere()
	view := p.Rig.View(&p.Settings().Camera, a.Session.Look, &p.Pose, p.World.Solids())
	if math.Abs(view.Forward.Flatten(p.Pose.Up).Unit().Dot(p.Pose.Facing)) > 0.94 && math.Abs(view.Forward.Dot(p.Pose.Up)) < 0.7 {
		return // seen end on, the handles would only cover the character
	}
	project := func(point geom.Vec) (canvas.Point, bool) {
		x, y, ahead := view.Project(point, image.Pt(int(r.W), int(r.H)))
		return canvas.Point{X: r.X + x, Y: r.Y + y}, ahead
	}
	for _, h := range [...]struct {
		kind, held outcome.Kind
		at         outcome.Point
		along      geom.Vec
		grips      [lab.MaxPanes]string
	}{
		{outcome.JumpHeight, outcome.JumpDistance, m.Apex, p.Pose.Up, [...]string{"apex A", "apex B", "apex C", "apex D"}},
		{outcome.JumpDistance, outcome.JumpHeight, m.Arc[len(m.Arc)-1], p.Pose.Facing, [...]string{"end A", "end B", "end C", "end D"}},
	} {
		at, ahead := project(p.OnArc(h.at))
		next, _ := project(p.OnArc(h.at).AddScaled(h.along, 0.1))
		metre := canvas.Point{X: 10 * (next.X - at.X), Y: 10 * (next.Y - at.Y)}
		if !ahead || math.Hypot(metre.X, metre.Y) < 4 { // seen end on, it cannot be dragged
			continue
		}
		// One that is out of the picture waits at its edge.
		inside := r.Has(at)
		at = canvas.Point{X: geom.Clamp(at.X, r.X+9, r.Right()-9), Y: geom.Clamp(at.Y, r.Y+9, r.Bottom()-9)}
		grip, pressed := canvas.Rect{X: at.X - 10, Y: at.Y - 10, W: 20, H: 20}, c.Pointer.Clicked
		dragged, size := c.Drag(h.grips[p.Index()], grip), 9.0
		if dragged || c.Over(grip) {
			size = 12
		}
		c.Line(at, at, size+4, lab.ArcColor)
		c.Line(at, at, size-2, widget.Ink)
		text := a.outcomeText(h.kind, m.Values[h.kind])
		if !inside {
			text += ", out of view"
		}
		width := c.ChipWidth(text)
		above := -29.0
		if at.Y+above < r.Y+2 {
			above = 11
		}
		c.Chip(canvas.Rect{X: geom.Clamp(at.X-width/2, r.X+2, r.Right()-width-2), Y: at.Y + above, W: width, H: 18}, text, widget.Fade(widget.Backdrop, 0.72), widget.Ink)
		if dragged && pressed {
			if a.scope != allPanes {
				a.scope = p.Index()
			}
			a.startPull(p)
			a.pull.metre = metre
		} else if dragged {
			a.pullArc(h.kind, h.held)
		}
	}
}

func (a *App) pullArc(kind, held outcome.Kind) {
	pull, mouse := &a.pull, a.ui.Pointer.At
	moved := ((mouse.X-pull.mouse.X)*pull.metre.X + (mouse.Y-pull.mouse.Y)*pull.metre.Y) / (pull.metre.X*pull.metre.X + pull.metre.Y*pull.metre.Y)
	if moved != 0 || pull.asked != 0 {
		a.pullTo([]*config.Field{config.Lookup("jump.height"), config.Lookup("gravity.strength")},
			outcome.Want{Kind: kind, Value: outcomeNotch(&outcome.All[kind], pull.values[kind]+moved)}, outcome.Want{Kind: held, Value: pull.values[held]})
	}
}

// presetName returns that of the preset last chosen, while the lead pane still has all its values.
func (a *App) presetName() string {
	settings := a.lead().Settings()
	if a.preset.Name == "" || slices.ContainsFunc(a.preset.Layer, func(c config.Change) bool { return c.Field.Get(settings) != c.Value }) {
		return "none"
	}
	return a.preset.Name
}

// stepPreset goes to the next preset, and after the last, back to the feel that the files give.
func (a *App) stepPreset(step int) {
	presets, err := preset.UserFolder().List()
	presets = append([]preset.Preset{{}}, presets...)
	at := max(0, slices.IndexFunc(presets, func(p preset.Preset) bool { return p.Name == a.preset.Name }))
	for _, c := range a.preset.Layer {
		a.reset(c.Field)
	}
	a.files.badPreset = nil
	a.preset = presets[wrap(at+step, len(presets))]
	for _, c := range a.preset.Layer {
		a.set(c.Field, c.Value)
	}
	if a.preset.About != "" {
		a.say(a.preset.About)
	}
	if err != nil {
		a.Complain(err)
	}
}

// namePreset asks for a name to save the feel under. A gamepad cannot type, so it takes the first that is free.
func (a *App) namePreset() {
	name := "mine"
	for n := 2; n < 1000; n++ {
		if taken, _ := preset.UserFolder().Load(name); taken.Name == "" {
			break
		}
		name = fmt.Sprint("mine-", n)
	}
	a.startTyping(a.inspector.cursor, name, func(name string) error {
		saved, err := preset.UserFolder().Save(strings.TrimSpace(name), *a.lead().Settings(), false)
		if errors.Is(err, preset.ErrExists) {
			return fmt.Errorf("%w; type another name", err)
		} else if err == nil {
			a.preset = saved
			a.saved("Saved the preset to "+saved.Path, nil)
		}
		return err
	})
	a.inspector.typing.always = true
}
