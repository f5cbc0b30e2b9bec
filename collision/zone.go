package collision

import (
	"math"

	"example.com/footfall/geom"
)

// ZoneKind says what a zone does to a character in it, as a level file does.
type ZoneKind string

// The kinds of zone.
const (
	Ladder     ZoneKind = "ladder"
	Water      ZoneKind = "water"
	Hazard     ZoneKind = "hazard"
	Checkpoint ZoneKind = "checkpoint"
)

// Zone is a box that blocks nothing, and acts on a character who is in it.
type Zone struct {
	Kind  ZoneKind
	Place geom.Transform // of its centre
	Size  geom.Vec
}

// Bounds returns the box along the world's axes that holds the zone.
func (z *Zone) Bounds() geom.Bounds {
	half := z.Size.Scale(0.5)
	return geom.Span(half.Neg(), half).Transformed(z.Place)
}

func (z *Zone) box() piece { return piece{kind: boxPiece, b: z.Size.Scale(0.5)} }

// Touches reports whether a capsule reaches into the zone.
func (z *Zone) Touches(c Capsule) bool {
	box := z.box()
	return box.separation(z.Place.ToLocal(c.A), z.Place.ToLocal(c.B)).distance < c.Radius
}

// Sweep returns the share of a move after which a capsule first reaches into the zone, if it does.
func (z *Zone) Sweep(c Capsule, move geom.Vec) (fraction float64, met bool) {
	if z.Touches(c) {
		return 0, true
	}
	box := z.box()
	first := impact{fraction: 1}
	local := path{z.Place.ToLocal(c.A), z.Place.ToLocal(c.B), z.Place.Rotation.Inverse().Apply(move), c.Radius}
	met = box.sweep(&local, &first)
	return first.fraction, met
}

// Exit returns how far a point in the zone can go along a unit direction before it leaves.
func (z *Zone) Exit(point, direction geom.Vec) float64 {
	from := z.Place.ToLocal(point).Array()
	half := z.Size.Scale(0.5).Array()
	distance := math.Inf(1)
	for i, rate := range z.Place.Rotation.Inverse().Apply(direction).Array() {
		// A point on a side that the direction only runs along does not leave through that side.
		if math.Abs(rate) > 1e-6 {
			distance = min(distance, (math.Copysign(half[i], rate)-from[i])/rate)
		}
	}
	return max(distance, 0)
}

// Floor returns the middle of the face that is lowest under an up.
func (z *Zone) Floor(up geom.Vec) geom.Vec {
	upright := z.edges(up)[0]
	return z.Place.At.AddScaled(upright, -math.Copysign(0.5, upright.Dot(up)))
}

// Sides returns the two edges of that face.
func (z *Zone) Sides(up geom.Vec) (one, other geom.Vec) {
	edges := z.edges(up)
	return edges[1], edges[2]
}

// edges returns the box's three edges in the world, the most upright first.
func (z *Zone) edges(up geom.Vec) [3]geom.Vec {
	turn := z.Place.Rotation
	edges := [3]geom.Vec{turn.Apply(geom.Vec{Y: z.Size.Y}), turn.Apply(geom.Vec{X: z.Size.X}), turn.Apply(geom.Vec{Z: z.Size.Z})}
	for i := 1; i < len(edges); i++ {
		if math.Abs(edges[i].Unit().Dot(up)) > math.Abs(edges[0].Unit().Dot(up)) {
			edges[0], edges[i] = edges[i], edges[0]
		}
	}
	return edges
}
