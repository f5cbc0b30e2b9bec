package movement

import (
	"math"

	"example.com/footfall/geom"
)

// planes is a set of limits on a vector v: each asks that v·normal be at least
// its offset. It knows nothing of the world.
type planes struct {
	normal [maxPlanes]geom.Vec
	offset [maxPlanes]float64
	count  int
}

// Three planes fix a point, so more than this many at once are redundant.
const maxPlanes = 8

// planeSlack forgives rounding. It must stay under collision's slop, or a solved
// move would still hit its own planes.
const planeSlack = 1e-9

func (p *planes) emptied() *planes {
	p.count = 0
	return p
}

func (p *planes) add(normal geom.Vec, offset float64) {
	i := 0
	for i < p.count && p.normal[i].Dot(normal) < 1-1e-12 {
		i++
	}
	if i == maxPlanes || normal.IsZero() {
		return
	}
	p.normal[i] = normal
	p.offset[i] = offset
	p.count = max(p.count, i+1)
}

func (p *planes) allows(v geom.Vec) bool {
	for i := range p.count {
		if v.Dot(p.normal[i]) < p.offset[i]-planeSlack {
			return false
		}
	}
	return true
}

// clip returns the allowed vector nearest to v, for planes with no offsets.
func (p *planes) clip(v geom.Vec) geom.Vec {
	if p.count == 0 {
		return v
	}
	nearest, _ := p.nearest(v)
	return nearest
}

// nearest returns the allowed vector nearest to v, if any is allowed. That lies
// on one plane, on the crease of two or at the corner of three, so it tries all.
func (p *planes) nearest(v geom.Vec) (best geom.Vec, ok bool) {
	if p.allows(v) {
		return v, true
	}
	bestDist := math.Inf(1)
	try := func(candidate geom.Vec) {
		if d := candidate.Sub(v); d.Dot(d) < bestDist && p.allows(candidate) {
			best = candidate
			bestDist = d.Dot(d)
			ok = true
		}
	}
	// onto moves a point along a direction until it lies on plane i.
	onto := func(from, along geom.Vec, i int) (geom.Vec, bool) {
		rate := along.Dot(p.normal[i])
		return from.AddScaled(along, (p.offset[i]-from.Dot(p.normal[i]))/rate), math.Abs(rate) > 1e-6
	}
	for i := range p.count {
		onFace, _ := onto(v, p.normal[i], i)
		try(onFace)
		for j := range i {
			onCrease, meet := onto(onFace, p.normal[j].Flatten(p.normal[i]).Unit(), j)
			if !meet {
				continue
			}
			try(onCrease)
			for k := range j {
				if corner, meet := onto(onCrease, p.normal[i].Cross(p.normal[j]).Unit(), k); meet {
					try(corner)
				}
			}
		}
	}
	return best, ok
}

// across sets level to the limits that these planes put on level movement over a floor:
// a wall stops the moves whose climb along that floor would take them into it.
func (p *planes) across(floor, up geom.Vec, level *planes) {
	level.emptied()
	for _, n := range p.normal[:p.count] {
		level.add(n.AddScaled(floor, -n.Dot(up)/floor.Dot(up)).Unit(), 0)
	}
}
