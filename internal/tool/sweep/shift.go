package sweep

import (
	"fmt"
	"slices"

	"example.com/footfall/internal/run/scenario"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/movement"
)

// reach is the furthest that an entry slides, either way. A window that wide is no test of timing.
const reach = 5 // s

// Window is when an entry may come for the scenario to pass: after From, and no later than To.
type Window struct {
	Found    bool
	From, To float64
	// Open is whether it goes on to an end of the run, or as far as the entry was slid.
	Open bool
}

// Milliseconds returns the window's length.
func (w *Window) Milliseconds() float64 { return outcome.Round(1000*(w.To-w.From), 9) }

type shift struct {
	entries []script.Entry
	index   int
}

// moved returns a scenario with the entry at another time.
func (s *shift) moved(original *scenario.Scenario, at float64) *scenario.Scenario {
	entries := slices.Clone(s.entries)
	entries[s.index].At = at
	played := *original.Script
	played.Input, played.Waits = script.Samples(entries)
	scene := *original
	scene.Script = &played
	return &scene
}

// window finds the unbroken stretch of passes round the entry's own time, or else
// the nearest one. An entry takes effect at the start of a step, so trying each
// step's start, as the run had them, is exact under any way of ticking.
func (s *shift) window(original *scenario.Scenario, asWritten *scenario.Result, cores int, play func(*scenario.Scenario) *scenario.Result) Window {
	const slack = 1e-9 // s
	ticks := asWritten.Paths.Ticks
	at := s.entries[s.index].At
	own := 0 // the step at which the entry takes effect as written
	for own < len(ticks)-1 && ticks[own].Time < at-slack {
		own++
	}
	t := trials{passed: map[int]bool{own: asWritten.Summary.Passed}, first: own, last: own, cores: cores}
	for t.first > 0 && ticks[t.first-1].Time >= ticks[own].Time-reach-slack {
		t.first--
	}
	for t.last < len(ticks)-1 && ticks[t.last+1].Time <= ticks[own].Time+reach+slack {
		t.last++
	}
	t.try = func(step int) bool { return play(s.moved(original, ticks[step].Time)).Summary.Passed }
	early, found := t.nearestPass(own)
	if !found {
		return Window{}
	}
	late := early
	for t.passes(early-1, -1) {
		early--
	}
	for t.passes(late+1, 1) {
		late++
	}
	return Window{Found: true, From: ticks[max(0, early-1)].Time, To: ticks[late].Time, Open: early == t.first || late == t.last}
}

// trials remembers at which steps, from first to last, the entry passes.
type trials struct {
	try         func(step int) bool
	passed      map[int]bool
	first, last int
	cores       int
}

// passes tries a step, and on the spare cores those that are likely to be asked about next.
func (t *trials) passes(step, direction int) bool {
	var batch []int
	for next := step; len(batch) < t.cores && next >= t.first && next <= t.last; next += direction {
		if _, known := t.passed[next]; known {
			break
		}
		batch = append(batch, next)
	}
	results := make([]bool, len(batch))
	inParallel(len(batch), t.cores, func(i int) { results[i] = t.try(batch[i]) })
	for i, tried := range batch {
		t.passed[tried] = results[i]
	}
	return t.passed[step]
}

func (t *trials) nearestPass(to int) (step int, found bool) {
	for away := 0; to-away >= t.first || to+away <= t.last; away++ {
		for _, direction := range []int{-1, 1} {
			if step := to + direction*away; t.passes(step, direction) {
				return step, true
			}
		}
	}
	return 0, false
}

// noun names what the entry does.
func (s *shift) noun() string {
	e := s.entries[s.index]
	switch pressed := e.Command.Buttons; {
	case pressed.Has(movement.Jump | movement.Dash | movement.Crouch | movement.Sprint):
		return pressed.String()
	case e.Changes != 0 && pressed == 0:
		return "release"
	case e.Steers || e.Rises:
		return "move"
	}
	return "input"
}

func (s *shift) describe(w *Window) string {
	entry := fmt.Sprintf("Input %d, written at %g s,", s.index+1, s.entries[s.index].At)
	if !w.Found {
		return fmt.Sprintf("%s passes at no time within %d s of that.", entry, reach)
	}
	if w.Milliseconds() == 0 {
		return fmt.Sprintf("%s passes only at %.3f s.", entry, w.From)
	}
	bound, why := "", ""
	if w.Open {
		bound, why = "at least ", fmt.Sprintf(" The window reaches an end of the run, or of the %d s tried each way.", reach)
	}
	return fmt.Sprintf("%s passes from %.3f to %.3f s: this %s leaves the player %s%.0f ms.%s", entry, w.From, w.To, s.noun(), bound, w.Milliseconds(), why)
}
