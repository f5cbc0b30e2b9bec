package diagnose

import (
	"errors"
	"fmt"

	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
)

// Wants returns the outcomes that the capture shows, within what may be asked for.
func (f Feel) Wants() (wants []outcome.Want) {
	for _, want := range []outcome.Want{
		{Kind: outcome.JumpHeight, Value: f.JumpHeight},
		{Kind: outcome.AirTime, Value: f.AirTime},
		{Kind: outcome.TimeToSpeed, Value: f.TimeToSpeed},
		{Kind: outcome.StopDistance, Value: f.StopDistance},
	} {
		if want.Value > 0 {
			limits := outcome.All[want.Kind].Range
			want.Value = outcome.Round(min(max(want.Value, limits.Min), limits.Max), 3)
			wants = append(wants, want)
		}
	}
	return wants
}

// Settings returns the changes with which some settings move as the captured character does, and meet some wants.
// The wants are usually [Feel.Wants]. Only the settings in vary are turned to meet them; nil means any but the speed.
func (f Feel) Settings(s config.Settings, wants []outcome.Want, vary []*config.Field) (config.Layer, error) {
	var changes config.Layer
	speed := config.Lookup("walk.speed")
	switch {
	case f.Speed == 0 && len(f.Wants()) == 0:
		return nil, errors.New("the capture shows no steady run and no jump; log the character's x, y and z while it starts, runs, stops and jumps")
	case f.Speed > speed.Range.Max:
		return nil, fmt.Errorf("the character runs at %.0f m/s, and walk.speed ends at %v; give --scale, the metres in one of the game's units", f.Speed, speed.Range.Max)
	case f.Speed > 0:
		changes = config.Layer{{Field: speed, Value: config.Value{Number: outcome.Round(f.Speed, 3)}}}
		changes.Apply(&s)
	}
	if len(wants) == 0 {
		return changes, nil
	}
	if len(vary) == 0 {
		for _, key := range []string{"jump.height", "gravity.strength", "walk.acceleration", "walk.braking", "dash.speed", "jump.fall_gravity"} {
			vary = append(vary, config.Lookup(key))
		}
	}
	solved, err := outcome.Solve(s, wants, vary)
	return changes.With(solved...), err
}
