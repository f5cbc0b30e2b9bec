package watch

import (
	"runtime"
	"testing"

	"github.com/fsnotify/fsnotify"

	"example.com/footfall/internal/core/panics"
)

func TestAPanicWhileListeningComesOutOfPoll(t *testing.T) {
	var w Watcher
	var none *fsnotify.Watcher // listening to it is a bug
	w.startListening(none)
	var owner panics.Relay
	for owner.First() == nil {
		owner.Run(func() { w.Poll() })
		runtime.Gosched()
	}
	if want := "runtime error: invalid memory address or nil pointer dereference"; owner.First().Cause != want {
		t.Errorf("got %v", owner.First())
	}
}
