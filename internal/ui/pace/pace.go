// Package pace watches the window's own frames: it evens out their times, and lowers
// the resolution of the 3D views when they are what holds the frame rate back.
package pace

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Pace is what has been learned of the window's frames. No system tells the display's rate,
// so it is learned too, and taken to be at least 60.
type Pace struct {
	// OnGPU is whether the 3D views are drawn there.
	OnGPU bool
	// Period is the display's, in seconds, and Rate is the frames a second that the window has lately managed.
	Period, Rate float64
	// Behind is whether it is too slow, and lowering the resolution cannot help.
	Behind bool
	// Recent is a ring of the latest frames.
	Recent [40]Interval

	frames             int
	intervals, drawing []float64 // since the last review
	steady             float64   // the interval that frames have settled on, if any
	usual              float64   // what frames have lately lasted, or at least the display's period
	owed               float64   // real time that Even has held back
	scale              float64   // of the 3D views
	steadyReviews      int       // in a row
	calmReviews        int       // in a row that held the rate
}

// Interval is how long one of the window's frames lasted. A dropped one lasted long enough for two.
type Interval struct {
	Seconds float64
	Dropped bool
}

const (
	lowestScale = 0.5
	scaleStep   = 0.125
	reviewAfter = 0.5 // s
)

// New returns the pace of a window that has drawn nothing.
func New() Pace { return Pace{Period: 1.0 / 60, scale: 1} }

// Latest returns the latest frame.
func (p *Pace) Latest() Interval { return p.Recent[p.frames%len(p.Recent)] }

// Oldest returns the place in Recent that the next frame will take.
func (p *Pace) Oldest() int { return (p.frames + 1) % len(p.Recent) }

// Resolution returns the 3D views' share of full size, given the user's setting, in which 0 leaves it to the pace.
func (p *Pace) Resolution(setting float64) float64 {
	switch {
	case setting > 0:
		return setting
	case p.OnGPU:
		return 1
	}
	return p.scale
}

// Even notes a frame, and returns the time that it stands for. A display shows frames
// evenly even when the program wakes unevenly, and that noise would be drawn as judder.
func (p *Pace) Even(seconds float64) float64 {
	p.Recent[p.Oldest()] = Interval{seconds, p.usual > 0 && seconds > 1.5*p.usual}
	p.frames++
	p.intervals = append(p.intervals, seconds)
	if floats.Sum(p.intervals) > reviewAfter {
		p.review()
	}

	p.owed += seconds
	if math.Abs(p.owed-p.steady) < 0.4*p.steady {
		seconds = p.steady + 0.02*(p.owed-p.steady)
	} else {
		seconds = max(p.owed, 0)
	}
	p.owed -= seconds
	return seconds
}

// Drew notes how long the latest frame's 3D views took.
func (p *Pace) Drew(seconds float64) {
	if len(p.drawing) < len(p.intervals) {
		p.drawing = append(p.drawing, seconds)
	}
}

func (p *Pace) review() {
	mean := floats.Sum(p.intervals) / float64(len(p.intervals))
	p.Rate = 1 / mean
	p.learnPeriod()
	p.chooseScale(mean)
	p.intervals = p.intervals[:0]
	p.drawing = p.drawing[:0]
}

func (p *Pace) learnPeriod() {
	n := len(p.intervals)
	slices.Sort(p.intervals)
	median := p.intervals[n/2]
	p.usual = max(median, p.Period)

	// Only a display's own beat keeps frames this even.
	if n >= 20 && p.intervals[n*3/4]-p.intervals[n/4] <= 0.05*median {
		p.steady = median
		p.steadyReviews++
	} else {
		p.steady = 0
		p.steadyReviews = 0
	}
	if p.steadyReviews >= 4 {
		p.Period = min(median, p.Period)
	}
	// The window may have moved to a slower display, or a quiet spell passed for a fast one.
	p.Period = min(p.Period*1.02, 1.0/60)
}

func (p *Pace) chooseScale(mean float64) {
	late := mean > 1.12*p.Period && len(p.intervals) > 1 // one long interval is a stall, not a trend
	p.Behind = late
	p.calmReviews++
	if late {
		p.calmReviews = 0
	}
	drawing := floats.Sum(p.drawing) / float64(max(len(p.drawing), 1))
	growth := (p.scale + scaleStep) / p.scale
	drawingLarger := drawing * growth * growth
	switch {
	// Blurring is only worth it where the 3D views are a real part of the delay.
	case late && p.scale > lowestScale && drawing > 0.3*mean:
		p.scale -= scaleStep
		p.Behind = false
	case p.scale < 1 && (p.calmReviews >= 4 && drawingLarger < 0.45*p.Period || late && drawingLarger < 0.2*mean):
		p.scale += scaleStep
		p.calmReviews = 0
	}
}
