package app

import (
	"maps"
	"strings"

	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/input"
)

// SetKeyboard tells the app what is printed on the user's keys.
func (a *App) SetKeyboard(layout input.Layout) {
	if !maps.Equal(layout, a.keyboard) {
		a.keyboard = layout
		a.labels = labels{}
	}
}

// asPrinted returns a setting's value with any keys named as the user's keyboard has them.
func (a *App) asPrinted(f *config.Field, value config.Value) config.Value {
	if f.Section() == "keys" {
		for i, key := range value.Binding {
			value.Binding[i] = a.keyboard.Spell(key)
		}
	}
	return value
}

// keysTyped is the reverse of asPrinted, for a list of keys that the user has typed.
func (a *App) keysTyped(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(` ,[]"`, r) })
	for i, word := range words {
		words[i] = a.keyboard.Find(word)
	}
	return strings.Join(words, ", ")
}
