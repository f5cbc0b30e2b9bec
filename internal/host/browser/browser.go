//go:build js

// Package browser plays the sandbox in a web page. What needs the page's
// own help, it asks of the object that loader.js puts at globalThis.footfall.
package browser

import (
	"errors"
	"runtime/debug"
	"strings"
	"syscall/js"
	"time"

	"example.com/footfall/internal/host/identity"
	"example.com/footfall/internal/host/window"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/app"
)

// syncEvery keeps well under the rate at which Safari refuses to change the address.
const syncEvery = 400 * time.Millisecond

type tab struct {
	app    *app.App
	page   js.Value
	link   string // what the address held when it was last read or written
	synced time.Time
}

// Main plays until the page is closed.
func Main() {
	debug.SetGCPercent(300) // the collector has no core of its own here
	t := &tab{page: js.Global().Get("footfall")}
	err := t.play()
	const onCPU = "&render.backend=cpu"
	if errors.Is(err, window.ErrGPU) && !strings.Contains(t.link, onCPU) {
		t.page.Call("reopen", t.link+onCPU)
	} else if err != nil {
		t.page.Call("fail", err.Error())
	}
}

func (t *tab) play() error {
	first, err := lab.BuiltIn(lab.Names[0])
	if err != nil {
		return err
	}
	t.app, err = app.New(workspace.Of(config.Sources{}, first, 0))
	if err != nil {
		return err
	}
	t.app.Editor.Store = t.download
	t.app.Editor.CopyLink = t.copyLink
	t.sync()
	_, err = window.Run(t.app, t.afterFrame)
	return err
}

func (t *tab) afterFrame() {
	if time.Since(t.synced) >= syncEvery {
		t.sync()
		t.page.Call("playing", identity.Title(t.app.Title()))
	}
}

// sync follows an address that the user has changed, and writes the user's changes to it.
func (t *tab) sync() {
	t.synced = time.Now()
	if address := t.page.Call("link").String(); address != t.link {
		t.link = address
		t.app.Editor.Follow(address)
	}
	if link := t.app.Editor.Workspace().Link(); link != t.link {
		t.link = t.page.Call("setLink", link).String()
	}
}

func (t *tab) copyLink() {
	t.sync()
	t.page.Call("copyLink")
}

func (t *tab) download(name, extension string, data []byte) (string, error) {
	bytes := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	t.page.Call("download", name+extension, bytes)
	return name + extension + ", among your downloads", nil
}
