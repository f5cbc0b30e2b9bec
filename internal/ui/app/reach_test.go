package app

import (
	"slices"
	"strings"
	"testing"

	"example.com/footfall/internal/ai/reach"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/preset"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/input"
)

func TestTheMapFollowsTheTuningAndLeadsToWhatChanged(t *testing.T) {
	u := open(t, "reach")
	r := &u.Editor.Reach[0]
	u.Editor.AwaitReach()
	if place := r.Map.Places[r.Map.Find("prize")]; !place.Reached || !r.Map.Places[r.Map.Find("well")].Trap {
		t.Fatalf("the prize is %+v, or the well is no trap", place)
	}
	u.typeIn(field("jump.height"), "1.45")
	u.Editor.AwaitReach()
	if !strings.Contains(r.News, "shortcut") {
		t.Errorf("a higher jump says %q", r.News)
	}
	u.typeIn(field("jump.height"), "0.5")
	u.Editor.AwaitReach()
	broke := slices.IndexFunc(r.Changes, func(c reach.Change) bool { return c.Kind == reach.Broke })
	if broke < 0 {
		t.Fatalf("a lower jump says %q", r.News)
	}
	// It is drawn as it was made, from the mouth up onto the first ledge, which is a metre higher.
	flight := r.Changes[broke].Flight
	testbed.Near(t, "the broken jump's rise", flight[len(flight)-1].Y-flight[0].Y, 1, 0.2)
	for range broke + 1 {
		u.enter(tool("Next change"))
	}
	u.hold(5, input.Raw{})
	testbed.Near(t, "the way to the broken jump", u.lead().Frame().Player.State.Feet().Dist(r.Changes[broke].At.At(0)), 0, 0.1)
	u.press("U")
	if r.Map != nil {
		t.Error("the key did not clear the map")
	}
}

func TestAClickOnAnArcStartsItsGhost(t *testing.T) {
	u := open(t, "reach")
	u.Editor.AwaitReach()
	r := &u.Editor.Reach[0]
	arc := &r.Map.Arcs[slices.IndexFunc(r.Map.Arcs, func(a reach.Arc) bool { return a.Shown })]
	middle := arc.Path[(arc.TakeOff+len(arc.Path))/2]
	u.drag(u.onScreen(middle.X, middle.Y, middle.Z))
	if r.Watched != arc {
		t.Errorf("the ghost is on %+v", r.Watched)
	}
}

func TestSavingKeepsTheNewsOfWhatBroke(t *testing.T) {
	u := open(t, "reach")
	r := &u.Editor.Reach[0]
	u.press("O")
	u.add(editor.Palette[0])
	u.press("O")
	u.Editor.AwaitReach()
	u.typeIn(field("jump.height"), "0.5")
	u.Editor.AwaitReach()
	news, level := r.News, u.session().Page().Level
	u.save()
	u.Editor.AwaitReach()
	if u.session().Page().Level == level {
		t.Fatal("the level was not read again")
	}
	if r.News != news || len(r.Changes) == 0 {
		t.Errorf("%q has become %q", news, r.News)
	}
}

func TestThePanelSaysWhichLimitStoppedTheSearch(t *testing.T) {
	u := open(t, "reach")
	u.Editor.AwaitReach()
	m := u.Editor.Reach[0].Map
	m.Stopped = true
	m.StoppedAt = reach.StepLimit
	u.wantToRead("its budget", "no more ground")
	m.StoppedAt = reach.CellLimit
	u.wantToRead("no more ground", "its budget")
}

func TestTheMapStaysWithItsPageAndIsNotSaved(t *testing.T) {
	u := open(t, "crouch")
	u.press("U")
	u.setText("walk.speed", "6")
	u.save()
	if !u.lead().Wanted().Overlay.Reach {
		t.Error("the save cleared the map")
	}
	u.press("1")
	if s := u.lead().Wanted(); s.Overlay.Reach || s.Walk.Speed != 6 || u.lab().Title != "Tick" {
		t.Errorf("in %s the map is %v, and the speed is %v", u.lab().Title, s.Overlay.Reach, s.Walk.Speed)
	}
}

func TestTheShortcutOpensWhicheverPresetTheUserBrings(t *testing.T) {
	u := open(t, "reach")
	feels, err := preset.UserFolder().List()
	if err != nil || len(feels) == 0 {
		t.Fatalf("there are %d presets: %v", len(feels), err)
	}
	for _, feel := range feels {
		brought := u.Editor.Workspace().WithPreset(workspace.AllPanes, feel).Open(u.lab(), 1)
		var maps [2]*reach.Map
		for pane := range maps {
			maps[pane] = reach.Search(t.Context(), script.ReachQuestion(brought.Page().Level, brought.Settings(pane)))
		}
		if news := reach.Describe(reach.Compare(maps[0], maps[1])); !strings.Contains(news, "shortcut") {
			t.Errorf("with %s, B says %q", feel.Name, news)
		}
	}
}
