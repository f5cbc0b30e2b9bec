package movement

import "example.com/footfall/geom"

// Regather replaces what the step has gathered with all that lies within a reach.
// It also forgets the step's room, so that every move is cast.
func (b *Body) Regather(reach float64) {
	b.query.Expect(geom.Span(b.s.center, b.s.center).Grow(reach))
	b.room.known = false
}
