package config

import (
	"fmt"
	"slices"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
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

// PrintLayer returns a layer as the sections of a settings file in the folder dir. The settings
// of shown are written as comments. A note that is not empty becomes a comment beside its setting.
func PrintLayer(layer, shown Layer, dir string, note func(*Field) string) string {
	var out strings.Builder
	all := slices.Concat(shown, layer)
	section := ""
	for _, f := range Fields {
		value, isSet := all.Value(f)
		if !isSet {
			continue
		}
		if f.Section() != section {
			section = f.Section()
			fmt.Fprintf(&out, "\n[%s]\n", section)
			if f.FromModule() && shown != nil {
				out.WriteString(wrapComment(aboutModules))
			}
		}
		line := f.Name() + " = " + f.FormatIn(dir, value)
		if !layer.Has(f) {
			line = "# " + line
		}
		if comment := note(f); comment != "" {
			line = fmt.Sprintf("%-23s # %s", line, comment)
		}
		out.WriteString(line + "\n")
	}
	return out.String()
}
