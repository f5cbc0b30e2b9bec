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
	"example.com/footfall/internal/ui/editor"
)

// syncEvery keeps well under the rate at which Safari refuses to change the address.
const syncEvery = 400 * time.Millisecond

type tab struct {
	app    *app.App
	page   js.Value
	link   string // what the address held when it was last read or written
	synced time.Time
	// keptLab is the user's own lab whose files the page was last asked to keep.
	keptLab *lab.Lab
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
	t.app.Editor.Pick = t.pick
	t.app.Screen.Clipboard = clipboard{t.page}
	t.resume()
	t.sync()
	_, err = window.Run(t.app, t.afterFrame)
	return err
}

// resume brings back the user's work, and opens what the address names.
func (t *tab) resume() {
	storage := t.page.Get("storage")
	t.link = t.page.Call("link").String()
	own := t.app.Editor.Resume(shelf{storage}, editor.Tab{
		Link:     t.link,
		Work:     []byte(storage.Call("tabWork", t.link).String()),
		Remember: func(work []byte) { storage.Call("rememberWork", string(work)) },
	})
	if own != nil {
		t.reopen(own)
	}
}

func (t *tab) afterFrame() {
	t.takeRequests()
	t.keepFiles()
	if time.Since(t.synced) >= syncEvery {
		t.sync()
		t.page.Call("playing", identity.Title(t.app.Title()))
	}
}

// sync follows an address that the user has changed, and writes the user's changes to it.
func (t *tab) sync() {
	t.synced = time.Now()
	if address := t.page.Call("link").String(); address != t.link && address != "" {
		t.app.Editor.FollowAddress(address)
		t.app.Editor.KeepNow() // or a reload before the next frame would take the old work for this link's
	}
	link := "" // one of the user's own files has none
	if w := t.app.Editor.Workspace(); w.Lab().IsBuiltIn() {
		link = w.Link()
	}
	t.link = t.page.Call("setLink", link).String()
}

func (t *tab) copyLink() {
	if !t.app.Editor.Workspace().Lab().IsBuiltIn() {
		t.page.Call("offerCopy", t.app.Title())
		return
	}
	t.sync()
	t.page.Call("copyLink")
}

// clipboard is the system's. A page cannot read it at will, but is told of each paste just before the frame that sees the keys.
type clipboard struct{ page js.Value }

func (c clipboard) Read() (string, error) { return c.page.Get("pasted").String(), nil }

func (c clipboard) Write(text string) error {
	c.page.Call("copy", text)
	return nil
}
