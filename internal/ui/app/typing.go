package app

import (
	"strings"
	"unicode"

	"example.com/footfall/internal/tuning/config"
)

// typing is a value being typed into the inspector.
type typing struct {
	row      row
	commit   func(text string) error
	always   bool // commit even what was offered
	text     []rune
	selected bool // the old value is still there, and typing replaces it
	err      error
}

func (a *App) startTyping(at row, text string, commit func(string) error) {
	a.inspector.typing = &typing{row: at, commit: commit, text: []rune(text), selected: true}
}

func (a *App) typeSetting(f *config.Field) {
	value, _ := a.valueOf(f)
	a.startTyping(row{kind: fieldRow, field: f}, plain(f, a.asPrinted(f, value)), func(text string) error {
		if f.Section() == "keys" {
			text = a.keysTyped(text)
		}
		value, err := f.Parse(text)
		if err != nil {
			return err
		}
		if a.set(f, value); f.Kind == config.Paths {
			a.complainOfCues()
			a.rewatch()
		}
		return nil
	})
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
	if !t.selected || t.always {
		t.err = t.commit(strings.TrimSpace(string(t.text)))
	}
	return t.err == nil
}

// finishTyping is for a click elsewhere, which keeps a good value and says why a bad one is dropped.
func (a *App) finishTyping() {
	if t := a.inspector.typing; t != nil && !t.always && !a.commitTyping() {
		a.Complain(t.err)
	}
	a.inspector.typing = nil
}
