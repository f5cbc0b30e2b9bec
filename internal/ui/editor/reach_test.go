package editor

import (
	"testing"

	"example.com/footfall/internal/ai/reach"
)

func TestAPanesDifferenceFromAFollowsAnEditOfA(t *testing.T) {
	withLedge := func(reached bool) Reach {
		ledge := reach.Place{Name: "ledge", Named: true, Reached: reached}
		return Reach{Map: &reach.Map{Places: []reach.Place{ledge}}, search: &reachSearch{}}
	}
	b := withLedge(true)
	for _, c := range []struct {
		a    Reach
		want string
	}{
		{withLedge(true), "The same places as A"},
		{withLedge(false), "1 place gained from A"},
		{b, ""},
	} {
		b.compareWithA(&c.a)
		if b.News != c.want {
			t.Errorf("B says %q, want %q", b.News, c.want)
		}
	}
}
