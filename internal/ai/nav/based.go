package nav

import (
	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// Based is a remembered place. On a movable solid it is kept in that solid's frame.
type Based struct {
	Base  collision.Handle // none on static ground
	Local geom.Vec
	World geom.Vec // where it was when noted, for once its base has gone
}

// Fixed returns a place with no base.
func Fixed(at geom.Vec) Based { return Based{World: at} }

// On returns a place on a solid, at a time.
func On(solids *collision.World, base collision.Handle, at geom.Vec, time float64) Based {
	if s := solids.Solid(base); s != nil && (s.Movable || s.Moves()) {
		return Based{base, s.PoseAt(time).ToLocal(at), at}
	}
	return Fixed(at)
}

// At returns where the place is at a time. kept says what it was remembered as.
func (b *Based) At(solids *collision.World, time float64, kept string) geom.Vec {
	if b.Base == (collision.Handle{}) {
		return b.World
	}
	if s := solids.Recall(b.Base, kept); s != nil {
		return s.PoseAt(time).ToWorld(b.Local)
	}
	return b.World
}
