package window

import (
	"image"
	"path/filepath"
	"strings"
	"testing"
)

func TestMemoryComesBackUnlessItsFileIsWrong(t *testing.T) {
	path, want := filepath.Join(t.TempDir(), "new", "window.toml"), memory{image.Pt(1000, 600), "lag", 2}
	if got, err := recall(path); got != firstStart || err != nil {
		t.Errorf("with no file, got %v, %v", got, err)
	}
	must(t, firstStart.keep(path))
	must(t, want.keep(path))
	if got, err := recall(path); got != want || err != nil {
		t.Errorf("got %v, %v, want %v", got, err, want)
	}
	for _, text := range []string{"\x00\xff", "width = 900\nheight = ", "format = 2\nwidth = 900", "width = -4", "width = 1e99", "lab = 'gone'", "page = 0", "page = 99", "widht = 900"} {
		write(t, path, text)
		if got, err := recall(path); got != firstStart || err == nil || !strings.Contains(err.Error(), "window.toml") {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
		if want.keep(path) == nil {
			t.Errorf("%q was written over", text)
		}
	}
}

func TestARememberedSizeFitsTheMonitor(t *testing.T) {
	for _, c := range []struct{ size, monitor, want image.Point }{
		{image.Pt(3000, 700), image.Pt(1920, 1080), image.Pt(1920, 700)},
		{image.Pt(3000, 700), image.Point{}, image.Pt(3000, 700)},
		{image.Pt(1, 1), image.Pt(1920, 1080), leastSize},
	} {
		if got := (memory{size: c.size}).sizeOn(c.monitor); got != c.want {
			t.Errorf("%v on %v is %v", c.size, c.monitor, got)
		}
	}
}
