package app

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/panel"
)

func TestAnUntouchedPageHasAShortLink(t *testing.T) {
	u := open(t, "tick")
	for i, l := range u.Editor.Workspace().Labs() {
		for page := range l.Pages {
			want := strings.TrimSuffix(fmt.Sprint("lab=", lab.Names[i], ":", page+1), ":1")
			u.Editor.Follow(want)
			if u.link() != want || u.session().Page() != l.Pages[page] || u.Editor.Notice.Failed {
				t.Errorf("%s became %s %s", want, u.link(), u.Editor.Notice.Text)
			}
		}
	}
}

func TestALinkGivesEveryPaneTheSendersSettings(t *testing.T) {
	for seed := range 24 {
		r, name := testbed.Seeded(seed), lab.Names[seed%len(lab.Names)]
		from := open(t, name)
		for n := range 40 {
			if n == 10 { // so that some changes have followed the user from another page
				from.press("N")
			}
			from.Editor.Choose(workspace.Scope(r.IntN(len(from.session().Panes)+1) - 1))
			if f := config.Fields[r.IntN(len(config.Fields))]; f.Kind == config.Bound && f.Section() == "keys" && n > 10 {
				from.set(f, config.Value{Binding: config.Binding{"7", "F4"}})
			} else if f.Kind != config.Paths && f.Kind != config.Bound {
				from.inspector().Adjust(&from.Screen.Context, panel.Row{Kind: panel.FieldRow, Field: f}, 2*r.IntN(2)-1)
			}
		}
		address, err := url.Parse("https://example.com/#" + from.link())
		if err != nil || strings.ContainsAny(from.link(), ` "[]`) {
			t.Fatalf("%s would not survive a chat: %v", from.link(), err)
		}
		to := open(t, "crouch")
		to.press("T", "V")
		to.Editor.Follow(address.EscapedFragment())
		from.session().Restart()
		for i, p := range from.session().Panes {
			for _, f := range config.Fields {
				if got, want := f.Get(to.session().Panes[i].Settings()), f.Get(p.Settings()); got != want {
					t.Errorf("%s: pane %d has %s = %s, want %s. %s", from.link(), i, f.Key, f.Format(got), f.Format(want), to.Editor.Notice.Text)
				}
			}
		}
	}
}

func TestALinksChangesCanBeReset(t *testing.T) {
	u := open(t, "tick")
	u.Editor.Follow("b.tick.rate=10&tick.rate=30&body.radius=1&body.height=2.5&mobility.module=mma4&lab=tick:2")
	if want := "lab=tick:2&"; u.Editor.Notice.Failed || !strings.HasPrefix(u.link(), want) || strings.Contains(u.link(), "dash.") {
		t.Errorf("got %s %s", u.link(), u.Editor.Notice.Text)
	}
	for i, want := range []float64{30, 10, 30, 30} {
		testbed.Near(t, "the rate", u.session().Panes[i].Settings().Tick.Rate, want, 0)
	}
	u.Editor.ResetAll()
	if u.link() != "lab=tick:2" {
		t.Errorf("a reset left %s", u.link())
	}
}

func TestABadLinkSaysWhyAndStillOpens(t *testing.T) {
	for _, c := range []struct{ link, says, opens string }{
		{"lab=cruch", `did you mean "crouch"`, "lab=tick"},
		{"lab=crouch:99", `has no page "99"; use 1 to`, "lab=crouch"},
		{"lab=../x", "no lab is called", "lab=tick"},
		{"walk.sped=3", `did you mean "walk.speed"`, "lab=tick"},
		{"tick.rate=1e9", "tick.rate: ", "lab=tick"},
		{"tick.rate=nan", "tick.rate: ", "lab=tick"},
		{"tick.rate=%zz", "tick.rate: ", "lab=tick"},
		{"hello", "write it as key=value", "lab=tick"},
		{"d.tick.rate=30", "no pane D; its last is C", "lab=tick"},
		{"lab=tick&e.walk.speed=3", "no pane E; its last is C", "lab=tick"},
		{"lab=lag:7&lab=lug:7", "no lab is called", "lab=tick"},
		{"a.audio.mute=true", "whole window", "lab=tick"},
		{"cues.paths=mine", "cannot name folders", "lab=tick"},
		{"mobility.module=mma9", "mobility.module", "lab=tick"},
		{"body.radius=2", "at least twice", "lab=tick"},
		{"lab=lag&tick.policy=independent", "needs Fixed", "lab=lag"},
	} {
		u := open(t, "walls")
		u.Editor.Follow(c.link + "&jump.height=2")
		u.press("Space")
		if !u.Editor.Notice.Failed || !strings.Contains(u.Editor.Notice.Text, c.says) || u.link() != c.opens+"&jump.height=2" {
			t.Errorf("%s opened %s, and said %q", c.link, u.link(), u.Editor.Notice.Text)
		}
	}
}

func TestNoLinkPiecedFromGoodAndBadPartsBreaksTheApp(t *testing.T) {
	labs := []string{"tick", "lag:7", "companion:5", "playground", "tick:0", "tick:-1", "tick:", ":", "", "./lag:7", "../labs/lag:7", "LAG :7"}
	values := []string{"", "0", "1", "-1", "3", "1e308", "inf", "true", "0,0,0", "1,2", ",", "[", "%", "%00", "%ff", "host", "second", "A,B,C,D,E,F"}
	u := open(t, "tick")
	for seed := range 150 {
		r := testbed.Seeded(seed)
		parts := []string{"lab=" + labs[r.IntN(len(labs))]}
		for range 12 {
			pane := []string{"", "a.", "b.", string(rune('a'+r.IntN(26))) + ".", "É.", "."}[r.IntN(6)]
			key := config.Fields[r.IntN(len(config.Fields))].Key
			if r.IntN(8) == 0 {
				key = key[:r.IntN(len(key))]
			}
			parts = append(parts, pane+key+"="+values[r.IntN(len(values))])
		}
		link := strings.Join(parts, "&")
		u.Editor.Follow(link)
		u.hold(2, input.Raw{})
		// What was kept of it must be a good link.
		kept := u.link()
		u.Editor.Follow(kept)
		if u.Editor.Notice.Failed || u.link() != kept {
			t.Errorf("%s left %s, which opens as %s. %s", link, kept, u.link(), u.Editor.Notice.Text)
		}
	}
}

func TestABlindTestStaysOutOfTheLink(t *testing.T) {
	u := open(t, "tick:2")
	u.press("Y")
	if u.Editor.Blind == nil || u.link() != "lab=tick:2" {
		t.Errorf("got %s", u.link())
	}
}

func TestABrowserHidesWhatNeedsFiles(t *testing.T) {
	u, copied := open(t, "playground"), 0
	c := &u.Screen.Context
	for _, section := range append(config.Sections(), "outcomes") {
		u.inspector().SetOpen(c, section, true)
	}
	all := u.inspector().Rows(c)
	u.Editor.CopyLink = func() { copied++ }
	if left := u.inspector().Rows(c); len(left) != len(all)-1 || slices.Contains(left, field("cues.paths")) {
		t.Errorf("%d rows of %d are left; the folders should go", len(left), len(all))
	}
	u.press("T", "Tab", "Up", "Enter")
	if copied != 1 || u.Editor.Notice.Failed {
		t.Errorf("the link was copied %d times. %s", copied, u.Editor.Notice.Text)
	}
}

func FuzzFollow(f *testing.F) {
	f.Add("lab=lag:2&b.net.role=host&gravity.direction=1,0,0&keys.jump=J,K")
	f.Fuzz(func(t *testing.T, link string) {
		u := open(t, "tick")
		u.Editor.Follow(link)
		u.press("Space")
		u.Editor.Follow(u.link())
	})
}
