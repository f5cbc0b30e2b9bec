package reach

import (
	"slices"
	"testing"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
)

// terraces is a start, and three slabs with one name that rise from it by 0.3, 1 and 1 m.
func terraces() []engine.Solid {
	return []engine.Solid{
		slab("start", -4, 2, 0),
		slab("terrace", 2, 6, 0.3),
		slab("terrace", 6, 10, 1.3),
		slab("terrace", 10, 14, 2.3),
	}
}

func searchWithJump(t *testing.T, height float64, solids []engine.Solid) *Map {
	s := plainSettings()
	s.Jump.Height = height
	return Search(t.Context(), ask(s, true, solids...))
}

func placesThatChanged(changes []Change, kind ChangeKind) (names []string) {
	for _, change := range changes {
		if change.Kind == kind {
			names = append(names, change.Name)
		}
	}
	return names
}

func TestAPlaceIsLostWhenAnyOfItsSolidsIs(t *testing.T) {
	high := searchWithJump(t, 1.2, terraces())
	low := searchWithJump(t, 0.4, terraces())
	if got := low.Places[low.Find("terrace")].Tally(); got != (Tally{All: 3, Reached: 1}) {
		t.Errorf("a low jump should reach only the first terrace, but it has %+v", got)
	}
	if high.PartlyReached() != 0 || low.PartlyReached() != 1 {
		t.Errorf("%d and then %d places are partly reached", high.PartlyReached(), low.PartlyReached())
	}
	want := []string{"terrace"}
	if lost := placesThatChanged(Compare(high, low), Lost); !slices.Equal(lost, want) {
		t.Errorf("a lower jump loses %q", lost)
	}
	for _, change := range Compare(high, low) {
		isTrue := change.String() == "This part of terrace is no longer reached" && change.At.At(0).Y > 1
		if change.Kind == Lost && !isTrue {
			t.Errorf("at %v it says %q", change.At.At(0), change)
		}
	}
	if gained := placesThatChanged(Compare(low, high), Gained); !slices.Equal(gained, want) {
		t.Errorf("a higher jump gains %q", gained)
	}
}

func TestASolidOfASharedNameIsFollowedThroughAnEdit(t *testing.T) {
	withLast := func(top float64) []engine.Solid { return append(terraces()[:3], slab("terrace", 10, 14, top)) }
	withRock := func(solids []engine.Solid) []engine.Solid { return slices.Insert(solids, 0, slab("", -9, -4, 0)) }
	for name, c := range map[string]struct {
		before, after []engine.Solid
		wantLost      bool
	}{
		"nudged":                    {withLast(2.3), withLast(2.2), false},
		"one is deleted":            {terraces(), slices.Delete(terraces(), 1, 2), true},
		"raised out of reach":       {withLast(2.3), withLast(5), true},
		"an earlier solid is gone":  {withRock(withLast(5)), withLast(5), false},
		"an earlier solid has come": {withLast(5), withRock(withLast(5)), false},
	} {
		changes := Compare(searchWithJump(t, 1.2, c.before), searchWithJump(t, 1.2, c.after))
		lost := slices.Contains(placesThatChanged(changes, Lost), "terrace")
		gained := slices.Contains(placesThatChanged(changes, Gained), "terrace")
		if lost != c.wantLost || gained {
			t.Errorf("%s: %s", name, Describe(changes))
		}
	}
}

func TestARampThatHasBecomeTooSteepIsLost(t *testing.T) {
	ramp := func(from, rise float64) engine.Solid {
		solid := box("ramp", geom.V(from, 0, -1.5), geom.V(from+4, rise, 1.5))
		solid.Shape.Kind = engine.Ramp
		return solid
	}
	search := func(steepest float64) *Map {
		s := plainSettings()
		s.Walk.MaxSlope = steepest
		return Search(t.Context(), ask(s, true, slab("start", -4, 20, 0), ramp(2, 0.7), ramp(10, 3))) // 10 and 37 degrees
	}
	if lost := placesThatChanged(Compare(search(45), search(20)), Lost); !slices.Equal(lost, []string{"ramp"}) {
		t.Errorf("it loses %q", lost)
	}
}

func TestACrawlspaceThatTheBodyNoLongerFitsIsLost(t *testing.T) {
	const headroom = 1.3
	search := func(radius float64) *Map {
		s := plainSettings()
		s.Body.Radius = radius
		roof := box("", geom.V(3, headroom, -1.5), geom.V(8, 9, 1.5))
		return Search(t.Context(), ask(s, true, slab("hall", -4, 4, 0), slab("hall", 4, 8, 0), roof))
	}
	if lost := placesThatChanged(Compare(search(0.3), search(0.55*headroom)), Lost); !slices.Equal(lost, []string{"hall"}) {
		t.Errorf("it loses %q", lost)
	}
}

func TestALipBehindACrateIsNeverALoss(t *testing.T) {
	for seed := range 12 {
		random := testbed.Seeded(seed)
		lip := random.Between(0.1, 0.35)
		solids := []engine.Solid{box("", geom.V(2.5-lip, 0, -1.5), geom.V(4-lip, 0.5, 1.5))}
		for x := -4.0; x < 4; x++ {
			solids = append(solids, slab("tile", x, x+1, 0))
		}
		search := func() *Map {
			s := plainSettings()
			s.Walk.Speed = random.Between(4.8, 5.2)
			s.Walk.SprintSpeed = s.Walk.Speed
			return Search(t.Context(), ask(s, seed%2 == 0, solids...))
		}
		before, after := search(), search()
		if lost := placesThatChanged(Compare(before, after), Lost); lost != nil || after.PartlyReached() > 0 {
			t.Errorf("with a lip of %.2f m it loses %q, and has %d places in part", lip, lost, after.PartlyReached())
		}
	}
}

func TestOfTwoPitsWithOneNameOnlyTheDeepIsATrap(t *testing.T) {
	m := searchWithJump(t, 1.2, []engine.Solid{slab("pit", -9, -3, -0.8), slab("start", -3, 3, 0), slab("pit", 3, 9, -4)})
	if got := m.Places[m.Find("pit")].Tally(); got != (Tally{All: 2, Reached: 2, Traps: 1}) {
		t.Errorf("the pits are %+v", got)
	}
	isDeep := func(p Point) bool { return p.At(0).Y < -2 }
	for _, mark := range m.Marks {
		if mark.Trap != isDeep(mark.Point) {
			t.Errorf("the mark at %v is a trap: %v", mark.At(0), mark.Trap)
		}
	}
	for _, strip := range m.Strips {
		if strip.Trap != isDeep(strip.From) {
			t.Errorf("the strip at %v is a trap: %v", strip.From.At(0), strip.Trap)
		}
	}
}

func TestAFloorOfSmallTilesWithOneNameIsWhollyReached(t *testing.T) {
	const across = 20
	for _, size := range []float64{0.2, 0.5, 1} {
		var tiles []engine.Solid
		for i := range across * across {
			corner := geom.V(float64(i%across-across/2), -1, float64(i/across-across/2)).Scale(size)
			tiles = append(tiles, box("floor", corner, corner.Add(geom.V(size, size, size))))
		}
		m := Search(t.Context(), ask(plainSettings(), false, tiles...))
		if got := m.Places[0].Tally(); got.Reached != got.All || got.Traps > 0 {
			t.Errorf("tiles of %v m are %+v", size, got)
		}
	}
}
