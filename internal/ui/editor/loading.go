package editor

import (
	"math"
	"sync/atomic"
	"time"

	"example.com/footfall/internal/core/panics"
	"example.com/footfall/internal/run/lab"
)

// Noticeable is how long a load may take before the window shows its progress.
const Noticeable = 0.2 // s

// Loading is a file that is being read beside the frames, since a large mesh or map takes seconds.
type Loading struct {
	name    string
	options lab.Options
	dropped bool
	page    int // to open it at
	seconds float64
	share   atomic.Uint64 // a float64's bits
	done    chan struct{}
	relay   panics.Relay

	// These are set once it is done.
	lab  *lab.Lab
	read []string
	err  error
}

// StartLoading starts to read a file of any kind that plays.
func StartLoading(name string, options lab.Options) *Loading {
	l := &Loading{name: name, options: options, done: make(chan struct{})}
	options.Progress = func(_ string, share float64) { l.share.Store(math.Float64bits(share)) }
	go func() {
		defer close(l.done)
		defer l.relay.Catch()
		l.lab, l.read, l.err = lab.Load(name, options)
	}()
	return l
}

// IsSlow waits until the file has been read or the wait is noticeable, and reports whether it is the second.
func (l *Loading) IsSlow() bool {
	select {
	case <-l.done:
		return false
	case <-time.After(Noticeable * 1000 * time.Millisecond):
		return true
	}
}

// Wait returns the lab, once it has been read.
func (l *Loading) Wait() (*lab.Lab, error) {
	<-l.done
	l.relay.Raise()
	return l.lab, l.err
}
