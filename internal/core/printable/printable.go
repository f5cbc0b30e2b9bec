// Package printable keeps text from a file or from another machine from acting as commands to a terminal.
package printable

import (
	"strings"
	"unicode"
)

// Line replaces each character that moves the cursor, starts an escape or reorders the text.
func Line(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
