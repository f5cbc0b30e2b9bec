package ui

import (
	"image/color"
	"strings"

	"example.com/footfall/internal/canvas"
)

// These private-use characters mark a key's name within a word of prose.
const keyOpen, keyClose = "\ue000", "\ue001"

// Key returns a key's name for use in a Paragraph, which draws it as a key cap.
func Key(name string) string { return keyOpen + strings.ReplaceAll(name, " ", "\ue002") + keyClose }

// A word is plain text, which may follow a key cap.
type word struct {
	key, text string
	width     float64
}

const keyPadding = 10

// wrap breaks text into lines no wider than width.
func (c *Context) wrap(text string, f canvas.Font, width float64) [][]word {
	lines, used, space := [][]word{nil}, 0.0, c.Width(" ", f)
	for field := range strings.FieldsSeq(text) {
		w := word{text: field}
		if rest, isKey := strings.CutPrefix(field, keyOpen); isKey {
			w.key, w.text, _ = strings.Cut(rest, keyClose)
			w.key = strings.ReplaceAll(w.key, "\ue002", " ")
			w.width = c.capWidth(w.key)
		}
		w.width += c.Width(w.text, f)
		if used > 0 && used+w.width > width {
			lines, used = append(lines, nil), 0
		}
		lines[len(lines)-1], used = append(lines[len(lines)-1], w), used+w.width+space
	}
	return lines
}

func (c *Context) capWidth(key string) float64 { return max(c.Width(key, Tag)+keyPadding, 16) }

// Paragraph draws wrapped text from the top of a rectangle, as many lines as fit.
func (c *Context) Paragraph(r canvas.Rect, text string, f canvas.Font, ink color.NRGBA) {
	lines := c.wrap(text, f, r.W)
	for i, line := range lines {
		row, run := r.CutTop(LineHeight(f)), ""
		for _, w := range line {
			if w.key != "" {
				row.CutLeft(c.Text(row, run, f, canvas.Left, ink))
				keyCap := row.CutLeft(c.capWidth(w.key))
				c.Fill(keyCap.Inset(0, 1), 3, Hover)
				c.Text(keyCap, w.key, Tag, canvas.Center, Ink)
				run = ""
			}
			run += w.text + " "
		}
		run = strings.TrimSuffix(run, " ")
		if r.H < LineHeight(f)-0.5 && i+1 < len(lines) {
			c.Text(row, run+"…", f, canvas.Left, ink)
			return
		}
		c.Text(row, run, f, canvas.Left, ink)
	}
}

// ParagraphHeight returns the height of wrapped text.
func (c *Context) ParagraphHeight(text string, f canvas.Font, width float64) float64 {
	return float64(len(c.wrap(text, f, width))) * LineHeight(f)
}

// LineHeight returns the distance between two lines of a font.
func LineHeight(f canvas.Font) float64 { return f.Size + 5 }
