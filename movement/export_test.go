package movement

import "example.com/footfall/geom"

// Regather makes the rest of a step ask its questions from what lies within a reach, at first.
func (b *Body) Regather(reach float64) { b.query.Expect(geom.Span(b.s.center, b.s.center).Grow(reach)) }
