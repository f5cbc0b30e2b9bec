package release

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"example.com/footfall/internal/dev/testbed"
)

// pictures, if set, is a folder for what the browser showed.
var pictures = os.Getenv("FOOTFALL_PICTURES")

// patience is only a bound on a hang: no test depends on how long anything takes.
const patience = 90 * time.Second

// A tab is Chromium with one page open.
type tab struct {
	ctx context.Context
	t   *testing.T
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// openChromium starts a browser that can reach nothing but loopback, and fails the test if its console shows an error.
func openChromium(t *testing.T, script string) tab {
	testbed.Need(t, "chromium", "chromium")
	ctx, closeBrowser := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(must(exec.LookPath("chromium"))), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("enable-unsafe-swiftshader", true), // WebGL with no GPU
		chromedp.Flag("autoplay-policy", "document-user-activation-required"), chromedp.Flag("mute-audio", true),
	)...)
	ctx, closeTab := chromedp.NewContext(ctx)
	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			if err == nil && (m.IsException() || m.Type == chromedp.ConsoleError) {
				t.Errorf("in the console: %v", m)
			} else if err == nil {
				t.Log(m)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		closeBrowser()
		<-done
	})
	b := tab{ctx, t}
	b.check(chromedp.Do(ctx, chromedp.EmulateViewport(960, 540)))
	must(chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script}))
	return b
}

func (b tab) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// eval returns the value of some JavaScript, as text.
func (b tab) eval(expression string) string {
	b.t.Helper()
	text, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("(async () => String(await ("+expression+")))()", chromedp.EvalAwaitPromise))
	b.check(err)
	return text
}

func (b tab) frames(n int) {
	for range n {
		b.eval("new Promise(requestAnimationFrame)")
	}
}

func (b tab) until(what string, holds func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); b.frames(1) {
		if time.Now().After(deadline) {
			b.picture("failure")
			b.t.Fatalf("never saw %s, at %s", what, b.eval("location.hash"))
		}
	}
}

func (b tab) untilTrue(expression string) {
	b.t.Helper()
	b.until(expression, func() bool { return b.eval(expression) == "true" })
}

// key presses or lets go of a key, by its code in the DOM.
func (b tab) key(code string, down bool) {
	event := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyUp, Code: code, Key: code}
	if down {
		event.Type = input.DispatchKeyEventTypeKeyDown
	}
	must(chromedp.Call(b.ctx, input.DispatchKeyEvent, event))
	b.frames(2)
}

func (b tab) press(codes ...string) {
	for _, code := range codes {
		b.key(code, true)
		b.key(code, false)
	}
}

func (b tab) click(x, y float64) {
	for _, event := range []input.DispatchMouseEventType{input.DispatchMouseEventTypeMouseMoved, input.DispatchMouseEventTypeMousePressed, input.DispatchMouseEventTypeMouseReleased} {
		b.check(chromedp.Do(b.ctx, chromedp.MouseEvent(event, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1))))
		b.frames(2)
	}
}

func (b tab) picture(name string) image.Image {
	data := must(chromedp.Run(b.ctx, chromedp.CaptureScreenshot()))
	if pictures != "" {
		b.check(os.WriteFile(filepath.Join(pictures, fmt.Sprint("browser-", name, ".png")), data, 0o600))
	}
	return must(png.Decode(bytes.NewReader(data)))
}

// changed returns the share of an area's pixels that differ between two pictures.
func changed(a, b image.Image, area image.Rectangle) (share float64) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if a.At(x, y) != b.At(x, y) {
				share += 1 / float64(area.Dx()*area.Dy())
			}
		}
	}
	return share
}
