package widget

import (
	"image/color"
	"iter"
	"strings"

	"example.com/footfall/internal/ui/canvas"
)

// These private-use characters mark a key's name within a word of prose.
const keyOpen, keyClose = "\ue000", "\ue001"

// Key returns a key's name for use in a Paragraph, which draws it as a key cap.
func Key(name string) string { return keyOpen + strings.ReplaceAll(name, " ", "\ue002") + keyClose }

// A run is plain text, which may follow a key cap.
type run struct{ key, text string }

type prose struct {
	text         string
	font         canvas.Font
	width, scale float64
}

const keyPadding = 10

// words yields those of a text, and cuts up any that is wider than a line, as a sentence of Japanese is.
func (c *Context) words(text string, f canvas.Font, width float64) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range strings.FieldsSeq(text) {
			start, used := 0, 0.0
			for i, letter := range word {
				advance := c.Width(string(letter), f)
				if used+advance > width && i > start && !strings.HasPrefix(word, keyOpen) {
					if !yield(word[start:i]) {
						return
					}
					start, used = i, 0
				}
				used += advance
			}
			if !yield(word[start:]) {
				return
			}
		}
	}
}

// wrap breaks text into lines no wider than width.
func (c *Context) wrap(text string, f canvas.Font, width float64) [][]run {
	return c.wrapped.Get(prose{text, f, width, c.Scale()}, func() [][]run {
		lines := [][]run{nil}
		used := 0.0
		space := c.Width(" ", f)
		for field := range c.words(text, f, width) {
			word, taken := run{text: field}, 0.0
			if rest, isKey := strings.CutPrefix(field, keyOpen); isKey {
				word.key, word.text, _ = strings.Cut(rest, keyClose)
				word.key = strings.ReplaceAll(word.key, "\ue002", " ")
				taken = c.capWidth(word.key)
			}
			taken += c.Width(word.text, f)
			if used > 0 && used+taken > width {
				lines, used = append(lines, nil), 0
			}
			line := lines[len(lines)-1]
			if len(line) > 0 {
				line[len(line)-1].text += " "
			}
			if len(line) > 0 && word.key == "" {
				line[len(line)-1].text += word.text
			} else {
				lines[len(lines)-1] = append(line, word)
			}
			used += taken + space
		}
		return lines
	})
}

func (c *Context) capWidth(key string) float64 { return max(c.Width(key, Tag)+keyPadding, 16) }

// Paragraph draws wrapped text from the top of a rectangle, as many lines as fit.
func (c *Context) Paragraph(r canvas.Rect, text string, f canvas.Font, ink color.NRGBA) {
	lines := c.wrap(text, f, r.W)
	for i, line := range lines {
		row := r.CutTop(LineHeight(f))
		for _, run := range line {
			if run.key != "" {
				keyCap := row.CutLeft(c.capWidth(run.key))
				c.Fill(keyCap.Inset(0, 1), 3, Hover)
				c.Text(keyCap, run.key, Tag, canvas.Center, Ink)
			}
			row.CutLeft(c.Text(row, run.text, f, canvas.Left, ink))
		}
		if r.H < LineHeight(f)-0.5 && i+1 < len(lines) {
			c.Text(row, "…", f, canvas.Left, ink)
			return
		}
	}
}

// ParagraphHeight returns the height of wrapped text.
func (c *Context) ParagraphHeight(text string, f canvas.Font, width float64) float64 {
	return float64(len(c.wrap(text, f, width))) * LineHeight(f)
}

// LineHeight returns the distance between two lines of a font.
func LineHeight(f canvas.Font) float64 { return f.Size + 5 }
