package app

import (
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/panel"
)

func (u user) tilt(right float64, frames int, buttons ...string) {
	pad := input.Pad{Standard: true, Axes: []float64{right, 0, 0, 0}, Buttons: make([]bool, len(config.ButtonNames))}
	for _, name := range buttons {
		pad.Buttons[slices.Index(config.ButtonNames, name)] = true
	}
	u.hold(frames, input.Raw{Pads: []input.Pad{pad}})
}

// reach enters the inspector, opens a section, and goes down to one of its rows.
func (u user) reach(section string, want panel.Row) {
	if !u.inspector().Focused {
		u.push("Y")
	}
	u.goTo(panel.Row{Kind: panel.SectionRow, Section: section})
	u.push("Right")
	u.goTo(want)
}

func toolNamed(label, button string) panel.Row {
	at := slices.IndexFunc(panel.Tools, func(t *panel.Tool) bool { return t.Label == label && t.Button == button })
	return panel.Row{Kind: panel.ToolRow, Tool: panel.Tools[at]}
}

// The steps are those of docs/tour.md. FOOTFALL_PICTURES names a folder for a picture of each.
func TestTheTourByGamepadAlone(t *testing.T) {
	u, saved := open(t, "tick"), ""
	u.Editor.Store = func(_, extension string, _ []byte) (string, error) { saved = extension; return "", nil }
	step := func(name string, done bool) {
		t.Helper()
		if !done {
			t.Fatalf("%s: the footer says %q, and the notice %q", name, u.finding(), u.Editor.Notice.Text)
		}
		if folder := os.Getenv("FOOTFALL_PICTURES"); folder != "" {
			file, err := os.Create(filepath.Join(folder, name+".png"))
			if err != nil || png.Encode(file, u.Picture(testScreen)) != nil || file.Close() != nil {
				t.Fatal("the picture was not saved")
			}
		}
	}
	u.tilt(0, 5)
	u.tilt(1, 90)
	u.push("LS")
	step("judder", !u.session().Scripted && u.session().Clock.Speed() < 1 && u.lead().Meters.Reading.Judder > 0.05)
	u.reach("workbench", toolNamed("Go to", ""))
	u.push("Left")
	step("why", strings.HasPrefix(u.finding(), "Ticks are drawn without smoothing"))
	u.push("B", "Start", "RB", "Down")
	step("bug", u.lab().Name == "crouch" && strings.Contains(u.Editor.Notice.Text, "IK"))
	for u.lab().Name != "playground" {
		u.push("RB")
	}
	for u.lead().Settings().Camera.View != config.Side {
		u.push("Left")
	}
	u.tilt(1, 20)
	u.reach("outcomes", panel.Row{Kind: panel.OutcomeRow, Outcome: outcome.JumpDistance})
	u.push("Right", "Right", "Right")
	step("tune", u.lead().Outcomes().Values[outcome.JumpDistance] > 4)
	u.push("B")
	u.tilt(1, 60, "A")
	u.push("Start")
	u.reach("walk", field("walk.speed"))
	u.push("Right", "Right", "Right")
	step("past", strings.HasPrefix(u.finding(), "Pink"))
	u.reach("workbench", toolNamed("A, B or X", "Blind test"))
	u.push("A", "RB", "RB", "Left")
	step("blind", u.Editor.Blind != nil && u.Editor.Blind.Answered == 1)
	u.push("Back")
	u.reach("workbench", toolNamed("Save", "Recording"))
	u.push("A")
	u.goTo(panel.Row{Kind: panel.SaveRow})
	u.push("A")
	written, err := os.ReadFile(u.settingsPath())
	step("keep", saved == ".footfall" && err == nil && strings.Contains(string(written), "speed"))
}
