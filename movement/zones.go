package movement

import (
	"math"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// ZonesNear lists the zones of a kind that would be within a margin of the capsule, an offset
// away from where it is. The next call overwrites the list.
func (b *Body) ZonesNear(kind collision.ZoneKind, offset geom.Vec, margin float64) []*collision.Zone {
	if !b.hasZones() {
		return nil
	}
	capsule := b.shell().Shift(offset)
	capsule.Radius += margin
	b.zones = b.world.ZonesAround(b.zones[:0], kind, capsule.Bounds())
	return slices.DeleteFunc(b.zones, func(z *collision.Zone) bool { return !z.Touches(capsule) })
}

func (b *Body) hasZones() bool { return len(b.world.Arena().Zones) > 0 }

// Checkpoint returns where a hazard would put the feet, if the character has passed a checkpoint.
func (s *State) Checkpoint() (feet geom.Vec, passed bool) { return s.checkpoint, s.checkpointed }

// crossZones meets the hazards and checkpoints along the way that the character has come since the
// last call, however thin they are. It reports whether a hazard has sent the character back.
func (b *Body) crossZones() (hurt bool) {
	s := b.s
	from := b.crossedTo
	move := s.center.Sub(from)
	b.crossedTo = s.center
	capsule := s.Capsule().Shift(move.Neg())
	swept := capsule.Bounds().Union(s.Capsule().Bounds())

	hurtAt := math.Inf(1)
	b.zones = b.world.ZonesAround(b.zones[:0], collision.Hazard, swept)
	for _, hazard := range b.zones {
		if at, met := hazard.Sweep(capsule, move); met {
			hurtAt = min(hurtAt, at)
		}
	}
	b.zones = b.world.ZonesAround(b.zones[:0], collision.Checkpoint, swept)
	b.passCheckpoints(capsule, move, hurtAt)
	if hurtAt > 1 {
		return false
	}
	s.center = from.AddScaled(move, hurtAt)
	b.Raise(Hurt, 0)
	b.goBack()
	return true
}

// passCheckpoints takes the last of b.zones that a move enters before some share of its length.
// Of two that it was in already, it keeps the one that it has.
func (b *Body) passCheckpoints(capsule collision.Capsule, move geom.Vec, before float64) {
	s := b.s
	latest := -1.0
	var floor geom.Vec
	for _, zone := range b.zones {
		at, met := zone.Sweep(capsule, move)
		if !met || at >= before || at < latest {
			continue
		}
		pull := b.gravity.Start(zone.Place.At)
		if its := zone.Floor(pull.Up()); at > latest || its == s.checkpoint {
			latest = at
			floor = its
		}
	}
	if latest >= 0 && (!s.checkpointed || floor != s.checkpoint) {
		s.checkpoint = floor
		s.checkpointed = true
		b.RaiseAt(Checkpointed, 0, floor)
	}
}

// goBack respawns the character at its checkpoint, or else at the spawn.
func (b *Body) goBack() {
	arena := b.world.Arena()
	feet, passed := b.s.Checkpoint()
	if !passed {
		feet = arena.Spawn
	}
	b.teleport(feet, arena.Facing.UnitOr(geom.Vec{X: 1}))
	b.crossedTo = b.s.center
	b.drivenFor = 0
	b.stanceShift = geom.Vec{}
}
