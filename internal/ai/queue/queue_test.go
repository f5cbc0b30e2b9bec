package queue

import (
	"slices"
	"testing"

	"example.com/footfall/internal/dev/testbed"
)

type number float64

func (n number) Before(other number) bool { return n < other }

func TestTheLeastItemAlwaysComesFirst(t *testing.T) {
	random := testbed.Seeded(1)
	var q Queue[number]
	var held []number
	for range 500 {
		if len(held) == 0 || random.Float64() < 0.6 {
			held = append(held, number(random.Float64()))
			q.Push(held[len(held)-1])
			continue
		}
		slices.Sort(held)
		if got := q.Pop(); got != held[0] {
			t.Fatalf("got %v, while %v was waiting", got, held[0])
		}
		held = held[1:]
	}
}
