package movement

import (
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/core/broadphase"
)

// room is where the centre can go while the shell meets no solid. A move within it needs
// no cast. It changes how long a step takes, and never the result.
type room struct {
	known  bool // whatever turns or resizes the body, or moves the world, must clear this
	bounds geom.Bounds
}

// graze is how deep the room lets the shell into the box of a piece, so that a level walk can pass its floor.
// That deep, it must neither overlap nor hit the piece: keep it under restingDepth, and under half of collision's slop.
const graze = 4e-7 // m

// expectStep has the query gather what a plain step will meet: the way ahead, and on
// foot the ground below it. Any other question only costs a second search. It
// reports whether a moving base may be among that.
func (b *Body) expectStep() (carriers bool) {
	s := b.s
	const steering = 0.03 // m: about what a step's acceleration adds to its move
	v := abs(s.Velocity())
	move := geom.Clamp(float64((v.X+v.Y+v.Z)*b.dt), 0, 2) + steering // at least its length, with no root to wait for
	below := 0.0
	if s.mode == Walking {
		below = float64((b.set.Walk.Snap + move) / 2)
	}
	upright, radius := abs(s.up), s.radius+(skin-graze)
	shell := upright.Scale(float64(s.height/2) - s.radius).Add(geom.V(radius, radius, radius)) // half of its box's size
	middle := s.center.AddScaled(s.up, -below)
	half := shell.AddScaled(upright, below).Add(geom.V(move, move, move))
	carriers = b.query.Expect(geom.Bounds{Min: middle.Sub(half), Max: middle.Add(half)})
	b.room.known = broadphase.Of(&b.query).FindRoom(s.center, shell, &b.room.bounds)
	return carriers
}

func abs(v geom.Vec) geom.Vec { return geom.V(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) }

// holds reports whether the shell surely meets no solid with its centre at a point.
func (r *room) holds(center geom.Vec) bool { return r.known && r.bounds.Holds(center) }
