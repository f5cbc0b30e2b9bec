package pane

import (
	"slices"

	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/run/frame"
)

// NetMeters is a pane's link over the last MeterWindow.
type NetMeters struct {
	Error    Graph // m
	Buffer   Graph // ticks
	Up, Down Graph // bytes a second
	// Corrections is the latest, oldest first.
	Corrections []frame.Correction
	// Causes is the latest that had a cause of their own, oldest first.
	Causes []Cause
	// Dash is the player's latest.
	Dash DashCue

	sent, received Graph // running totals
}

// Cause is a correction, and how many more were left over from it.
type Cause struct {
	Words    string
	LeftOver int
}

// DashCue is how one dash's cue was played.
type DashCue struct {
	Tick  int64
	Times int
	Delay float64 // seconds from its tick's start to its first playing
}

func (d *DashCue) note(e *frame.Event) {
	if !e.Own || e.Use != cuepack.Dash || e.Missed != "" {
		return
	}
	if e.Tick != d.Tick {
		*d = DashCue{Tick: e.Tick, Delay: e.Time - e.Start}
	}
	d.Times++
}

func (m *NetMeters) addCorrection(c frame.Correction) {
	const lingers = 2 // s: the longest that one difference waits to cause its next correction
	if n := len(m.Corrections); c.LeftOver() && n > 0 && c.Time-m.Corrections[n-1].Time < lingers {
		m.Causes[len(m.Causes)-1].LeftOver++
	} else {
		m.Causes = slices.Delete(m.Causes, 0, max(0, len(m.Causes)-logLines))
		m.Causes = append(m.Causes, Cause{Words: c.Words})
	}
	m.Corrections = slices.Delete(m.Corrections, 0, max(0, len(m.Corrections)-logLines))
	m.Corrections = append(m.Corrections, c)
}

func (m *NetMeters) add(link *frame.Link, now float64) {
	m.Error.add(now, link.Error)
	m.Buffer.add(now, link.Buffer)
	m.sent.add(now, float64(link.Sent))
	m.received.add(now, float64(link.Received))
	m.Up.add(now, rateOf(m.sent))
	m.Down.add(now, rateOf(m.received))
}

// rateOf returns how fast a running total has grown.
func rateOf(totals Graph) float64 {
	const shortestSpan = 0.5 // s: over any less, one packet reads as a flood
	first, last := totals[0], totals[len(totals)-1]
	return (last.Value - first.Value) / max(last.Time-first.Time, shortestSpan)
}
