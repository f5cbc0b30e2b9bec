package window

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// takeDrop opens the first of the dropped files that is not just a part of another.
func (g *game) takeDrop() {
	dropped := ebiten.DroppedFiles()
	if dropped == nil {
		return
	}
	entries, _ := fs.ReadDir(dropped, ".") // what cannot be listed cannot be opened
	at := max(0, slices.IndexFunc(entries, func(e fs.DirEntry) bool {
		return !slices.Contains([]string{".mtl", ".bin", ".png", ".jpg"}, strings.ToLower(path.Ext(e.Name())))
	}))
	if len(entries) == 0 {
		return
	}
	if file, onDisk := entries[at].(ebiten.AbsPather); onDisk {
		g.app.Editor.Drop(file.AbsPath())
	} else {
		g.app.Editor.Complain(errors.New("a browser plays only the built-in labs; open that file in the desktop program"))
	}
}
