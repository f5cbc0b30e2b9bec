package window

import (
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"
)

// takeDrop opens what has been dropped on the window. In a browser, the page takes drops before they get here.
func (g *game) takeDrop() {
	dropped := ebiten.DroppedFiles()
	if dropped == nil {
		return
	}
	entries, _ := fs.ReadDir(dropped, ".") // what cannot be listed cannot be opened
	var paths []string
	for _, entry := range entries {
		if file, onDisk := entry.(ebiten.AbsPather); onDisk {
			paths = append(paths, file.AbsPath())
		}
	}
	if len(paths) > 0 {
		g.app.Editor.Drop(paths...)
	}
}
