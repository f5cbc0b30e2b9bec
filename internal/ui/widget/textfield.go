package widget

import (
	"image/color"
	"slices"
	"sort"
	"unicode"

	"example.com/footfall/internal/ui/canvas"
)

// TextField is a line of text that is being edited. The selection lies between the caret and the anchor.
type TextField struct {
	text          []rune
	caret, anchor int
}

// longestText is more than any value, title or caption may have.
const longestText = 2000

// NewTextField returns a field with all of some text selected, so that typing replaces it.
func NewTextField(text string) TextField {
	f := TextField{text: []rune(text)}
	f.SelectAll()
	return f
}

// Text returns the whole text.
func (f *TextField) Text() string { return string(f.text) }

func (f *TextField) selection() (from, to int) { return min(f.caret, f.anchor), max(f.caret, f.anchor) }

// Selected returns the text that is selected.
func (f *TextField) Selected() string {
	from, to := f.selection()
	return string(f.text[from:to])
}

// SelectAll selects the whole text.
func (f *TextField) SelectAll() { f.anchor, f.caret = 0, len(f.text) }

// Insert puts text in place of the selection. A line break or a tab becomes a space.
func (f *TextField) Insert(text string) {
	from, to := f.selection()
	var letters []rune
	for _, letter := range text {
		if unicode.IsSpace(letter) {
			letter = ' '
		}
		if unicode.IsPrint(letter) && len(f.text)-(to-from)+len(letters) < longestText {
			letters = append(letters, letter)
		}
	}
	f.text = slices.Replace(f.text, from, to, letters...)
	f.MoveTo(from+len(letters), false)
}

// Erase removes the selection, or with none, the letter before the caret or after it.
func (f *TextField) Erase(way int) {
	if f.caret == f.anchor {
		f.Move(way, true)
	}
	f.Insert("")
}

// Move moves the caret by a letter, and extends the selection or ends it.
func (f *TextField) Move(way int, extend bool) {
	from, to := f.selection()
	switch {
	case extend || from == to:
		f.MoveTo(f.caret+way, extend)
	case way < 0:
		f.MoveTo(from, false)
	default:
		f.MoveTo(to, false)
	}
}

// MoveTo puts the caret before a letter, or at the nearer end.
func (f *TextField) MoveTo(letter int, extend bool) {
	f.caret = min(max(letter, 0), len(f.text))
	if !extend {
		f.anchor = f.caret
	}
}

// TextField draws a field in a ring. A click places the caret, and a drag selects.
func (c *Context) TextField(r canvas.Rect, f *TextField, font canvas.Font, ring color.NRGBA) {
	c.Ring(r, ring, Well)
	line := r.Inset(5, 0).Middle(LineHeight(font))
	widthTo := func(letter int) float64 { return c.Width(string(f.text[:letter]), font) }
	// A long text slides left, as far as keeps the caret in sight.
	left := line.X - max(0, widthTo(f.caret)-line.W+2)
	if pressed := c.Pointer.Clicked; c.Drag("text", r) {
		under := sort.Search(len(f.text), func(i int) bool { return left+(widthTo(i)+widthTo(i+1))/2 > c.Pointer.At.X })
		f.MoveTo(under, !pressed)
	}

	outer := c.reach
	c.Within(overlap(outer, line.Inset(-1, 0)))
	defer c.Within(outer)
	from, to := f.selection()
	c.Fill(canvas.Rect{X: left + widthTo(from), Y: line.Y, W: widthTo(to) - widthTo(from), H: line.H}, 0, Fade(ring, 0.45))
	c.Text(canvas.Rect{X: left, Y: line.Y, W: widthTo(len(f.text)) + 1, H: line.H}, f.Text(), font, canvas.Left, Ink)
	c.Fill(canvas.Rect{X: left + widthTo(f.caret), Y: line.Y + 1, W: 1, H: line.H - 2}, 0, Ink)
}

// overlap returns the part that two rectangles share.
func overlap(a, b canvas.Rect) canvas.Rect {
	left, top := max(a.X, b.X), max(a.Y, b.Y)
	return canvas.Rect{X: left, Y: top, W: max(0, min(a.Right(), b.Right())-left), H: max(0, min(a.Bottom(), b.Bottom())-top)}
}
