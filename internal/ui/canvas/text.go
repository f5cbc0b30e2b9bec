package canvas

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Font is a size in points, and a weight.
type Font struct {
	Size   float64
	Medium bool
}

// Align is where text sits in its rectangle.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

var typefaces = sync.OnceValue(func() (faces [2]*opentype.Font) {
	for i, data := range [...][]byte{goregular.TTF, gomedium.TTF} {
		faces[i], _ = opentype.Parse(data) // they are compiled in, and every test of text reads them
	}
	return faces
})

// A face is a font at one size in pixels, with the glyphs drawn so far.
type face struct {
	font   Font
	source font.Face
	size   float64
	ascii  [utf8.RuneSelf]*glyph // which is nearly all text, and quicker to find so
	others map[rune]*glyph
}

// subpixels is how many places across a pixel a glyph is drawn at, for even spacing.
const subpixels = 4

type glyph struct {
	source  font.Face // the face's own, or else a system font that has the character
	advance float64
	masks   [subpixels]*image.Alpha
}

func (c *Canvas) face(f Font) *face {
	for _, known := range c.faces { // there are only a few
		if known.font == f {
			return known
		}
	}
	typeface := typefaces()[0]
	if f.Medium {
		typeface = typefaces()[1]
	}
	size := f.Size * c.scale
	source, _ := opentype.NewFace(typeface, &opentype.FaceOptions{Size: size, DPI: 72}) // it never fails
	c.faces = append(c.faces, &face{font: f, source: source, size: size, others: map[rune]*glyph{}})
	return c.faces[len(c.faces)-1]
}

func (f *face) glyph(r rune) *glyph {
	if r < utf8.RuneSelf {
		if f.ascii[r] == nil {
			f.ascii[r] = f.newGlyph(r)
		}
		return f.ascii[r]
	}
	if f.others[r] == nil {
		f.others[r] = f.newGlyph(r)
	}
	return f.others[r]
}

func (f *face) newGlyph(r rune) *glyph {
	source := f.source
	if _, has := source.GlyphAdvance(r); !has && unicode.IsGraphic(r) {
		source = cmp.Or(systemFace(r, f.size), source)
	}
	advance, _ := source.GlyphAdvance(r)
	return &glyph{source: source, advance: float64(advance) / 64}
}

func (f *face) mask(r rune, subpixel int) *image.Alpha {
	g := f.glyph(r)
	if g.masks[subpixel] == nil {
		bounds, source, from, _, _ := g.source.Glyph(fixed.Point26_6{X: fixed.Int26_6(subpixel * 64 / subpixels)}, r)
		mask := image.NewAlpha(bounds)
		if source != nil {
			draw.Draw(mask, bounds, source, from, draw.Src)
		}
		// Blending without gamma thins light text on dark; this gives the weight back.
		for i, a := range mask.Pix {
			mask.Pix[i] = uint8(255*math.Pow(float64(a)/255, 0.8) + 0.5)
		}
		g.masks[subpixel] = mask
	}
	return g.masks[subpixel]
}

// Width returns the width of a line of text, in points.
func (c *Canvas) Width(text string, f Font) float64 {
	face := c.face(f)
	width := 0.0
	for _, r := range text {
		width += face.glyph(r).advance
	}
	return width / c.scale
}

// Text draws one line, centred on a rectangle's height. What does not fit ends in
// an ellipsis. It returns the width drawn.
func (c *Canvas) Text(r Rect, text string, f Font, align Align, col color.NRGBA) float64 {
	width := c.Width(text, f)
	if width <= r.W+0.5 {
		c.addText(r, r.X+(r.W-width)*float64(align)/2, text, f, col)
		return width
	}
	// The ellipsis is drawn apart, since joining it to the text would allocate in every frame.
	text = c.startOf(text, f, r.W-c.Width("…", f))
	width = c.Width(text, f) + c.Width("…", f)
	left := r.X + (r.W-width)*float64(align)/2
	c.addText(r, left, text, f, col)
	c.addText(r, left+c.Width(text, f), "…", f, col)
	return width
}

func (c *Canvas) addText(r Rect, left float64, text string, f Font, col color.NRGBA) {
	face, width := c.face(f), c.Width(text, f)
	x := math.Round(left * c.scale)
	baseline := math.Round((r.Y+r.H/2)*c.scale + 0.35*face.size)
	c.add(command{
		kind:   textCommand,
		text:   text,
		face:   face,
		color:  col,
		points: [3]Point{{x, baseline}},
		bounds: image.Rect(int(x)-2, int(baseline-face.size)-1, int(x+width*c.scale)+3, int(baseline+0.3*face.size)+2),
	})
}

// startOf returns as much of a line as fits in some room.
func (c *Canvas) startOf(text string, f Font, room float64) string {
	for i, letter := range text {
		room -= c.Width(string(letter), f)
		if room < 0 {
			return strings.TrimRight(text[:i], " ,")
		}
	}
	return text
}

func (c *Canvas) paintText(cmd *command, area image.Rectangle) {
	x := cmd.points[0].X
	for _, r := range cmd.text {
		whole := math.Floor(x)
		mask := cmd.face.mask(r, int((x-whole)*subpixels))
		at := image.Pt(int(whole), int(cmd.points[0].Y))
		visible := mask.Rect.Add(at).Intersect(area)
		for py := visible.Min.Y; py < visible.Max.Y; py++ {
			for px := visible.Min.X; px < visible.Max.X; px++ {
				if cover := mask.Pix[mask.PixOffset(px-at.X, py-at.Y)]; cover > 0 {
					blend(c.Image.Pix[c.Image.PixOffset(px, py):], cmd.color, uint32(cover))
				}
			}
		}
		x += cmd.face.glyph(r).advance
	}
}
