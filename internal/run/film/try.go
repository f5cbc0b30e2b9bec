package film

import (
	"cmp"
	"slices"
	"sort"

	"example.com/footfall/engine"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/tuning/config"
)

// Trial is a stretch of a film, its input, and settings to play it under in place of its own.
type Trial struct {
	Film     *Film
	Input    []engine.Sample
	From, To int // ticks
	Changes  config.Layer
}

// Try plays a trial for the player alone, and appends the path. Teleports, loads by
// event and other players are as they were; corrections are not made.
func (s *Stage) Try(path []meter.Tick, t Trial) []meter.Tick {
	f, last := t.Film, t.Film.Ticks.At(t.To)
	s.Put(f, t.From)
	s.World.ManualLayout = false
	defer func() { s.World.ManualLayout = true }()
	tick, current := t.From, f.Ticks.At(t.From)
	input := readerFrom(t.Input, current.Time)
	var own *config.Settings
	var rules config.Settings
	for {
		start, skew := s.World.Time(), current.End-current.Time
		path = append(path, meter.Tick{Time: start - skew, Feet: s.Player.State.Feet(), Cuts: s.Player.State.Cuts()})
		if start >= last.End-slack {
			return path
		}
		for current.End <= start+slack && tick < t.To {
			tick++
			current = f.Ticks.At(tick)
			s.repeatEvents(f, tick)
		}
		if recorded := f.Rules.InForce(tick); recorded != own {
			own, rules = recorded, *recorded
			t.Changes.Apply(&rules)
			s.obey(&rules)
		}
		end := current.End
		if stepLength(&rules) != stepLength(own) || rules.Tick.Policy != own.Tick.Policy || end <= start+slack {
			end = start + stepLength(&rules)
		}
		skew = current.End - current.Time
		if s.told[0].command = input.Command(&s.Player.State, start-skew, end-skew); f.Linked {
			s.told[0].command = wire.Quantise(s.told[0].command)
		}
		s.step(f, tick, end)
	}
}

func stepLength(s *config.Settings) float64 {
	if s.Tick.Policy == engine.Independent {
		return 1 / cmp.Or(s.Frame.Rate, 60)
	}
	return 1 / s.Tick.Rate
}

// readerFrom returns a reader that starts with the buttons held at a time, and none of the presses before it.
func readerFrom(input []engine.Sample, time float64) engine.Producer {
	var log engine.Log
	held := sort.Search(len(input), func(i int) bool { return input[i].At >= time-slack })
	for _, sample := range input[max(0, held-1):] {
		log.Add(sample)
	}
	return log.Reader()
}

// repeatEvents does what a script did before a tick.
func (s *Stage) repeatEvents(f *Film, tick int) {
	for _, change := range f.Changes.Of(tick) {
		if change.Value.Teleported {
			s.Player.State.Teleport(change.Value.To)
		}
	}
	f.EachLoad(s.World.Level(), tick, func(sublevel string, loaded bool) {
		s.World.SetLayout(s.World.LayoutWith(s.World.Layout(), sublevel, loaded))
	})
}

// EachLoad reports the sublevels that an event unloaded before a tick, and then those that one loaded.
func (f *Film) EachLoad(level *engine.Level, tick int, each func(sublevel string, loaded bool)) {
	if len(f.Layouts.Of(tick)) == 0 {
		return
	}
	before, after := f.Layouts.InForce(tick-1), f.Layouts.InForce(tick)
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
		if at.Time > a[len(a)-1].Time+slack {
			break
		}
		next, _ := slices.BinarySearchFunc(a, at.Time-slack, func(t meter.Tick, time float64) int { return cmp.Compare(t.Time, time) })
		from, to := a[max(0, next-1)], a[next]
		feet := to.Feet
		if to.Time > at.Time+slack && from.Cuts == to.Cuts && to.Time > from.Time {
			feet = from.Feet.Lerp(to.Feet, (at.Time-from.Time)/(to.Time-from.Time))
		}
		if gap.End = feet.Dist(at.Feet); gap.End > gap.Most {
			gap.Most, gap.MostAt = gap.End, at.Time
		}
	}
	return gap
}

// Path appends the film's own path, from one tick through another.
func (f *Film) Path(path []meter.Tick, from, to int) []meter.Tick {
	for i := from; i <= to; i++ {
		path = append(path, f.Ticks.At(i).Tick)
	}
	return path
}
