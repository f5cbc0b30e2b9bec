//go:build !amd64

package render

// With no vector instructions, each loop takes one pixel at a time, and stops at the end of its slice.
const (
	lanes     = 1
	overshoot = 0
)

func fillTriangle(rows []pixel, width, top int, t *triangle, id int64) {
	plainFillTriangle(rows, width, top, t, id)
}

func findChanges(changes []int32, row []pixel, lastID int) int {
	return plainFindChanges(changes, row, lastID)
}

func blend(pixels []byte, from, to rgb) { plainBlend(pixels, from, to) }

func darkenLines(pixels []byte, a, b *gridPoint, share, reach float32) {
	plainDarkenLines(pixels, a, b, share, reach)
}

func traceStroke(p *patch, s *strokeShape) { plainTraceStroke(p, s) }

func paintStroke(p *patch, ink *ink) { plainPaintStroke(p, ink) }

func (s *sunMap) openShare(left, top int, level float32, slope sunSlope, across, along float32) float32 {
	return s.plainOpenShare(left, top, level, slope, across, along)
}
