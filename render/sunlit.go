package render

import (
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/core/drawlist"
)

// A sunSlope is how much a surface rises toward the sun with each texel of the sun's map, across and along.
// Each texel is compared with the surface's own plane there, so that a slope does not shade itself.
type sunSlope struct{ across, along float32 }

func sunSlopeOf(normal geom.Vec) sunSlope {
	facing := dot(normal, toSun)
	if facing <= 0.05 {
		return sunSlope{}
	}
	rise := -sunTexel / facing
	return sunSlope{float32(rise * dot(normal, stepAcross)), float32(rise * dot(normal, stepAlong))}
}

// lit returns the share of the sun that reaches a point, given relative to the camera.
func (s *sunMap) lit(p geom.Vec, slope sunSlope) float32 {
	const fade = 48 // texels over which shadows fade out, at the edge of the map
	dx, dy := dot(p, sunAcross)*(1/sunTexel), dot(p, sunAlong)*(1/sunTexel)
	out := math.Abs(dx)
	if other := math.Abs(dy); other > out {
		out = other
	}
	if !(out < s.reach) {
		return 1
	}
	x, y := s.wrapped.x+dx, s.wrapped.y+dy
	left, top := int(x), int(y)
	across, along := float32(x-float64(left)), float32(y-float64(top))
	level := float32(s.camera.depth+dot(p, toSun)+sunBias) - slope.across*(1+across) - slope.along*(1+along)

	lit := s.openShare((left-1)&(sunTexels-1), (top-1)&(sunTexels-1), level, slope, across, along)
	return 1 - (1-lit)*saturate(float32(s.reach-out)*(1.0/fade))
}

// plainOpenShare weighs the four texels by four, from one on, that are below a plane. The plane is at
// some level at that first texel. The point in question is some way across and along from the second.
func (s *sunMap) plainOpenShare(left, top int, level float32, slope sunSlope, across, along float32) float32 {
	heights := (*[sunTexels * drawlist.SunStride]float32)(s.height)
	open := func(i, j int) bool {
		height := heights[(top+j)&(sunTexels-1)*drawlist.SunStride+(left+i)&(sunTexels-1)]
		return height < level+slope.across*float32(i)+slope.along*float32(j)
	}
	// The corners tell whether a shadow's edge is near. Only one too thin to matter could pass between them.
	if first := open(0, 0); open(3, 0) == first && open(0, 3) == first && open(3, 3) == first {
		if first {
			return 1
		}
		return 0
	}
	var share float32
	weightsAcross, weightsAlong := splineWeights(across), splineWeights(along)
	for j, wy := range &weightsAlong {
		for i, wx := range &weightsAcross {
			if open(i, j) {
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
