package lab_test

import (
	"flag"
	"testing"

	"example.com/footfall/internal/run/scenario"
	"example.com/footfall/internal/tuning/config"
)

var seeds = flag.Int("seeds", 8, "how many seeds of the Companion lab's route to run")

func TestTheRouteGoesWrongInSomeSeedsButNotAll(t *testing.T) {
	route := page(t, "companion")
	path := func(r *scenario.Result) string {
		rows, err := r.TicksCSV()
		if err != nil {
			t.Fatal(err)
		}
		return string(rows)
	}
	type tally struct{ wrong, stopped, samples, bases, strangers int }
	var correct, dangling, guarded, poisoned tally
	for seed := range *seeds {
		run := func(into *tally, right *scenario.Result, change func(*config.Settings)) *scenario.Result {
			set := config.Resolve(route.Set)
			set.Seed, set.Faults.DanglingBase = int64(seed+1), true
			change(&set)
			r := route.Run(set)
			s := &r.Summary
			for count, holds := range map[*int]bool{
				&into.wrong: s.Stopped == "" && (!s.Passed && right == nil || right != nil && path(r) != path(right)), &into.stopped: s.Stopped != "",
				&into.samples: s.DanglingSamples > 0, &into.bases: s.DanglingBases > 0, &into.strangers: s.StrangerReads > 0,
			} {
				if holds {
					*count++
				}
			}
			return r
		}
		right := run(&correct, nil, func(s *config.Settings) { s.Faults.DanglingBase, s.Stream.Poison = false, seed%2 == 0 })
		faulty := run(&dangling, right, func(*config.Settings) {})
		run(&guarded, right, func(s *config.Settings) { s.Stream.Guard = true })
		if caught := run(&poisoned, right, func(s *config.Settings) { s.Stream.Poison = true }); faulty.Summary.StrangerReads > 0 && caught.Summary.Stopped == "" {
			t.Errorf("seed %d: poison missed a stale read", seed+1)
		}
	}
	t.Logf("of %d seeds:\ncorrect  %+v\ndangling %+v\nguarded  %+v\npoisoned %+v", *seeds, correct, dangling, guarded, poisoned)
	if correct != (tally{}) || dangling.wrong == 0 || dangling.wrong >= *seeds/2 || dangling.stopped > 0 {
		t.Error("checked handles should never go wrong, and dangling ones now and then")
	}
	if guarded.samples > 0 || guarded.bases != dangling.bases || guarded.bases == 0 {
		t.Error("the guard should clear the samples, and no base")
	}
	if poisoned.wrong > 0 || poisoned.strangers > 0 || poisoned.stopped < dangling.wrong {
		t.Error("poison should stop every run before it goes wrong")
	}
}

func TestStreamingHoldsUnderPrediction(t *testing.T) {
	for name, mostCorrections := range map[string]int{"companion": 0, "companion:5": 2} {
		p := page(t, name)
		set := config.Resolve(p.Set)
		offline := p.Run(set).Summary
		set.Net.Role = config.Client
		set.Net.RttMS = 150
		set.Stream.Poison = true
		s := p.Run(set).Summary
		// Distance is announced ahead. An event comes as a surprise, and the client must be put right.
		if s.Corrections > mostCorrections || s.Corrections < mostCorrections/2 || s.ServerGapMM != 0 || s.DanglingHandles > 0 || !s.Passed {
			t.Errorf("%s: %+v", name, s)
		}
		for axis := range s.End {
			if gap := s.End[axis] - offline.End[axis]; gap*gap > 0.2*0.2 {
				t.Errorf("%s: it ends at %v, and offline at %v", name, s.End, offline.End)
			}
		}
	}
}
