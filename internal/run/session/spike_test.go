package session_test

import (
	"slices"
	"testing"

	"example.com/footfall/internal/run/diagnose"
)

const walk = "level = 'flat'\nseconds = 4\ninput = [{ at = 0.2, move = [1, 0, 0] }]\n"

func causes(t *testing.T, text string) (found []diagnose.Cause) {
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
		want []diagnose.Cause
	}{
		"beating":      {walk + "[set]\ntick.smoothing = 'none'\nframe.rate = 144\n" + decoys, []diagnose.Cause{diagnose.UnsmoothedTicks}},
		"slow beating": {walk + "[set]\ntick.smoothing = 'none'\nframe.rate = 58\n" + decoys, []diagnose.Cause{diagnose.UnsmoothedTicks}},
		"in step":      {walk + "[set]\ntick.smoothing = 'none'\n" + decoys, nil},
		"uneven":       {walk + "[set]\nframe.jitter_ms = 7\n" + decoys, []diagnose.Cause{diagnose.NoisyFrameTime}},
		"uneven steps": {walk + "[set]\nframe.jitter_ms = 7\ntick.policy = 'independent'\n", []diagnose.Cause{diagnose.NoisyFrameTime}},
		"stance": {
			"level = 'flat'\nseconds = 3\ninput = [{ at = 1, crouch = true }, { at = 2, crouch = false }]\n[set]\ntick.smoothing = 'none'\n" + decoys,
			[]diagnose.Cause{diagnose.OneTickPop},
		},
		"stance, smoothed": {
			"level = 'flat'\nseconds = 3\ninput = [{ at = 0, move = [1, 0, 0] }, { at = 1, crouch = true }]\n[set]\ntick.rate = 20\n" + decoys,
			[]diagnose.Cause{diagnose.OneTickPop},
		},
		"step": {walk + "solid = [{ shape = 'box', at = [10, 0, 0], size = [6, 0.7, 6] }]\n[set]\n" + decoys, []diagnose.Cause{diagnose.Step}},
		"correction": {
			"level = 'flat'\nseconds = 3\ninput = [{ at = 0.5, move = [1, 0, 0], sprint = true }]\n[set]\nnet = { role = 'client', rtt_ms = 150 }\n" + decoys,
			[]diagnose.Cause{diagnose.Corrections},
		},
		"a good link": {walk + "[set]\nnet = { role = 'client', rtt_ms = 150 }\n" + decoys, nil},
		"camera": {
			"level = 'flat'\nseconds = 3\ninput = [{ at = 1, dash = true }]\n[set]\ncamera.follow = 'rigid'\n" + decoys, []diagnose.Cause{diagnose.CameraJolt},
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
