package lab

import (
	"image/color"
	"slices"

	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/run/film"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/render"
)

// NetMeters is a pane's link over the last MeterWindow.
type NetMeters struct {
	// Error is in metres, Buffer in ticks, and Up and Down in bytes a second.
	Error, Buffer, Up, Down []Point
	// Corrections is the latest, oldest first.
	Corrections []film.Correction
	Dash        DashCue // the player's latest

	sent, received []Point // running totals
}

// DashCue is how one dash's cue was played.
type DashCue struct {
	Tick  int64
	Times int
	Delay float64 // seconds from its tick's start to its first playing
}

func (d *DashCue) note(c *film.Cue) {
	if !c.Own || c.Use != cuepack.Dash || c.Missed != "" {
		return
	}
	if c.Tick != d.Tick {
		*d = DashCue{Tick: c.Tick, Delay: c.Time - c.Start}
	}
	d.Times++
}

func (m *NetMeters) addCorrection(c film.Correction) {
	m.Corrections = append(slices.Delete(m.Corrections, 0, max(0, len(m.Corrections)-logLines)), c)
}

func (m *NetMeters) add(link film.Link, now float64) {
	add := func(graph *[]Point, value float64) { *graph = append(recent(*graph, now), Point{now, value}) }
	rate := func(totals *[]Point, total int64) float64 {
		add(totals, float64(total))
		first := (*totals)[0]
		return (float64(total) - first.Value) / max(now-first.Time, 0.5)
	}
	add(&m.Error, link.Error)
	add(&m.Buffer, link.Buffer)
	add(&m.Up, rate(&m.sent, link.Sent))
	add(&m.Down, rate(&m.received, link.Received))
}

// The colours of a correction's two capsules.
var (
	PredictedColor = color.NRGBA{0xe5, 0x34, 0x3d, 0xff}
	TrueColor      = color.NRGBA{0x12, 0x9c, 0x5a, 0xff}
)

// correctionSeconds is how long a correction's capsules stay.
const correctionSeconds = 0.9

func (p *Pane) drawNet(scene *render.Scene) {
	if !p.Settings().Overlay.Net || p.Screen() != config.OnClient {
		return
	}
	latest := p.NetMeters.Corrections
	for _, c := range latest[max(0, len(latest)-2):] {
		if left := 1 - (p.FrameTime()-c.Time)/correctionSeconds; left > 0 {
			predicted, actual := PredictedColor, TrueColor
			predicted.A, actual.A = uint8(255*left), uint8(255*left)
			scene.Strokes = append(scene.Strokes,
				render.Stroke{From: c.Predicted.A, To: c.Predicted.B, Metres: 2 * c.Predicted.Radius, Color: predicted, Outline: true},
				render.Stroke{From: c.True.A, To: c.True.B, Metres: 2 * c.True.Radius, Color: actual, Outline: true})
		}
	}
}
