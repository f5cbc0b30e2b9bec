package pane

import (
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/movement"
)

// MeterWindow is how many seconds the live meters and their graphs cover.
const MeterWindow = 2.0

// MeterInterval is how often the figures change: any faster, and they cannot be read.
const MeterInterval = 0.125 // s

// Point is one point of a graph.
type Point struct{ Time, Value float64 }

// Graph is the points of the last MeterWindow, oldest first.
type Graph []Point

// forget drops the points that have left the window at a time.
func (g *Graph) forget(now float64) {
	old := 0
	for old < len(*g) && (*g)[old].Time < now-MeterWindow {
		old++
	}
	*g = slices.Delete(*g, 0, old)
}

func (g *Graph) add(now, value float64) {
	g.forget(now)
	*g = append(*g, Point{now, value})
}

// Last returns the latest value, or 0 if there is none.
func (g Graph) Last() float64 {
	if len(g) == 0 {
		return 0
	}
	return g[len(g)-1].Value
}

// Most returns the greatest value, or 0 if there is none above that.
func (g Graph) Most() (most float64) {
	for _, point := range g {
		if point.Value > most {
			most = point.Value
		}
	}
	return most
}

// Meters is a pane's meters over the last MeterWindow.
type Meters struct {
	Paths   meter.Paths
	Reading meter.Reading
	// The graphs, in metres and seconds.
	Judder, Latency, SoleGap, FootSlide, Shake Graph
	// Turning is how fast the body's up turned in each tick, in degrees a second.
	Turning Graph
	// DashShowsUntil is when the latest dash, which jolts the camera on purpose, leaves the window.
	DashShowsUntil float64

	up     geom.Vec // at the latest tick
	now    float64
	readAt float64
}

func (m *Meters) addTick(tick *frame.Tick) {
	if n := len(m.Paths.Ticks); n > 0 {
		seconds := tick.Time - m.Paths.Ticks[n-1].Time
		m.Turning.add(tick.Time, tick.Up.Angle(m.up)/seconds)
	}
	m.Paths.Ticks = append(m.Paths.Ticks, tick.Tick)
	m.up = tick.Up
	if tick.Tags.Has(movement.TagDashing) {
		const cameraSettles = 0.5 // s
		m.DashShowsUntil = tick.Time + MeterWindow + cameraSettles
	}
}

// Read works the figures out now, without waiting for their next turn.
func (m *Meters) Read() {
	previous := m.Reading.Latency
	m.Reading = m.Paths.Read()
	m.readAt = m.now
	if !m.Reading.Moving { // latency cannot be told at rest, so the last figure stays
		m.Reading.Latency = previous
	}
}

func (m *Meters) update(now float64, everyFrame bool) {
	if now == m.now {
		return
	}
	m.now = now
	m.Paths.Forget(now - MeterWindow)
	if everyFrame || now-m.readAt >= MeterInterval*0.8 {
		m.Read()
	}
	m.Latency.forget(now)
	if m.Reading.Moving {
		m.Latency.add(now, m.Reading.Latency)
	}

	frames := m.Paths.Frames
	m.Judder = m.Judder[:0]
	m.Paths.Judders(m.Reading.Latency, func(i int, judder float64) { m.Judder = append(m.Judder, Point{frames[i].Time, judder}) })
	m.SoleGap = m.SoleGap[:0]
	m.FootSlide = m.FootSlide[:0]
	m.Shake = m.Shake[:0]
	for i, f := range frames {
		m.SoleGap = append(m.SoleGap, Point{f.Time, f.SoleMiss()})
		m.FootSlide = append(m.FootSlide, Point{f.Time, f.FootSlide})
		if f.Standing {
			m.Shake = append(m.Shake, Point{f.Time, m.Paths.Shake(i)})
		}
	}
}

// GapTo appends, for each recent frame, how far another pane's picture then had its character from this one's.
func (m *Meters) GapTo(gaps Graph, other *Meters) Graph {
	theirs := other.Paths.Frames
	for _, f := range m.Paths.Frames {
		for len(theirs) > 1 && theirs[1].Time <= f.Time+frame.Slack {
			theirs = theirs[1:]
		}
		if len(theirs) > 0 {
			gaps = append(gaps, Point{f.Time, f.Feet.Dist(theirs[0].Feet)})
		}
	}
	return gaps
}
