package editor

import (
	"slices"
	"testing"
)

func TestATypedNumberNeverLosesItsUnit(t *testing.T) {
	for typed, want := range map[string][]string{
		"3":           {"3"},
		"3 m":         {"3"},
		"[2, 1, 4]":   {"2", "1", "4"},
		"2 x 1 x 4 m": {"2", "1", "4"},
		"50 cm":       nil,
		"500 ms":      nil,
		"2 1 4 ft":    nil,
		"ledge 2":     nil,
	} {
		if got := numbersIn(typed); !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", typed, got, want)
		}
	}
}
