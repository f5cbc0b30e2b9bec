package history

import (
	"cmp"
	"sort"

	"example.com/footfall/engine"
	"example.com/footfall/internal/core/streaming"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/tuning/config"
)

// Trial is a stretch of a history, its input, and settings to play it under in place of its own.
type Trial struct {
	History  *History
	Input    []engine.Sample
	From, To int // ticks
	Changes  config.Layer
}

// RulesAt returns the settings that a tick is played under.
func (t Trial) RulesAt(tick int) *config.Settings {
	rules := *t.History.Rules.InForce(tick)
	if tick > t.From || t.From == t.To {
		t.Changes.Apply(&rules)
	}
	return &rules
}

// Try plays a trial for the player alone, and appends the path. Teleports, loads by event and other
// players are as they were; corrections are not made. Each loop of the script starts where it did.
func (r *Replayer) Try(path []meter.Tick, t Trial) []meter.Tick {
	for loop := range t.History.Loops() {
		part := t
		part.From = max(t.From, loop.FirstTick)
		part.To = min(t.To, loop.LastTick)
		if part.From > part.To {
			continue
		}
		// A longer step may end after its loop does, and the path must stay in order.
		began := t.History.Ticks.TimeOf(part.From)
		for len(path) > 0 && path[len(path)-1].Time > began {
			path = path[:len(path)-1]
		}
		path = r.tryLoop(path, part)
	}
	return path
}

func (r *Replayer) tryLoop(path []meter.Tick, t Trial) []meter.Tick {
	h := t.History
	r.Put(h, t.From)
	streaming.Of(r.World).ManualLayout = false
	defer func() { streaming.Of(r.World).ManualLayout = true }()

	finish := h.Ticks.At(t.To).End
	number := t.From
	tick := h.Ticks.At(number) // the recorded tick that the trial's step falls in
	input := readerFrom(t.Input, tick.Time)
	var recordedRules *config.Settings
	var rules config.Settings
	for {
		start, state := r.World.Time(), &r.Player.State
		path = append(path, meter.Tick{Time: start - tick.Skew(), Feet: state.Feet(), Cuts: state.Cuts()})
		if start >= finish-frame.Slack {
			return path
		}
		for tick.End <= start+frame.Slack && number < t.To {
			number++
			tick = h.Ticks.At(number)
			r.repeatEvents(h, number)
		}
		if inForce := h.Rules.InForce(number); inForce != recordedRules {
			recordedRules = inForce
			rules = *inForce
			t.Changes.Apply(&rules)
			rules.Govern(r.Controller)
		}

		// The recorded steps serve unless the changes give the steps another length.
		end := tick.End
		if stepLength(&rules) != stepLength(recordedRules) || rules.Tick.Policy != recordedRules.Tick.Policy || end <= start+frame.Slack {
			end = start + stepLength(&rules)
		}
		command := input.Command(state, start-tick.Skew(), end-tick.Skew())
		if h.Linked {
			command = wire.Quantise(command)
		}
		r.playerCommand.command = command
		r.placeBlockers(h, number)
		r.World.Frame(end)
	}
}

func stepLength(s *config.Settings) float64 {
	if s.Tick.Policy == engine.Independent {
		return 1 / cmp.Or(s.Frame.Rate, frame.DefaultRate)
	}
	return 1 / s.Tick.Rate
}

// readerFrom returns a reader that starts with the buttons held at a time, and none of the presses before it.
func readerFrom(input []engine.Sample, time float64) engine.Producer {
	var log engine.Log
	held := sort.Search(len(input), func(i int) bool { return input[i].At >= time-frame.Slack })
	for _, sample := range input[max(0, held-1):] {
		log.Add(sample)
	}
	return log.Reader()
}

// repeatEvents does what a script did before a tick.
func (r *Replayer) repeatEvents(h *History, tick int) {
	for _, change := range h.Changes.Of(tick) {
		if change.Value.Teleported {
			r.Player.State.Teleport(change.Value.To)
		}
	}
	h.EachLoad(r.World.Level(), tick, func(sublevel string, loaded bool) {
		r.World.SetLayout(r.World.LayoutWith(r.World.Layout(), sublevel, loaded))
	})
}

// EachLoad reports the sublevels that an event unloaded before a tick, and then those that one loaded.
func (h *History) EachLoad(level *engine.Level, tick int, each func(sublevel string, loaded bool)) {
	if len(h.Layouts.Of(tick)) == 0 {
		return
	}
	before, after := h.Layouts.InForce(tick-1), h.Layouts.InForce(tick)
	for _, loaded := range [...]bool{false, true} {
		for i, s := range level.Sublevels {
			if s.UnloadBeyond == 0 && before.Generation(i) != after.Generation(i) && loaded == (after.Generation(i) != 0) {
				each(s.Name, loaded)
			}
		}
	}
}

// Gap is how far one path is from another at the same times, in metres.
type Gap struct {
	Most, MostAt float64
	End          float64
}

// GapBetween compares two paths, at the ticks of the second.
func GapBetween(a, b []meter.Tick) (gap Gap) {
	for _, at := range b {
		if at.Time > a[len(a)-1].Time+frame.Slack {
			break
		}
		next := sort.Search(len(a), func(i int) bool { return a[i].Time >= at.Time-frame.Slack })
		from, to := a[max(0, next-1)], a[next]
		feet := to.Feet
		if to.Time > at.Time+frame.Slack && from.Cuts == to.Cuts && to.Time > from.Time {
			feet = from.Feet.Lerp(to.Feet, (at.Time-from.Time)/(to.Time-from.Time))
		}
		gap.End = feet.Dist(at.Feet)
		if gap.End > gap.Most {
			gap.Most = gap.End
			gap.MostAt = at.Time
		}
	}
	return gap
}

// Path appends the history's own path, from one tick through another.
func (h *History) Path(path []meter.Tick, from, to int) []meter.Tick {
	for i := from; i <= to; i++ {
		path = append(path, h.Ticks.ref(i).Tick)
	}
	return path
}
