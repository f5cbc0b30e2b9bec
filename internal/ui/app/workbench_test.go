package app

import (
	"bytes"
	"flag"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/recording"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/tuning/preset"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/pace"
	"example.com/footfall/internal/ui/panel"
	"example.com/footfall/internal/view/overlay"
)

var testScreen = image.Pt(1280, 720)

func (u user) mouse(at image.Point, down bool) {
	u.hold(1, input.Raw{Cursor: at, Mouse: [2]bool{down}})
	u.Draw(testScreen, 1)
}

func openFlat(t *testing.T) user {
	l, err := lab.Open("flat")
	if err != nil {
		t.Fatal(err)
	}
	a, err := New(workspace.Of(config.Sources{}, l, 0))
	if err != nil {
		t.Fatal(err)
	}
	return user{a, t}
}

// jump returns the height and the length of a held jump at a walk, as it is played.
func (u user) jump() (height, length float64) {
	u.hold(60, input.Raw{Keys: []string{"D"}})
	s := &u.lead().Frame().Player.State
	from := s.Feet()
	for n := 0; n < 3 || s.Feet().Y > from.Y+1e-6; n++ {
		u.hold(1, input.Raw{Keys: []string{"D", "Space"}})
		height = max(height, s.Feet().Y-from.Y)
	}
	return height, s.Feet().X - from.X
}

func TestATypedOutcomeIsWhatTheCharacterThenDoes(t *testing.T) {
	u := openFlat(t)
	u.activate(panel.Row{Kind: panel.OutcomeRow, Outcome: outcome.JumpDistance})
	u.hold(1, input.Raw{Typed: []rune("6 m")})
	u.press("Enter")
	// It lands within a tick of the exact moment.
	if _, length := u.jump(); math.Abs(length-6) > 0.06+u.lead().Settings().Walk.Speed/60 {
		t.Errorf("it jumps %v m", length)
	}
}

func TestDraggingTheApexRaisesTheJumpAndHoldsItsLength(t *testing.T) {
	u := openFlat(t)
	u.inspector().SetOpen(&u.Screen.Context, "outcomes", true)
	u.mouse(image.Point{}, false)
	p, place := u.lead(), u.Views[0].Place
	pixel := func(at geom.Vec) image.Point {
		x, y, _ := p.Stage.Camera(&p.Settings().Camera, u.session().Look).Project(at, place.Size())
		return place.Min.Add(image.Pt(int(x), int(y)))
	}
	pose, top := &p.Stage.Player.Pose, p.Outcomes().Apex
	apex := pose.Feet.AddScaled(pose.Facing, top.Distance).AddScaled(pose.Up, top.Height)
	u.mouse(pixel(apex), true)
	u.mouse(pixel(apex.Add(geom.Vec{Y: 0.6})), true)
	u.mouse(image.Point{}, false)
	if height, length := u.jump(); math.Abs(height-1.8) > 0.03 || math.Abs(length-3.46) > 0.12 {
		t.Errorf("it jumps %v m high and %v m far", height, length)
	}
}

func TestPresetsComeRoundAndCanBeSaved(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	u := openFlat(t)
	plain, feels := u.lead().Settings().Settings, map[outcome.Values]bool{}
	presets, _ := preset.UserFolder().List()
	for range len(presets) + 1 {
		u.Editor.StepPreset(1)
		feels[u.lead().Outcomes().Values] = true
	}
	if len(feels) != len(presets)+1 || u.lead().Settings().Settings != plain {
		t.Errorf("%d feels, and then %+v", len(feels), u.lead().Settings().Settings)
	}
	u.set(config.Lookup("walk.speed"), config.Value{Number: 8.5})
	u.activate(toolNamed("This feel", "Save as a preset"))
	u.push("A")
	u.Editor.StepPreset(1)
	u.Editor.StepPreset(-1)
	if u.Editor.PresetName() != "mine" || u.lead().Settings().Walk.Speed != 8.5 {
		t.Errorf("%s walks at %v", u.Editor.PresetName(), u.lead().Settings().Walk.Speed)
	}
}

func TestKeysFindASpikeLayAGhostAndSaveARecording(t *testing.T) {
	u := open(t, "tick")
	var saved []byte
	u.Editor.Store = func(_, _ string, data []byte) (string, error) { saved = data; return "", nil }
	u.hold(180, input.Raw{})
	u.press("J", "G", "F2")
	if !strings.HasPrefix(u.finding(), "Ticks are drawn without smoothing") || u.session().Clock.Now() >= 3 {
		t.Errorf("at %v s the footer says %q", u.session().Clock.Now(), u.finding())
	}
	// Interpolation is at most a tick behind no smoothing: 5 m/s at 24 Hz.
	widest := 0.0
	ghost, _ := u.session().GhostOf(0)
	for _, gap := range u.lead().Meters.GapTo(nil, &u.session().Panes[ghost].Meters) {
		widest = max(widest, gap.Value)
	}
	if math.Abs(widest-5.0/24) > 0.03 {
		t.Errorf("the ghost is up to %v m away", widest)
	}
	if r, err := recording.Decode(saved); err != nil || len(r.Runs) != 3 || r.Verify(2) != nil {
		t.Errorf("the recording does not replay: %v", err)
	}
}

func TestABlindTestGivesNothingAwayAndScoresThePlayer(t *testing.T) {
	u := open(t, "tick")
	home := u.session()
	u.press("Y")
	pictures := map[string]string{}
	for range u.Editor.Blind.Rounds {
		u.press("3")
		smoothing := string(u.lead().Settings().Tick.Smoothing)
		if picture := string(u.Picture(testScreen).Pix[:4*testScreen.X*560]); pictures[smoothing] == "" {
			pictures[smoothing] = picture
		}
		u.press(map[string]string{"none": "4", "interpolate": "5"}[smoothing])
	}
	if len(pictures) == 2 && pictures["none"] != pictures["interpolate"] {
		t.Error("standing still, X looks different as A and as B")
	}
	if !strings.HasPrefix(u.Editor.Blind.Verdict(), "10 of 10 right") {
		t.Error(u.Editor.Blind.Verdict())
	}
	u.press("Escape")
	u.Draw(testScreen, 1)
	if u.session() != home || len(u.Views) != 3 {
		t.Error("it did not go back to the lab")
	}
}

func TestTheCameraDoesNotGiveYourChangesAway(t *testing.T) {
	u := open(t, "playground")
	u.press("V", "Y")
	if u.Editor.Blind != nil {
		t.Fatal("another view alone is nothing to tell apart")
	}
	view := u.lead().Settings().Camera.View
	u.Editor.Follow("lab=playground&walk.speed=5.2&camera.view=" + string(view))
	u.press("Y")
	for _, which := range []string{"1", "2", "3"} {
		u.press(which)
		if u.Editor.Blind == nil || u.lead().Settings().Camera.View != view {
			t.Errorf("key %s plays in the %s view, and not the %s", which, u.lead().Settings().Camera.View, view)
		}
	}
}

func TestTheArcThatComesWithTheOutcomesIsNoEdit(t *testing.T) {
	u := open(t, "playground:2")
	u.Editor.Save()
	if !u.lead().Settings().Overlay.Arc || u.Editor.Notice.Text != "Nothing to save" {
		t.Errorf("the arc is %v, and the screen says %q", u.lead().Settings().Overlay.Arc, u.Editor.Notice.Text)
	}
}

var picturesFolder = flag.String("pictures", "", "where to save the manual's pictures of the window in use")

// picture returns the screen, with no frame rate on it, and saves it for the manual if asked.
func (u user) picture(name string) *image.RGBA {
	u.Pace = pace.New()
	picture := u.Picture(testScreen)
	if *picturesFolder != "" {
		var file bytes.Buffer
		if png.Encode(&file, picture) != nil || os.WriteFile(filepath.Join(*picturesFolder, name+".png"), file.Bytes(), 0o600) != nil {
			u.t.Error("the picture was not saved")
		}
	}
	return picture
}

func TestWorkbenchPictureShowsTheTrial(t *testing.T) {
	u := open(t, "playground")
	u.set(config.Lookup("camera.view"), config.Value{Choice: "side"})
	u.set(config.Lookup("camera.span"), config.Value{Number: 7})
	u.Editor.ShowArc(false)
	u.hold(420, input.Raw{})
	u.session().Seek(4.3)
	u.set(config.Lookup("jump.height"), config.Value{Number: 1.8})
	u.hold(1, input.Raw{})
	picture := u.picture("workbench")
	pink := []byte{overlay.TriedPathColor.R, overlay.TriedPathColor.G, overlay.TriedPathColor.B, 0xff}
	if bytes.Count(picture.Pix, pink) < 100 || !strings.Contains(u.finding(), "jump.height = 1.8 m") {
		t.Errorf("%d pink pixels, and the footer says %q", bytes.Count(picture.Pix, pink), u.finding())
	}
}
