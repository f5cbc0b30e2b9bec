package recording_test

import (
	"testing"

	"example.com/footfall/internal/run/history"
	"example.com/footfall/internal/run/recording"
	"example.com/footfall/movement"
)

func TestVersion1PlaysOnFromTheMiddleOfEachAbility(t *testing.T) {
	r := must(recording.Open("testdata/abilities.footfall"))
	if d := r.Verify(0); d != nil {
		t.Errorf("it replays differently: %+v", d)
	}
	h := r.Runs[0].History
	end := h.Ticks.At(h.Ticks.Last()).Feet
	// The times are those of testdata/abilities.toml.
	for _, moment := range []struct {
		time float64
		mode movement.Mode
		tags movement.Tags
		use  string
	}{
		{0.3, movement.Walking, movement.TagDashing, "dash"},
		{1, movement.Falling, movement.TagFalling | movement.TagDoubleJumping, "double_jump"},
		{1.5, movement.Flying, movement.TagFlying, "double_jump"},
	} {
		replayer := history.NewReplayer(r.Level)
		from := h.Ticks.By(moment.time)
		if !replayer.Put(h, from) || replayer.Player.State.Tags() != moment.tags {
			t.Errorf("at %v s it is %v", moment.time, replayer.Player.State.Tags())
		}
		for tick := from + 1; tick <= h.Ticks.Last(); tick++ {
			replayer.Retake(h, tick)
		}
		if got := replayer.Player.State.Feet(); got != end {
			t.Errorf("from %v s it ends at %v, want %v", moment.time, got, end)
		}

		if got := h.Frames.At(h.Frames.By(moment.time)).Pose.Mode; got != moment.mode {
			t.Errorf("at %v s the pose's mode is %v", moment.time, got)
		}
		lastUse := ""
		for _, note := range h.Events {
			if e := note.Value; e.Time <= moment.time && e.Use != "footstep" {
				lastUse = string(e.Use)
			}
		}
		if lastUse != moment.use {
			t.Errorf("at %v s the latest cue is for %q", moment.time, lastUse)
		}
	}
}
