package editor

import (
	"fmt"
	"math/rand/v2"
)

// significance is the chance below which a score counts as more than luck.
const significance = 0.05

// ABX keeps the score of a test of whether a player can tell two things apart. In each round, X is A or B by the toss of a coin.
type ABX struct {
	Rounds          int
	Answered, Right int

	coin *rand.Rand
	x    int
}

// newABX returns a test at its first round.
func newABX(rounds int, seed uint64) *ABX {
	t := &ABX{Rounds: rounds, coin: rand.New(rand.NewPCG(seed, 1))}
	t.x = t.coin.IntN(2)
	return t
}

// X returns 0 if X is A in this round, and 1 if it is B.
func (t *ABX) X() int { return t.x }

// Over reports whether every round has been answered.
func (t *ABX) Over() bool { return t.Answered >= t.Rounds }

// Answer takes a guess at X, and starts the next round.
func (t *ABX) Answer(guess int) {
	if t.Over() {
		return
	}
	t.Answered++
	if guess == t.x {
		t.Right++
	}
	t.x = t.coin.IntN(2)
}

// chanceOfGuessing returns the probability that guessing gets at least so many of some rounds right.
func chanceOfGuessing(right, rounds int) (chance float64) {
	exactly := 1.0 // the chance of exactly k right, starting from k = rounds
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
func (t *ABX) Verdict() string {
	chance := chanceOfGuessing(t.Right, t.Rounds)
	score := fmt.Sprintf("%d of %d right. Guessing does at least as well with a probability of %.2g", t.Right, t.Rounds, chance)
	if chance < significance {
		return score + ", so you could tell them apart."
	}
	needed := t.Right
	for chanceOfGuessing(needed, t.Rounds) >= significance {
		needed++
	}
	return fmt.Sprintf("%s, so this does not show that you can tell them apart. You would need %d right.", score, needed)
}
