// Package broadphase holds the boxes of the pieces that a collision query has gathered. Most moves of
// most characters meet nothing, and the boxes show that for much less than the price of a cast.
package broadphase

import "example.com/footfall/geom"

// Boxes lists the bounds of every piece that may lie within a region. The zero value knows of no region.
type Boxes struct {
	Valid  bool
	Region geom.Bounds
	Pieces []geom.Bounds
}

// Covers reports whether the list holds all that may lie within some bounds.
func (b *Boxes) Covers(reach *geom.Bounds) bool { return b.Valid && b.Region.Contains(reach) }

// FindRoom sets room to bounds within which the middle of a box can go anywhere and be in no piece. It takes
// half of the box's size, and needs a valid list. It reports false if the box may be in a piece where it is.
func (b *Boxes) FindRoom(middle, half geom.Vec, room *geom.Bounds) bool {
	room.Min = b.Region.Min.Add(half)
	room.Max = b.Region.Max.Sub(half)
	for i := range b.Pieces {
		low, high := b.Pieces[i].Min.Sub(half), b.Pieces[i].Max.Add(half)
		// The room keeps to one side of each piece: any side that the box is on.
		switch {
		case middle.Y > high.Y:
			room.Min.Y = max(room.Min.Y, high.Y)
		case middle.X > high.X:
			room.Min.X = max(room.Min.X, high.X)
		case middle.X < low.X:
			room.Max.X = min(room.Max.X, low.X)
		case middle.Z > high.Z:
			room.Min.Z = max(room.Min.Z, high.Z)
		case middle.Z < low.Z:
			room.Max.Z = min(room.Max.Z, low.Z)
		case middle.Y < low.Y:
			room.Max.Y = min(room.Max.Y, low.Y)
		default:
			return false
		}
	}
	return true
}

// Holder is embedded by a collision query, to give it Boxes that only this module can reach.
type Holder struct{ held Boxes }

func (h *Holder) boxes() *Boxes { return &h.held }

type holder interface{ boxes() *Boxes }

// Of returns the boxes of a collision query.
func Of(query holder) *Boxes { return query.boxes() }
