package panel

import "example.com/footfall/internal/ui/editor"

// Tool is a row of the inspector that is no setting. Through the tools, a gamepad reaches all that has no button of its own.
type Tool struct {
	Section, Label string
	help           string
	needsFiles     bool // so a browser hides it

	// A button either acts at once, or first asks for a name and offers one.
	Button string
	press  func(*editor.Editor)
	named  func(e *editor.Editor, name string) error
	offer  func() string

	// A stepper has a value between two arrows.
	value  func(*editor.Editor) string
	adjust func(e *editor.Editor, step int)
}

func always(text string) func(*editor.Editor) string {
	return func(*editor.Editor) string { return text }
}

// Tools lists them, each section's in order.
var Tools = []*Tool{
	{Section: "tick", Button: "Step one tick", press: func(e *editor.Editor) { e.StepTick(1) }},
	{Section: "net", Button: "Next preset", press: (*editor.Editor).NextLink},
	{Section: "cues", Button: "Reload cues", press: (*editor.Editor).ReloadCues},
	{
		Section: "outcomes", Label: "Preset", value: (*editor.Editor).PresetName, adjust: (*editor.Editor).StepPreset,
		help: "Five ready-made feels, and then your own.",
	},
	{
		Section: "outcomes", Label: "This feel", Button: "Save as a preset", named: (*editor.Editor).SavePreset, offer: editor.FreePresetName,
		help: "Type a name, and Enter saves the character's feel among your presets.", needsFiles: true,
	},
	{
		Section: "workbench", Label: "Wind", value: always("half a second"), adjust: func(e *editor.Editor, step int) { e.SeekBy(0.5 * float64(step)) },
		help: "Go back or forward through the last five minutes. Move, and you play on from there.",
	},
	{Section: "workbench", Label: "Step", value: always("one frame"), adjust: (*editor.Editor).StepFrame},
	{Section: "workbench", value: always("one tick"), adjust: (*editor.Editor).StepTick},
	{
		Section: "workbench", Label: "Go to", value: always("a jitter spike"), adjust: (*editor.Editor).GoToSpike,
		help: "The footer names the spike's cause, from the ticks and frames round it.",
	},
	{
		Section: "workbench", Label: "Save", Button: "Recording", press: (*editor.Editor).SaveRecording,
		help: "One file with the level, the input and every pane's history. `sandbox FILE` opens it.",
	},
	{
		Section: "workbench", Button: "Scenario", press: (*editor.Editor).SaveScenario,
		help: "What the chosen pane played, as a file that `sandbox run` checks.",
	},
	{
		Section: "workbench", Label: "A, B or X", Button: "Blind test", press: (*editor.Editor).ToggleBlindTest,
		help: "Find out whether you can really tell two panes apart.",
	},
}
