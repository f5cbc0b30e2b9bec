package render

import (
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
)

// isRound reports whether a solid's cap is lit as a dome. In space, a cylinder seen end on is a world too.
func (r *Renderer) isRound(shape *engine.Shape, pose geom.Transform) bool {
	if shape.Kind == engine.Cylinder {
		return r.lens.palette.airless && math.Abs(dot(pose.Rotation.Apply(geom.Vec{Y: 1}), r.lens.Cut)) > 0.99
	}
	return shape.Kind == engine.Sphere || shape.Kind == engine.Torus
}

// isBallInPlane reports whether a solid is a planet: a large ball that a side view's plane of play halves.
func (r *Renderer) isBallInPlane(shape *engine.Shape, pose geom.Transform) bool {
	const (
		smallest = 2   // m of radius
		nearCut  = 0.5 // m, which is a little over a body's radius
	)
	l := &r.lens
	behind := l.cutOffset - dot(pose.At, l.Cut)
	return shape.Kind == engine.Sphere && shape.Radius >= smallest && l.fromSide() && behind >= 0 && behind < nearCut
}

// addBallInPlane draws a planet as one dome through its middle, which would hide nearly all of its thousands of facets.
func (r *Renderer) addBallInPlane(shape *engine.Shape, pose geom.Transform, s surface) {
	across := r.lens.Cut.Perpendicular().Scale(shape.Radius)
	along := r.lens.Cut.Cross(across)
	count := sides(shape.Radius)
	rim := r.list.rim[:0]
	for i := range count {
		sin, cos := geom.SinCos(360 * float64(i) / float64(count))
		rim = append(rim, pose.At.AddScaled(across, cos).AddScaled(along, sin))
	}
	r.list.rim = rim
	s = s.asCap()
	s.curved = true
	r.list.surfaces = append(r.list.surfaces, s)
	r.addDome(rim, pose.At, shape, pose)
}

// addDome lights a round solid's cap as the part that was cut away would be lit, so a planet is a ball and not a disc.
func (r *Renderer) addDome(rim []geom.Vec, middle geom.Vec, shape *engine.Shape, pose geom.Transform) {
	l := &r.lens
	rings := []float64{1, 0.95, 0.8, 0.5, 0} // shares of the way from the middle to the rim
	if shape.Kind == engine.Torus {          // whose every slice is a small cap of its own
		rings = []float64{1, 0.7, 0}
	}
	const mostRings = 5
	spoke := func(p geom.Vec) (vertices [mostRings]vertex) {
		for i, share := range rings {
			at := middle.Lerp(p, share)
			vertices[i] = vertex{at: at, light: r.domeLight(at, shape, pose)}
		}
		return vertices
	}
	last := spoke(rim[len(rim)-1])
	for _, p := range rim {
		this := spoke(p)
		for i := 1; i < len(rings); i++ {
			r.list.add(&last[i-1], &this[i-1], &this[i], l.Cut, l.planes(false))
			r.list.add(&last[i-1], &this[i], &last[i], l.Cut, l.planes(false))
		}
		last = this
	}
}

// domeLight returns the light on the front of a round solid, straight out from a point of its cap.
func (r *Renderer) domeLight(at geom.Vec, shape *engine.Shape, pose geom.Transform) light {
	cut := r.lens.Cut
	core, radius := pose.At, shape.Radius
	if shape.Kind == engine.Torus {
		local := pose.ToLocal(at)
		core = pose.ToWorld(geom.V(local.X, 0, local.Z).Unit().Scale(shape.Radius))
		radius = shape.Tube
	}
	out := at.Sub(core).Scale(1 / radius)
	out = out.AddScaled(cut, -dot(out, cut))
	edge := min(dot(out, out), 1)
	facing := dot(out.AddScaled(cut, math.Sqrt(1-edge)), toSun)
	glow := edge * edge * edge * edge
	glow *= glow // keeps the night side's outline clear of the sky
	return light{
		ambient: float32(3.1*facing - 1.3 + 2.2*glow*(1-facing)),
		sun:     float32(max(facing, 0)),
	}
}
