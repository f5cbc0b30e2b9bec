package panel

import (
	"fmt"
	"strings"

	"example.com/footfall/internal/ai/reach"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/movement"
)

// labels is the screen's texts that seldom change, kept so that a steady frame allocates nothing.
type labels struct {
	words    widget.Memo[string, string]
	captions widget.Memo[captionKey, string]
	values   widget.Memo[valueKey, string]
	badges   widget.Memo[valueKey, string]
	choices  widget.Memo[choicesKey, []string]
	tags     widget.Memo[movement.Tags, string]
	outcomes widget.Memo[outcome.Want, string]
	jumps    widget.Memo[*reach.Arc, string]
	matches  widget.Memo[searchKey, bool]
}

type captionKey struct {
	text    string
	keys    config.Keys
	gamepad config.Gamepad
	padLast bool
}

type valueKey struct {
	field *config.Field
	value config.Value
}

type choicesKey struct {
	field *config.Field
	pack  *cuepack.Library
}

var spelling = strings.NewReplacer("Ik", "IK", "Fov", "Field of view", " ms", "", " percent", "", "Rtt", "Round trip")

// words turns a name in a file into a label, as in "Sprint speed".
func (c *Context) words(name string) string {
	return c.labels.words.Get(name, func() string {
		return spelling.Replace(strings.ToUpper(name[:1]) + strings.ReplaceAll(name[1:], "_", " "))
	})
}

// actionLabel names an action's key, or its button if the gamepad is in use.
func (c *Context) actionLabel(action string) string {
	control := c.Control(action)
	switch {
	case control.Buttons[0] != "" && (c.Devices.PadLast || control.Keys[0] == ""):
		return input.ButtonLabel(control.Buttons[0])
	case control.Keys[0] != "":
		return c.keyboard.Label(control.Keys[0])
	}
	return "keys." + action
}

// WithKeys fills in each {action} of a caption.
func (c *Context) WithKeys(caption string) string {
	settings := c.Editor.Lead().Wanted()
	return c.labels.captions.Get(captionKey{caption, settings.Keys, settings.Gamepad, c.Devices.PadLast}, func() string {
		var out strings.Builder
		for rest := caption; ; {
			before, inside, _ := strings.Cut(rest, "{")
			action, after, found := strings.Cut(inside, "}")
			if !found {
				return out.String() + rest
			}
			out.WriteString(before + widget.Key(c.actionLabel(strings.ToLower(strings.TrimSpace(action)))))
			rest = after
		}
	})
}

// ValueText returns a setting's value as the screen shows it.
func (c *Context) ValueText(f *config.Field, value config.Value) string {
	return c.labels.values.Get(valueKey{f, value}, func() string { return f.Display(c.asPrinted(f, value)) })
}

// asPrinted returns a setting's value with any keys named as the user's keyboard has them.
func (c *Context) asPrinted(f *config.Field, value config.Value) config.Value {
	if f.Section() == "keys" {
		for i, key := range value.Binding {
			value.Binding[i] = c.keyboard.Spell(key)
		}
	}
	return value
}

// keysTyped is the reverse of asPrinted, for a list of keys that the user has typed.
func (c *Context) keysTyped(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(` ,[]"`, r) })
	for i, word := range words {
		words[i] = c.keyboard.Find(word)
	}
	return strings.Join(words, ", ")
}

// badgeText names a switch as it stands in some settings.
func (c *Context) badgeText(f *config.Field, s *config.Settings) string {
	return c.labels.badges.Get(valueKey{f, f.Get(s)}, func() string { return lab.Describe(s, []*config.Field{f}) })
}

func (c *Context) outcomeText(kind outcome.Kind, value float64) string {
	return c.labels.outcomes.Get(outcome.Want{Kind: kind, Value: value}, func() string { return kind.Format(outcome.Round(value, 3)) })
}

func (c *Context) choicesOf(f *config.Field, s *config.Settings) []string {
	return c.labels.choices.Get(choicesKey{f, s.Library()}, func() []string { return f.ChoicesIn(s) })
}

// distance writes a length in the unit that suits it.
func distance(metres float64) string {
	if metres < 1 {
		return fmt.Sprintf("%.0f mm", 1000*metres)
	}
	return fmt.Sprintf("%.2f m", metres)
}
