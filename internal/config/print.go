package config

import (
	"fmt"
	"strings"

	"example.com/footfall/internal/tomlfile"
)

// Print returns the settings as a commented file that loads back the same.
func Print(s *Settings) string { return commented(s, "") }

// Starter is Print with the module's settings left as comments, so that they override no module.
func Starter(s *Settings) string { return commented(s, "# ") }

func commented(s *Settings, beforeModules string) string {
	var out strings.Builder
	out.WriteString("# Footfall's settings. Any of them may be left out.\nformat = 1\n")
	section := ""
	for _, f := range Fields {
		if f.Section() != section {
			section = f.Section()
			fmt.Fprintf(&out, "\n[%s]\n", section)
			if f.FromModule() {
				out.WriteString(wrapComment("The mobility module gives these. One that is set here overrides every module, even none, so keep only those that you mean to pin."))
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
		if f.FromModule() {
			out.WriteString(beforeModules)
		}
		fmt.Fprintf(&out, "%s = %s\n", f.Name(), f.Format(f.Get(s)))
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
