package scenario_test

import (
	"strings"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/scenario"
	"example.com/footfall/internal/tuning/config"
)

// walkAndStand goes along X from 0.5 s to 2 s, and then stands until 4 s.
func walkAndStand(t *testing.T, more string) *scenario.Scenario {
	doc, err := tomlfile.Parse("walk.toml", []byte(`seconds = 4
solid = [{ shape = "box", at = [0, -0.5, 0], size = [100, 1, 100] }]
input = [{ at = 0.5, move = [1, 0, 0] }, { at = 2, move = [0, 0, 0] }]
`+more))
	return read(t, doc, err)
}

func TestAnInterruptedRunFailsAndInventsNoTicks(t *testing.T) {
	settings := config.Resolve()
	got := walkAndStand(t, "").Play(settings, func(runTo func(float64) error) { _ = runTo(1) }).Summary
	if got.Passed || got.Ticks != int(settings.Tick.Rate) || len(got.Failures) != 1 || got.Failures[0] != "interrupted after 1.00 s of 4" {
		t.Errorf("%+v", got)
	}
}

func TestADeadLinkReportsItsTrueGapAndSaysSo(t *testing.T) {
	for name, events := range map[string]string{
		"from the start":  `set.net.loss_percent = 100`,
		"before the walk": `event = [{ at = 0.2, set = { net.loss_percent = 100 } }]`,
	} {
		r := run(t, walkAndStand(t, events), "net.role=client", "net.rtt_ms=100")
		// No command gets through, so the server's character never leaves the spawn.
		walked := geom.V(r.Summary.End[0], 0, r.Summary.End[2]).Len()
		testbed.Near(t, name+": the gap", r.Summary.ServerGapMM, 1000*walked, 1)
		if walked < 5 || !strings.Contains(strings.Join(r.Notes, "\n"), "no report came from the server") {
			t.Errorf("%s: it walked %v m, with the notes %q", name, walked, r.Notes)
		}
	}
	if r := run(t, walkAndStand(t, ""), "net.role=client", "net.rtt_ms=900", "net.loss_percent=5"); len(r.Notes) > 0 || r.Summary.ServerGapMM != 0 {
		t.Errorf("a slow link has a gap of %v mm, and the notes %q", r.Summary.ServerGapMM, r.Notes)
	}
}

func TestAnExpectationOfLatencyNeedsMovement(t *testing.T) {
	s := walkAndStand(t, `expect = [{ of = "summary.latency_ms", between = [0, 50] }]`)
	passes(t, s)
	s.Input = nil
	if got := run(t, s).Summary; got.Passed || !strings.Contains(got.Failures[0], "cannot be measured") {
		t.Errorf("%+v", got)
	}
}
