package script

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/reach"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// ReachQuestion returns the search of a level under some settings.
func ReachQuestion(level *engine.Level, settings config.Settings) reach.Question {
	return reach.Question{Level: level, NewController: settings.NewController, Rate: ReachRate(&settings)}
}

// ReachRate returns the ticks a second that a search takes. Under Independent, a tick is one frame.
func ReachRate(settings *config.Settings) float64 {
	if settings.Tick.Policy == engine.Independent {
		return geom.Clamp(cmp.Or(settings.Frame.Rate, 60), 10, 1000)
	}
	return settings.Tick.Rate
}

// Route returns a scenario that plays a command in each tick, and expects to end at a place. It stands alone.
func (s *Script) Route(settings config.Settings, rate float64, commands []movement.Command, end geom.Vec) (string, error) {
	level, err := levelfile.Standalone(s.Parts)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	fmt.Fprintf(&out, "format = 1\nseconds = %s\ninput = [\n", tomlfile.FormatNumber(math.Ceil(float64(len(commands))/rate*1e4)/1e4))
	var held movement.Command
	for tick, command := range commands {
		out.WriteString(InputEntry(math.Floor(float64(float64(tick)/rate*1e4)+1e-6)/1e4, held, command))
		held = command
	}
	out.WriteString("]\nexpect = [\n")
	for axis, x := range end.Array() {
		const within = 0.25 // m, which allows for a frame's ride on a moving solid
		fmt.Fprintf(&out, "  { of = \"%c\", take = \"last\", between = [%.3f, %.3f] },\n", 'x'+axis, x-within, x+within)
	}
	fmt.Fprintf(&out, "]\nspawn = { at = %s, facing = %s }\n%s\n[set]\n", tomlfile.FormatVec(s.Level.Spawn), tomlfile.FormatVec(s.Level.Facing), level)
	settings.Tick.Policy = engine.Fixed
	settings.Tick.Rate = rate
	settings.Net.Role = config.Offline
	for _, f := range config.Fields {
		if f.Scope == config.Simulation && !settings.NeedsOwnFolder(f) {
			fmt.Fprintf(&out, "%s = %s\n", f.Key, f.Format(f.Get(&settings)))
		}
	}
	return out.String(), nil
}
