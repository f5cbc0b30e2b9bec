//go:build !amd64

package render

// overshoot is how many pixels past the end of its slice a loop may write to.
const overshoot = 0

func fill(rows []pixel, width, top int, t *triangle, id int64) { plainFill(rows, width, top, t, id) }

func findChanges(changes []int32, row []pixel, lastID int) int {
	return plainFindChanges(changes, row, lastID)
}

func blend(pixels []byte, from, to rgb) { plainBlend(pixels, from, to) }

func darkenLines(pixels []byte, a, b *gridPoint, share, reach float32) {
	plainDarkenLines(pixels, a, b, share, reach)
}
