package app

import (
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
)

// A tool is a row of the inspector that is no setting. Through them a gamepad reaches all that has no button of its own.
type tool struct {
	section, label, help string
	// It is a button with a name, or else a stepper with a value.
	button string
	do     func(*App)
	value  func(*App) string
	adjust func(a *App, step int)

	needsFiles bool // so a browser hides it
}

func says(text string) func(*App) string { return func(*App) string { return text } }

// tools is filled by init, since some of them lead back to it.
var tools []tool

func init() {
	tools = []tool{
		{section: "tick", button: "Step one tick", do: func(a *App) { a.Session.StepTick(a.lead()) }},
		{section: "net", button: "Next preset", do: (*App).nextPreset},
		{section: "cues", button: "Reload cues", do: (*App).reloadCues},

		{section: "outcomes", label: "Preset", value: (*App).presetName, adjust: (*App).stepPreset,
			help: "Five ready-made feels, and then your own."},
		{section: "outcomes", label: "This feel", button: "Save as a preset", do: (*App).namePreset, needsFiles: true,
			help: "Type a name, and Enter saves the character's feel among your presets."},

		{section: "workbench", label: "Wind", value: says("half a second"), adjust: func(a *App, step int) { a.seekBy(0.5 * float64(step)) },
			help: "Go back or forward through the last five minutes. Move, and you play on from there."},
		{section: "workbench", label: "Step", value: says("one frame"), adjust: (*App).stepFrame},
		{section: "workbench", value: says("one tick"), adjust: (*App).stepTick},
		{section: "workbench", label: "Go to", value: says("a jitter spike"), adjust: (*App).goToSpike,
			help: "The footer names the spike's cause, from the ticks and frames round it."},
		{section: "workbench", label: "Save", button: "Recording", do: (*App).saveRecording,
			help: "One file with the level, the input and every pane's history. `sandbox FILE` opens it."},
		{section: "workbench", button: "Scenario", do: (*App).saveScenario,
			help: "What the chosen pane played, as a file that `sandbox run` checks."},
		{section: "workbench", label: "A, B or X", button: "Blind test", do: (*App).toggleBlindTest,
			help: "Find out whether you can really tell two panes apart."},
	}
}

func (a *App) seekBy(seconds float64) {
	if a.ownsTime() {
		a.Session.Seek(a.Session.Clock.Now() + seconds)
	}
}

func (a *App) stepFrame(way int) {
	switch {
	case !a.ownsTime():
	case way < 0:
		a.Session.StepFrameBack(a.lead())
	default:
		a.Session.StepFrame(a.lead())
	}
}

func (a *App) stepTick(way int) {
	switch {
	case !a.ownsTime():
	case way < 0:
		a.Session.StepTickBack(a.lead())
	default:
		a.Session.StepTick(a.lead())
	}
}

// nextGhost lays the next of the other panes over the lead one, and after the last, none.
func (a *App) nextGhost() {
	s, p, next := a.Session, a.lead(), 0
	if ghost := s.GhostOf(p); ghost != nil {
		next = ghost.Index() + 1
	}
	if next == p.Index() {
		next++
	}
	f := config.Lookup("overlay.ghost")
	switch {
	case len(s.Panes) == 1:
		a.say("A ghost is another pane, and this page has only one")
	case next >= len(s.Panes):
		s.Edit(p, f, config.Value{Choice: string(config.NoGhost)})
		a.say("No ghost")
	default:
		s.Edit(p, f, config.Value{Choice: f.Choices[next+1]})
		a.say("Pane " + lab.Letter(next) + " is laid over pane " + lab.Letter(p.Index()))
	}
}
