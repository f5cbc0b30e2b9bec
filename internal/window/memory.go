package window

import (
	"fmt"
	"image"
	"os"
	"path/filepath"

	"example.com/footfall/internal/atomicfile"
	"example.com/footfall/internal/lab"
	"example.com/footfall/internal/tomlfile"
)

// memory is what the window keeps from one start to the next.
type memory struct {
	size image.Point // in the desktop's own units, which its scale multiplies
	lab  string
	page int
}

var (
	firstStart = memory{size: image.Pt(1280, 720), lab: lab.Names[0]}
	leastSize  = image.Pt(480, 270) // that the window opens at
)

// memoryPath is empty where there is no config folder, as in a browser.
func memoryPath() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "footfall", "window.toml")
}

// LastLab returns the built-in lab that was last shown, as NAME:PAGE. It may have lost that page since.
func LastLab() string {
	m := recall(memoryPath())
	return fmt.Sprint(m.lab, ":", m.page+1)
}

// recall ignores a file with any mistake: the user did not write it, and closing the window mends it.
func recall(path string) memory {
	doc, err := tomlfile.Open(path)
	if err != nil || !doc.Root().CheckFormat() {
		return firstStart
	}
	root := doc.Root()
	count := func(key string, fallback int) int {
		return int(root.Number(key, float64(fallback), tomlfile.Range{Min: 1, Max: 16384, Whole: true}))
	}
	m := memory{
		size: image.Pt(count("width", firstStart.size.X), count("height", firstStart.size.Y)),
		lab:  root.Choice("lab", firstStart.lab, lab.Names...), page: count("page", 1) - 1,
	}
	if doc.Problems.Err() != nil {
		return firstStart
	}
	return m
}

func (m memory) keep(path string) error {
	if path == "" {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(path, fmt.Appendf(nil, "# Written when the window closes. It is safe to delete.\nformat = 1\nwidth = %d\nheight = %d\nlab = %q\npage = %d\n",
		m.size.X, m.size.Y, m.lab, m.page+1))
}

// sizeOn fits the size to a monitor, which may be smaller than the last.
func (m memory) sizeOn(monitor image.Point) image.Point {
	size := m.size
	if monitor.X > 0 && monitor.Y > 0 {
		size = image.Pt(min(size.X, monitor.X), min(size.Y, monitor.Y))
	}
	return image.Pt(max(size.X, leastSize.X), max(size.Y, leastSize.Y))
}
