package session_test

import (
	"slices"
	"testing"

	"example.com/footfall/internal/run/history"
)

const walk = "level = 'flat'\nseconds = 4\ninput = [{ at = 0.2, move = [1, 0, 0] }]\n"

func causes(t *testing.T, text string) (found []history.Cause) {
	s := startText(t, text)
	s.RunTo(s.Page().Seconds)
	for _, spike := range s.Panes[0].History.Spikes {
		t.Logf("%.3f s, %.0f mm: %s. %s", spike.Value.Time, 1000*spike.Value.Size, spike.Value.Cause, spike.Value.Evidence())
		found = append(found, spike.Value.Cause)
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// Each case has only its own mechanism at work, and most have the switches of the others on to no effect.
func TestASpikeIsBlamedOnWhatMadeIt(t *testing.T) {
	const decoys = "faults.late_teleport = true\nfaults.unsaved_sprint = true\n"
	for name, c := range map[string]struct {
		text string
		want []history.Cause
	}{
		"beating":      {walk + "[set]\ntick.smoothing = 'none'\nframe.rate = 144\n" + decoys, []history.Cause{history.Beating}},
		"slow beating": {walk + "[set]\ntick.smoothing = 'none'\nframe.rate = 58\n" + decoys, []history.Cause{history.Beating}},
		"in step":      {walk + "[set]\ntick.smoothing = 'none'\n" + decoys, nil},
		"uneven":       {walk + "[set]\nframe.jitter_ms = 7\n" + decoys, []history.Cause{history.UnevenFrame}},
		"uneven steps": {walk + "[set]\nframe.jitter_ms = 7\ntick.policy = 'independent'\n", []history.Cause{history.UnevenFrame}},
		"stance": {
			"level = 'flat'\nseconds = 3\ninput = [{ at = 1, crouch = true }, { at = 2, crouch = false }]\n[set]\ntick.smoothing = 'none'\n" + decoys,
			[]history.Cause{history.StanceChange},
		},
		"stance, smoothed": {
			"level = 'flat'\nseconds = 3\ninput = [{ at = 0, move = [1, 0, 0] }, { at = 1, crouch = true }]\n[set]\ntick.rate = 20\n" + decoys,
			[]history.Cause{history.StanceChange},
		},
		"step": {walk + "solid = [{ shape = 'box', at = [10, 0, 0], size = [6, 0.7, 6] }]\n[set]\n" + decoys, []history.Cause{history.Step}},
		"correction": {
			"level = 'flat'\nseconds = 3\ninput = [{ at = 0.5, move = [1, 0, 0], sprint = true }]\n[set]\nnet = { role = 'client', rtt_ms = 150 }\n" + decoys,
			[]history.Cause{history.Corrected},
		},
		"a good link": {walk + "[set]\nnet = { role = 'client', rtt_ms = 150 }\n" + decoys, nil},
		"camera": {
			"level = 'flat'\nseconds = 3\ninput = [{ at = 1, dash = true }]\n[set]\ncamera.follow = 'rigid'\n" + decoys, []history.Cause{history.Camera},
		},
		"jumps, crouches, a ramp and a wall": {`level = 'flat'
seconds = 7
solid = [{ shape = 'ramp', at = [14, 1, 0], size = [6, 2, 4] }, { shape = 'box', at = [24, 2, 0], size = [1, 4, 4] }]
input = [{ at = 0.2, move = [1, 0, 0] }, { at = 0.5, jump = true }, { at = 1.5, crouch = true, jump = false }, { at = 2, crouch = false }]
set.frame.rate = 144`, nil},
	} {
		t.Run(name, func(t *testing.T) {
			if got := causes(t, c.text); !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
