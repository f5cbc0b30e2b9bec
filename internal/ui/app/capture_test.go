package app

import (
	"bytes"
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"example.com/footfall/internal/run/diagnose"
	"example.com/footfall/internal/run/toygame"
	"example.com/footfall/internal/ui/input"
)

func dropCapture(t *testing.T, g toygame.Game) user {
	var file bytes.Buffer
	if err := g.Play().Write(&file); err != nil {
		t.Fatal(err)
	}
	u, dir := watching(t)
	path := filepath.Join(dir, "run.csv")
	u.write(path, file.String())
	u.Editor.Drop(path)
	u.until("the capture", func() bool { return u.lab().Name == path })
	return u
}

func TestEachPageOfTheDiagnoseLabShowsItsCause(t *testing.T) {
	for i, cause := range diagnose.Causes {
		u := open(t, fmt.Sprint("diagnose:", i+1))
		u.watch(2.5)
		panes := u.session().Panes
		if got := u.session().Page().Capture.Report.Findings[0].Cause; got != cause {
			t.Errorf("page %d is diagnosed as %s, want %s", i+1, got, cause)
		}
		u.press("J")
		if !strings.HasPrefix(u.finding(), cause.Title()) || len(panes[1].History.Spikes) > 0 {
			t.Errorf("%s: the footer says %q, and the remedy has %d spikes", cause, u.finding(), len(panes[1].History.Spikes))
		}
	}
}

func TestADroppedCapturePlaysRewindsAndLoops(t *testing.T) {
	g := toygame.Example(diagnose.UnsmoothedTicks)
	g.Duration = 4
	g.Heading = 130
	u := dropCapture(t, g)

	u.hold(150, input.Raw{Keys: []string{"D"}}) // which cannot take it over
	captured, remedied := u.session().Panes[0], u.session().Panes[1]
	if got, mended := captured.Meters.Reading.Judder, remedied.Meters.Reading.Judder; got < 0.05 || mended > 0.005 {
		t.Errorf("the judder is %.3f m as captured, and %.3f m with the remedy", got, mended)
	}
	now, feet, pivot := u.session().Clock.Now(), captured.Frame().Player.Pose.Feet, captured.Stage.Rig.Pivot
	if math.Abs(feet.Z) > 0.01 || math.Abs(feet.X) < 5 {
		t.Errorf("the body is at %v, and should have run across the side view", feet)
	}
	u.watch(0.5)
	u.session().Seek(now)
	if captured.Frame().Player.Pose.Feet != feet || captured.Stage.Rig.Pivot != pivot {
		t.Errorf("in the past the body is at %v, and it was at %v", captured.Frame().Player.Pose.Feet, feet)
	}
	u.session().Clock.Paused = false
	u.watch(2.5)
	if len(u.loops()) != 2 {
		t.Errorf("there were %d loops", len(u.loops()))
	}
}

func TestTheButtonTakesOverTheFeelOfACapture(t *testing.T) {
	g := toygame.Example()
	g.Speed = 7.5
	g.JumpHeight = 2
	u := dropCapture(t, g)
	u.watch(0.1)
	u.Screen.Draw(testScreen, 1)
	button := u.Screen.Diagnosis.Button
	u.click(button.Min.X+5, button.Min.Y+5)
	height, length := u.lead().Outcomes().Apex.Height, u.lead().Outcomes().Apex.Distance
	if u.lab().Name != "playground" || u.lead().Wanted().Walk.Speed != 7.5 || math.Abs(height-2) > 0.03 || length == 0 {
		t.Errorf("%s runs at %v m/s, and jumps %.2f m", u.lab().Name, u.lead().Wanted().Walk.Speed, height)
	}
}

func TestACapturesLevelCannotBeEdited(t *testing.T) {
	u := dropCapture(t, toygame.Example(diagnose.UnsmoothedTicks))
	u.press("O")
	if u.Editor.Blockout.On || !u.Editor.Notice.Failed {
		t.Errorf("editing is %v, and the notice is %+v", u.Editor.Blockout.On, u.Editor.Notice)
	}
}
