package widget

import (
	"image"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/ui/canvas"
)

func TestATextFieldEditsAsAStringWould(t *testing.T) {
	random := testbed.Seeded(1)
	field, text := NewTextField("añb"), []rune("añb")
	for range 500 {
		from := random.IntN(len(text) + 1)
		to := from + random.IntN(len(text)-from+1)
		field.MoveTo(to, false)
		for range to - from {
			field.Move(-1, true)
		}
		if field.Selected() != string(text[from:to]) {
			t.Fatalf("%q is selected, want %q", field.Selected(), string(text[from:to]))
		}
		if random.IntN(3) > 0 {
			field.Insert("速1")
			text = slices.Replace(text, from, to, '速', '1')
		} else {
			field.Erase(1)
			text = slices.Delete(text, from, max(to, min(from+1, len(text))))
		}
		if field.Text() != string(text) {
			t.Fatalf("the text is %q, want %q", field.Text(), string(text))
		}
	}
}

// pointed returns a context in which the left button has just gone down at a point.
func pointed(x, y float64) *Context {
	c := &Context{}
	c.Begin(image.Pt(200, 100), 1)
	c.Point(Pointer{At: canvas.Point{X: x, Y: y}, Down: true, Clicked: true})
	return c
}

var strip = canvas.Rect{W: 112, H: 20}

func TestOnlyTheFirstWidgetUnderTheMouseGetsAClick(t *testing.T) {
	c := pointed(10, 10)
	if !c.Button(strip, "first", false) || c.Button(strip, "second", false) {
		t.Error("the first button should have it, and only the first")
	}
	c = pointed(10, 10)
	c.Within(canvas.Rect{X: 50, W: 50, H: 50})
	if c.Button(strip, "scrolled away", false) {
		t.Error("a button was clicked where it is clipped")
	}
}

func TestASliderFollowsADragOffItsTrackUntilItIsLetGo(t *testing.T) {
	c := pointed(31, 10)
	for _, step := range []struct {
		pointer Pointer
		share   float64
		dragged bool
	}{
		{c.Pointer, 0.25, true},
		{Pointer{At: canvas.Point{X: 81, Y: 90}, Down: true}, 0.75, true},
		{Pointer{At: canvas.Point{X: 190, Y: 90}, Down: true}, 1, true},
		{Pointer{At: canvas.Point{X: 31, Y: 10}}, 0.5, false},
	} {
		c.Point(step.pointer)
		if share, dragged := c.Slider("speed", strip, 0.5, Ink); share != step.share || dragged != step.dragged {
			t.Errorf("at %v the share is %v, dragged %v", step.pointer.At, share, dragged)
		}
	}
}

func TestWrappedProseKeepsEveryWordAndFits(t *testing.T) {
	const text = "A character that runs off a ledge may still jump for a tenth of a second"
	c := pointed(0, 0)
	for width := 70.0; width < 400; width += 13 {
		var lines []string
		for _, line := range c.wrap(text, Body, width) {
			lines = append(lines, line[0].text)
			if c.Width(line[0].text, Body) > width+1 {
				t.Errorf("%q is wider than %v", line[0].text, width)
			}
		}
		if strings.Join(lines, " ") != text {
			t.Errorf("at %v the lines are %q", width, lines)
		}
	}
}
