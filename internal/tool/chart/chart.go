// Package chart gives gonum's plots the look of the window.
package chart

import (
	"image/color"
	"sync"

	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"example.com/footfall/internal/ui/canvas"
	"example.com/footfall/internal/ui/widget"
)

// LineHeight is the room that a line of text takes, in points.
const LineHeight = 20

// NewSheet returns an empty picture, with two pixels to a point, and the page within its margins.
func NewSheet() (sheet *vgimg.Canvas, page draw.Canvas) {
	const width, height, margin = 800, 500, 28
	sheet = vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(144), vgimg.UseBackgroundColor(widget.Panel))
	return sheet, draw.Crop(draw.New(sheet), margin, -margin, margin-4, -margin+3)
}

// plainText sets text in the window's fonts. Unlike plot's LaTeX handler, it gives no character a meaning.
var plainText = sync.OnceValue(func() text.Handler {
	var faces font.Collection
	for name, data := range map[font.Typeface][]byte{"regular": goregular.TTF, "medium": gomedium.TTF} {
		face, _ := opentype.Parse(data) // they are compiled in, and every test of a plot reads them
		faces = append(faces, font.Face{Font: font.Font{Typeface: name}, Face: face})
	}
	return text.Plain{Fonts: font.NewCache(faces)}
})

// Style returns one of the window's fonts as a style that is centred on a line's height.
func Style(f canvas.Font, ink color.Color, align text.XAlignment) text.Style {
	face := font.Font{Typeface: "regular", Size: vg.Length(f.Size)}
	if f.Medium {
		face.Typeface = "medium"
	}
	const middleOfCapitals = -0.35
	return text.Style{Color: ink, Font: face, XAlign: align, YAlign: middleOfCapitals, Handler: plainText()}
}

// Fit ends a label with an ellipsis if it is too wide.
func Fit(style text.Style, label string, width vg.Length) string {
	if style.Width(label) <= width {
		return label
	}
	end := 0
	for i := range label {
		if style.Width(label[:i]+"…") > width {
			break
		}
		end = i
	}
	return label[:end] + "…"
}

// WriteLine writes along the top of a page, and takes that line off it.
func WriteLine(page *draw.Canvas, style text.Style, line string) {
	page.FillText(style, vg.Point{X: page.Min.X, Y: page.Max.Y - LineHeight/2}, Fit(style, line, page.Size().X))
	page.Max.Y -= LineHeight
}

// NewPlot returns an empty plot with labels on its axes, and neither lines nor tick marks.
func NewPlot(across string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Width = 0
		axis.Tick.Length = 0
		axis.Padding = widget.Gap
		axis.Label.TextStyle = Style(widget.Tag, widget.Dim, text.XCenter)
		axis.Label.TextStyle.YAlign = text.YBottom
	}
	p.X.Label.Text = across
	p.X.Label.Padding = widget.Gap
	p.X.Tick.Label = Style(widget.Small, widget.Dim, text.XCenter)
	p.X.Tick.Label.YAlign = text.YTop
	p.Y.Tick.Label = Style(widget.Small, widget.Dim, text.XRight)
	p.Y.Tick.Label.YAlign = text.YCenter
	return p
}
