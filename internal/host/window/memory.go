package window

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"

	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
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

// MemoryPath returns the file that the window remembers in. It is empty where there is no config folder, as in a browser.
func MemoryPath() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "footfall", "window.toml")
}

// LastLab returns the built-in lab that was last shown, as NAME:PAGE.
func LastLab() string {
	m, _ := recall(MemoryPath()) // Run tells of a mistake
	return m.place()
}

func (m memory) place() string { return fmt.Sprint(m.lab, ":", m.page+1) }

// CheckMemory returns the mistakes in the window's file, which need not exist.
func CheckMemory() error {
	_, err := recall(MemoryPath())
	return err
}

// recall returns what a file remembers. If it has a mistake, that is returned with what a first start has.
func recall(path string) (memory, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || path == "" {
		return firstStart, nil
	}
	m, err := readMemory(path)
	if err != nil {
		return firstStart, fmt.Errorf("%w\nMend or delete that file, and the window will remember its size and lab again", err)
	}
	return m, nil
}

func readMemory(path string) (memory, error) {
	doc, err := tomlfile.Open(path)
	if err != nil {
		return memory{}, err
	}
	root := doc.Root()
	if !root.CheckFormat() {
		return memory{}, doc.Problems.Err()
	}
	count := func(key string, fallback int) int {
		return int(root.Number(key, float64(fallback), tomlfile.Range{Min: 1, Max: 16384, Whole: true}))
	}
	m := memory{
		size: image.Pt(count("width", firstStart.size.X), count("height", firstStart.size.Y)),
		lab:  root.Choice("lab", firstStart.lab, lab.Names...), page: count("page", 1) - 1,
	}
	if _, _, err := lab.Find(m.place()); err != nil {
		root.Fail("page", err)
	}
	root.Done()
	return m, doc.Problems.Err()
}

var memoryKind = atomicfile.Kind{Name: "the window's own", Matches: func(path string) bool {
	_, err := readMemory(path)
	return err == nil
}}

func (m memory) keep(path string) error {
	if path == "" {
		return nil
	}
	text := fmt.Appendf(nil, "# Written when the window closes. It is safe to delete.\nformat = 1\nwidth = %d\nheight = %d\nlab = %q\npage = %d\n",
		m.size.X, m.size.Y, m.lab, m.page+1)
	if err := atomicfile.Create(path, text); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return atomicfile.Output{Path: path, Kind: memoryKind}.Write(text)
}

// sizeOn fits the size to a monitor, which may be smaller than the last.
func (m memory) sizeOn(monitor image.Point) image.Point {
	size := m.size
	if monitor.X > 0 && monitor.Y > 0 {
		size = image.Pt(min(size.X, monitor.X), min(size.Y, monitor.Y))
	}
	return image.Pt(max(size.X, leastSize.X), max(size.Y, leastSize.Y))
}
