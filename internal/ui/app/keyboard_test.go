package app

import (
	"testing"

	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/input"
	"example.com/footfall/internal/ui/widget"
)

func keyboardWith(typed map[string]string) input.Layout {
	layout := input.Layout{}
	for key, character := range typed {
		layout.Set(key, character)
	}
	return layout
}

func TestCaptionsNameKeysAsTheKeyboardPrintsThem(t *testing.T) {
	u := open(t, "tick")
	for _, c := range []struct {
		name                string
		typed               map[string]string
		blind, rewind, slow string
	}{
		{"US", nil, "Y", "Z", "M"},
		{"German", map[string]string{"Y": "z", "Z": "y"}, "Z", "Y", "M"},
		{"French", map[string]string{"Z": "w", "M": ","}, "Y", "W", ","},
		{"Russian", map[string]string{"Y": "н", "Z": "я", "M": "ь"}, "Y", "Z", "M"},
		{"unknown", map[string]string{"Y": "", "Z": "", "M": ""}, "Y", "Z", "M"},
	} {
		u.Screen.SetKeyboard(keyboardWith(c.typed))
		want := widget.Key(c.blind) + widget.Key(c.rewind) + widget.Key(c.slow) + widget.Key(".")
		if got := u.Screen.WithKeys("{blind}{rewind}{slow}{step}"); got != want {
			t.Errorf("%s: got %q, want %q", c.name, got, want)
		}
	}
}

func TestTheInspectorShowsAndTakesKeysAsTheyArePrinted(t *testing.T) {
	u := open(t, "tick")
	u.Screen.SetKeyboard(keyboardWith(map[string]string{"Y": "z", "Z": "y", "Semicolon": "ö", "M": ","}))
	blind := config.Lookup("keys.blind")
	if got := u.Screen.ValueText(blind, blind.Get(u.lead().Settings())); got != "Z" {
		t.Errorf("the blind test's key shows as %q", got)
	}
	u.activate(field("keys.blind"))
	u.hold(1, input.Raw{Typed: []rune("y, Ö, comma")})
	u.press("Enter")
	if got, want := u.Screen.Control("blind").Keys, (config.Binding{"Z", "Semicolon", "M"}); got != want {
		t.Errorf("got the places %v, want %v", got, want)
	}
}
