// A small game for Ebitengine: a box runs and jumps on a floor. $FAULT builds one fault into it.
package main

import (
	"log"
	"math"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	tickRate = 25
	warmUp   = 50   // ticks
	metre    = 32.0 // pixels
)

var fault = os.Getenv("FAULT")

type point struct{ x, y float64 }

type game struct {
	feet, velocity point
	latest         point
	shown, camera  point
	ticks, frames  int
	start          time.Time
	// path is every tick's position, so that Draw can blend between whichever two its clock falls.
	path []point
}

func (g *game) Update() error {
	const dt = 1.0 / tickRate
	g.ticks++
	wanted := 0.0
	if g.ticks > 8 && g.ticks < 110 {
		wanted = 5 * metre
	}
	g.velocity.x += max(-25*metre*dt, min(wanted-g.velocity.x, 25*metre*dt))
	g.velocity.y += 20 * metre * dt
	if g.ticks == 60 {
		g.velocity.y = -7 * metre
	}
	wasInFloor := g.feet.y > 0
	g.feet.x += g.velocity.x * dt
	g.feet.y += g.velocity.y * dt
	// The fault resolves last tick's overlap, and not this one's, so gravity pulls the body in every other tick.
	if g.feet.y > 0 && (fault != "ground_chatter" || wasInFloor || g.velocity.y > 2*metre) {
		g.feet.y = 0
		g.velocity.y = 0
	}
	if fault == "corrections" && g.ticks%25 == 0 && g.ticks < 110 {
		g.feet.x -= 0.7 * metre
	}
	g.latest = g.feet
	if fault == "one_tick_pop" && (g.ticks == 30 || g.ticks == 95) {
		g.latest.y -= 0.4 * metre
	}
	if fault == "camera_on_ticks" {
		g.camera = g.latest
	}
	g.path = append(g.path, g.latest)
	if g.ticks == 135 {
		return ebiten.Termination
	}
	return nil
}

// blended returns the position a little while ago, since Ebitengine runs its ticks up to a frame early or late.
func (g *game) blended() point {
	if g.ticks < 8 { // until the run begins, since Ebitengine drops ticks while it starts
		g.start = time.Now().Add(-time.Duration(len(g.path)) * time.Second / tickRate)
	}
	tick, share := math.Modf(max(0, time.Since(g.start).Seconds()*tickRate-10))
	from, to := g.path[min(int(tick), len(g.path)-1)], g.path[min(int(tick)+1, len(g.path)-1)]
	return point{from.x + (to.x-from.x)*share, from.y + (to.y-from.y)*share}
}

func (g *game) Draw(*ebiten.Image) {
	g.frames++
	if fault == "late_camera" {
		g.camera = g.shown
	}
	g.shown = g.blended()
	if fault == "unsmoothed_ticks" {
		g.shown = g.latest
	}
	if fault != "late_camera" && fault != "camera_on_ticks" {
		g.camera = g.shown
	}
	drawn := g.shown
	switch fault {
	case "pixel_snapping":
		drawn = point{math.Round(drawn.x), math.Round(drawn.y)}
	case "float_precision":
		drawn.x = float64(float32(drawn.x + 200000*metre))
	}
	footfallLog(drawn.x, drawn.y, g.camera.x, g.camera.y)

	// Xvfb has no vsync, so this waits for a beat of its own.
	const period = time.Second / 60
	wait := period - time.Since(footfallStart)%period
	if (fault == "dropped_frames" || fault == "late_camera") && g.frames%17 == 0 {
		wait += 2 * period
	}
	time.Sleep(wait)
}

func (g *game) Layout(int, int) (int, int) { return 16, 16 }

func main() {
	ebiten.SetTPS(tickRate)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetWindowSize(16, 16)
	if err := ebiten.RunGame(&game{ticks: -warmUp, path: []point{{}}}); err != nil {
		log.Fatal(err)
	}
	if err := footfallSave(); err != nil {
		log.Fatal(err)
	}
}
