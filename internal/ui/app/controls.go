package app

import (
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/panel"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/movement"
)

// controls turns keys, buttons and sticks into the editor's actions and the character's command.
type controls struct {
	editor  *editor.Editor
	screen  *panel.Screen
	devices *input.Devices

	steering camera.Steering
	// winding is the seconds for which a key has been moving through the history.
	winding float64
}

// keys gives each press to the first that wants it: a text box, a chord, the help, a blind test, the inspector, and then the shortcuts.
func (c *controls) keys(seconds float64) {
	s := c.screen
	if s.IsTyping() {
		s.TypingKeys()
		return
	}
	if c.editor.Blind == nil && !s.Help.Shown {
		c.chords()
	}
	if c.devices.Meta || c.devices.Held("Control") && !c.controlIsBound() { // the press was meant for the system or the browser
		c.devices.TakeNewKeys()
	}
	if s.Help.Shown {
		c.helpKeys()
		return
	}
	if c.editor.Blind != nil {
		c.blindKeys()
		return
	}
	s.Inspector.Keys(&s.Context)
	s.Grid.Blockout.Keys(&s.Context)
	if c.devices.Pressed(input.Key("Escape")) {
		s.Grid.WantsCursor = false
	}
	c.shortcuts()
	c.wind(seconds)
}

// helpKeys closes the help, and lets nothing else through.
func (c *controls) helpKeys() {
	if c.devices.TakeOnce(input.ButtonOrKey("B", "Escape")) || c.devices.TakeOnce(c.screen.Control("help")) {
		c.toggleHelp()
	}
	c.devices.TakeAll()
}

// blindKeys gives the test its own keys first, since the gamepad's button for the help is the one that leaves it.
func (c *controls) blindKeys() {
	c.screen.Blind.Keys(&c.screen.Context)
	if c.devices.TakeOnce(c.screen.Control("help")) {
		c.toggleHelp()
	}
}

func (c *controls) down(action string) bool { return c.devices.Down(c.screen.Control(action)) }

func (c *controls) shortcuts() {
	e, d := c.editor, c.devices
	way := 1
	if c.down("sprint") {
		way = -1
	}
	for _, shortcut := range []struct {
		action string
		do     func()
	}{
		{"policy", func() { e.Cycle("tick.policy", "between Fixed and Independent") }},
		{"ik", func() { e.Cycle("ik.enabled", "its foot IK") }},
		{"view", func() { e.Cycle("camera.view", "its view") }},
		{"pause", e.TogglePause},
		{"slow", func() { e.StepSpeed(1) }},
		{"restart", e.Restart},
		{"next_lab", e.NextLab},
		{"next_page", e.NextPage},
		{"next_pane", func() { e.StepScope(1) }},
		{"spike", func() { e.GoToSpike(-way) }},
		{"ghost", e.NextGhost},
		{"reach", e.ToggleReach},
		{"edit_level", e.ToggleBlockout},
		{"record", e.SaveRecording},
		{"scenario", e.SaveScenario},
		{"mute", e.ToggleMute},
		{"reload", e.ReloadCues},
		{"inspector", c.toggleInspector},
		{"hide", c.screen.ToggleBare},
		{"help", c.toggleHelp},
		{"blind", e.ToggleBlindTest}, // last, so that no other acts on the test's session
	} {
		if d.Pressed(c.screen.Control(shortcut.action)) {
			shortcut.do()
		}
	}
	if d.Repeated(c.screen.Control("step")) {
		e.StepFrame(way)
	}
	if d.Repeated(c.screen.Control("step_tick")) {
		e.StepTick(way)
	}
	for i, l := range e.Workspace().Labs() {
		if number := e.LabKey(i); number != "" && d.Pressed(input.Key(number)) && !input.HasAction(e.Lead().Wanted(), number) {
			e.Open(l, 0)
		}
	}
}

func (c *controls) toggleInspector() {
	c.screen.ShowPanels()
	c.screen.Inspector.ToggleFocus()
	c.screen.Grid.WantsCursor = false
}

func (c *controls) toggleHelp() {
	c.screen.Help.Shown = !c.screen.Help.Shown
	c.screen.Grid.WantsCursor = false
}

// wind moves through the history while a key is held, faster and faster.
func (c *controls) wind(seconds float64) {
	const fastest = 30
	way := 0.0
	if c.down("advance") && c.editor.Session.Behind() {
		way++
	}
	if c.down("rewind") {
		way--
	}
	if way == 0 {
		c.winding = 0
		return
	}
	c.winding += seconds
	c.editor.SeekBy(way * seconds * min(1+c.winding*c.winding, fastest))
}

// axis returns -1, 0 or 1 from two opposite actions.
func (c *controls) axis(less, more string) (push float64) {
	if c.down(more) {
		push++
	}
	if c.down(less) {
		push--
	}
	return push
}

// movementButtons is the character's buttons. Each is pressed by the action of its name, if there is one.
var movementButtons = movement.NamedButtons()

// steer turns the devices into the camera's look and the character's command.
func (c *controls) steer(seconds float64) {
	session, lead := c.editor.Session, c.editor.Lead()
	move, look := c.devices.Sticks()
	if c.screen.Help.Shown {
		move, look = input.Stick{}, input.Stick{}
	}
	if c.screen.TurnsCamera() {
		session.Look = session.Look.Turned(c.turn(look, seconds))
	}
	move = move.Plus(input.Stick{Right: c.axis("left", "right"), Up: c.axis("back", "forward")})
	view := &lead.Wanted().Camera
	command := c.steering.Command(&lead.Stage.Rig, view, session.Look, &lead.Stage.Player.Pose, move.Right, move.Up)
	if view.View != config.Side {
		command = camera.Climb(command, &lead.Stage.Player.Pose, session.Page().Level.Zones, move.Up)
	}
	if view.View == config.First {
		command.Buttons = movement.Aim
	}
	for _, b := range movementButtons {
		if c.down(b.Name) {
			command.Buttons |= b.Bit
		}
	}
	session.Control(command)
}

// turn returns how far the stick, the keys and the mouse turn the camera in a frame, in degrees.
func (c *controls) turn(stick input.Stick, seconds float64) (yaw, pitch float64) {
	settings := &c.editor.Lead().Wanted().Input
	yaw = (stick.Right + c.axis("look_left", "look_right")) * settings.LookSpeed * seconds
	pitchSpeed := 0.7 * settings.LookSpeed
	pitch = stick.Up * pitchSpeed * seconds
	if c.devices.Captured || c.screen.Grid.Orbiting {
		perPixel := settings.MouseSpeed / max(c.screen.Scale(), 1)
		yaw += float64(c.devices.Motion.X) * perPixel
		pitch -= float64(c.devices.Motion.Y) * perPixel
	}
	if settings.InvertPitch {
		pitch = -pitch
	}
	// The keys say which way they look, so they are never inverted.
	return yaw, pitch + c.axis("look_down", "look_up")*pitchSpeed*seconds
}
