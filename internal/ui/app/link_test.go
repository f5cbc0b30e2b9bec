package app

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/input"
)

func TestAnUntouchedPageHasAShortLink(t *testing.T) {
	u := open(t, "tick")
	for i, l := range u.labs {
		for page := range l.Pages {
			want := strings.TrimSuffix(fmt.Sprint("lab=", lab.Names[i], ":", page+1), ":1")
			if u.Follow(want); u.Link() != want || u.Session.Page != l.Pages[page] || u.notice.failed {
				t.Errorf("%s became %s %s", want, u.Link(), u.notice.text)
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
			from.scope = r.IntN(len(from.Session.Panes)+1) - 1
			if f := config.Fields[r.IntN(len(config.Fields))]; f.Kind == config.Bound && f.Section() == "keys" && n > 10 {
				from.set(f, config.Value{Binding: config.Binding{"7", "F4"}})
			} else if f.Kind != config.Paths && f.Kind != config.Bound {
				from.adjust(row{kind: fieldRow, field: f}, 2*r.IntN(2)-1)
			}
		}
		address, err := url.Parse("https://example.com/#" + from.Link())
		if err != nil || strings.ContainsAny(from.Link(), ` "[]`) {
			t.Fatalf("%s would not survive a chat: %v", from.Link(), err)
		}
		to := open(t, "crouch")
		to.press("T", "V")
		to.Follow(address.EscapedFragment())
		from.Session.Restart()
		for i, p := range from.Session.Panes {
			for _, f := range config.Fields {
				if got, want := f.Get(to.Session.Panes[i].Settings()), f.Get(p.Settings()); got != want {
					t.Errorf("%s: pane %d has %s = %s, want %s. %s", from.Link(), i, f.Key, f.Format(got), f.Format(want), to.notice.text)
				}
			}
		}
	}
}

func TestALinksChangesCanBeReset(t *testing.T) {
	u := open(t, "tick")
	u.Follow("b.tick.rate=10&tick.rate=30&body.radius=1&body.height=2.5&mobility.module=mma4&lab=tick:2")
	if want := "lab=tick:2&"; u.notice.failed || !strings.HasPrefix(u.Link(), want) || strings.Contains(u.Link(), "dash.") {
		t.Errorf("got %s %s", u.Link(), u.notice.text)
	}
	for i, want := range []float64{30, 10, 30, 30} {
		testbed.Near(t, "the rate", u.Session.Panes[i].Settings().Tick.Rate, want, 0)
	}
	if u.resetAll(); u.Link() != "lab=tick:2" {
		t.Errorf("a reset left %s", u.Link())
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
		u.Follow(c.link + "&jump.height=2")
		if u.press("Space"); !u.notice.failed || !strings.Contains(u.notice.text, c.says) || u.Link() != c.opens+"&jump.height=2" {
			t.Errorf("%s opened %s, and said %q", c.link, u.Link(), u.notice.text)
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
		u.Follow(link)
		u.hold(2, input.Raw{})
		// What was kept of it must be a good link.
		kept := u.Link()
		u.Follow(kept)
		if u.notice.failed || u.Link() != kept {
			t.Errorf("%s left %s, which opens as %s. %s", link, kept, u.Link(), u.notice.text)
		}
	}
}

func TestABlindTestStaysOutOfTheLink(t *testing.T) {
	u := open(t, "tick:2")
	if u.press("Y"); u.blind == nil || u.Link() != "lab=tick:2" {
		t.Errorf("got %s", u.Link())
	}
}

func TestABrowserHidesWhatNeedsFiles(t *testing.T) {
	u, copied := open(t, "playground"), 0
	u.inspector.opened = u.inspector.sections()
	all := u.rows()
	u.InBrowser(func() { copied++ })
	if left := u.rows(); len(left) != len(all)-2 || slices.Contains(left, field("cues.paths")) {
		t.Errorf("%d rows of %d are left; the folders and the saving of presets should go", len(left), len(all))
	}
	if u.press("T", "Tab", "Up", "Enter"); copied != 1 || u.notice.failed {
		t.Errorf("the link was copied %d times. %s", copied, u.notice.text)
	}
}

func FuzzFollow(f *testing.F) {
	f.Add("lab=lag:2&b.net.role=host&gravity.direction=1,0,0&keys.jump=J,K")
	f.Fuzz(func(t *testing.T, link string) {
		u := open(t, "tick")
		u.Follow(link)
		u.press("Space")
		u.Follow(u.Link())
	})
}
