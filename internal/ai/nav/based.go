package nav

import (
	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/streaming"
)

// Based is a remembered position. On a movable solid it is kept in that solid's frame, so it moves with the solid.
type Based struct {
	Base  collision.Handle // none on static ground
	Local geom.Vec
	World geom.Vec // where it was when it was noted, which serves once its base has gone
}

// Fixed returns a position with no base.
func Fixed(at geom.Vec) Based { return Based{World: at} }

// On returns a position on a solid, at a time.
func On(solids *collision.World, base collision.Handle, at geom.Vec, time float64) Based {
	solid := solids.Solid(base)
	if solid == nil || !solid.Movable && !solid.Moves() {
		return Fixed(at)
	}
	return Based{Base: base, Local: solid.PoseAt(time).ToLocal(at), World: at}
}

// At returns where the position is at a time. If its base has been unloaded, the
// streaming audit reports the read under the name keptAs.
func (b *Based) At(solids *collision.World, time float64, keptAs string) geom.Vec {
	if b.Base == (collision.Handle{}) {
		return b.World
	}
	if s := streaming.Recall(solids, b.Base, keptAs); s != nil {
		return s.PoseAt(time).ToWorld(b.Local)
	}
	return b.World
}
