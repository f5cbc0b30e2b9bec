package panel

import (
	"image/color"
	"slices"
	"strings"

	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/run/history"
	"example.com/footfall/internal/ui/canvas"
)

// A moveMark is how the timeline shows one of the moves: a diamond of its own colour.
type moveMark struct {
	use cuepack.Use
	ink color.NRGBA
}

var moveMarks = []moveMark{
	{"wall_jump", color.NRGBA{R: 0xc5, G: 0x8c, B: 0xff, A: 0xff}},
	{"wall_slide", color.NRGBA{R: 0x8a, G: 0x7f, B: 0xd6, A: 0xff}},
	{"mantle", color.NRGBA{R: 0xff, G: 0x9a, B: 0xd2, A: 0xff}},
	{"slide", color.NRGBA{R: 0xff, G: 0xa5, B: 0x5c, A: 0xff}},
	{"climb", color.NRGBA{R: 0xc9, G: 0xa3, B: 0x6b, A: 0xff}},
	{"splash", color.NRGBA{R: 0x4a, G: 0x9b, B: 0xff, A: 0xff}},
	{"leap", color.NRGBA{R: 0x8f, G: 0xe6, B: 0xff, A: 0xff}},
	{"spring", color.NRGBA{R: 0xff, G: 0xd8, B: 0x4a, A: 0xff}},
	{"drop", color.NRGBA{R: 0xd8, G: 0xde, B: 0xe8, A: 0xff}},
	{"hazard", color.NRGBA{R: 0xff, G: 0x4d, B: 0x4d, A: 0xff}},
	{"checkpoint", color.NRGBA{R: 0x5b, G: 0xe3, B: 0x8a, A: 0xff}},
}

func markOf(use cuepack.Use) (mark moveMark, isMove bool) {
	i := slices.IndexFunc(moveMarks, func(m moveMark) bool { return m.use == use })
	if i < 0 {
		return moveMark{}, false
	}
	return moveMarks[i], true
}

// marksIn returns the marks of the player's latest moves, in the order of moveMarks, so that the legend holds still.
func marksIn(h *history.History) []moveMark {
	const latest = 200 // events
	events := h.Events[max(0, len(h.Events)-latest):]
	var marks []moveMark
	for _, mark := range moveMarks {
		for i := range events {
			if e := &events[i].Value; e.Own && e.Use == mark.use {
				marks = append(marks, mark)
				break
			}
		}
	}
	return marks
}

func (m moveMark) name() string { return strings.ReplaceAll(string(m.use), "_", " ") }

func (m moveMark) draw(c *Context, at canvas.Point) {
	const half = 4
	left, right := canvas.Point{X: at.X - half, Y: at.Y}, canvas.Point{X: at.X + half, Y: at.Y}
	c.Triangle(canvas.Point{X: at.X, Y: at.Y - half}, right, left, m.ink)
	c.Triangle(canvas.Point{X: at.X, Y: at.Y + half}, left, right, m.ink)
}
