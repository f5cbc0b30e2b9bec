package main

import (
	"testing"

	"example.com/footfall/movement"
)

func TestRunningOnTakesTheFirstCoinAndFallsBackToTheStart(t *testing.T) {
	g := newGame()
	for g.player.State.Cuts() == 0 && g.clock.Now() < 10 {
		g.play(movement.Command{Stick: movement.Stick{Forward: 1}}, 1.0/144)
	}
	if len(g.coins) != 3 || g.player.State.Feet().Len() > 0.2 {
		t.Errorf("%d coins are left, and it is at %v", len(g.coins), g.player.State.Feet())
	}
}
