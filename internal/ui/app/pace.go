package app

import (
	"math"
	"slices"
)

// pace watches the window's own frames. No system tells the display's rate, so it
// is learned, and taken to be at least 60.
type pace struct {
	intervals, drawing []float64 // since the last review
	period             float64   // of the display
	steady             float64   // the interval that frames have settled on, if any
	owed               float64   // real time that even has held back
	rate               float64
	usual              float64       // what frames have lately lasted, or at least the display's period
	recent             [40]realFrame // a ring
	frames             int
	scale              float64 // of the 3D views
	behind             bool
	beats              int // reviews in a row that were steady
	calm               int // reviews in a row that held the rate
}

// A realFrame is one of the window's own. A dropped one lasted long enough for two.
type realFrame struct {
	seconds float64
	dropped bool
}

const (
	lowestScale = 0.5
	scaleStep   = 0.125
	reviewAfter = 0.5 // s
)

func newPace() pace { return pace{period: 1.0 / 60, scale: 1} }

// even returns the time that a frame stands for. A display shows frames evenly
// even when the program wakes unevenly, and that noise would be drawn as judder.
func (p *pace) even(seconds float64) float64 {
	p.intervals = append(p.intervals, seconds)
	p.frames++
	p.recent[p.frames%len(p.recent)] = realFrame{seconds, p.usual > 0 && seconds > 1.5*p.usual}
	if total := sum(p.intervals); total > reviewAfter {
		p.review(total)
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

func (p *pace) drew(seconds float64) {
	if len(p.drawing) < len(p.intervals) {
		p.drawing = append(p.drawing, seconds)
	}
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

func (p *pace) review(total float64) {
	n := len(p.intervals)
	slices.Sort(p.intervals)
	median, mean := p.intervals[n/2], total/float64(n)
	p.rate, p.steady, p.usual = 1/mean, 0, max(median, p.period)
	// Only a display's own beat keeps frames this even.
	if p.beats++; n < 20 || p.intervals[n*3/4]-p.intervals[n/4] > 0.05*median {
		p.beats = 0
	} else if p.steady = median; p.beats >= 4 {
		p.period = min(median, p.period)
	}
	// The window may have moved to a slower display, or a quiet spell passed for a fast one.
	p.period = min(p.period*1.02, 1.0/60)
	drawing := sum(p.drawing) / float64(max(len(p.drawing), 1))
	late := mean > 1.12*p.period && n > 1 // one long interval is a stall, not a trend
	larger := (p.scale + scaleStep) / p.scale
	if p.calm++; late {
		p.calm = 0
	}
	p.behind = late
	switch {
	// Blurring is only worth it where the 3D views are a real part of the delay.
	case late && p.scale > lowestScale && drawing > 0.3*mean:
		p.scale, p.behind = p.scale-scaleStep, false
	case p.scale < 1 && (p.calm >= 4 && drawing*larger*larger < 0.45*p.period || late && drawing*larger*larger < 0.2*mean):
		p.scale, p.calm = p.scale+scaleStep, 0
	}
	p.intervals, p.drawing = p.intervals[:0], p.drawing[:0]
}
