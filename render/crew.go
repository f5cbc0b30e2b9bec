package render

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// A crew shares numbered jobs among the cores. It allocates nothing once it has its workers.
type crew struct {
	workers []*worker
	do      func(w *worker, job int)
	jobs    int
	next    atomic.Int32
	working sync.WaitGroup
}

type worker struct {
	band    band
	start   func() // bound once, so that starting a goroutine allocates nothing
	failure string // the panic that stopped it, if any
}

// run starts the jobs in order, and returns when all are done.
func (c *crew) run(jobs int, do func(w *worker, job int)) {
	count := min(runtime.GOMAXPROCS(0), jobs)
	for len(c.workers) < count {
		w := &worker{}
		w.start = func() { c.work(w) }
		c.workers = append(c.workers, w)
	}
	c.do = do
	c.jobs = jobs
	c.next.Store(0)
	c.working.Add(count)
	for _, w := range c.workers[1:count] {
		go w.start()
	}
	c.work(c.workers[0])
	c.working.Wait()
	for _, w := range c.workers {
		if failure := w.failure; failure != "" { // raised again here, where the caller can recover
			w.failure = ""
			panic(failure)
		}
	}
}

// work does jobs until none is left.
func (c *crew) work(w *worker) {
	defer c.working.Done()
	defer func() {
		if failure := recover(); failure != nil {
			w.failure = fmt.Sprintf("%v\n%s", failure, debug.Stack())
		}
	}()
	for {
		job := int(c.next.Add(1)) - 1
		if job >= c.jobs {
			return
		}
		c.do(w, job)
	}
}
