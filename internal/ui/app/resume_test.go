package app

import (
	"strings"
	"testing"

	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/ui/editor"
)

// startTab starts as a browser's tab does, and keeps the tab's own work in it.
func startTab(t *testing.T, shelf editor.FileShelf, tab *editor.Tab) user {
	u := open(t, "playground")
	tab.Remember = func(work []byte) { tab.Work = work }
	u.Editor.Resume(shelf, *tab)
	u.speeds()
	return u
}

func TestATabComesBackWhole(t *testing.T) {
	shelf, first := newShelf(t), &editor.Tab{Link: "lab=tick"}
	u := startTab(t, shelf, first)
	u.pressOn(tool("Preset"), "Right")
	u.typeIn(speed, "6")
	u.choose(1)
	u.typeIn(speed, "7")
	u.choose(workspace.AllPanes)
	for how, tab := range map[string]*editor.Tab{
		"a reload":         {Link: u.link(), Work: first.Work},
		"its own link":     {Link: u.link()},
		"an empty address": {},
	} {
		again := startTab(t, shelf, tab)
		if !again.Editor.Workspace().HasSameWork(*u.Editor.Workspace()) || again.link() != u.link() || again.Editor.CanUndo() {
			t.Errorf("by %s, %s came back as %s", how, u.link(), again.link())
		}
	}
}

func TestAnotherLinkIsFollowedAndCostsNoTabItsWork(t *testing.T) {
	shelf, first := newShelf(t), &editor.Tab{Link: "lab=tick"}
	u := startTab(t, shelf, first)
	u.choose(0)
	u.typeIn(speed, "7")

	other := startTab(t, shelf, &editor.Tab{Link: "lab=tick&b.walk.speed=3"})
	other.wantSpeeds("by the link", 5, 3, 5)
	if !strings.Contains(other.Editor.Notice.Text, "Undo") {
		t.Errorf("the notice is %q", other.Editor.Notice.Text)
	}
	startTab(t, shelf, first).wantSpeeds("after the first tab's reload", 7, 5, 5)
	other.chord("Z")
	other.wantSpeeds("after Undo", 7, 5, 5)
}
