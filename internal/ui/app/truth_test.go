package app

import (
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/ui/input"
)

// read returns all the text on the screen, with a space between its lines.
func (u user) read() string {
	u.Screen.Draw(testScreen, 1)
	return strings.Join(slices.DeleteFunc(u.Screen.Texts(), func(line string) bool { return line == "" }), " ")
}

func (u user) wantToRead(want, unwanted string) {
	u.t.Helper()
	if text := u.read(); !strings.Contains(text, want) || strings.Contains(text, unwanted) {
		u.t.Errorf("at %.2f s, want %q and not %q in: %s", u.session().Clock.Now(), want, unwanted, text)
	}
}

func (u user) feet() geom.Vec { return u.lead().Frame().Player.State.Feet() }

func TestTheStatusSaysPaused(t *testing.T) {
	u := open(t, "tick")
	u.press("P")
	u.wantToRead("Paused", "Script playing")
	u.press("P", "D", "P")
	u.wantToRead("Paused", "You are playing")
	u.press("P")
	u.wantToRead("You are playing", "Paused")
}

func TestNothingReachesTheGameThroughTheHelp(t *testing.T) {
	u := openFlat(t)
	start, settings := u.feet(), *u.lead().Wanted()
	u.press("H")
	u.wantToRead("1 to 9", "Play A, B or X")
	u.press("T", "V", "P", "2", "Y", "Space")
	u.push("A", "Up", "RB")
	u.hold(20, input.Raw{Keys: []string{"D"}, Pads: []input.Pad{{Standard: true, Axes: []float64{1, 0, 0, 0}}}})
	if u.feet() != start || *u.lead().Wanted() != settings || u.session().Clock.Paused || u.Editor.Blind != nil {
		t.Errorf("it is at %v, in %s", u.feet(), u.lab().Name)
	}
	u.press("H")
	u.hold(20, input.Raw{Keys: []string{"D"}})
	if u.feet() == start {
		t.Error("it does not move once the help is closed")
	}
}

func TestTheHelpOpensInABlindTest(t *testing.T) {
	u := open(t, "tick")
	u.press("Y", "H", "4")
	u.wantToRead("Play A, B or X", "Judder")
	u.press("Escape")
	if u.Editor.Blind == nil || u.Editor.Blind.Answered != 0 || u.Screen.Help.Shown {
		t.Error("a key reached the test, or did not close the help")
	}
}

func TestAKeyWithControlOrCommandIsNotTheGames(t *testing.T) {
	u := openFlat(t)
	start, settings := u.feet(), *u.lead().Wanted()
	for _, key := range []string{"D", "T", "P", "3"} {
		u.chord(key)
		u.hold(5, input.Raw{Keys: []string{key}, Meta: true})
		u.hold(5, input.Raw{Keys: []string{key}}) // Command was let go first
	}
	if u.feet() != start || *u.lead().Wanted() != settings || u.session().Clock.Paused {
		t.Errorf("it is at %v, in %s", u.feet(), u.lab().Name)
	}
	u.setText("keys.crouch", "ControlLeft")
	u.hold(30, input.Raw{Keys: []string{"Control", "ControlLeft", "D"}})
	if u.feet() == start || u.lead().Frame().Player.State.Height() >= settings.Body.Height {
		t.Error("with Control bound, it does not crouch and walk")
	}
}

func TestAKeyboardLooksUpAndDown(t *testing.T) {
	u := open(t, "planets:2")
	u.press("V")
	for _, look := range []struct {
		key string
		up  float64
	}{{"PageDown", -1}, {"PageUp", 1}} {
		u.hold(100, input.Raw{Keys: []string{look.key}})
		camera, _ := u.cameraOf(u.lead())
		if got := camera.Forward.Dot(camera.Up); math.Abs(got-look.up) > 0.01 {
			t.Errorf("with %s held, it looks %.2f up", look.key, got)
		}
	}
}

func TestAHeldDirectionGoesAllTheWayRoundTheHomePlanet(t *testing.T) {
	for _, key := range []string{"A", "D"} {
		u := open(t, "planets")
		turned, up := 0.0, geom.Vec{Y: 1}
		for range 8 * 60 { // a lap is 31 m, at 5 m/s
			u.hold(1, input.Raw{Keys: []string{key}})
			turned += up.Angle(u.lead().Stage.Player.Pose.Up)
			up = u.lead().Stage.Player.Pose.Up
		}
		if turned < 360 {
			t.Errorf("%s took it %.0f° round, to %v", key, turned, u.feet())
		}
	}
}

func TestTheCorrectionThatMattersStaysOnTheScreen(t *testing.T) {
	u, random := open(t, "lag:2"), testbed.Seeded(1)
	leftOver := 0
	for range 120 {
		held := slices.DeleteFunc([]string{"A", "D", "Shift", "Space", "X", "C"}, func(string) bool { return random.IntN(2) == 0 })
		u.hold(12, input.Raw{Keys: held})
		all := u.session().Panes[1].NetMeters.Corrections
		if len(all) == 0 || !all[len(all)-1].LeftOver() {
			continue
		}
		leftOver++
		for _, c := range slices.Backward(all) {
			if tick, _, _ := strings.Cut(c.Words, ":"); !c.LeftOver() {
				u.wantToRead(tick+":", "an earlier difference")
				break
			}
		}
	}
	if leftOver == 0 {
		t.Error("no correction was left over")
	}
}

func TestFootstepsLeaveTheReasonForASilentCue(t *testing.T) {
	u := open(t, "thrusters:3")
	u.press("X")
	for range 3 {
		u.hold(50, input.Raw{Keys: []string{"D"}})
		u.hold(50, input.Raw{Keys: []string{"D", "Space"}})
	}
	_, log, _ := strings.Cut(u.read(), "not played")
	if !strings.Contains(log, "GC_My_Mobility_Dash.toml") {
		t.Errorf("the log says: %s", log)
	}
}

func TestTheAuditIsWholeAndAHostHasNoLink(t *testing.T) {
	u := open(t, "companion:5")
	u.watch(3)
	u.wantToRead("dangling samples 0, bases 1 strangers read 1", "read…")

	u = open(t, "lag:4")
	u.watch(1)
	if text := u.read(); strings.Count(text, "Buffer") != 2 || !strings.Contains(text, "No link") {
		t.Errorf("two clients and a host show: %s", text)
	}
}
