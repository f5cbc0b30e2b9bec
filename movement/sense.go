package movement

import (
	"iter"
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
)

// This file holds what a Mover may ask of a Body. None of it changes the character.

// State returns the character, as far as the step has got.
func (b *Body) State() *State { return b.s }

// Settings returns the controller's settings, which a step must not change.
func (b *Body) Settings() *Settings { return b.set }

// Command returns the step's command.
func (b *Body) Command() Command { return b.command }

// Pressed reports whether a button went down in this step.
func (b *Body) Pressed(button Buttons) bool { return (b.command.Buttons &^ b.s.held).Has(button) }

// Wish returns the stick as a direction in the world, no longer than one.
func (b *Body) Wish() geom.Vec { return b.s.Along(b.command.Stick) }

// Seconds returns the length of the step. For an ability's Sense, and for a mode that moves in chords, it returns that of the chord.
func (b *Body) Seconds() float64 { return b.span }

// Time returns the world's time at the step's end, which is where every cast finds the moving solids.
func (b *Body) Time() float64 { return b.end }

// Cast returns the first thing that the capsule would meet along a move, if it began an offset away from where it is.
func (b *Body) Cast(offset, move geom.Vec) (collision.Hit, bool) {
	return b.query.Cast(b.shell().Shift(offset), move, nil)
}

// Ray returns the first thing that a point would meet along a move.
func (b *Body) Ray(from, move geom.Vec) (collision.Hit, bool) { return b.query.Ray(from, move, nil) }

// Fits reports whether the capsule would overlap nothing an offset away from where it is.
func (b *Body) Fits(offset geom.Vec) bool { return b.deepest(offset) == nil }

// Walkable reports whether a surface is level enough to stand on.
func (b *Body) Walkable(normal geom.Vec) bool { return normal.Dot(b.s.up) >= b.slopeLimit.cos }

// Wall returns the nearest surface, within a reach of the capsule, that is too steep to be a floor or a ceiling.
func (b *Body) Wall(reach float64) (wall collision.Contact, found bool) {
	b.touch(geom.Vec{}, reach+touchMargin)
	for _, c := range b.touching {
		steep := math.Abs(c.Normal.Dot(b.s.up)) < b.slopeLimit.cos
		if steep && (!found || c.Depth > wall.Depth) {
			wall, found = c, true
		}
	}
	return wall, found
}

// Contacts yields every surface within a reach of the capsule. A moving one that stopped the
// character in the last step is among them, although it may have drawn away since.
func (b *Body) Contacts(reach float64) iter.Seq[collision.Contact] {
	return func(yield func(collision.Contact) bool) {
		b.touch(geom.Vec{}, reach+touchMargin)
		for _, c := range b.touching {
			if !yield(c) {
				return
			}
		}
		if b.nearBase && b.chords.done == 0 && b.recedes(b.lastBlocked) {
			yield(b.lastBlocked)
		}
	}
}

func (b *Body) recedes(c collision.Contact) bool { return b.SurfaceVelocity(c).Dot(c.Normal) < 0 }

// Underfoot returns the ray that finds a floor at the feet, or an offset away from them.
func (b *Body) Underfoot(offset geom.Vec) (from, move geom.Vec) {
	const reach = 1.5 // radii, which is enough for a slope of 45°
	return b.s.Capsule().A.Add(offset), b.s.up.Scale(-reach * b.s.radius)
}

// SurfaceVelocity returns how fast a contact's solid moves at that point.
func (b *Body) SurfaceVelocity(c collision.Contact) geom.Vec {
	solid := b.world.Solid(c.Solid)
	if solid == nil {
		return geom.Vec{}
	}
	return solid.VelocityAt(c.Point, b.end)
}

// Zones yields the level's gravity zones that hold a point, such as the feet or the centre. For other kinds, see [Body.ZonesNear].
func (b *Body) Zones(at geom.Vec) iter.Seq[*gravity.Zone] {
	return func(yield func(*gravity.Zone) bool) {
		if b.gravity.Map == nil {
			return
		}
		for i := range b.gravity.Map.Zones {
			if zone := &b.gravity.Map.Zones[i]; zone.Holds(at) && !yield(zone) {
				return
			}
		}
	}
}

// LandsWithin reports whether a falling character that keeps its course meets ground within some seconds.
func (b *Body) LandsWithin(seconds float64) bool {
	if seconds <= 0 {
		return false
	}
	s, up := b.s, b.s.gravity.Up()
	_, rise := b.arc(s.velocity.Dot(up), seconds)
	hit, ok := b.castAhead(s.velocity.Flatten(up).Scale(seconds).AddScaled(up, rise), seconds)
	if !ok || rise > 0 || b.Walkable(hit.Normal) {
		return ok && b.Walkable(hit.Normal)
	}
	// It may meet a wall or a step's edge first, and still be coming down beside it.
	hit, ok = b.castAhead(up.Scale(rise), seconds)
	return ok && (b.Walkable(hit.Normal) || hit.Edge && !b.overDrop(hit.Contact))
}

// castAhead returns the first thing that a move of the character's own would meet over the
// coming seconds, while it drifts with its base and each moving solid keeps its velocity.
func (b *Body) castAhead(own geom.Vec, seconds float64) (first collision.Hit, found bool) {
	shell := b.shell()
	move := own.AddScaled(b.s.carried, seconds)
	first, found = b.query.Cast(shell, move, standsStill)
	for handle, solid := range b.world.Around(shell.Bounds().Union(shell.Shift(move).Bounds())) {
		if !solid.Moves() {
			continue
		}
		relative := move.AddScaled(solid.VelocityAt(shell.A, b.end), -seconds)
		if hit, ok := b.castAt(handle, shell, relative); ok && hit.Fraction < first.Fraction {
			first, found = hit, true
		}
	}
	return first, found
}
