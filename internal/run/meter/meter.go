// Package meter measures what is drawn against what was simulated. It sees only
// the two paths, and nothing of the settings that made them.
package meter

import (
	"math"
	"slices"
	"sort"

	"example.com/footfall/geom"
)

// Tick is one point of the simulated path.
type Tick struct {
	Time float64  `column:"time"`
	Feet geom.Vec `column:"feet"`
	Cuts uint32   `column:"cuts"`
}

// Frame is one point of the drawn path.
type Frame struct {
	Tick
	Camera    geom.Vec `column:"camera"`
	Shot      uint32   `column:"shot"` // counts changes of view, each of which is a cut for the camera alone
	SoleGap   float64  `column:"sole_gap"`
	FootSlide float64  `column:"foot_slide"`
	Standing  bool     `column:"standing"` // the body is on the ground
}

// overNothing is how far a foot with no ground beneath it counts as missing by.
const overNothing = 1 // m

// SoleMiss returns how far the feet that are down miss the ground, whether they float or are sunk.
func (f *Frame) SoleMiss() float64 {
	switch {
	case !f.Standing: // no foot is down, though older recordings hold the height of the jump
		return 0
	case math.IsInf(f.SoleGap, 0):
		return overNothing
	}
	return math.Abs(f.SoleGap)
}

// Paths is a run, or the latest part of one.
type Paths struct {
	Ticks  []Tick
	Frames []Frame
}

// Reading is the meters, in metres and seconds.
type Reading struct {
	Latency, Judder    float64
	SoleGap, FootSlide float64
	CameraShake        float64
	Moving             bool // without movement, latency cannot be told
}

// Forget drops the frames before a time, and the ticks that no remaining frame can show.
func (p *Paths) Forget(time float64) {
	frames := sort.Search(len(p.Frames), func(i int) bool { return p.Frames[i].Time >= time })
	ticks := sort.Search(len(p.Ticks), func(i int) bool { return p.Ticks[i].Time >= time-1 })
	p.Frames = append(p.Frames[:0], p.Frames[frames:]...)
	p.Ticks = append(p.Ticks[:0], p.Ticks[max(ticks-1, 0):]...)
}

// Read measures the paths.
func (p *Paths) Read() Reading {
	var r Reading
	r.Latency, r.Moving = p.latency()
	var sum, count float64
	p.Judders(r.Latency, func(_ int, judder float64) { sum, count = sum+judder*judder, count+1 })
	r.Judder = math.Sqrt(sum / max(count, 1))
	for i, f := range p.Frames {
		r.SoleGap = max(r.SoleGap, f.SoleMiss())
		r.FootSlide = max(r.FootSlide, f.FootSlide)
		r.CameraShake = max(r.CameraShake, p.Shake(i))
	}
	return r
}

// Shake returns how far frame i's camera is off the straight line between its
// neighbours'. It is zero unless all three frames are standing, with no cut.
func (p *Paths) Shake(i int) float64 {
	if i < 1 || i+1 >= len(p.Frames) {
		return 0
	}
	before := &p.Frames[i-1]
	f := &p.Frames[i]
	after := &p.Frames[i+1]
	if !before.Standing || !f.Standing || !after.Standing || before.Cuts != after.Cuts || before.Shot != after.Shot || after.Time <= before.Time {
		return 0
	}
	return f.Camera.Dist(before.Camera.Lerp(after.Camera, (f.Time-before.Time)/(after.Time-before.Time)))
}

// Judders reports, for each frame, how far its step differs from that of the
// simulated path delayed by latency.
func (p *Paths) Judders(latency float64, report func(frame int, judder float64)) {
	var last geom.Vec
	previous := -2
	p.misses(latency, func(i int, miss geom.Vec) {
		if previous == i-1 && p.Frames[i].Cuts == p.Frames[previous].Cuts {
			report(i, miss.Dist(last))
		}
		previous, last = i, miss
	})
}

// misses reports how far each frame is from the simulated path delayed by latency.
// It leaves out frames at a cut, and those whose tick has not been taken yet.
func (p *Paths) misses(latency float64, report func(frame int, miss geom.Vec)) {
	if len(p.Ticks) < 2 {
		return
	}
	next := 1
	for i := range p.Frames {
		f := &p.Frames[i]
		time := f.Time - latency
		for next < len(p.Ticks) && p.Ticks[next].Time < time-1e-9 {
			next++
		}
		if next == len(p.Ticks) {
			return
		}
		if a, b := &p.Ticks[next-1], &p.Ticks[next]; a.Cuts == f.Cuts && b.Cuts == f.Cuts {
			report(i, f.Feet.Sub(a.Feet.Lerp(b.Feet, max(0, (time-a.Time)/(b.Time-a.Time)))))
		}
	}
}

// latency returns the delay with the least mean squared miss.
func (p *Paths) latency() (delay float64, moving bool) {
	if !slices.ContainsFunc(p.Frames, func(f Frame) bool { return f.Feet.Dist(p.Frames[0].Feet) > 1e-6 }) {
		return 0, false
	}
	longest := 0.0
	for i := 1; i < len(p.Ticks); i++ {
		longest = max(longest, p.Ticks[i].Time-p.Ticks[i-1].Time)
	}
	if longest == 0 { // a partial step has moved the picture before the first tick
		return 0, false
	}
	cost := func(delay float64) float64 {
		var sum, count float64
		p.misses(delay, func(_ int, miss geom.Vec) { sum, count = sum+miss.Dot(miss), count+1 })
		if count == 0 {
			return math.Inf(1)
		}
		return sum / count
	}
	// Scan for the valley, then narrow it by the golden section.
	step := longest / 4
	least := cost(0)
	most := 0.0
	// Past three ticks it goes on only while still descending, as for a picture that came over a link.
	for i := -4.0; i <= 12 || delay == (i-1)*step && delay < 1; i++ {
		c := cost(i * step)
		if c < least {
			delay, least = i*step, c
		}
		if !math.IsInf(c, 1) {
			most = max(most, c)
		}
	}
	// With no movement to match, every delay fits about as well as any other.
	// A best fit at the start of the scan is no valley either.
	if !(most > 1e-12+10*least) || delay == -longest {
		return 0, false
	}
	low, high := delay-step, delay+step
	for range 20 {
		third := (high - low) * (2 - math.Phi)
		if cost(low+third) < cost(high-third) {
			high -= third
		} else {
			low += third
		}
	}
	if refined := (low + high) / 2; cost(refined) < least {
		delay = refined
	}
	return delay, true
}
