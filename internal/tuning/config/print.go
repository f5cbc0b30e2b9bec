package config

import (
	"fmt"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
)

const aboutModules = "The mobility module gives these. Remove the # before one to set it for every module."

// Print returns the settings as a commented file that loads back the same from the folder dir.
// What the module supplies is left as comments, so that it overrides no other module.
func Print(s *Settings, dir string) string {
	var out strings.Builder
	out.WriteString("# Footfall's settings. Any of them may be left out.\nformat = 1\n")
	section := ""
	for _, f := range Fields {
		if f.Section() != section {
			section = f.Section()
			fmt.Fprintf(&out, "\n[%s]\n", section)
			if f.FromModule() {
				out.WriteString(wrapComment(aboutModules))
			}
			if f.Kind == Bound {
				out.WriteString(wrapComment("Each takes up to three of: " + strings.Join(f.Choices, " ")))
			}
		}
		if f.Kind == Bound {
			fmt.Fprintf(&out, "%-28s # %s\n", f.Name()+" = "+f.Format(f.Get(s)), f.Help)
			continue
		}
		out.WriteString(wrapComment(f.Help + parenthesised(f.Accepts())))
		if s.ModuleSupplies(f) {
			out.WriteString("# ")
		}
		fmt.Fprintf(&out, "%s = %s\n", f.Name(), f.FormatIn(dir, f.Get(s)))
	}
	return out.String()
}

// Accepts describes the values that a setting takes, where its type does not say it all.
func (f *Field) Accepts() string {
	switch f.Kind {
	case Number:
		return strings.TrimSpace(f.Range.String() + " " + f.Range.Unit)
	case Choice:
		return tomlfile.OneOf(f.Choices)
	}
	return ""
}

func parenthesised(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}

func wrapComment(text string) string {
	const width = 110
	var out strings.Builder
	line := "#"
	for word := range strings.FieldsSeq(text) {
		if len(line)+len(word) >= width {
			out.WriteString(line + "\n")
			line = "#"
		}
		line += " " + word
	}
	return out.String() + line + "\n"
}
