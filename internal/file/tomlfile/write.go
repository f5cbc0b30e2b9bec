package tomlfile

import (
	"bytes"
	"math"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"example.com/footfall/geom"
)

// Quote writes text as a TOML string.
func Quote(text string) string {
	quoted, _ := toml.Marshal(strings.ToValidUTF8(text, "\ufffd")) // any string can be encoded
	return string(quoted)
}

// FormatNumber writes a number as a person would, in a message or a file: 6 and not 6.0,
// and with no exponent unless it is extreme.
func FormatNumber(x float64) string {
	size := math.Abs(x)
	switch {
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	case size != 0 && (size < 1e-7 || size >= 1e16):
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	return strconv.FormatFloat(x+0, 'f', -1, 64) // adding zero drops the sign of -0
}

// FormatVec writes a vector as TOML.
func FormatVec(v geom.Vec) string {
	return "[" + FormatNumber(v.X) + ", " + FormatNumber(v.Y) + ", " + FormatNumber(v.Z) + "]"
}

// Inline writes a value back as TOML, on one line. Each text goes through edit, with its key.
func (n *Node) Inline(edit func(key, text string) string) string {
	w := inlineWriter{edit: edit}
	w.encoder = toml.NewEncoder(&w.out)
	w.write(n, "")
	return w.out.String()
}

// An inlineWriter keeps keys in the file's order and numbers as they were spelt, which the encoder alone would not.
type inlineWriter struct {
	out     bytes.Buffer
	encoder *toml.Encoder
	edit    func(key, text string) string
}

func (w *inlineWriter) write(n *Node, key string) {
	switch n.kind {
	case stringNode:
		_ = w.encoder.Encode(strings.ToValidUTF8(w.edit(key, n.text), "\ufffd")) // any string can be encoded
	case arrayNode:
		w.out.WriteString("[")
		for i, item := range n.items {
			w.separate(i)
			w.write(item, key)
		}
		w.out.WriteString("]")
	case tableNode:
		w.out.WriteString("{ ")
		for i, inner := range n.keys {
			w.separate(i)
			w.out.WriteString(toml.Key{inner}.String() + " = ")
			w.write(n.child(inner), inner)
		}
		w.out.WriteString(" }")
	default:
		w.out.WriteString(n.text)
	}
}

func (w *inlineWriter) separate(index int) {
	if index > 0 {
		w.out.WriteString(", ")
	}
}
