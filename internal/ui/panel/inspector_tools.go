package panel

import (
	"slices"
	"strings"

	"example.com/footfall/internal/tool/export"
	"example.com/footfall/internal/ui/editor"
)

// Tool is a row of the inspector that is no setting. Through the tools, a gamepad reaches all that has no button of its own.
type Tool struct {
	Section, Label string
	help           string
	// picks marks one that needs a file picker, which only a browser has.
	picks bool

	// A button either acts at once, or first asks for a name and offers one.
	Button string
	press  func(*Context)
	named  func(e *editor.Editor, name string) error
	offer  func() string

	// A stepper has a value between two arrows.
	value  func(*editor.Editor) string
	adjust func(e *editor.Editor, step int)
}

// Tools lists them, each section's in order.
var Tools = slices.Concat(
	[]*Tool{
		button("tick", "", "Step one tick", "", func(c *Context) { c.Editor.StepTick(1) }),
		button("net", "", "Next preset", "", doing((*editor.Editor).NextLink)),
		button("cues", "", "Reload cues", "", doing((*editor.Editor).ReloadCues)),
		{
			Section: "outcomes",
			Label:   "Preset",
			help:    "Ready-made feels, and then your own. Your tuning stays underneath, and none brings it back.",
			value:   (*editor.Editor).PresetName,
			adjust:  (*editor.Editor).StepPreset,
		},
		presetTool("outcomes", "This feel", "Save as a preset"),
	},
	levelTools,
	comparisonTools,
	exportTools(),
	workbenchTools,
)

var comparisonTools = []*Tool{
	button("comparison", "This pane", "Add a copy", "The copy plays the same input, and your next changes go to it alone.",
		func(c *Context) { c.addPane(c.Editor.LeadIndex()) }),
	button("comparison", "", "Rename", "A title of your own stays, whatever you change. An empty one gives the page's back.",
		func(c *Context) { c.typeTitle(c.Editor.LeadIndex()) }),
	button("comparison", "", "Remove", "Undo brings it back.",
		func(c *Context) { c.Editor.RemovePane(c.Editor.LeadIndex()) }),
	button("comparison", "This page", "Write a caption", "Say what the comparison shows. An empty caption gives the page's back.",
		(*Context).typeCaption),
	button("comparison", "", "What differs", "A table of just the settings and outcomes on which the panes disagree.",
		func(c *Context) { c.differences.shown = !c.differences.shown }),
	button("comparison", "", "Save a copy", "One new file with the level, the input and every pane. It opens as a lab on any machine.",
		doing((*editor.Editor).SaveLab)),
	pickTool("Open", "Files", false),
	pickTool("", "A folder", true),
}

func exportTools() []*Tool {
	tools := []*Tool{
		button("export", "This pane as", "Settings", "All of the chosen pane's settings, as a file that --config loads.",
			doing((*editor.Editor).ExportSettings)),
		presetTool("export", "", "A preset"),
	}
	for _, engine := range export.Engines() {
		name := strings.ToUpper(engine.Name()[:1]) + strings.ReplaceAll(engine.Name()[1:], "-2d", " 2D")
		tools = append(tools, button("export", "", name+" script", "The chosen pane's feel, in that engine's own names and units.",
			func(c *Context) { c.Editor.ExportScript(engine) }))
	}
	return tools
}

var workbenchTools = []*Tool{
	stepper("Wind", "half a second", "Go back or forward through the last five minutes. Move, and you play on from there.",
		func(e *editor.Editor, step int) { e.SeekBy(0.5 * float64(step)) }),
	stepper("Step", "one frame", "", (*editor.Editor).StepFrame),
	stepper("", "one tick", "", (*editor.Editor).StepTick),
	stepper("Go to", "a jitter spike", "The footer names the spike's cause, from the ticks and frames round it.",
		(*editor.Editor).GoToSpike),
	button("workbench", "Reach", "Next change", "Takes the character to the next jump that broke or shortcut that opened.",
		func(c *Context) { c.Editor.GoToChange(c.Editor.LeadIndex()) }),
	button("workbench", "Save", "Recording", "One file with the level, the input and every pane's history. `sandbox FILE` opens it.",
		doing((*editor.Editor).SaveRecording)),
	button("workbench", "", "Scenario", "What the chosen pane played, as a file that `sandbox run` checks.",
		doing((*editor.Editor).SaveScenario)),
	button("workbench", "A, B or X", "Blind test", "Find out whether you can really tell two panes apart.",
		doing((*editor.Editor).ToggleBlindTest)),
}

func button(section, label, face, help string, press func(*Context)) *Tool {
	return &Tool{Section: section, Label: label, Button: face, help: help, press: press}
}

func pickTool(label, face string, folder bool) *Tool {
	const help = "A lab, a scenario, a recording, settings, a preset, or a level together with its meshes. You can also drop them on the page."
	tool := button("comparison", label, face, help, func(c *Context) { c.Editor.Pick(folder) })
	tool.picks = true
	return tool
}

// doing is the press of a button that needs only the editor.
func doing(action func(*editor.Editor)) func(*Context) {
	return func(c *Context) { action(c.Editor) }
}

// stepper returns one of the workbench's, which all move through time by some amount.
func stepper(label, amount, help string, adjust func(*editor.Editor, int)) *Tool {
	value := func(*editor.Editor) string { return amount }
	return &Tool{Section: "workbench", Label: label, help: help, value: value, adjust: adjust}
}

func presetTool(section, label, face string) *Tool {
	tool := button(section, label, face, "Type a name, and Enter saves the chosen pane's feel as a preset.", nil)
	tool.named = (*editor.Editor).SavePreset
	tool.offer = editor.FreePresetName
	return tool
}
