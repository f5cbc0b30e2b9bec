package tomlfile

import (
	"fmt"
	"regexp"
	"strings"
)

// Quote writes text as a TOML string.
func Quote(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			out.WriteString(`\` + string(r))
		case r < ' ' || r >= 0x7f && r < 0xa0:
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return `"` + out.String() + `"`
}

var bareKey = regexp.MustCompile(`^[\w-]+$`)

// Inline writes a value back as TOML, on one line. Each text goes through edit, with its key.
func (n *Node) Inline(edit func(key, text string) string) string {
	var out strings.Builder
	n.write(&out, "", edit)
	return out.String()
}

func (n *Node) write(out *strings.Builder, key string, edit func(key, text string) string) {
	switch n.kind {
	case stringNode:
		out.WriteString(Quote(edit(key, n.text)))
	case arrayNode:
		out.WriteString("[")
		for i, item := range n.items {
			out.WriteString(", "[:min(2*i, 2)])
			item.write(out, key, edit)
		}
		out.WriteString("]")
	case tableNode:
		out.WriteString("{ ")
		for i, key := range n.keys {
			written := key
			if !bareKey.MatchString(key) {
				written = Quote(key)
			}
			out.WriteString(", "[:min(2*i, 2)] + written + " = ")
			n.values[key].write(out, key, edit)
		}
		out.WriteString(" }")
	default:
		out.WriteString(n.text)
	}
}
