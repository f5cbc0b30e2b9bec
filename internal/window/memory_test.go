package window

import (
	"image"
	"path/filepath"
	"testing"
)

func TestMemoryComesBackUnlessItsFileIsWrong(t *testing.T) {
	path, want := filepath.Join(t.TempDir(), "new", "window.toml"), memory{image.Pt(1000, 600), "lag", 2}
	if got := recall(path); got != firstStart {
		t.Errorf("with no file, got %v", got)
	}
	must(t, want.keep(path))
	if got := recall(path); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, text := range []string{"", "\x00\xff", "width = 900\nheight = ", "format = 2\nwidth = 900", "width = -4", "width = 1e99", "lab = 'gone'", "page = 0"} {
		if write(t, path, text); recall(path) != firstStart {
			t.Errorf("%q gave %v", text, recall(path))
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
