package app

import (
	"errors"
	"image"
	"path/filepath"
	"strings"
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/recording"
	"example.com/footfall/internal/ui/editor"
	"example.com/footfall/internal/ui/input"
)

func (u user) frame() {
	u.hold(1, input.Raw{})
	u.Draw(image.Pt(480, 270), 1)
}

type brokenStream struct{}

func (brokenStream) Read([]byte) (int, error) { panic("a broken stream") }

func TestAPanicOnAnyGoroutineSavesTheRecording(t *testing.T) {
	// Each breaks something, and is named for a function that the stack must then show.
	for inStack, sabotage := range map[string]func(user){
		"LayOut": func(u user) { u.Editor.Workspace().Labs()[7] = nil },
		"drawView(": func(u user) {
			u.Draw(image.Pt(480, 270), 1)
			u.session().Panes[1].Stage.Scenery = nil
			u.Views[1].shows = viewKey{}
			u.startViews()
			u.finishViews()
		},
		"brokenStream.Read": func(u user) {
			done := make(chan struct{})
			go func() {
				defer close(done)
				_, _ = guardedReader{brokenStream{}, &u.panics}.Read(nil)
			}()
			<-done
		},
	} {
		dir := t.TempDir()
		t.Chdir(dir)
		u := open(t, "tick")
		u.Editor.Store = editor.StoreInWorkingFolder
		u.hold(119, input.Raw{})
		if u.Guard(u.frame) != nil {
			t.Fatal("it crashed by itself")
		}
		crash := u.Guard(func() {
			sabotage(u)
			u.frame()
		})
		saved, _ := filepath.Glob(filepath.Join(dir, "*"))
		if crash == nil || len(saved) != 1 || !strings.HasSuffix(crash.Error(), saved[0]) || !strings.Contains(crash.Stack, inStack) {
			t.Fatalf("%s: it saved %v, and said %+v", inStack, saved, crash.Error()+crash.Stack)
		}
		r, err := recording.Open(saved[0])
		if err != nil {
			t.Fatal(err)
		}
		_, end := r.Span()
		testbed.Near(t, "the recording's end", end, 2, 0.05)
	}
}

func TestACrashSaysWhyNothingWasSaved(t *testing.T) {
	for says, sabotage := range map[string]func(user){
		"the disk is full": func(u user) {
			u.Editor.Store = func(string, string, []byte) (string, error) { return "", errors.New("the disk is full") }
		},
		"the history is damaged": func(u user) { u.session().Panes[0].History = nil },
	} {
		u := open(t, "tick")
		sabotage(u)
		if crash := u.Guard(func() { panic("first") }); !strings.Contains(crash.Error(), says) || !strings.HasPrefix(crash.Stack, "panic: first") {
			t.Errorf("got %v\n%s", crash, crash.Stack)
		}
	}
}
