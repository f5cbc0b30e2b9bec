// Package panics carries a panic from a background goroutine to the goroutine that owns it.
// Left alone, such a panic ends the process on the spot, before the user's recording is saved.
package panics

import (
	"fmt"
	"runtime/debug"
	"sync/atomic"
)

// Panic is a panic, with the stack of the goroutine that it happened on.
type Panic struct{ Cause, Stack string }

func (p *Panic) Error() string { return "panic: " + p.Cause + "\n\n" + p.Stack }

// Relay keeps the first panic of any goroutine until its owner raises it. The zero value is ready.
type Relay struct{ first atomic.Pointer[Panic] }

// Go does some work on a new goroutine, and keeps any panic.
func (r *Relay) Go(work func()) { go r.Run(work) }

// Run does some work on this goroutine, and keeps any panic.
func (r *Relay) Run(work func()) {
	defer r.Catch()
	work()
}

// Catch keeps any panic of the function that defers it.
func (r *Relay) Catch() {
	cause := recover()
	if cause == nil {
		return
	}
	caught, relayed := cause.(*Panic)
	if !relayed {
		caught = &Panic{Cause: fmt.Sprint(cause), Stack: string(debug.Stack())}
	}
	r.first.CompareAndSwap(nil, caught)
}

// First returns the panic that was kept, or nil.
func (r *Relay) First() *Panic { return r.first.Load() }

// Raise panics on this goroutine if a panic was kept. The owner calls it wherever it polls for results.
func (r *Relay) Raise() {
	if caught := r.First(); caught != nil {
		panic(caught)
	}
}
