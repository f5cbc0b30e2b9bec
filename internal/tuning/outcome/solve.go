package outcome

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Tolerance is the share of its value by which a solved outcome may be off.
const Tolerance = 0.01

// aim is the tolerance wherever it can be had. The rest is left for a trace, which
// sees the outcome only at ticks.
const aim = 0.002

// usual is what Solve turns unless told otherwise. Of two equal answers it gives the earlier.
var usual = []string{
	"jump.height", "gravity.strength", "walk.speed", "walk.acceleration", "walk.braking", "dash.speed", "dash.time", "jump.fall_gravity",
	"wall.jump_height", "wall.jump_speed", "slide.braking",
}

// standIns are what Solve turns under another engine's walk model, in place of a setting that does nothing there.
var standIns = map[movement.WalkModel]map[string][]string{
	movement.QuakeModel: {
		"walk.acceleration": {"quake.accelerate"},
		"walk.braking":      {"quake.friction"},
	},
	movement.UnrealModel: {
		"walk.acceleration": {"unreal.max_acceleration"},
		"walk.braking":      {"unreal.braking_deceleration_walking", "unreal.braking_friction_factor"},
	},
}

func usualUnder(model movement.WalkModel) (fields []*config.Field) {
	for _, key := range usual {
		keys, replaced := standIns[model][key]
		if !replaced {
			keys = []string{key}
		}
		for _, key := range keys {
			fields = append(fields, config.Lookup(key))
		}
	}
	return fields
}

// ParseVary returns the setting with a key, if Solve can turn it.
func ParseVary(key string) (*config.Field, error) {
	f, err := config.Find(key)
	if err != nil {
		return nil, err
	}
	return f, checkVary(f)
}

func checkVary(f *config.Field) error {
	if f.Kind != config.Number || f.Range.Whole {
		return fmt.Errorf("%s cannot be varied smoothly; use a setting such as %s", f.Key, tomlfile.OneOf(usual[:3]))
	}
	return nil
}

// Solve returns changes to the settings that meet every want within [Tolerance]. It
// changes as few as it can, and of such answers gives the one that least moves the
// settings and the other outcomes. Only those in vary may change; nil means the usual
// ones. If the wants cannot all be met, the error is a [*Conflict].
func Solve(s config.Settings, wants []Want, vary []*config.Field) (config.Layer, error) {
	if len(vary) == 0 {
		vary = usualUnder(s.Walk.Model)
	}
	if err := check(wants, vary); err != nil {
		return nil, err
	}
	start := newFit(s, wants)
	if start.missed(aim) == 0 {
		return nil, nil
	}
	knobs := findKnobs(s, kindsOf(wants), vary)
	widest := start.search(knobs) // with every knob free
	tolerance := aim
	if widest.missed(Tolerance) != 0 {
		return nil, blame(s, wants, knobs)
	}
	if widest.missed(aim) != 0 {
		tolerance = Tolerance
	}
	best := start.fewest(knobs, tolerance, widest)
	var changes config.Layer
	for _, k := range knobs {
		if k.get(&best.settings) != k.get(&s) {
			best = best.rounded(k, tolerance)
		}
		if value := k.field.Get(&best.settings); value != k.field.Get(&s) {
			changes = append(changes, config.Change{Field: k.field, Value: value})
		}
	}
	return changes, nil
}

// Caveat describes an odd side effect of a solution, or is empty. One can arise since Solve changes no more than it must.
func Caveat(before, after *config.Settings) string {
	if walk := after.Walk; walk.Speed > walk.SprintSpeed && before.Walk.Speed <= before.Walk.SprintSpeed {
		return "Walking is now faster than sprinting; raise walk.sprint_speed to match."
	}
	return ""
}

func check(wants []Want, vary []*config.Field) error {
	for i, w := range wants {
		if r := All[w.Kind].Range; !(w.Value >= r.Min && w.Value <= r.Max) {
			return fmt.Errorf("%v is out of range; use %v %s", w, r, r.Unit)
		}
		if kindsOf(wants[:i]).has(w.Kind) {
			return fmt.Errorf("%v is wanted twice; keep one", w.Kind)
		}
	}
	for _, f := range vary {
		if err := checkVary(f); err != nil {
			return err
		}
	}
	return nil
}

// findKnobs tries each setting at other values, and keeps those that move a wanted outcome.
func findKnobs(s config.Settings, wanted set, vary []*config.Field) (knobs []knob) {
	for _, f := range vary {
		if f.Get(&s).Number == 0 { // a zero would hide what the others do
			f.Set(&s, config.Value{Number: knob{field: f}.typical()})
		}
	}
	var before Values
	measure(&s, wanted, &before)
	for i, f := range vary {
		k := knob{field: f}
		for _, value := range f.Slider {
			tried := s
			after := before
			k.set(&tried, max(value, f.Slider[1]/50))
			measure(&tried, wanted&^k.affects, &after)
			for kind := range kinds {
				if wanted.has(kind) && math.Abs(logRatio(after[kind], before[kind])) > 1e-4 {
					k.affects |= 1 << kind
				}
			}
		}
		if k.affects != 0 && !slices.Contains(vary[:i], f) {
			knobs = append(knobs, k)
		}
	}
	return knobs
}

// fewest tries the knobs one at a time, then in pairs and so on, until some meet the wants.
func (f fit) fewest(knobs []knob, tolerance float64, fallback fit) fit {
	missed := f.missed(tolerance)
	if missed == 0 {
		return f
	}
	const everything = 1<<kinds - 1
	var before Values
	measure(&f.settings, everything, &before)
	best, least := fallback, math.Inf(1)
	for size := 1; size <= len(knobs) && math.IsInf(least, 1); size++ {
		for choice := range uint(1) << len(knobs) {
			if bits.OnesCount(choice) != size {
				continue
			}
			chosen, reach := choose(knobs, choice)
			if missed&^reach != 0 {
				continue
			}
			if tried := f.search(chosen); tried.missed(tolerance) == 0 {
				measure(&tried.settings, everything&^kindsOf(f.wants), &tried.values)
				if cost := tried.disturbance(&f.settings, before, chosen); cost < least-1e-3 {
					best, least = tried, cost
				}
			}
		}
	}
	return best
}

// choose returns the knobs whose bits are set, and all that they affect.
func choose(knobs []knob, choice uint) (chosen []knob, reach set) {
	for i, k := range knobs {
		if choice&(1<<i) != 0 {
			chosen = append(chosen, k)
			reach |= k.affects
		}
	}
	return chosen, reach
}

// disturbance adds up, as ratios, how far some knobs and the outcomes that were not asked for have moved.
func (f *fit) disturbance(old *config.Settings, before Values, knobs []knob) (sum float64) {
	for _, k := range knobs {
		sum += math.Abs(logRatio(k.get(&f.settings), k.get(old)))
	}
	for kind := range kinds {
		if !kindsOf(f.wants).has(kind) {
			sum += felt(kind) * math.Abs(logRatio(f.values[kind], before[kind]))
		}
	}
	return sum
}

// felt returns how much a change in an outcome counts, where one in a setting counts 1. A setting is only a
// means to an outcome, and the rise and fall of a jump are what a player knows a character by.
func felt(kind Kind) float64 {
	if kind == AirTime || kind == JumpHeight {
		return 12
	}
	return 3
}

// rounded returns the fit with a knob at the shortest number that still meets the wants.
func (f fit) rounded(k knob, tolerance float64) fit {
	for figures := 1; figures < 10; figures++ {
		if short := f.with(k, Round(k.get(&f.settings), figures)); short.missed(tolerance) == 0 {
			return short
		}
	}
	return f
}
