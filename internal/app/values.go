package app

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"example.com/footfall/geom"
	"example.com/footfall/internal/config"
	"example.com/footfall/internal/tomlfile"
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

// typing is a value being typed into the inspector.
type typing struct {
	field    *config.Field
	text     []rune
	selected bool // the old value is still there, and typing replaces it
	err      error
}

func (a *App) startTyping(f *config.Field) {
	value, _ := a.valueOf(f)
	a.inspector.typing = &typing{field: f, text: []rune(plain(f, value)), selected: true}
}

func (a *App) typingKeys() {
	t, d := a.inspector.typing, &a.devices
	enter, escape := d.TakeOnce(keyOrButton("A", "Enter", "NumpadEnter", "Tab")), d.TakeOnce(keyOrButton("B", "Escape"))
	erase := d.Take(key("Backspace", "Delete"))
	if d.Take(key("Left", "Right", "End")) {
		t.selected = false
	}
	d.TakeKeyboard()
	if (erase || len(d.Typed) > 0) && t.selected {
		t.text, t.selected = nil, false
	}
	if erase {
		t.text, t.err = t.text[:max(0, len(t.text)-1)], nil
	}
	for _, r := range d.Typed {
		if unicode.IsPrint(r) && len(t.text) < 500 {
			t.text, t.err = append(t.text, r), nil
		}
	}
	if escape || enter && a.commitTyping() {
		a.inspector.typing = nil
	}
}

// commitTyping applies the typed value, or keeps the reason that it cannot.
func (a *App) commitTyping() bool {
	t := a.inspector.typing
	text := strings.TrimSpace(string(t.text))
	if t.field.Kind == config.Number {
		text = strings.TrimSpace(strings.TrimSuffix(text, t.field.Range.Unit))
		if strings.HasPrefix(text, ".") {
			text = "0" + text
		}
	}
	var value config.Value
	if value, t.err = t.field.Parse(text); t.err == nil && !t.selected {
		if a.set(t.field, value); t.field.Kind == config.Paths {
			a.complainOfCues()
		}
	}
	return t.err == nil
}

// finishTyping is for a click elsewhere, which keeps a good value and says why a bad one is dropped.
func (a *App) finishTyping() {
	if t := a.inspector.typing; t != nil && !a.commitTyping() {
		a.complain(t.err)
	}
	a.inspector.typing = nil
}
