package app

import (
	"slices"
	"testing"

	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/editor"
)

func (u user) wantTitles(when string, want ...string) {
	u.t.Helper()
	var got []string
	for pane := range u.session().Panes {
		got = append(got, u.Editor.Title(pane))
	}
	if !slices.Equal(got, want) {
		u.t.Errorf("%s, the titles are %q, want %q", when, got, want)
	}
}

func TestTitlesStayWhileTheyAreTrue(t *testing.T) {
	set := func(u user, key string, value config.Value) {
		if err := u.Editor.Set(config.Lookup(key), value); err != nil {
			t.Fatal(err)
		}
	}
	u := open(t, "lag")
	third := u.Editor.Title(2)
	u.Editor.Choose(1)
	set(u, "ik.enabled", config.Value{})
	u.wantTitles("with IK off in B", "Client", "Server, IK off", third)

	if err := u.Editor.Rename(1, "Mine"); err != nil {
		t.Fatal(err)
	}
	set(u, "camera.span", config.Value{Number: 5})
	u.wantTitles("after B is named and changed", "Client", "Mine", third)

	t.Chdir(t.TempDir())
	u.Editor.Store = editor.StoreInWorkingFolder
	u.enter(tool("Save a copy"))
	openWorkspace(t, u.savedLab(config.Sources{})).wantTitles("in the saved lab", "Client", "Mine", third)

	u = open(t, "playground")
	u.enter(tool("Add a copy"))
	set(u, "walk.speed", config.Value{Number: 8})
	u.wantTitles("in a copy", "walk speed 5 m/s", "walk speed 8 m/s")
}
