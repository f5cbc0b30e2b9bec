package app

import (
	"slices"
	"strconv"
	"strings"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/movement"
)

// control returns what is bound to the action that is keys.NAME in the settings.
func (a *App) control(name string) input.Control {
	var c input.Control
	settings := a.lead().Settings()
	if f := config.Lookup("keys." + name); f != nil {
		c.Keys = f.Get(settings).Binding
	}
	if f := config.Lookup("gamepad." + name); f != nil {
		c.Buttons = f.Get(settings).Binding
	}
	return c
}

func key(names ...string) (c input.Control) {
	copy(c.Keys[:], names)
	return c
}

func keyOrButton(button string, names ...string) input.Control {
	c := key(names...)
	c.Buttons[0] = button
	return c
}

func buttonLabel(name string) string {
	if slices.Contains([]string{"Up", "Down", "Left", "Right"}, name) {
		return "D-pad " + strings.ToLower(name)
	}
	return name
}

// label names an action's key, or its button if the gamepad is in use.
func (a *App) label(name string) string {
	c := a.control(name)
	switch {
	case c.Buttons[0] != "" && (a.devices.PadLast || c.Keys[0] == ""):
		return buttonLabel(c.Buttons[0])
	case c.Keys[0] != "":
		return a.keyboard.Label(c.Keys[0])
	}
	return "keys." + name
}

// speeds is the steps of slow motion.
var (
	speeds      = []float64{1, 0.5, 0.25, 0.1, 0.05}
	speedLabels = []string{"1×", "1/2", "1/4", "1/10", "1/20"}
)

func (a *App) speedIndex() int {
	return max(0, slices.IndexFunc(speeds, func(s float64) bool { return s < a.Session.Clock.Speed()+1e-9 }))
}

func (a *App) changeSpeed(step int) {
	a.Session.Clock.SetSpeed(speeds[wrap(a.speedIndex()+step, len(speeds))])
}

func wrap(i, n int) int { return (i%n + n) % n }

func (a *App) changeScope(step int) { a.scope = wrap(a.scope+1+step, len(a.Session.Panes)+1) - 1 }

func (a *App) togglePause() {
	if a.ownsTime() {
		a.Session.Clock.Paused = !a.Session.Clock.Paused
	}
}

func (a *App) restart() {
	if a.ownsTime() {
		a.Session.Restart()
	}
}

func (a *App) shortcuts() {
	d := &a.devices
	if a.helping && d.TakeOnce(keyOrButton("B", "Escape")) {
		a.helping = false
	}
	if d.Pressed(key("Escape")) || !d.Focused || !a.turnsCamera() {
		a.WantsCursor = false
	}
	way := 1
	if d.Down(a.control("sprint")) {
		way = -1
	}
	for _, s := range []struct {
		action string
		do     func()
	}{
		{"policy", func() { a.cycle("tick.policy", "between Fixed and Independent") }},
		{"ik", func() { a.cycle("ik.enabled", "its foot IK") }},
		{"view", func() { a.cycle("camera.view", "its view") }},
		{"pause", a.togglePause},
		{"slow", func() { a.changeSpeed(1) }},
		{"restart", a.restart},
		{"next_lab", func() { a.open(a.labs[wrap(slices.Index(a.labs, a.lab)+1, len(a.labs))], 0) }},
		{"next_page", func() { a.open(a.lab, wrap(a.pageIndex()+1, len(a.lab.Pages))) }},
		{"next_pane", func() { a.changeScope(1) }},
		{"spike", func() { a.goToSpike(-way) }},
		{"ghost", a.nextGhost},
		{"record", a.saveRecording},
		{"scenario", a.saveScenario},
		{"blind", a.toggleBlindTest},
		{"mute", a.toggleMute},
		{"reload", a.reloadCues},
		{"inspector", a.toggleInspectorFocus},
		{"help", func() { a.helping, a.WantsCursor = !a.helping, false }},
	} {
		if d.Pressed(a.control(s.action)) {
			s.do()
		}
	}
	if d.Repeated(a.control("step")) {
		a.stepFrame(way)
	}
	if d.Repeated(a.control("step_tick")) {
		a.stepTick(way)
	}
	for i, l := range a.labs {
		if number := strconv.Itoa(i + 1); d.Pressed(key(number)) && !a.bound(number) {
			a.open(l, 0)
		}
	}
}

// bound reports whether the user has given a key an action.
func (a *App) bound(key string) bool {
	return slices.ContainsFunc(config.Fields, func(f *config.Field) bool {
		return f.Section() == "keys" && slices.Contains(f.Get(a.lead().Settings()).Binding.Names(), key)
	})
}

// cycle moves a setting to its next value in each pane of the scope. Panes that
// differ go on differing, so the comparison survives.
func (a *App) cycle(key, what string) {
	f := config.Lookup(key)
	if !a.edit(f, func(p *lab.Pane) config.Value { return f.Next(p.Settings(), f.Get(p.Settings()), 1) }) {
		return
	}
	if _, mixed := a.valueOf(f); mixed {
		a.say("Each pane has switched " + what)
	} else {
		a.say(lab.Describe(a.lead().Settings(), []*config.Field{f}))
	}
}

// turnsCamera reports whether any pane has a view that the user can turn.
func (a *App) turnsCamera() bool {
	return slices.ContainsFunc(a.Session.Panes, func(p *lab.Pane) bool {
		return p.Settings().Camera.View == config.Third || p.Settings().Camera.View == config.First
	})
}

// steer turns the devices into the camera's look and the character's command.
func (a *App) steer(seconds float64) {
	d, lead := &a.devices, a.lead()
	axis := func(less, more string) (push float64) {
		if d.Down(a.control(more)) {
			push++
		}
		if d.Down(a.control(less)) {
			push--
		}
		return push
	}
	move, look := d.Sticks()
	set, view := lead.Settings().Input, lead.Settings().Camera.View
	if a.turnsCamera() {
		yaw, pitch := (look.Right+axis("look_left", "look_right"))*set.LookSpeed*seconds, look.Up*set.LookSpeed*seconds*0.7
		if d.Captured || a.orbiting {
			perPixel := set.MouseSpeed / max(a.ui.Scale(), 1)
			yaw, pitch = yaw+float64(d.Motion.X)*perPixel, pitch-float64(d.Motion.Y)*perPixel
		}
		if set.InvertPitch {
			pitch = -pitch
		}
		a.Session.Look = a.Session.Look.Turned(yaw, pitch)
	}
	move = move.Plus(input.Stick{Right: axis("left", "right"), Up: axis("back", "forward")})
	command := a.steering.Command(&lead.Rig, &lead.Settings().Camera, a.Session.Look, &lead.Pose, move.Right, move.Up)
	if view == config.First {
		command.Buttons = movement.Aim
	}
	for _, b := range movementButtons {
		if d.Down(a.control(b.action)) {
			command.Buttons |= b.button
		}
	}
	a.Session.Control(command)
}

var movementButtons = []struct {
	action string
	button movement.Buttons
}{{"jump", movement.Jump}, {"crouch", movement.Crouch}, {"sprint", movement.Sprint}, {"dash", movement.Dash}, {"fly", movement.Fly}}
