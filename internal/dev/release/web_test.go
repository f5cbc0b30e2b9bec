package release

import (
	"fmt"
	"image"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/recording"
)

// serveHalting serves a folder under a path of its own, as a host of many sites would. It
// holds back the second half of the program until it is told to go on.
func serveHalting(t *testing.T, dir string) (address string, goOn func()) {
	gate, program := make(chan struct{}), must(os.ReadFile(filepath.Join(dir, "footfall.bin")))
	mux := http.NewServeMux()
	mux.Handle("/site/", http.StripPrefix("/site", http.FileServer(http.Dir(dir))))
	mux.HandleFunc("/site/footfall.bin", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(program[:len(program)/2]) // the page reports what goes missing
		<-gate
		_, _ = w.Write(program[len(program)/2:])
	})
	server, goOn := httptest.NewServer(mux), sync.OnceFunc(func() { close(gate) })
	t.Cleanup(server.Close)
	t.Cleanup(goOn)
	return server.URL + "/site/", goOn
}

func TestPlayingInChromium(t *testing.T) {
	b, dir := openChromium(t, string(must(os.ReadFile("testdata/spy.js")))), t.TempDir()
	b.check(Web("../../..", dir, io.Discard))
	address, goOn := serveHalting(t, dir)
	b.check(chromedp.Do(b.ctx, chromedp.Navigate(address+"#lab=tick:2&b.tick.rate=10&walk.sped=3")))
	b.untilTrue("Math.abs(document.querySelector('progress').position - 0.5) < 0.01")
	b.picture("loading")
	goOn()
	b.untilTrue("document.getElementById('cover').hidden")
	b.untilTrue("location.hash == '#lab=tick:2&b.tick.rate=10'")
	b.picture("bad-link")

	b.playsByKeyAndPad()
	b.sharesAndSaves()
	for i, name := range lab.Names[:9] { // which have keys of their own
		b.press(fmt.Sprint("Digit", i+1))
		b.untilTrue(fmt.Sprintf("location.hash.startsWith('#lab=%s') && document.title.toLowerCase().startsWith('%[1]s')", name))
		if pictures != "" {
			b.picture(name)
		}
	}
	b.press("Tab", "ArrowDown", "Tab", "F1", "Slash", "F3", "F4", "F5", "F12")
	b.untilTrue("spy.leftToBrowser.includes('F12')")
	if got := b.eval("spy.leftToBrowser"); got != "F12" {
		t.Errorf("the browser was left the keys %q, want only F12", got)
	}
}

func TestAPhoneIsToldWhatItNeeds(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir("page")))
	mux.HandleFunc("/loader.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		must(w.Write(must(joinScripts())))
	})
	for _, built := range []string{"/wasm_exec.js", "/icon.png"} {
		mux.HandleFunc(built, func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Type", "text/javascript") })
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	const told = "!document.getElementById('devices').hidden"
	// The page alone is enough, with a program that never arrives.
	b := openChromium(t, "globalThis.Go = class {}; globalThis.fs = {}; globalThis.process = {}; globalThis.fetch = () => new Promise(() => {})")
	b.check(chromedp.Do(b.ctx, chromedp.Navigate(server.URL)))
	if b.eval(told) != "false" {
		t.Error("a desktop is told that it needs a keyboard")
	}
	b.check(chromedp.Do(b.ctx, chromedp.EmulateViewport(390, 760, chromedp.EmulateMobile, chromedp.EmulateTouch), chromedp.Navigate(server.URL+"/?phone")))
	b.untilTrue(told)
	b.picture("phone")
	b.press("KeyD")
	if b.eval(told) != "false" {
		t.Error("it is still told after a key")
	}
}

func (b tab) playsByKeyAndPad() {
	view := image.Rect(20, 160, 660, 330)
	b.eval("location.hash = 'lab=playground&camera.view=side&render.scale=0.5'")
	b.untilTrue("document.title.startsWith('Playground')")
	if got := b.eval("spy.loudest"); got != "0" {
		b.t.Errorf("the level was %s before any gesture", got)
	}
	b.until("a jump make a sound", func() bool {
		b.press("Space") // the first takes over from the script, and may land before the sound has started
		return b.eval("spy.loudest > 0.01") == "true"
	})
	for _, device := range []struct {
		name string
		push func(bool)
	}{
		{"keyboard", func(on bool) { b.key("ArrowRight", on) }},
		{"gamepad", func(on bool) { b.eval(fmt.Sprintf("spy.pad.axes[0] = %v ? -1 : 0", on)) }},
	} {
		still := b.picture("still")
		b.until("the picture come to rest", func() bool {
			before := still
			b.frames(5)
			still = b.picture("still")
			return changed(before, still, view) < 0.01
		})
		device.push(true)
		b.until("the "+device.name+" move the picture", func() bool { return changed(still, b.picture(device.name), view) > 0.2 })
		device.push(false)
	}
}

func (b tab) sharesAndSaves() {
	b.press("KeyT")
	b.untilTrue("location.hash.includes('&tick.policy=independent')")
	b.click(885, 514) // the inspector's last button. An arrow key would repeat on a slow machine.
	b.untilTrue("spy.copied == location.href")
	b.picture("copied")

	dir := b.t.TempDir()
	must(chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir}))
	b.press("F2")
	var saved []string
	b.until("a recording among the downloads", func() bool {
		saved = must(filepath.Glob(filepath.Join(dir, "*"+recording.Extension)))
		return len(saved) > 0 && must(os.Stat(saved[0])).Size() > 0
	})
	if r, err := recording.Open(saved[0]); err != nil || !strings.EqualFold(r.Level.Name, "playground") {
		b.t.Errorf("the download is no recording of the playground: %v", err)
	}
}
