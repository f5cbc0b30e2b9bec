package release

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"example.com/footfall/internal/run/lab"
)

// These are the modifiers' bits in Chromium's protocol.
const (
	control = 2
	command = 4
)

// chord presses a letter with a modifier. As on macOS, a letter that is pressed with Command is never seen to come up.
func (b tab) chord(modifier int64, letter string) {
	held := input.DispatchKeyEventParams{Key: "Control", Code: "ControlLeft"}
	if modifier == command {
		held = input.DispatchKeyEventParams{Key: "Meta", Code: "MetaLeft"}
	}
	key := input.DispatchKeyEventParams{Key: strings.ToLower(letter), Code: "Key" + letter, WindowsVirtualKeyCode: int64(letter[0])}
	b.send(held, input.DispatchKeyEventTypeKeyDown, modifier)
	b.frames(1)
	b.send(key, input.DispatchKeyEventTypeKeyDown, modifier)
	if modifier != command {
		b.send(key, input.DispatchKeyEventTypeKeyUp, modifier)
	}
	b.frames(2)
	b.send(held, input.DispatchKeyEventTypeKeyUp, 0)
	b.frames(1)
}

func (b tab) send(key input.DispatchKeyEventParams, event input.DispatchKeyEventType, modifiers int64) {
	key.Type = event
	key.Modifiers = modifiers
	must(chromedp.Call(b.ctx, input.DispatchKeyEvent, key))
}

// tap is press with no frames between down and up, in which a slow machine would repeat the key.
func (b tab) tap(code string) {
	key := input.DispatchKeyEventParams{Key: code, Code: code}
	b.send(key, input.DispatchKeyEventTypeKeyDown, 0)
	b.send(key, input.DispatchKeyEventTypeKeyUp, 0)
	b.frames(2)
}

func (b tab) typeText(text string) {
	for _, letter := range text {
		must(chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyDown, Key: string(letter)}))
	}
	b.frames(2)
}

// search leaves the inspector with the rows that match some words.
func (b tab) search(words string) {
	b.chord(control, "F")
	b.typeText(words)
	b.tap("Enter")
}

func (b tab) drag(event input.DispatchDragEventType, paths ...string) {
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
	must(chromedp.Call(b.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: event, X: 300, Y: 300, Data: data}))
}

func (b tab) drop(paths ...string) {
	b.drag(input.DispatchDragEventTypeDragEnter, paths...)
	b.drag(input.DispatchDragEventTypeDragOver, paths...)
	b.picture("dragging")
	b.drag(input.DispatchDragEventTypeDrop, paths...)
}

// restart runs some JavaScript that loads the page anew, and waits until it plays.
func (b tab) restart(script string) {
	b.eval("(globalThis.old = true, setTimeout(() => {" + script + "}))")
	for playing := false; !playing; {
		playing, _ = chromedp.Run(b.ctx, chromedp.Evaluate[bool]("!globalThis.old")) // it fails while there is no page
		b.check(b.ctx.Err())
	}
	b.untilTrue("document.getElementById('cover')?.hidden && document.title != 'Footfall'")
}

func (b tab) untilLink(link string) {
	b.t.Helper()
	b.untilTrue(fmt.Sprintf("location.hash == %q", "#"+link))
}

func (b tab) untilTitle(start string) {
	b.t.Helper()
	b.untilTrue(fmt.Sprintf("document.title.startsWith(%q)", start))
}

func (b tab) writeFile(path, text string) string {
	b.check(os.MkdirAll(filepath.Dir(path), 0o700))
	b.check(os.WriteFile(path, []byte(text), 0o600))
	return path
}

// downloaded does something, and returns the file that arrives.
func (b tab) downloaded(action func()) (path string) {
	dir := b.t.TempDir()
	must(chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir}))
	action()
	b.until("a download", func() bool {
		for _, path = range must(filepath.Glob(filepath.Join(dir, "[^.]*"))) {
			if info, err := os.Stat(path); err == nil && info.Size() > 0 && filepath.Ext(path) != ".crdownload" {
				return true
			}
		}
		return false
	})
	return path
}

func (b tab) takeOffer() {
	b.untilTrue("!toast.hidden && !toastButton.hidden")
	var x, y float64
	must(fmt.Sscan(b.eval("(r => `${r.x + r.width / 2} ${r.y + r.height / 2}`)(toastButton.getBoundingClientRect())"), &x, &y))
	b.click(x, y)
}

// The places of the inspector's first row under a search, and of its last button.
const (
	firstRowY = 135
	copyLinkX = 885
	copyLinkY = 514
)

func TestWorkingInChromium(t *testing.T) {
	b, dir := openChromium(t, string(must(os.ReadFile("testdata/witness.js")))), t.TempDir()
	b.check(Web("../../..", dir, io.Discard))
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)
	b.check(chromedp.Do(b.ctx, chromedp.Navigate(server.URL+"/#lab=playground&render.scale=0.25")))
	b.untilTitle("Playground")

	b.editsWithChords()
	b.keepsWork()
	b.opensFiles()
	b.survivesBadStorage()
}

func (b tab) editsWithChords() {
	b.search("walk.sprint_speed")
	b.click(720, firstRowY)
	b.typeText("3")
	b.chord(control, "A")
	b.chord(control, "X")
	b.untilTrue("witness.copied == '3'")
	b.picture("cut")
	b.chord(control, "V")
	b.typeText(".")
	b.chord(control, "V")
	b.tap("Enter")
	b.untilLink("lab=playground&walk.sprint_speed=3.3&render.scale=0.25")

	for _, modifier := range []int64{control, command} {
		b.chord(modifier, "Z")
		b.untilLink("lab=playground&render.scale=0.25")
		b.chord(modifier, "Y")
		b.untilTrue("location.hash.includes('walk.sprint_speed=3.3')")
	}
	b.chord(command, "S")
	b.untilTrue("toast.textContent == 'Copied the link'")
}

// keepsWork has an edit for all that the open page overrides, which no link can hold.
func (b tab) keepsWork() {
	b.eval("location.hash = 'lab=playground&walk.sprint_speed=8&b.title=Mine&panes=a,a'")
	// The program writes the link back in its own order, with the scale from the first address. By then it has followed it.
	const link = "lab=playground&panes=a,a&b.title=Mine&walk.sprint_speed=8&render.scale=0.25"
	b.untilLink(link)
	b.restart("location.reload()")
	b.untilLink(link)
	b.picture("reloaded")
	b.tap("Digit4")
	b.untilTrue("location.hash.includes('walk.sprint_speed=3.3') && !location.hash.includes('playground')")

	b.restart("location.href = '?sent#lab=playground&walk.sprint_speed=2'")
	b.untilTrue("location.hash.includes('walk.sprint_speed=2')")
	b.picture("followed")
	b.chord(control, "Z")
	b.untilLink(link)
}

func (b tab) opensFiles() {
	const square = "v -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nf 1 2 3 4\n"
	const level = "[[solid]]\nshape = 'mesh'\nfile = 'art/%s'\n"
	dir := b.t.TempDir()
	b.drop(b.writeFile(filepath.Join(dir, "quick.toml"), "walk.sprint_speed = 9"))
	b.untilTrue("location.hash.includes('&walk.sprint_speed=9')")
	b.picture("settings")

	b.writeFile(filepath.Join(dir, "game", "art", "floor.obj"), square)
	b.writeFile(filepath.Join(dir, "game", "yard.toml"), fmt.Sprintf(level, "floor.obj"))
	b.drop(filepath.Join(dir, "game"))
	b.untilTitle("yard.toml")
	b.untilTrue("keptLab('/game/yard.toml').then((lab) => lab?.files.size == 2)")
	b.restart("location.reload()")
	b.untilTitle("yard.toml")

	b.click(copyLinkX, copyLinkY)
	b.picture("own-file")
	comparison := b.downloaded(b.takeOffer)
	if l, err := lab.Open(comparison); err != nil || len(l.Pages[0].Level.Solids) != 1 {
		b.t.Errorf("the download is not the yard: %v", err)
	}
	recorded := b.downloaded(func() { b.tap("F2") })

	// A level comes by the picker, and the mesh that it lacks comes after.
	b.eval("picker.addEventListener('click', (e) => (e.preventDefault(), globalThis.asked = navigator.userActivation.isActive))")
	b.search("open files")
	b.picture("open")
	b.click(880, firstRowY)
	b.untilTrue("globalThis.asked")
	hall := b.writeFile(filepath.Join(dir, "hall.toml"), fmt.Sprintf(level, "tiles.obj"))
	b.check(chromedp.Do(b.ctx, chromedp.SetUploadFiles("#picker", []string{hall})))
	b.untilTrue("witness.soughtFiles.some((path) => path.endsWith('tiles.obj'))")
	b.frames(2)
	b.picture("missing-mesh")
	b.drop(b.writeFile(filepath.Join(dir, "tiles.obj"), square))
	b.untilTitle("hall.toml")

	for _, path := range []string{recorded, comparison} {
		b.drop(path)
		b.untilTitle(filepath.Base(path))
	}
}

func (b tab) survivesBadStorage() {
	// The damage waits until the page is left, since one more frame could find it and mend it.
	b.eval("addEventListener('pagehide', () => localStorage.setItem(workspaceKey, '{damaged'))")
	b.restart("location.href = '?again#lab=playground'")
	b.picture("damaged")
	if got := string(must(os.ReadFile(b.downloaded(b.takeOffer)))); got != "{damaged" {
		b.t.Errorf("the download has %q", got)
	}
	b.tap("KeyT")
	b.untilTrue("localStorage.getItem(workspaceKey)?.includes('tick.policy') && localStorage.getItem(workspaceKey + '-unreadable-1') == '{damaged'")

	b.eval("(() => { for (let size = 1 << 22, n = 0; size >= 1; n++) try { localStorage.setItem(n, 'x'.repeat(size)) } catch { size >>= 1 } })()")
	b.tap("KeyI")
	b.untilTrue("location.hash.includes('ik.')")
	b.picture("full")
	link := b.eval("location.hash.slice(1)")
	b.restart("location.reload()")
	b.untilLink(link)
}
