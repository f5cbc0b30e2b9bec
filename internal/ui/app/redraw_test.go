package app

import (
	"bytes"
	"math"
	"testing"

	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/input"
)

// sight returns the lead pane's picture and its meters.
func (u user) sight() ([]byte, meter.Reading) {
	u.Draw(testScreen, 1)
	return bytes.Clone(u.Views[0].Image.Pix), u.lead().Meters.Paths.Read()
}

func (u user) setText(key, text string) {
	u.t.Helper()
	f := config.Lookup(key)
	value, err := f.Parse(text)
	if err != nil {
		u.t.Fatal(err)
	}
	u.set(f, value)
}

func nearly(a, b meter.Reading) bool {
	const millimetre = 1e-3
	return math.Abs(a.Judder-b.Judder) < millimetre && math.Abs(a.Latency-b.Latency) < 1e-3 &&
		math.Abs(a.SoleGap-b.SoleGap) < millimetre && math.Abs(a.CameraShake-b.CameraShake) < millimetre
}

// The answer is a second window, which has had the setting from the start.
func TestAChangeToTheDrawingRedrawsThePausedMoment(t *testing.T) {
	const seconds = 3.02
	for _, c := range []struct{ lab, key, from, to string }{
		{"crouch", "ik.enabled", "false", "true"},
		{"crouch", "camera.follow", "smooth", "rigid"},
		{"tick", "tick.smoothing", "none", "interpolate"},
		{"tick", "tick.smoothing", "interpolate", "extrapolate"},
		{"tick", "tick.smoothing", "partial", "none"},
		{"tick", "tick.smoothing", "none", "partial"},
		{"companion", "tick.smoothing", "interpolate", "extrapolate"},
		{"lag:2", "tick.smoothing", "interpolate", "extrapolate"},
		{"lag:2", "camera.stiffness", "8", "3"},
	} {
		played := func(value string, seconds float64) user {
			u := open(t, c.lab)
			u.setText("render.scale", "0.5")
			u.setText(c.key, value)
			u.press("R")
			u.watch(seconds)
			u.press("P")
			return u
		}
		always := played(c.to, seconds)
		_, want := always.sight()
		now := always.session().Clock.Now()

		past := played(c.from, seconds+1)
		recorded := openPath(t, past.saveWith("F2"))
		recorded.setText("render.scale", "0.5")
		past.session().Seek(now)
		recorded.session().Seek(now)
		for kind, u := range map[string]user{"paused": played(c.from, seconds), "past": past, "recorded": recorded} {
			before, was := u.sight()
			frames := u.lead().History.Frames.Last()
			u.setText(c.key, c.to)
			u.hold(1, input.Raw{})
			after, got := u.sight()
			stage, wanted := u.lead().Stage, always.lead().Stage
			off := max(stage.Rig.Pivot.Dist(wanted.Rig.Pivot), stage.Player.Animator.Skeleton.Head.At.Dist(wanted.Player.Animator.Skeleton.Head.At))
			if !nearly(got, want) || off > 0.005 || bytes.Equal(before, after) && !nearly(was, want) || u.lead().Trying() {
				t.Errorf("%+v, %s: it is %.4f m off, and reads %+v, want %+v", c, kind, off, got, want)
			}
			u.setText(c.key, c.from)
			u.hold(1, input.Raw{})
			if again, reading := u.sight(); !bytes.Equal(again, before) || reading != was {
				t.Errorf("%+v, %s: switching back gives another picture", c, kind)
			}
			u.setText(c.key, c.to)
			u.press("P")
			if u.lead().History.Frames.Last() < frames {
				t.Errorf("%+v, %s: playing on dropped the history", c, kind)
			}
		}
	}
}

func TestTheRedrawnMetersGoOnThroughStepsAndPlay(t *testing.T) {
	u, always := open(t, "crouch"), open(t, "crouch")
	always.press("I", "R")
	u.press("K", "R")
	both := func(do func(user)) {
		t.Helper()
		do(u)
		do(always)
		if got, want := u.lead().Meters.Paths.Read(), always.lead().Meters.Paths.Read(); !nearly(got, want) {
			t.Errorf("at %.2f s it reads %+v, want %+v", u.session().Clock.Now(), got, want)
		}
	}
	for _, each := range []user{u, always} {
		each.watch(3)
		each.press("P")
	}
	if nearly(u.lead().Meters.Paths.Read(), always.lead().Meters.Paths.Read()) {
		t.Fatal("IK makes no difference here")
	}
	u.press("I")
	both(func(u user) { u.press("Period", "Period") })
	both(func(u user) { u.press("P") })
	for range 8 {
		both(func(u user) { u.watch(0.4) })
	}
}
