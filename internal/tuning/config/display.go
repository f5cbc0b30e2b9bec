package config

import (
	"strings"

	"example.com/footfall/engine"
	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/file/tomlfile"
)

// Plain returns a value as a person types it.
func (f *Field) Plain(value Value) string {
	switch f.Kind {
	case Bound:
		return value.Binding.String()
	case Paths:
		return strings.Join(value.Folders.Paths(), ", ")
	}
	return strings.Trim(f.Format(value), `[]"`)
}

// Display returns a value as the screen shows it.
func (f *Field) Display(value Value) string {
	switch unit := f.Range.Unit; {
	case f.Kind == Choice && strings.Count(value.Choice, ".") > 1:
		parts := strings.Split(value.Choice, ".") // a tag, whose end tells it from the others
		return strings.Join(parts[len(parts)-2:], ".")
	case f.Kind == Model:
		return rigfile.ShortName(value.Choice)
	case f.Kind != Number:
		return f.Plain(value)
	case f.IsUnsetBound(value):
		return "none"
	case value.Number == 0 && f.Zero != "":
		return f.Zero
	case unit == "°" || unit == "×":
		return tomlfile.FormatNumber(value.Number) + unit
	default:
		return strings.TrimSpace(tomlfile.FormatNumber(value.Number) + " " + unit)
	}
}

// StartsGame reports whether a network game must begin again for the setting to change.
func (f *Field) StartsGame() bool { return f.Key == "net.role" || f.Key == "tick.rate" }

// HasEffectIn reports whether the setting does anything under some settings.
func (f *Field) HasEffectIn(s *Settings) bool {
	return s.Tick.Policy != engine.Independent || f.Key != "tick.rate" && f.Key != "tick.smoothing"
}

// Pane returns the index of the pane that a ghost is, if it is one.
func (g Ghost) Pane() (index int, isPane bool) {
	if len(g) != 1 || g[0] < 'a' || g[0] > 'z' {
		return 0, false
	}
	return int(g[0] - 'a'), true
}

// CopyWindow takes from other settings all that is the whole window's.
func (s *Settings) CopyWindow(from *Settings) {
	for _, f := range Fields {
		if f.Scope == Window {
			f.Set(s, f.Get(from))
		}
	}
}
