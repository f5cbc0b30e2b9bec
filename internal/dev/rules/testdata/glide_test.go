package app

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/recording"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/movement"
)

const glideLab = `format = 1
title = "Glide"
[[page]]
level = "flat"
seconds = 8
spawn = { at = [0, 0, 0] }
second_player = { at = [-3, 0, -3] }
set = { net.role = "client", net.rtt_ms = 200, glide.sink = 0.5, jump.height = 3 }
input = [{ at = 1, jump = true }, { at = 1.5, glide = true }]
pane = [{ set.net.screen = "client" }, { set.net.screen = "server" }, { set.net.screen = "second" }]
`

func openGlideFile(t *testing.T, name string, data []byte) user {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	l, err := lab.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	a, err := New(workspace.Of(config.Sources{}, l, 0))
	if err != nil {
		t.Fatal(err)
	}
	return user{a, t}
}

func TestGlideIsTunedInTheInspectorAndPlayedByItsKey(t *testing.T) {
	u := openFlat(t)
	u.press("Tab")
	u.goTo(field("glide.speed"))
	u.press("Enter")
	u.hold(1, input.Raw{Typed: []rune("3")})
	u.press("Enter", "Tab")
	u.hold(20, input.Raw{Keys: []string{"Space"}})
	u.hold(10, input.Raw{Keys: []string{"Numpad9"}})

	player := &u.lead().Frame().Player
	if got := player.State.Velocity(); got.Dist(geom.V(3, -1.5, 0)) > 1e-9 || player.Pose.Tags.String() != "gliding" {
		t.Errorf("it is %v at %v", player.Pose.Tags, got)
	}
	i := slices.IndexFunc(player.Charges, func(c frame.Charge) bool { return c.Name == "Glide" })
	if i < 0 {
		t.Fatalf("the pane's charges are %v", player.Charges)
	}
	testbed.Near(t, "share of stamina left", player.Charges[i].Ready, 1-1.0/12, 0.02)
	printed := config.Print(u.lead().Settings(), ".")
	for _, line := range []string{"[glide]", `glide = ["Numpad9"]`, `glide = "module"`} {
		if !strings.Contains(printed, line) {
			t.Errorf("a settings file lacks %s", line)
		}
	}
}

func TestGlideGoesOverALaggedLinkAndThroughARecording(t *testing.T) {
	live := openGlideFile(t, "glide.toml", []byte(glideLab))
	live.session().RunTo(3)
	for _, p := range live.session().Panes {
		f := p.Frame()
		if f.Player.Pose.Mode != movement.Gliding || f.Network.Corrections != 0 {
			t.Errorf("the %s screen shows mode %v, after %d corrections", f.Network.Screen, f.Player.Pose.Mode, f.Network.Corrections)
		}
		testbed.Near(t, "sink", f.Player.Pose.Velocity.Y, -0.5, 0.05)
	}

	data, err := live.session().Recording().Encode()
	if err != nil {
		t.Fatal(err)
	}
	read, err := recording.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	shown := openGlideFile(t, "glide.footfall", data)
	shown.session().RunTo(3)
	for i, p := range shown.session().Panes {
		was, is := &live.session().Panes[i].Frame().Player, &p.Frame().Player
		if is.Pose != was.Pose || is.State != was.State || p.Settings().Glide.Sink != 0.5 {
			t.Errorf("pane %d of the recording shows another run", i)
		}
		if d := read.Verify(i); d != nil {
			t.Errorf("pane %d replays differently: %+v", i, d)
		}
		played := 0
		for _, note := range read.Runs[i].History.Events {
			if note.Value.Use == "glide" && note.Value.Played != "" {
				played++
			}
		}
		if played != 1 {
			t.Errorf("pane %d played the glide's cue %d times", i, played)
		}
	}
}
