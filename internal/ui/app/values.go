package app

import (
	"math"
	"slices"
	"strings"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
)

// notch returns a number's step: a power of ten that gives its slider 25 to 250 stops.
func notch(f *config.Field) float64 {
	step := math.Pow(10, math.Floor(math.Log10((f.Slider[1]-f.Slider[0])/25)))
	if f.Range.Whole {
		return max(step, 1)
	}
	return step
}

// snapped returns the nearest value to x that is on a notch and in range.
func snapped(f *config.Field, x float64) config.Value {
	if f.Zero != "" && x < f.Range.Min/2 {
		return config.Value{}
	}
	if step := notch(f); step < 1 {
		x = math.Round(x/step) / math.Round(1/step)
	} else {
		x = math.Round(x/step) * step
	}
	return config.Value{Number: geom.Clamp(x, f.Range.Min, f.Range.Max)}
}

var axes = []geom.Vec{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}, {Z: 1}, {Z: -1}}

// nudged returns a value one step along, for a device that cannot type.
func nudged(s *config.Settings, f *config.Field, value config.Value, step int) config.Value {
	switch f.Kind {
	case config.Number:
		if f.Zero != "" && value.Number+float64(step)*notch(f) < f.Range.Min {
			return config.Value{Number: f.Range.Min * float64(max(step, 0))}
		}
		return snapped(f, value.Number+float64(step)*notch(f))
	case config.Direction:
		return config.Value{Vec: axes[wrap(slices.Index(axes, value.Vec)+step, len(axes))]}
	case config.Bound:
		value.Binding[0] = f.Next(s, config.Value{Choice: value.Binding[0]}, step).Choice
		return value
	case config.Paths: // there is nothing to step through
		return value
	}
	return f.Next(s, value, step)
}

// plain returns a value as it is typed.
func plain(f *config.Field, value config.Value) string {
	if f.Kind == config.Bound {
		return value.Binding.String()
	}
	if f.Kind == config.Paths {
		return strings.Join(value.Folders.Paths(), ", ")
	}
	return strings.Trim(f.Format(value), `[]"`)
}

// shown returns a value as the inspector shows it.
func shown(f *config.Field, value config.Value) string {
	switch unit := f.Range.Unit; {
	case f.Kind == config.Choice && strings.Count(value.Choice, ".") > 1:
		parts := strings.Split(value.Choice, ".") // a tag, whose end tells it from the others
		return strings.Join(parts[len(parts)-2:], ".")
	case f.Kind != config.Number:
		return plain(f, value)
	case value.Number == 0 && f.Zero != "":
		return f.Zero
	case unit == "°" || unit == "×":
		return tomlfile.FormatNumber(value.Number) + unit
	default:
		return strings.TrimSpace(tomlfile.FormatNumber(value.Number) + " " + unit)
	}
}
