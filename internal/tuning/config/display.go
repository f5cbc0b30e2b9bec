package config

import (
	"strings"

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
	case f.Kind != Number:
		return f.Plain(value)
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
