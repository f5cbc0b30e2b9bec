package render

import (
	"golang.org/x/sys/cpu"

	"example.com/footfall/internal/core/drawlist"
)

// The loops that visit every pixel are written twice. Each function here does what its plain
// namesake does, with vector instructions where the processor has them. The two round differently,
// so a pixel may differ by a level or two. Tests hold them that close.
var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// lanes is how many pixels a loop takes at a time.
const lanes = 8

// overshoot is how many pixels past the end of their slice blend and darkenLines may write to.
const overshoot = lanes - 1

const sunRowBytes = 4 * drawlist.SunStride //nolint:unused // The assembly reads it.

// The rows of a translucent triangle's samples. Two of them lie where no triangle does.
var translucentY = [...]float64{-1e30, sampleY[1], -1e30, sampleY[3]}

func fillTriangle(rows []pixel, width, top int, t *triangle, id int64) {
	switch {
	case !hasVectors:
		plainFillTriangle(rows, width, top, t, id)
	case t.translucent:
		vectorFillTriangle(rows, width, top, t, id, &translucentY)
	default:
		vectorFillTriangle(rows, width, top, t, id, &sampleY)
	}
}

func findChanges(changes []int32, row []pixel, lastID int) int {
	if !hasVectors {
		return plainFindChanges(changes, row, lastID)
	}
	return vectorFindChanges(changes[:len(row)], row, lastID)
}

func blend(pixels []byte, from, to rgb) {
	if !hasVectors {
		plainBlend(pixels, from, to)
		return
	}
	_ = pixels[:len(pixels)+4*overshoot]
	vectorBlend(pixels, from, to)
}

func darkenLines(pixels []byte, a, b *gridPoint, share, reach float32) {
	if !hasVectors {
		plainDarkenLines(pixels, a, b, share, reach)
		return
	}
	_ = pixels[:len(pixels)+4*overshoot]
	vectorDarkenLines(pixels, a, b, share, reach)
}

func traceStroke(p *patch, s *strokeShape) {
	if hasVectors && p.width%lanes == 0 {
		vectorTraceStroke(p, s)
	} else {
		plainTraceStroke(p, s)
	}
}

func paintStroke(p *patch, ink *ink) {
	if hasVectors && p.width%lanes == 0 {
		vectorPaintStroke(p, ink)
	} else {
		plainPaintStroke(p, ink)
	}
}

func (s *sunMap) openShare(left, top int, level float32, slope sunSlope, across, along float32) float32 {
	if wraps := left+3 >= sunTexels || top+3 >= sunTexels; wraps || !hasVectors {
		return s.plainOpenShare(left, top, level, slope, across, along)
	}
	return vectorOpenShare(&s.height[top*drawlist.SunStride+left], level, slope, across, along)
}

//go:noescape
func vectorFillTriangle(rows []pixel, width, top int, t *triangle, id int64, sampleY *[samplesPerPixel]float64)

//go:noescape
func vectorFindChanges(changes []int32, row []pixel, lastID int) int

//go:noescape
func vectorBlend(pixels []byte, from, to rgb)

//go:noescape
func vectorDarkenLines(pixels []byte, a, b *gridPoint, share, reach float32)

//go:noescape
func vectorTraceStroke(p *patch, s *strokeShape)

//go:noescape
func vectorPaintStroke(p *patch, ink *ink)

//go:noescape
func vectorOpenShare(first *float32, level float32, slope sunSlope, across, along float32) float32
