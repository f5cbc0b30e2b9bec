// Platformer is a small game on Footfall's controller. A and D run, Space jumps,
// Shift sprints and X dashes. Collect the coins.
package main

import (
	"fmt"
	"image/color"
	"log"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

const (
	width, height = 960, 540
	pixelsAMetre  = 40
)

// platform returns a box with the middle of its top at a place.
func platform(x, y, length float64) engine.Solid {
	return engine.Solid{
		Shape: &engine.Shape{Kind: engine.Box, Size: geom.V(length, 0.6, 4)},
		Body:  collision.Solid{Place: geom.Transform{At: geom.V(x, y-0.3, 0)}},
	}
}

func newLevel() *engine.Level {
	ferry := platform(16, 2, 3)
	ferry.Body.Travel, ferry.Body.Period = geom.V(7, 0, 0), 6
	return &engine.Level{
		Facing: geom.V(1, 0, 0), RespawnBeyond: 12,
		Solids: []engine.Solid{platform(0, 0, 12), platform(8.5, 1, 2), platform(12, 2, 2), ferry, platform(29, 3, 6)},
	}
}

type game struct {
	world  *engine.World
	player *engine.Character
	input  engine.Log // presses queue here, so none is lost between two ticks
	clock  engine.Clock
	last   time.Time
	coins  []geom.Vec
}

func newGame() *game {
	settings := movement.DefaultSettings()
	settings.Walk.Speed, settings.Jump.Height = 6, 1.6
	settings.Dash = movement.DashSettings{Speed: 18, Time: 0.15, Charges: 1, Recharge: 1}

	g := &game{last: time.Now(), coins: []geom.Vec{geom.V(4, 1, 0), geom.V(12, 3, 0), geom.V(20, 4.5, 0), geom.V(30, 4, 0)}}
	g.world = engine.NewWorld(newLevel(), movement.NewController(settings), engine.DefaultTicking())
	g.player = g.world.Spawn(g.input.Reader())
	// The game's rules run in the ticks too, so the frame rate cannot change them.
	g.world.AfterTick = func() {
		body := g.player.State.Capsule()
		g.coins = slices.DeleteFunc(g.coins, func(coin geom.Vec) bool { return coin.Dist(body.A.Lerp(body.B, 0.5)) < 1 })
	}
	return g
}

func readKeys() (c movement.Command) {
	if ebiten.IsKeyPressed(ebiten.KeyD) {
		c.Stick.Forward++
	}
	if ebiten.IsKeyPressed(ebiten.KeyA) {
		c.Stick.Forward--
	}
	for key, button := range map[ebiten.Key]movement.Buttons{
		ebiten.KeySpace: movement.Jump, ebiten.KeyShift: movement.Sprint, ebiten.KeyX: movement.Dash,
	} {
		if ebiten.IsKeyPressed(key) {
			c.Buttons |= button
		}
	}
	return c
}

// play takes the fixed ticks that are due in a frame of some seconds.
func (g *game) play(command movement.Command, seconds float64) {
	g.input.Add(engine.Sample{At: g.clock.Now(), Command: command, Live: true})
	g.input.Forget(g.clock.Now() - 1)
	g.clock.Pass(seconds)
	g.world.Frame(g.clock.Now())
}

func (g *game) Update() error {
	now := time.Now()
	g.play(readKeys(), now.Sub(g.last).Seconds())
	g.last = now
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	pose := g.player.Drawn() // smoothed between ticks
	onScreen := func(p geom.Vec) (x, y float32) {
		return float32(width/2 + (p.X-pose.Feet.X)*pixelsAMetre), float32(0.75*height - p.Y*pixelsAMetre)
	}
	screen.Fill(color.RGBA{0xbc, 0xd6, 0xee, 0xff})
	for _, solid := range g.world.Level().Solids {
		// At the pose's own time, or a rider would slip on the ferry.
		size := solid.Shape.Size
		x, y := onScreen(solid.Body.PoseAt(pose.Time).At.Add(geom.V(-size.X/2, size.Y/2, 0)))
		vector.FillRect(screen, x, y, float32(size.X*pixelsAMetre), float32(size.Y*pixelsAMetre), color.RGBA{0x39, 0x41, 0x50, 0xff}, true)
	}
	for _, coin := range g.coins {
		x, y := onScreen(coin)
		vector.FillCircle(screen, x, y, 10, color.RGBA{0xf2, 0xa0, 0x1d, 0xff}, true)
	}
	body, blue := pose.Capsule(), color.RGBA{0x2a, 0x7e, 0xe0, 0xff}
	radius := float32(body.Radius * pixelsAMetre)
	x0, y0 := onScreen(body.A)
	x1, y1 := onScreen(body.B)
	vector.StrokeLine(screen, x0, y0, x1, y1, 2*radius, blue, true)
	vector.FillCircle(screen, x0, y0, radius, blue, true)
	vector.FillCircle(screen, x1, y1, radius, blue, true)
	ebitenutil.DebugPrint(screen, fmt.Sprintf("A, D: run   Space: jump   Shift: sprint   X: dash   Coins left: %d", len(g.coins)))
}

func (*game) Layout(int, int) (int, int) { return width, height }

func main() {
	ebiten.SetWindowTitle("Platformer")
	ebiten.SetWindowSize(width, height)
	ebiten.SetTPS(ebiten.SyncWithFPS) // the world keeps its own ticks
	if err := ebiten.RunGame(newGame()); err != nil {
		log.Fatal(err)
	}
}
