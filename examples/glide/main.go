// Glide adds an action to Footfall's controller with no edit to the library, and
// shows that it comes through a rollback, as it must in a network game.
package main

import (
	"embed"
	"errors"
	"fmt"
	"log"

	"example.com/footfall/cues"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/levels"
	"example.com/footfall/movement"
)

//go:embed cues
var cueFiles embed.FS

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	controller := movement.NewController(movement.DefaultSettings())
	glider := &Glider{Speed: 8, Sink: 1.5, Stamina: 2}
	level, _, levelErr := levels.Load("flat")
	files, cuesErr := cues.List("cues", cueFiles, false)
	scanner := cues.Scanner{Handlers: map[string]cues.Handler{"wings": wings}}
	registry := scanner.Scan(files)
	if err := errors.Join(glider.Install(controller), levelErr, cuesErr, registry.Err()); err != nil {
		return err
	}

	var input engine.Log
	input.Add(engine.Sample{At: 0.25, Command: movement.Command{Buttons: glideButton}})
	world := engine.NewWorld(level, controller, engine.DefaultTicking())
	player := world.SpawnAt(input.Reader(), geom.V(0, 10, 0))

	// A replayed event has the serial that it had before, so its cue plays once.
	played := map[uint32]bool{}
	world.AfterTick = func() {
		for _, e := range player.Last.Events {
			if e.Kind == wingsOpened && !played[e.Serial] {
				played[e.Serial] = true
				effects, _, _ := registry.Play(cues.Event{Tag: glideCue, At: e.Feet, Up: e.Up, Direction: e.Facing, Strength: e.Amount})
				fmt.Printf("tick %d: the cue plays %d sound and %d burst\n", world.Tick(), len(effects.Sounds), len(effects.Bursts))
			}
		}
	}
	playTo := func(tick int64) {
		for world.Tick() < tick {
			world.Step()
		}
		feet := player.State.Feet()
		fmt.Printf("tick %d: %s, %.1f m on and %.1f m up\n", tick, controller.ModeName(player.State.Mode()), feet.X, feet.Y)
	}

	beforeIt := world.Snapshot()
	playTo(75)
	duringIt := world.Snapshot()
	playTo(150)
	first := player.State
	for _, snapshot := range []engine.Snapshot{duringIt, beforeIt} {
		world.Restore(snapshot)
		fmt.Printf("back to tick %d, with %.1f s flown\n", world.Tick(), glider.flown.Get(&player.State))
		playTo(150)
		fmt.Println("the same to the bit:", player.State == first)
	}
	return nil
}
