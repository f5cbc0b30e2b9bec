package config

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"example.com/footfall/internal/tomlfile"
)

// Find is Lookup for a key that a user typed.
func Find(key string) (*Field, error) {
	key = strings.ToLower(strings.TrimSpace(key))
	if f := Lookup(key); f != nil {
		return f, nil
	}
	return nil, fmt.Errorf("unknown setting %q; %s", key, tomlfile.Suggest(key, keys(), "`sandbox config` lists them all"))
}

// Capture returns the present values of some settings, as a layer.
func Capture(s *Settings, keep func(*Field) bool) (layer Layer) {
	for _, f := range Fields {
		if keep(f) {
			layer = append(layer, Change{Field: f, Value: f.Get(s)})
		}
	}
	return layer
}

// Differences returns the smallest layer that turns the defaults, under any layers given, into s.
func Differences(s *Settings, under ...Layer) Layer {
	before := Resolve(under...)
	layer := Capture(s, func(f *Field) bool { return !f.FromModule() && f.Get(s) != f.Get(&before) })
	withModule := Resolve(slices.Concat(under...), layer)
	return append(layer, Capture(s, func(f *Field) bool { return f.Get(s) != f.Get(&withModule) })...)
}

// PrintLayer returns a layer as the sections of a settings file, which may be put in
// any folder. A note that is not empty becomes a comment beside its setting.
func PrintLayer(layer Layer, note func(*Field) string) string {
	var out strings.Builder
	section := ""
	for _, f := range Fields {
		for _, c := range slices.Backward(layer) {
			if c.Field != f {
				continue
			}
			if f.Section() != section {
				section = f.Section()
				fmt.Fprintf(&out, "\n[%s]\n", section)
			}
			if here, err := os.Getwd(); err == nil {
				c.Value.Folders = within(here, c.Value.Folders)
			}
			line := f.Name() + " = " + f.Format(c.Value)
			if comment := note(f); comment != "" {
				line = fmt.Sprintf("%-23s # %s", line, comment)
			}
			out.WriteString(line + "\n")
			break
		}
	}
	return out.String()
}
