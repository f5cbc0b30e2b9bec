package broadphase

import (
	"math/rand/v2"
	"testing"

	"example.com/footfall/geom"
)

func TestABoxAnywhereInItsRoomIsCoveredAndMeetsNoPiece(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	within := func(b geom.Bounds) geom.Vec {
		size := b.Size()
		return b.Min.Add(geom.V(size.X*r.Float64(), size.Y*r.Float64(), size.Z*r.Float64()))
	}
	region := geom.Bounds{}.Grow(4)
	found := 0
	for range 2000 {
		boxes := Boxes{Valid: true, Region: region}
		for range r.IntN(5) {
			boxes.Pieces = append(boxes.Pieces, geom.Span(within(region), within(region)))
		}
		middle := within(geom.Bounds{}.Grow(2))
		half := within(geom.Bounds{Max: geom.V(1, 1, 1)})
		var room geom.Bounds
		if !boxes.FindRoom(middle, half, &room) {
			continue
		}
		found++
		if !room.Holds(middle) {
			t.Fatalf("%+v does not hold %v, where the box is", room, middle)
		}
		moved := within(room)
		box := geom.Span(moved.Sub(half), moved.Add(half))
		if !boxes.Covers(&box) {
			t.Fatalf("%+v has left the region", box)
		}
		for _, piece := range boxes.Pieces {
			if piece.Overlaps(&box) {
				t.Fatalf("%+v is in %+v", box, piece)
			}
		}
	}
	if found < 1000 {
		t.Errorf("only %d boxes had room", found)
	}
}
