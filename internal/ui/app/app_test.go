package app

import (
	"bytes"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/footfall/engine"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/run/session"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/panel"
)

// user drives the app with no window.
type user struct {
	*App
	t testing.TB
}

func open(t testing.TB, name string) user {
	return openWith(t, name, config.Sources{Path: filepath.Join(t.TempDir(), "config.toml")})
}

func openWith(t testing.TB, name string, sources config.Sources) user {
	l, page, err := lab.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return openWorkspace(t, workspace.Of(sources, l, page))
}

// openWorkspace gives the user a folder of their own to save in.
func openWorkspace(t testing.TB, w workspace.Workspace) user {
	a, err := New(w)
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	a.Editor.Store = func(name, extension string, data []byte) (string, error) {
		return editor.StoreIn(folder, name, extension, data)
	}
	return user{a, t}
}

func (u user) session() *session.Session { return u.Editor.Session }

func (u user) lead() *pane.Pane { return u.Editor.Lead() }

func (u user) lab() *lab.Lab { return u.Editor.Workspace().Lab() }

func (u user) link() string { return u.Editor.Workspace().Link() }

func (u user) settingsPath() string { return u.Editor.Workspace().Sources().Path }

func (u user) inspector() *panel.Inspector { return &u.Screen.Inspector }

func (u user) finding() string { return u.Screen.Footer.Finding(&u.Screen.Context) }

func (u user) edited(f *config.Field) bool { return slices.Contains(u.Editor.Edited(), f) }

func (u user) set(f *config.Field, value config.Value) {
	u.t.Helper()
	if err := u.Editor.Set(f, value); err != nil {
		u.t.Fatal(err)
	}
}

// activate does what Enter does on a row of the inspector.
func (u user) activate(r panel.Row) { u.inspector().Activate(&u.Screen.Context, r) }

// mistakeIn reports whether the screen shows a mistake in a file.
func (u user) mistakeIn(path string) bool {
	err := u.Editor.Files.Mistakes()
	return err != nil && strings.Contains(err.Error(), filepath.Base(path))
}

func (u user) hold(frames int, raw input.Raw) {
	raw.Focused = true
	for range frames {
		u.Update(raw, 1.0/60)
	}
}

func (u user) press(keys ...string) {
	for _, key := range keys {
		u.hold(1, input.Raw{Keys: []string{key}})
		u.hold(1, input.Raw{})
	}
}

func (u user) push(buttons ...string) {
	for _, name := range buttons {
		pad := input.Pad{Standard: true, Buttons: make([]bool, len(config.ButtonNames))}
		pad.Buttons[slices.Index(config.ButtonNames, name)] = true
		u.hold(1, input.Raw{Pads: []input.Pad{pad}})
		u.hold(1, input.Raw{})
	}
}

// goTo walks the inspector's cursor to a row with the d-pad, opening sections on the way.
func (u user) goTo(want panel.Row) {
	for range 300 {
		switch at := u.inspector().Cursor; {
		case at == want:
			return
		case at.Kind == panel.SectionRow && want.Field != nil && at.Section == panel.SectionOf(want.Field):
			u.push("Right")
		}
		u.push("Down")
	}
	u.t.Fatalf("never reached %v", want)
}

func field(key string) panel.Row { return panel.Row{Kind: panel.FieldRow, Field: config.Lookup(key)} }

func TestEachActionHasAKeyAndAButton(t *testing.T) {
	for action, read := range map[string]func(user) string{
		"policy":   func(u user) string { return string(u.session().Panes[2].Settings().Tick.Policy) },
		"ik":       func(u user) string { return lab.Describe(u.lead().Settings(), config.Fields) },
		"view":     func(u user) string { return string(u.lead().Settings().Camera.View) },
		"pause":    func(u user) string { return yes(u.session().Clock.Paused) },
		"step":     func(u user) string { return yes(u.session().Clock.Paused) },
		"restart":  func(u user) string { return yes(u.session().Clock.Now() < 0.1) },
		"next_lab": func(u user) string { return u.lab().Name },
		"help":     func(u user) string { return yes(u.Screen.Help.Shown) },
	} {
		for _, byPad := range []bool{false, true} {
			u := open(t, "tick")
			u.hold(30, input.Raw{})
			before := read(u)
			if byPad {
				u.push(u.Screen.Control(action).Buttons[0])
			} else {
				u.press(u.Screen.Control(action).Keys[0])
			}
			if read(u) == before {
				t.Errorf("%s by gamepad %v: still %s", action, byPad, before)
			}
		}
	}
}

func yes(b bool) string { return map[bool]string{true: "yes", false: "no"}[b] }

func TestAGamepadAloneChangesAndResetsEverySetting(t *testing.T) {
	u := open(t, "playground")
	u.push("Y")
	for _, f := range config.Fields {
		u.goTo(panel.Row{Kind: panel.FieldRow, Field: f})
		if f.Kind == config.Paths {
			continue // a folder's name needs a keyboard
		}
		before, _ := u.Editor.ValueOf(f)
		u.push("Right")
		if !u.edited(f) { // it was at the top of its range
			u.push("Left")
		}
		if after, _ := u.Editor.ValueOf(f); after == before {
			t.Errorf("%s stayed at %v", f.Key, before)
		}
		u.push("X")
		if after, _ := u.Editor.ValueOf(f); after != before || u.edited(f) {
			t.Errorf("%s reset to %v, not %v", f.Key, after, before)
		}
	}
	u.push("B")
	if !u.session().Scripted || u.inspector().Focused {
		t.Error("working the inspector moved the character, or B did not leave it")
	}
}

func TestOnePaneChangesAndSaves(t *testing.T) {
	u := open(t, "tick")
	u.push("Y", "Right", "Right")
	u.goTo(field("jump.height"))
	u.push("Right", "Right")
	for i, want := range []float64{1.2, 1.4, 1.2} {
		testbed.Near(t, "height in pane "+lab.Letter(i), u.session().Panes[i].Settings().Jump.Height, want, 0)
	}
	u.goTo(panel.Row{Kind: panel.SaveRow})
	u.push("A")
	saved := u.savedLab(config.Sources{})
	for i, want := range []float64{1.2, 1.4, 1.2} {
		testbed.Near(t, "saved height in pane "+lab.Letter(i), saved.Settings(i).Jump.Height, want, 0)
	}
}

func TestTuningFollowsButDoesNotSpoilTheNextPage(t *testing.T) {
	u := open(t, "playground")
	u.set(config.Lookup("walk.speed"), config.Value{Number: 7})
	u.set(config.Lookup("tick.policy"), config.Value{Choice: "independent"})
	u.press("1")
	if s := u.lead().Settings(); s.Walk.Speed != 7 || s.Tick.Policy != engine.Fixed {
		t.Errorf("pane A has speed %v under %s", s.Walk.Speed, s.Tick.Policy)
	}
}

func TestTypingMovesNothing(t *testing.T) {
	u := open(t, "tick")
	u.push("Y")
	u.goTo(field("keys.jump"))
	u.press("Enter")
	for _, key := range []string{"D", "Space", "T"} {
		u.hold(1, input.Raw{Keys: []string{key}, Typed: []rune(strings.Replace(key, "Space", " ", 1))})
		u.hold(10, input.Raw{Keys: []string{key}})
	}
	u.press("Enter")
	if s := u.lead().Settings(); !u.session().Scripted || s.Tick.Policy != engine.Fixed || s.Keys.Jump != (config.Binding{"D", "T"}) {
		t.Errorf("scripted %v, policy %s, jump on %v", u.session().Scripted, s.Tick.Policy, s.Keys.Jump)
	}
}

func TestABadTypedValueIsKeptAndExplained(t *testing.T) {
	u := open(t, "tick")
	u.activate(field("jump.coyote"))
	u.hold(1, input.Raw{Typed: []rune("100")})
	u.press("Enter")
	if err := u.Screen.TypingError(); err == nil || !strings.Contains(err.Error(), "100 ms is 0.1") || u.lead().Settings().Jump.Coyote != 0.1 {
		t.Errorf("the error is %v", err)
	}
}

func TestKeysGiveOneSpeedInEveryView(t *testing.T) {
	for _, view := range config.Lookup("camera.view").Choices {
		u := open(t, "tick:4")
		u.set(config.Lookup("camera.view"), config.Value{Choice: view})
		u.hold(12, input.Raw{Keys: []string{"S", "D"}})
		velocity := u.session().Panes[1].Frame().Player.State.Velocity()
		testbed.Near(t, view+": speed", velocity.Len(), 5, 1e-9)
		if (velocity.Z == 0) != (view == "side") {
			t.Errorf("%s: velocity %v", view, velocity)
		}
	}
}

func TestAnySizeAndScaleDraws(t *testing.T) {
	u := open(t, "tick:2")
	u.press("H")
	for _, size := range []image.Point{{}, {1, 1}, {0, 500}, {40, 900}, {960, 540}, {1920, 1080}} {
		for _, scale := range []float64{1, 1.5, 2} {
			screen := u.Draw(size, scale)
			for _, v := range u.Views {
				if !v.Place.In(screen.Image.Rect) || v.Place.Empty() && size.X >= 960 {
					t.Errorf("%v at %v: a view is at %v", size, scale, v.Place)
				}
			}
		}
	}
}

func TestADisplayScaleEnlargesTheSameLayout(t *testing.T) {
	u := open(t, "tick")
	u.Draw(image.Pt(1280, 720), 1)
	want := u.Views[1].Place
	for _, scale := range []float64{1.5, 2} {
		u.Draw(image.Pt(int(1280*scale), int(720*scale)), scale)
		got := u.Views[1].Place
		testbed.Near(t, "left", float64(got.Min.X), scale*float64(want.Min.X), 1.5)
		testbed.Near(t, "bottom", float64(got.Max.Y), scale*float64(want.Max.Y), 1.5)
	}
}

func TestRepaintingChangesEqualsRepaintingAll(t *testing.T) {
	u := open(t, "tick")
	r := testbed.Seeded(1)
	size := image.Pt(960, 540)
	u.set(config.Lookup("render.scale"), config.Value{Number: 0.25})
	raw := input.Raw{}
	for range 150 {
		raw.Cursor, raw.Wheel = image.Pt(r.IntN(size.X), r.IntN(size.Y)), float64(r.IntN(3)-1)
		raw.Mouse[0] = r.IntN(2) == 0
		if raw.Cursor.Y > 500 && raw.Cursor.X > 800 {
			continue // Save
		}
		u.hold(1, raw)
		u.Draw(size, 1)
	}
	u.hold(1, input.Raw{})
	u.Draw(size, 1)
	patched := slices.Clone(u.Draw(size, 1).Image.Pix)
	u.Screen.Image = nil
	if !bytes.Equal(patched, u.Draw(size, 1).Image.Pix) {
		t.Error("the pictures differ")
	}
}

func TestADroppedFrameIsMarkedAndBlamedOnTheWindow(t *testing.T) {
	u := openFlat(t)
	walking := input.Raw{Keys: []string{"D"}, Focused: true}
	u.hold(120, walking)
	u.Update(walking, 3.0/60)
	at := u.session().Clock.Now()
	u.hold(30, walking)
	u.press("J")
	if !slices.Equal(u.Screen.Footer.Timeline.Drops, []float64{at}) || !strings.Contains(u.finding(), "this window that dropped a frame") {
		t.Errorf("drops at %v, want %v; the footer says %q", u.Screen.Footer.Timeline.Drops, at, u.finding())
	}
}

// BenchmarkFrame is a whole frame of each lab at 1280×720: simulation, interface and 3D views.
func BenchmarkFrame(b *testing.B) {
	for _, name := range append(lab.Names, "playground:2") {
		b.Run(name, func(b *testing.B) {
			u, times := open(b, name), make([]time.Duration, 0, 1<<16)
			u.set(config.Lookup("render.scale"), config.Value{Number: 1})
			u.Draw(testScreen, 1)
			b.ReportAllocs()
			for b.Loop() {
				start := time.Now()
				u.hold(1, input.Raw{})
				u.Draw(testScreen, 1)
				times = append(times, time.Since(start))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms-median")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "ms-p99")
		})
	}
}

func TestASteadyFrameAllocatesNothingButItsHistory(t *testing.T) {
	for _, name := range []string{"tick", "crouch", "planets", "walls", "playground", "moves", "moves:2"} {
		u := open(t, name)
		u.hold(100, input.Raw{})
		u.Draw(testScreen, 1)
		drawing := testing.AllocsPerRun(15, func() {
			for _, v := range u.Views {
				v.shows = viewKey{}
			}
			u.Draw(testScreen, 1)
		})
		// The history takes a block every half second, which is under one a frame.
		if playing := testing.AllocsPerRun(120, func() { u.hold(1, input.Raw{}) }); drawing > 0 || playing > 1 {
			t.Errorf("%s: drawing allocates %v times, and playing %v", name, drawing, playing)
		}
	}
}

func TestDrawingChangesNothing(t *testing.T) {
	u, random := open(t, "tick"), testbed.Seeded(2)
	u.set(config.Lookup("render.scale"), config.Value{Number: 0.25})
	u.hold(30, input.Raw{})
	state := func() string {
		s := u.session()
		return fmt.Sprint(u.link(), u.Editor.Scope(), u.Editor.Notice, s.Clock, s.Behind(), u.inspector().Cursor, u.inspector().Shown, u.Screen.Help, u.WantsCursor())
	}
	before := state()
	for range 100 {
		// The devices hold a fresh click and a turn of the wheel, on which only Update may act.
		at := image.Pt(random.IntN(960), random.IntN(540))
		u.devices.Poll(input.Raw{Focused: true, Cursor: at}, 0, 0)
		u.devices.Poll(input.Raw{Focused: true, Cursor: at, Mouse: [2]bool{true, true}, Wheel: 1}, 0, 0)
		u.Draw(image.Pt(960, 540), 1)
		if state() != before {
			t.Fatalf("drawing with the mouse at %v changed %s to %s", at, before, state())
		}
	}
}

func TestTheWorldHasThreeQuartersOfTheHeightAndAKeyGivesItAll(t *testing.T) {
	for _, name := range lab.Names {
		u := open(t, name)
		u.inspector().Show(false)
		u.Screen.Draw(testScreen, 1)
		picture := &u.Screen.Grid.Cards[0].Picture
		if 4*picture.Dy() < 3*testScreen.Y {
			t.Errorf("%s: the picture is %v", name, picture)
		}
		u.press("Backquote")
		u.Screen.Draw(testScreen, 1)
		if picture.Dy() != testScreen.Y {
			t.Errorf("%s: with the panels hidden, the picture is %v", name, picture)
		}
	}
}
