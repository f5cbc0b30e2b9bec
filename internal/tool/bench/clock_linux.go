package bench

import (
	"time"

	"golang.org/x/sys/unix"
)

const clockName = "the thread's processor time"

// now leaves out the time for which other programs had the core.
func now() time.Duration {
	var t unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &t) // every Linux that Go runs on has this clock
	return time.Duration(t.Nano())
}
