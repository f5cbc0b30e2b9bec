package app

import (
	"errors"
	"flag"
	"fmt"
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/panel"
)

var edits = flag.Int("edits", 30, "random edits, clicks, scrubs and restarts in each lab")

// actAtRandom does one thing that a designer might.
func (u user) actAtRandom(random testbed.Random) {
	oneOf := func(words ...string) string { return words[random.IntN(len(words))] }
	switch random.IntN(12) {
	case 0, 1, 2:
		if f := config.Fields[random.IntN(len(config.Fields))]; f.Kind != config.Bound && f.Key != "net.role" {
			u.pressOn(panel.Row{Kind: panel.FieldRow, Field: f}, oneOf("Left", "Right", "Right", "Delete"))
		}
	case 3:
		u.typeIn(speed, fmt.Sprint(2+random.IntN(8)))
	case 4:
		u.choose(workspace.Scope(random.IntN(len(u.session().Panes)+1) - 1))
	case 5:
		u.press(oneOf("T", "I", "V", "G", "R", "P", "N"))
	case 6:
		u.hold(1+random.IntN(20), input.Raw{Keys: []string{oneOf("Z", "Z", "D", "Space")}})
	case 7:
		const topBar = 50 // whose tabs would leave the lab
		u.click(random.IntN(testScreen.X), topBar+random.IntN(testScreen.Y-topBar))
	case 8:
		u.pressOn(tool("Preset"), oneOf("Left", "Right"))
	case 9:
		u.enter(tool(oneOf("Add a copy", "Remove")))
	case 10:
		u.typeIn(tool(oneOf("Rename", "Write a caption")), oneOf("Mine", `50% & "more"`, "x=1#2"))
	case 11:
		u.chord(oneOf("Z", "Z", "Y"))
	}
	u.press("Escape") // which ends any typing or blind test that a click began
}

// disagreement names a setting or a word in which two workspaces' open pages differ.
func disagreement(a, b workspace.Workspace, counts func(*config.Field) bool) string {
	if len(a.Page().Panes) != len(b.Page().Panes) {
		return "the number of panes"
	}
	for i := range a.Page().Panes {
		ours, theirs := a.WithArc(false).Settings(i), b.WithArc(false).Settings(i)
		for _, f := range config.Fields {
			if counts(f) && f.Get(&ours) != f.Get(&theirs) {
				return fmt.Sprintf("%s in pane %s: %s and %s", f.Key, lab.Letter(i), f.Format(f.Get(&ours)), f.Format(f.Get(&theirs)))
			}
		}
		// A saved lab also keeps the titles that the built-in one showed.
		if given := b.GivenTitle(i); given != a.GivenTitle(i) && given != a.Title(i) {
			return "the title of pane " + lab.Letter(i)
		}
	}
	return ""
}

func everySetting(*config.Field) bool { return true }

// copies returns the workspace as each way of passing it on gives it back.
func (u user) copies(fresh workspace.Workspace) (linked, saved, kept workspace.Workspace) {
	u.t.Helper()
	w := u.Editor.Workspace()
	linked, problems := fresh.FollowLink(w.Link())
	stored, decodeErr := workspace.DecodeKept(w.Kept().Encode())
	kept, restoreErr := fresh.Open(w.Lab(), w.Place().Page).Restore(stored)
	if err := errors.Join(errors.Join(problems...), decodeErr, restoreErr); err != nil {
		u.t.Fatalf("%s: %v", w.Link(), err)
	}
	if w.Page().Capture != nil { // which stays in its own file, and is never saved as a lab
		return linked, *w, kept
	}
	text, draftErr := w.Draft().Text()
	doc, parseErr := tomlfile.Parse("saved.toml", text)
	if err := errors.Join(draftErr, parseErr); err != nil {
		u.t.Fatalf("%s: %v", w.Link(), err)
	}
	l, err := lab.FromDoc(doc)
	if err != nil {
		u.t.Fatalf("%v\n%s", err, text)
	}
	return linked, workspace.Of(config.Sources{}, l, 0), kept
}

// checkPanes compares what the inspector shows, what a preview tries and what plays with the workspace.
func (u user) checkPanes() {
	u.t.Helper()
	w, s := u.Editor.Workspace(), u.session()
	for i, p := range s.Panes {
		want, running := w.Settings(i), *p.Settings()
		tried, _ := p.Tried()
		tried.Apply(&running)
		playing := !s.Behind() && !s.Clock.Paused || tried != nil
		for _, f := range config.Fields {
			switch {
			case w.Page().Imposes(f):
			case f.Get(p.Wanted()) != f.Get(&want):
				u.t.Fatalf("%s: the inspector has %s = %s in pane %s", w.Link(), f.Key, f.Format(f.Get(p.Wanted())), lab.Letter(i))
			case playing && !p.Frame().Network.Linked && f.Get(&running) != f.Get(&want):
				u.t.Fatalf("%s: pane %s plays with %s = %s", w.Link(), lab.Letter(i), f.Key, f.Format(f.Get(&running)))
			}
		}
	}
}

func TestEverythingAgreesAfterRandomWorkAndUndoingItAllGivesBackTheStart(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	for seed, name := range lab.Names {
		u, random := open(t, name), testbed.Seeded(seed)
		u.Editor.CopyLink = func() {} // so that a click on Save stays in the lab
		fresh := *u.Editor.Workspace()
		for range *edits {
			u.actAtRandom(random)
			u.checkPanes()
			w := *u.Editor.Workspace()
			if w.Page().Capture != nil { // which stays a file of its own, and goes in no lab
				continue
			}
			linked, saved, kept := u.copies(fresh)
			for what, differs := range map[string]string{
				"link":       disagreement(w, linked, everySetting),
				"kept work":  disagreement(w, kept, everySetting),
				"saved file": disagreement(w, saved, func(f *config.Field) bool { return f.Scope != config.Window }),
			} {
				if differs != "" {
					t.Fatalf("%s: the %s differs in %s", w.Link(), what, differs)
				}
			}
		}
		for u.Editor.CanUndo() {
			u.chord("Z")
			u.checkPanes()
		}
		if !u.Editor.Workspace().HasSameWork(fresh) {
			t.Errorf("%s: undoing everything left\n%s", name, u.Editor.Workspace().Kept().Encode())
		}
	}
}
