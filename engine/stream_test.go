package engine_test

import (
	"strings"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/core/streaming"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

func streamed(sublevel string, at, size geom.Vec) engine.Solid {
	return engine.Solid{Name: sublevel, Sublevel: sublevel, Shape: &engine.Shape{Kind: engine.Box, Size: size}, Body: collision.Solid{Place: geom.Transform{At: at}}}
}

// ferry has a rider on a deck that goes along X at 2 m/s, and a stranger that goes along Z at 10.
func ferry() (*engine.World, *movement.Controller, *engine.Character) {
	shuttle := func(name string, at, travel geom.Vec) engine.Solid {
		solid := streamed(name, at, geom.V(4, 0.4, 4))
		solid.Body.Travel = travel
		solid.Body.Period = 20
		solid.Body.Linear = true
		return solid
	}
	deck := shuttle("deck", geom.V(0, 2.8, 0), geom.Vec{X: 20})
	stranger := shuttle("stranger", geom.V(0, 2.8, 50), geom.Vec{Z: 100})
	c := movement.NewController(movement.DefaultSettings())
	w := engine.NewWorld(&engine.Level{
		Spawn: geom.Vec{Y: 3}, Facing: geom.Vec{X: 1}, Sublevels: []engine.Sublevel{{Name: "deck", Loaded: true}, {Name: "stranger"}},
		Solids: []engine.Solid{streamed("", geom.V(0, -0.5, 0), geom.V(400, 1, 400)), deck, stranger},
	}, c, engine.DefaultTicking())
	return w, c, w.Spawn(new(engine.Log).Reader())
}

func steps(w *engine.World, n int) {
	for range n {
		w.Step()
	}
}

func TestARiderFallsWithItsSpeedAndItsHandleReadsAsNone(t *testing.T) {
	w, _, rider := ferry()
	steps(w, 60)
	old, _ := rider.State.Ground()
	w.Unload("deck")
	w.Load("stranger")
	steps(w, 30)
	testbed.Near(t, "distance from the ballistic arc", rider.State.Feet().Dist(geom.V(3, 3.002-20*0.5*0.5/2, 0)), 0, 1e-6)
	if w.Solids().Solid(old.Solid) != nil || len(streaming.Of(w).Audit.Dangling) > 0 {
		t.Errorf("the old handle still reads; the audit found %v", streaming.Of(w).Audit.Dangling)
	}
	for h := range w.Solids().Around(geom.Span(geom.V(0, 2.8, 60), geom.V(0, 2.8, 60))) {
		if h.Slot != old.Solid.Slot {
			t.Errorf("the stranger has slot %d, and not the freed %d", h.Slot, old.Solid.Slot)
		}
	}
}

// A hoarder is a producer that remembers one solid, and forgets it only if it is tidy.
type hoarder struct {
	engine.Producer
	favourite collision.Handle
	tidy      bool
}

func (h *hoarder) Handles(each func(string, collision.Handle)) { each("favourite", h.favourite) }
func (*hoarder) Guard()                                        {}
func (*hoarder) Streamed(geom.Bounds)                          {}

func (h *hoarder) Forget(gone func(collision.Handle) bool) {
	if h.tidy && gone(h.favourite) {
		h.favourite = collision.Handle{}
	}
}

func TestTheAuditFindsWhatIsRememberedWithNoFaultOn(t *testing.T) {
	for tidy, want := range map[bool]int{true: 0, false: 1} {
		w, c, rider := ferry()
		c.Settings.Gravity.Mode = gravity.Probes // so that the rider has an anchor to forget too
		steps(w, 60)
		deck, _ := rider.State.Ground()
		w.Spawn(&hoarder{new(engine.Log).Reader(), deck.Solid, tidy})
		w.Unload("deck")
		if found := streaming.Of(w).Audit.Dangling; len(found) != want || want == 1 && found[0].Handle != deck.Solid {
			t.Errorf("tidy %v: the audit found %+v, want %d", tidy, found, want)
		}
	}
}

func TestTheFaultCarriesARiderWithAStrangerGuardedOrNot(t *testing.T) {
	for _, guard := range []bool{false, true} {
		w, c, rider := ferry()
		fault.Of(c).DanglingBase = true
		streaming.Of(w).Settings.Guard = guard
		steps(w, 60)
		w.Unload("deck")
		w.Load("stranger")
		steps(w, 30)
		testbed.Near(t, "z after one tick of the stranger's", rider.State.Feet().Z, 10.0/60, 1e-9)
		if found := streaming.Of(w).Audit.Dangling; len(found) != 1 || found[0].KeptAs != "base" || streaming.Of(w).Audit.Strangers != 1 {
			t.Errorf("audit: %+v", streaming.Of(w).Audit)
		}
	}
}

func TestPoisonStopsTheWorldAtTheFirstStaleRead(t *testing.T) {
	w, c, rider := ferry()
	c.Settings.Gravity.Mode = gravity.Probes
	fault.Of(c).DanglingBase = true
	streaming.Of(w).Settings.Poison = true
	steps(w, 60)
	w.Unload("deck")
	w.Load("stranger")
	steps(w, 30)
	if len(streaming.Of(w).Audit.Dangling) != 2 || w.Tick() != 61 || rider.State.Feet().Z != 0 || streaming.Of(w).Audit.Caught == nil {
		t.Fatalf("at tick %d: %+v", w.Tick(), streaming.Of(w).Audit)
	}
	for _, want := range []string{"player", "base", `"deck"`, "1.000 s", "tick 61"} {
		if !strings.Contains(streaming.Of(w).Audit.Caught.Error(), want) {
			t.Errorf("%q lacks %q", streaming.Of(w).Audit.Caught, want)
		}
	}
}

func TestGoingBackPastAnUnloadBringsTheFloorBack(t *testing.T) {
	w, _, rider := ferry()
	steps(w, 30)
	saved := w.Snapshot()
	steps(w, 60)
	want := rider.State
	w.Unload("deck")
	w.Load("stranger")
	steps(w, 60)
	w.Restore(saved)
	steps(w, 60)
	if rider.State != want || w.Layout().Generation(1) != 0 {
		t.Errorf("it is at %v, and was at %v", rider.State.Feet(), want.Feet())
	}
}

func TestDistanceLoadsAndUnloadsWithHysteresis(t *testing.T) {
	random := testbed.Seeded(1)
	w := engine.NewWorld(&engine.Level{
		Facing: geom.Vec{X: 1}, Sublevels: []engine.Sublevel{{Name: "hut", LoadWithin: 10, UnloadBeyond: 15}},
		Solids: []engine.Solid{streamed("", geom.V(0, -0.5, 0), geom.V(400, 1, 400)), streamed("hut", geom.V(31, 1, 0), geom.V(2, 2, 2))},
	}, movement.NewController(movement.DefaultSettings()), engine.DefaultTicking())
	player, loaded := w.Spawn(new(engine.Log).Reader()), false
	for range 200 {
		distance := random.Between(5, 20)
		player.State.Teleport(geom.Vec{X: 30 - distance})
		w.Step()
		loaded = distance <= 10 || loaded && distance <= 15
		if loaded != (w.Layout().Generation(0) != 0) {
			t.Fatalf("at %.2f m it should be loaded: %v", distance, loaded)
		}
	}
}

func TestALayoutSurvivesItsBytesAndNoBytesBreakAWorld(t *testing.T) {
	w, _, _ := ferry()
	w.Load("stranger")
	data, _ := w.Layout().AppendBinary(nil)
	var read engine.Layout
	if err := read.UnmarshalBinary(data); err != nil || !read.Equal(w.Layout()) {
		t.Fatalf("read %v, %v", read, err)
	}
	for i := range data {
		damaged := append([]byte(nil), data...)
		damaged[i] ^= 1
		if read.UnmarshalBinary(damaged) == nil && i%4 < 2 {
			w.SetLayout(read)
			w.Step()
		}
	}
	if floor := (collision.Handle{Slot: 0, Generation: 1}); w.Describe(floor) != &w.Level().Solids[0] {
		t.Error("a layout has displaced the floor")
	}
}
