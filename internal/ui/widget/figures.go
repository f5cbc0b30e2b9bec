package widget

import (
	"strconv"
	"strings"
	"unsafe"
)

// Figures is Sprintf for numbers that change in every frame, with verbs such as %.2f and %.4g. It does not
// allocate, and so its text is good only until the next frame's Point. Never give it to a Paragraph.
func (c *Context) Figures(format string, numbers ...float64) string {
	start := len(c.figures)
	for _, x := range numbers {
		before, verb, _ := strings.Cut(format, "%.")
		c.figures = strconv.AppendFloat(append(c.figures, before...), x, verb[1], int(verb[0]-'0'), 64)
		format = verb[2:]
	}
	c.figures = append(c.figures, format...)
	return unsafe.String(unsafe.SliceData(c.figures[start:]), len(c.figures)-start)
}
