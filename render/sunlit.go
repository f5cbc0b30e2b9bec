package render

import (
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/core/drawlist"
)

// A sunSlope is how much a surface rises toward the sun with each texel of the sun's map, across and along.
// Each texel is compared with the surface's own plane there, so that a slope does not shade itself.
type sunSlope struct{ across, along float32 }

func sunSlopeOf(normal geom.Vec, texel float64) sunSlope {
	facing := dot(normal, toSun)
	if facing <= 0.05 {
		return sunSlope{}
	}
	rise := -texel / facing
	return sunSlope{float32(rise * dot(normal, stepAcross)), float32(rise * dot(normal, stepAlong))}
}

// A sunPoint is a point of a surface, as the sun's map has it.
type sunPoint struct {
	x, y     float32 // texels
	level    float32 // a caster that is higher than this shades it
	strength float32 // of the shadows there, which fade out at the edge of the map
}

// pointOf takes a point in view space.
func (s *sunMap) pointOf(seen geom.Vec) sunPoint {
	const fade = 48 // texels
	offset := transform(&s.fromView, seen)
	out := offset.X * offset.X
	if other := offset.Y * offset.Y; other > out {
		out = other
	}
	p := sunPoint{
		x:        float32(s.wrapped.x + offset.X),
		y:        float32(s.wrapped.y + offset.Y),
		level:    float32(s.camera.depth + sunBias + offset.Z),
		strength: 1,
	}
	if full := s.reach - fade; full < 0 || out > full*full {
		p.strength = saturate(float32(s.reach-math.Sqrt(out)) * (1.0 / fade))
	}
	return p
}

// texels returns the first of the four texels by four round the point, and the level of its surface there.
// It also returns how far the point is, across and along, from the second texel to the third.
func (p *sunPoint) texels(slope sunSlope) (left, top int, level, across, along float32) {
	x, y := int(p.x), int(p.y)
	across, along = p.x-float32(x), p.y-float32(y)
	return x - 1, y - 1, p.level - slope.across*(1+across) - slope.along*(1+along), across, along
}

// lit returns the share of the sun that reaches a point.
func (s *sunMap) lit(p *sunPoint, slope sunSlope) float32 {
	if p.strength == 0 {
		return 1
	}
	left, top, level, across, along := p.texels(slope)
	open := s.openShare(left&(sunTexels-1), top&(sunTexels-1), level, slope, across, along)
	return 1 - (1-open)*p.strength
}

// openCorners counts those at the corners of four texels by four that are below a plane, which is at some level at the first.
// Four or none means that no shadow's edge is near, since only a shadow too thin to matter could pass between them.
func (s *sunMap) openCorners(left, top int, level float32, slope sunSlope) int {
	const last = sunTexels - 1
	heights := (*[sunTexels * drawlist.SunStride]float32)(s.height)
	first, fourth := top&last*drawlist.SunStride, (top+3)&last*drawlist.SunStride
	right := (left + 3) & last
	left &= last
	across, along := 3*slope.across, 3*slope.along
	return isNegative(heights[first+left]-level) + isNegative(heights[first+right]-level-across) +
		isNegative(heights[fourth+left]-level-along) + isNegative(heights[fourth+right]-level-along-across)
}

// isNegative returns 1 or 0, with no branch to mispredict.
func isNegative(x float32) int { return int(math.Float32bits(x) >> 31) }

// isEven reports whether a flat surface is all in the sun, or else all in shadow, at each of some steps from one point to another.
func (s *sunMap) isEven(from, to *sunPoint, steps int, slope sunSlope, inSun bool) bool {
	if from.strength == 0 || to.strength == 0 {
		return from.strength == to.strength
	}
	want := 0
	if inSun {
		want = 4
	}
	share := 1 / float32(steps)
	dx, dy, rise := (to.x-from.x)*share, (to.y-from.y)*share, (to.level-from.level)*share
	p := *from
	for range steps - 1 {
		p.x += dx
		p.y += dy
		p.level += rise
		if left, top, level, _, _ := p.texels(slope); s.openCorners(left, top, level, slope) != want {
			return false
		}
	}
	return true
}

// plainOpenShare weighs the four texels by four, from one on, that are below a plane. The plane is at
// some level at that first texel. The point in question is some way across and along from the second.
func (s *sunMap) plainOpenShare(left, top int, level float32, slope sunSlope, across, along float32) float32 {
	switch s.openCorners(left, top, level, slope) {
	case 0:
		return 0
	case 4:
		return 1
	}
	var share float32
	weightsAcross, weightsAlong := splineWeights(across), splineWeights(along)
	for j, wy := range &weightsAlong {
		row := s.height[(top+j)&(sunTexels-1)*drawlist.SunStride:][:sunTexels]
		for i, wx := range &weightsAcross {
			if row[(left+i)&(sunTexels-1)] < level+slope.across*float32(i)+slope.along*float32(j) {
				share += wx * wy
			}
		}
	}
	return share
}

// splineWeights returns the weights of four texels around a fraction: a cubic B-spline.
func splineWeights(t float32) [4]float32 {
	const sixth = 1.0 / 6
	u := 1 - t
	return [4]float32{u * u * u * sixth, 2.0/3 - 0.5*t*t*(1+u), 2.0/3 - 0.5*u*u*(1+t), t * t * t * sixth}
}
