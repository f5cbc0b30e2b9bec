package diagnose

import "example.com/footfall/geom"

// Jolt is one frame in which something was drawn out of its way.
type Jolt struct {
	Frame int
	Time  float64 // s
	Size  float64 // m
}

// Miss returns how far a step lies from any that a body could take in some seconds, while its velocity
// goes from one value to another. The change may come at any moment, so a jump or a landing misses by nothing.
func Miss(step, from, to geom.Vec, seconds float64) geom.Vec {
	start := from.Scale(seconds)
	along := to.Sub(from).Scale(seconds)
	share := geom.Clamp(step.Sub(start).Dot(along)/max(along.Dot(along), 1e-18), 0, 1)
	return step.Sub(start.AddScaled(along, share))
}

// Burst is a run of jolts with one cause, which the eye takes for one event.
type Burst struct {
	// Jolt is the worst of them.
	Jolt
	Since, Until float64 // s
	Count        int
}

// The longest pause between the jolts of a burst, and the longest burst.
const (
	burstPause   = 0.35 // s
	longestBurst = 1.5  // s
)

// BurstOf returns the burst that a jolt begins.
func BurstOf(j Jolt) Burst { return Burst{Jolt: j, Since: j.Time, Until: j.Time, Count: 1} }

// IsGoingOn reports whether the burst's last jolt was only a moment before a time.
func (b *Burst) IsGoingOn(time float64) bool { return time-b.Until < burstPause }

// Absorb adds a later jolt to the burst, and reports whether it belongs there.
func (b *Burst) Absorb(j Jolt) bool {
	if !b.IsGoingOn(j.Time) || j.Time-b.Since >= longestBurst {
		return false
	}
	if j.Size > b.Size {
		b.Jolt = j
	}
	b.Until = j.Time
	b.Count++
	return true
}

// Bursts groups the finding's jolts.
func (f *Finding) Bursts() []Burst {
	var bursts []Burst
	for _, j := range f.Jolts {
		if len(bursts) == 0 || !bursts[len(bursts)-1].Absorb(j) {
			bursts = append(bursts, BurstOf(j))
		}
	}
	return bursts
}

func largest(jolts []Jolt) (size float64) {
	for _, j := range jolts {
		size = max(size, j.Size)
	}
	return size
}

func typical(jolts []Jolt) float64 {
	sizes := make([]float64, len(jolts))
	for i, j := range jolts {
		sizes[i] = j.Size
	}
	return median(sizes)
}
