//go:build js

package browser

import (
	"fmt"
	"os"
	"path"
	"syscall/js"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/workspace"
)

// The user's files are read through package os, like any others. files.js stands behind it.

func (t *tab) pick(folder bool) { t.page.Call("pick", folder) }

// takeRequests does what the user has asked of the page since the last frame.
func (t *tab) takeRequests() {
	request := t.page.Get("requests").Call("shift")
	if request.IsUndefined() {
		return
	}
	if request.Get("saveCopy").Truthy() {
		t.app.Editor.SaveLab()
		return
	}
	opened := request.Get("open")
	paths := make([]string, opened.Length())
	for i := range paths {
		paths[i] = opened.Index(i).String()
	}
	t.app.Editor.Drop(paths...)
}

// keepFiles has the page store the files of a lab that has just been read, for after a reload.
func (t *tab) keepFiles() {
	l := t.app.Editor.Workspace().Lab()
	if l.IsBuiltIn() || l == t.keptLab {
		return
	}
	t.keptLab = l
	paths := js.Global().Get("Array").New()
	for _, file := range l.Files {
		paths.Call("push", file)
	}
	t.page.Call("keepFiles", l.ID(), paths)
}

// reopen goes back to the user's own file, if the page could keep it.
func (t *tab) reopen(own *workspace.KeptLab) {
	restored := make(chan struct{})
	done := js.FuncOf(func(js.Value, []js.Value) any {
		close(restored)
		return nil
	})
	defer done.Release()
	t.page.Call("restoreFiles", own.Path).Call("then", done, done)
	<-restored

	if _, err := os.Stat(own.Path); err != nil {
		name := tomlfile.Printable(path.Base(own.Path))
		t.app.Editor.Complain(fmt.Errorf("this browser has not kept %s; open it again, and your changes to it come back", name))
		return
	}
	t.app.Editor.Reopen(own)
}

func (t *tab) download(name, extension string, data []byte) (string, error) {
	bytes := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	t.page.Call("download", name+extension, bytes)
	return name + extension + ", among your downloads", nil
}
