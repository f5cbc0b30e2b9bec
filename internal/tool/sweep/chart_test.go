package sweep

import (
	"image"
	"math"
	"strings"
	"testing"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg/draw"

	"example.com/footfall/internal/tool/chart"
	"example.com/footfall/internal/ui/widget"
)

func TestAChartGivesNoCharacterAMeaning(t *testing.T) {
	style := chart.Style(widget.Body, widget.Ink, text.XLeft)
	const name = `$a_{1}^\frac$ 100%.toml`
	var letters float64
	for _, letter := range name {
		letters += style.Width(string(letter)).Points()
	}
	if whole := style.Width(name).Points(); !(math.Abs(whole-letters) < 1) {
		t.Errorf("%s is %.1f points wide, and its letters %.1f", name, whole, letters)
	}
}

func TestOddResultsAndLongNamesStayWithinTheMargins(t *testing.T) {
	long := strings.Repeat("走 a long name ", 40)
	words := setting{labels: []string{long, "", "c", "d"}}
	numbers := setting{labels: []string{"3", "1", "2", "4"}, numbers: []float64{3, 1, 2, 4}}
	pair := setting{labels: []string{long, "b"}}
	for _, values := range [][4]float64{
		{math.NaN(), math.NaN(), math.NaN(), math.NaN()},
		{math.Inf(1), -3, math.NaN(), 1e9},
		{-2, -2, -2, -2 + 1e-12},
	} {
		c := diagram{title: long, subtitle: long, key: "end_x"}
		for i, value := range values {
			c.cells = append(c.cells, cell{value, i == 0})
		}
		check := func(across setting, body func(draw.Canvas)) {
			c.across = across
			picture := c.picture(body).(*image.RGBA)
			for y := range picture.Rect.Dy() {
				for _, x := range []int{20, picture.Rect.Dx() - 20} {
					if picture.RGBAAt(x, y) != picture.RGBAAt(0, 0) {
						t.Fatalf("with %v, there is ink in the margin at %d, %d", values, x, y)
					}
				}
			}
		}
		check(words, c.drawSeries)
		check(numbers, c.drawSeries)
		check(pair, func(page draw.Canvas) { c.drawHeatMap(page, pair) })
	}
}
