package render

import (
	"runtime"
	"sync"
	"sync/atomic"

	"example.com/footfall/internal/core/panics"
)

// A crew shares numbered jobs among the cores. It allocates nothing once it has its workers. Each starts on a run of
// jobs of its own, so that a core mostly draws one part of every picture and has that in its cache. Then it helps the rest.
type crew struct {
	workers []*worker
	do      func(w *worker, job int)
	atWork  int // how many of the workers have jobs
	working sync.WaitGroup
	relay   panics.Relay
}

type worker struct {
	next  atomic.Int32 // of its own jobs
	end   int
	band  band
	start func() // bound once, so that starting a goroutine allocates nothing
}

// run returns when all the jobs are done.
func (c *crew) run(jobs int, do func(w *worker, job int)) {
	count := min(runtime.GOMAXPROCS(0), jobs)
	for len(c.workers) < count {
		index := len(c.workers)
		c.workers = append(c.workers, &worker{start: func() { c.work(index) }})
	}
	c.do = do
	c.atWork = count
	c.relay = panics.Relay{}
	for i, w := range c.workers[:count] {
		w.next.Store(int32(i * jobs / count))
		w.end = (i + 1) * jobs / count
	}
	c.working.Add(count)
	for _, w := range c.workers[1:count] {
		go w.start()
	}
	c.work(0)
	c.working.Wait()
	c.relay.Raise()
}

// work does jobs until none is left.
func (c *crew) work(index int) {
	w := c.workers[index]
	defer c.working.Done()
	defer c.relay.Catch()
	for i := range c.atWork {
		owner := c.workers[(index+i)%c.atWork]
		for job := owner.take(); job < owner.end; job = owner.take() {
			c.do(w, job)
		}
	}
}

func (w *worker) take() int { return int(w.next.Add(1)) - 1 }
