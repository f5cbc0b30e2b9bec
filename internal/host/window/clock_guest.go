//go:build ebitenginevmguest

package window

// A test drives this build frame by frame, so each frame is a sixtieth of a
// second, however long it really took.
func newClock() func() float64 { return func() float64 { return 1.0 / 60 } }

// HasDisplay reports whether there is a display to try. The test's host is one.
func HasDisplay() bool { return true }
