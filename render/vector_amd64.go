package render

import "golang.org/x/sys/cpu"

// The loops that visit every pixel are written twice. Each function here does what its plain
// namesake does, with vector instructions where the processor has them. Tests hold the two together.
var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasFMA

// overshoot is how many pixels past the end of its slice a loop may write to, since it takes eight at a time.
const overshoot = 7

// The rows of a translucent triangle's samples. Two of them lie where no triangle does.
var translucentY = [...]float64{-1e30, sampleY[1], -1e30, sampleY[3]}

func fill(rows []pixel, width, top int, t *triangle, id int64) {
	switch {
	case !hasVectors:
		plainFill(rows, width, top, t, id)
	case t.translucent:
		vectorFill(rows, width, top, t, id, &translucentY)
	default:
		vectorFill(rows, width, top, t, id, &sampleY)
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

//go:noescape
func vectorFill(rows []pixel, width, top int, t *triangle, id int64, sampleY *[samplesPerPixel]float64)

//go:noescape
func vectorFindChanges(changes []int32, row []pixel, lastID int) int

//go:noescape
func vectorBlend(pixels []byte, from, to rgb)

//go:noescape
func vectorDarkenLines(pixels []byte, a, b *gridPoint, share, reach float32)
