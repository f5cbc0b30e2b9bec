//go:build !linux

package bench

import "time"

const clockName = "wall time"

var started = time.Now()

func now() time.Duration { return time.Since(started) }
