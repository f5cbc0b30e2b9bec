// Package toygame is a tiny game loop with each cause of jitter built in by its mechanism.
// It makes the captures of the Diagnose lab, and those on which the diagnosis is tested.
package toygame

import (
	"math"
	"math/rand/v2"
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/capture"
	"example.com/footfall/internal/run/diagnose"
)

// Game is the loop's settings. Lengths are in metres, times in seconds, and rates are a second's.
type Game struct {
	Seed                uint64
	Duration            float64
	TickRate, FrameRate float64

	Speed, Acceleration, Braking float64
	JumpHeight, AirTime          float64
	Heading                      float64 // degrees from X
	// Stunts adds dashes and respawns to the runs, stops and jumps.
	Stunts bool

	Planar    bool
	HasCamera bool
	// CameraLag is the time in which the camera eases towards the body. At 0 it is rigid.
	CameraLag float64
	// LogsClocks adds the delta and tick columns.
	LogsClocks bool

	Faults []diagnose.Cause
	// These are how strong each fault is, where it is on.
	Noise      float64 // of the measured time, either way
	DropShare  float64
	Pixel      float64
	Distance   float64 // from the origin
	Pop        float64
	Correction float64
	Chatter    float64
}

// Example returns a game in which some faults are easy to see.
func Example(faults ...diagnose.Cause) Game {
	return Game{
		Seed:         1,
		Duration:     12,
		TickRate:     25,
		FrameRate:    60,
		Speed:        5,
		Acceleration: 30,
		Braking:      40,
		JumpHeight:   1.2,
		AirTime:      0.7,
		HasCamera:    true,
		CameraLag:    0.12,
		Faults:       faults,
		Noise:        0.005,
		DropShare:    0.06,
		Pixel:        0.125,
		Distance:     1_200_000,
		Pop:          0.35,
		Correction:   0.6,
		Chatter:      0.04,
	}
}

// ExampleOf returns the example of one cause, with whatever else it needs to show.
func ExampleOf(cause diagnose.Cause) Game {
	if cause == diagnose.LateCamera {
		return Example(cause, diagnose.DroppedFrames)
	}
	return Example(cause)
}

func (g *Game) has(fault diagnose.Cause) bool { return slices.Contains(g.Faults, fault) }

// Play runs the game, and returns what a logger would have written.
func (g Game) Play() *capture.Capture {
	c := &capture.Capture{Name: "example", Scale: 1, Planar: g.Planar}
	display := rand.New(rand.NewPCG(g.Seed, 1))
	w := newWorld(&g)
	var camera, drawn geom.Vec
	var now float64
	for beat := 0; float64(beat) < g.Duration*g.FrameRate; beat++ {
		if beat > 0 && g.has(diagnose.DroppedFrames) && display.Float64() < g.DropShare {
			continue
		}
		noise := 0.00004 // which the best of clocks has
		if g.has(diagnose.NoisyFrameTime) {
			noise = g.Noise
		}
		measured := float64(beat)/g.FrameRate + noise*(2*display.Float64()-1)
		delta := measured - now
		now = measured

		for float64(w.ticks+1)/g.TickRate <= now {
			w.tick()
			if g.has(diagnose.CameraOnTicks) {
				camera = g.follow(camera, w.shown, 1/g.TickRate)
			}
		}
		before := drawn
		drawn = w.shown
		if !g.has(diagnose.UnsmoothedTicks) {
			drawn = w.shownBefore.Lerp(w.shown, max(0, now*g.TickRate-float64(w.ticks)))
		}
		switch {
		case g.has(diagnose.CameraOnTicks):
		case g.has(diagnose.LateCamera):
			camera = before
		default:
			camera = g.follow(camera, drawn, max(0, delta))
		}

		c.Time = append(c.Time, now)
		c.Body = append(c.Body, g.store(g.snap(drawn)))
		if g.HasCamera {
			c.Camera = append(c.Camera, g.store(camera.Add(geom.V(0, 1.5, 8))))
		}
		if g.LogsClocks {
			c.Delta = append(c.Delta, delta)
			c.Tick = append(c.Tick, float64(w.ticks))
		}
	}
	return c
}

func (g *Game) follow(camera, target geom.Vec, seconds float64) geom.Vec {
	if g.CameraLag == 0 {
		return target
	}
	return camera.Lerp(target, 1-math.Exp(-seconds/g.CameraLag))
}

func (g *Game) snap(p geom.Vec) geom.Vec {
	if !g.has(diagnose.PixelSnapping) {
		return p
	}
	round := func(x float64) float64 { return math.Round(x/g.Pixel) * g.Pixel }
	return geom.V(round(p.X), round(p.Y), round(p.Z))
}

// store returns a position as the game's transform holds it.
func (g *Game) store(p geom.Vec) geom.Vec {
	if g.has(diagnose.FloatPrecision) {
		p = geom.V(float64(float32(p.X+g.Distance)), float64(float32(p.Y)), float64(float32(p.Z+g.Distance)))
	}
	if g.Planar {
		p.Z = 0
	}
	return p
}
