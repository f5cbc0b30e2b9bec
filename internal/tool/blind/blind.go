// Package blind keeps the score of an ABX test: whether a player can tell which of two things an unknown one is.
package blind

import (
	"fmt"
	"math/rand/v2"
)

// Significance is the chance below which a score counts as more than luck.
const Significance = 0.05

// Test is some rounds, in each of which X is A or B by the toss of a coin.
type Test struct {
	Rounds          int
	Answered, Right int

	coin *rand.Rand
	x    int
}

// New returns a test at its first round.
func New(rounds int, seed uint64) *Test {
	t := &Test{Rounds: rounds, coin: rand.New(rand.NewPCG(seed, 1))}
	t.x = t.coin.IntN(2)
	return t
}

// X returns 0 if X is A in this round, and 1 if it is B.
func (t *Test) X() int { return t.x }

// Over reports whether every round has been answered.
func (t *Test) Over() bool { return t.Answered >= t.Rounds }

// Answer takes a guess at X, and starts the next round.
func (t *Test) Answer(guess int) {
	if t.Over() {
		return
	}
	if t.Answered++; guess == t.x {
		t.Right++
	}
	t.x = t.coin.IntN(2)
}

// Chance returns the probability that guessing gets at least so many of some rounds right.
func Chance(right, rounds int) (chance float64) {
	exactly := 1.0 // all of them, to start with
	for range rounds {
		exactly /= 2
	}
	for k := rounds; k >= max(right, 0); k-- {
		chance += exactly
		exactly *= float64(k) / float64(rounds-k+1)
	}
	return min(chance, 1)
}

// Verdict says what the score shows.
func (t *Test) Verdict() string {
	chance := Chance(t.Right, t.Rounds)
	score := fmt.Sprintf("%d of %d right. Guessing does at least as well with a probability of %.2g", t.Right, t.Rounds, chance)
	if chance < Significance {
		return score + ", so you could tell them apart."
	}
	needed := t.Right
	for Chance(needed, t.Rounds) >= Significance {
		needed++
	}
	return fmt.Sprintf("%s, so this does not show that you can tell them apart. You would need %d right.", score, needed)
}
