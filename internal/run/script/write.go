package script

import (
	"fmt"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/movement"
)

// InputEntry returns the entry that turns one command into another at a time, or nothing if they are the same.
func InputEntry(at float64, before, after movement.Command) string {
	var keys string
	if after.Stick != before.Stick {
		right := after.Stick.Right
		forward := after.Stick.Forward
		over := 1.0
		over = max(over, right, -right, forward, -forward) // a step would shorten it anyway
		keys += fmt.Sprintf(", stick = [%s, %s]", tomlfile.FormatNumber(right/over), tomlfile.FormatNumber(forward/over))
	}
	if after.Rise != before.Rise {
		keys += ", rise = " + tomlfile.FormatNumber(after.Rise)
	}
	if after.Heading != before.Heading {
		keys += ", heading = " + tomlfile.FormatNumber(after.Heading)
	}
	for _, b := range buttons {
		if down := after.Buttons.Has(b.Bit); down != before.Buttons.Has(b.Bit) {
			keys += fmt.Sprintf(", %s = %v", b.Name, down)
		}
	}
	if keys == "" {
		return ""
	}
	return fmt.Sprintf("  { at = %s%s },\n", tomlfile.FormatNumber(at), keys)
}
