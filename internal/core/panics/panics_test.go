package panics_test

import (
	"strings"
	"testing"

	"example.com/footfall/internal/core/panics"
)

func breakDown() { panic("the gears slipped") }

func TestAPanicKeepsItsOwnStackThroughTwoRelays(t *testing.T) {
	var worker, owner panics.Relay
	done := make(chan struct{})
	go func() {
		defer close(done)
		worker.Run(breakDown)
		worker.Run(func() { panic("a later one") })
	}()
	<-done
	owner.Run(worker.Raise)
	got := owner.First()
	if got == nil || got.Cause != "the gears slipped" || !strings.Contains(got.Stack, "breakDown") {
		t.Errorf("got %v", got)
	}
}
