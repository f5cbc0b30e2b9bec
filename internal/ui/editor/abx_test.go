package editor

import (
	"math"
	"math/bits"
	"strings"
	"testing"
)

func TestChanceCountsEveryWayToGuess(t *testing.T) {
	for rounds := range 15 {
		for right := range rounds + 2 {
			ways := 0
			for guesses := range uint(1) << rounds {
				if bits.OnesCount(guesses) >= right {
					ways++
				}
			}
			if got, want := chanceOfGuessing(right, rounds), float64(ways)/float64(int(1)<<rounds); !(math.Abs(got-want) < 1e-12) {
				t.Errorf("%d of %d: %v, want %v", right, rounds, got, want)
			}
		}
	}
}

func TestOneWhoKnowsPassesAndOneWhoGuessesRarelyDoes(t *testing.T) {
	const players = 4000
	lucky := 0
	for seed := range uint64(players) {
		knowing, guessing := newABX(10, seed), newABX(10, seed)
		for range 12 { // two answers too many
			knowing.Answer(knowing.X())
			guessing.Answer(0)
		}
		if !strings.Contains(knowing.Verdict(), "10 of 10 right. Guessing does at least as well with a probability of 0.00098, so you could") {
			t.Fatal(knowing.Verdict())
		}
		if strings.Contains(guessing.Verdict(), "so you could") {
			lucky++
		}
	}
	// Nine or ten right are 11 of the 1,024 ways.
	if want := players * 11.0 / 1024; math.Abs(float64(lucky)-want) > 4*math.Sqrt(want) {
		t.Errorf("%d guessers passed, want about %.0f", lucky, want)
	}
}
