//go:build !ebitenginevmguest

package window

import (
	"os"
	"runtime"
	"time"
)

// newClock returns a function that gives the seconds since it was last called.
func newClock() func() float64 {
	var last time.Time
	return func() float64 {
		previous := last
		last = time.Now()
		if previous.IsZero() {
			return 0
		}
		return last.Sub(previous).Seconds()
	}
}

// HasDisplay reports whether there is a display to try.
func HasDisplay() bool {
	switch runtime.GOOS {
	case "windows", "darwin", "js":
		return true
	}
	return os.Getenv("DISPLAY") != ""
}
