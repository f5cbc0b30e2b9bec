package lab

import (
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/run/meter"
)

// MeterWindow is how many seconds the live meters and their graphs cover.
const MeterWindow = 2.0

// meterInterval is how often the figures change: any faster, and they cannot be read.
const meterInterval = 0.125 // s

// Point is one point of a graph.
type Point struct{ Time, Value float64 }

// Meters is a pane's meters over the last MeterWindow.
type Meters struct {
	Paths   meter.Paths
	Reading meter.Reading
	// The graphs, in metres and seconds.
	Judder, Latency, SoleGap, Shake []Point

	// Turning is how fast the body's up turned in each tick, in degrees a second.
	Turning []Point

	// DashShowsUntil is when the latest dash, which jolts the camera on purpose, leaves the window.
	DashShowsUntil float64

	up          geom.Vec
	now, readAt float64
}

func (m *Meters) addTick(tick meter.Tick, up geom.Vec) {
	if n := len(m.Paths.Ticks); n > 0 {
		m.Turning = append(recent(m.Turning, tick.Time), Point{tick.Time, up.Angle(m.up) / (tick.Time - m.Paths.Ticks[n-1].Time)})
	}
	m.Paths.Ticks, m.up = append(m.Paths.Ticks, tick), up
}

// recent returns the points that are within the window at a time.
func recent(points []Point, now float64) []Point {
	old := 0
	for old < len(points) && points[old].Time < now-MeterWindow {
		old++
	}
	return append(points[:0], points[old:]...)
}

func (m *Meters) read() {
	previous := m.Reading.Latency
	if m.Reading, m.readAt = m.Paths.Read(), m.now; !m.Reading.Moving {
		m.Reading.Latency = previous
	}
}

func (m *Meters) update(now float64, everyFrame bool) {
	if now == m.now {
		return
	}
	m.now = now
	m.Paths.Forget(now - MeterWindow)
	if everyFrame || now-m.readAt >= meterInterval*0.8 {
		m.read()
	}
	if m.Latency = recent(m.Latency, now); m.Reading.Moving {
		m.Latency = append(m.Latency, Point{now, m.Reading.Latency})
	}
	frames := m.Paths.Frames
	m.Judder, m.SoleGap, m.Shake = m.Judder[:0], m.SoleGap[:0], m.Shake[:0]
	m.Paths.Judders(m.Reading.Latency, func(i int, judder float64) { m.Judder = append(m.Judder, Point{frames[i].Time, judder}) })
	for i, f := range frames {
		if f.Standing {
			m.SoleGap = append(m.SoleGap, Point{f.Time, math.Abs(f.SoleGap)})
			m.Shake = append(m.Shake, Point{f.Time, m.Paths.Shake(i)})
		}
	}
}
