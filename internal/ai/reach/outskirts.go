package reach

import (
	"iter"
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// Many levels stand on one floor that goes on far past everything else. Those outskirts lead nowhere,
// so the search leaves them alone, and the size of such a floor costs nothing.
type outskirts struct {
	// floor is the level's widest flat box, or noSolid.
	floor int
	// inner is the space that is searched. It holds the spawn and every other solid and zone, with room round them.
	inner geom.Bounds
}

func (t *terrain) findOutskirts() outskirts {
	o := outskirts{floor: noSolid}
	if !t.uniform || t.level.Planar {
		return o
	}
	widest := 0.0
	for i, solid := range t.level.Solids {
		if t.handles[i] != (collision.Handle{}) && t.isFlatBox(i) && solid.Shape.Size.X*solid.Shape.Size.Z > widest {
			widest = solid.Shape.Size.X * solid.Shape.Size.Z
			o.floor = i
		}
	}
	o.inner = cubeAt(t.level.Spawn, 0)
	for i, sweep := range t.sweeps {
		if t.handles[i] != (collision.Handle{}) && i != o.floor {
			o.inner = o.inner.Union(sweep)
		}
	}
	for _, zone := range t.level.Zones {
		o.inner = o.inner.Union(zone.Bounds())
	}
	const leastRoom = 75 // cells, which is further than the window paints
	limit := t.rangeOf(t.strongest(), launch{})
	o.inner = o.inner.Grow(max(float64(leastRoom*t.cellSize), limit.span(-o.inner.Size().Y)))
	return o
}

func (o *outskirts) hold(p Point) bool {
	return p.solid == o.floor && p.solid != noSolid && distanceTo(o.inner, p.local) > 0
}

// samplesOfFloor yields the usual samples of the widest floor, and as many again across the part of it that is searched.
func (p *pilot) samplesOfFloor() iter.Seq[geom.Vec] {
	o := &p.outskirts
	return func(yield func(geom.Vec) bool) {
		for at := range p.samplesOfShape(o.floor) {
			if distanceTo(o.inner, at) == 0 && !yield(at) {
				return
			}
		}
		floor := p.sweeps[o.floor]
		if o.inner.Contains(&floor) {
			return
		}
		corner, size := nearestIn(floor, o.inner.Min), o.inner.Size()
		corner.Y = floor.Max.Y
		spacing := math.Max(size.X, size.Z) / mostAcross
		for x := spacing / 2; x < size.X; x += spacing {
			for z := spacing / 2; z < size.Z; z += spacing {
				at := corner.Add(geom.V(x, 0, z))
				if distanceTo(o.inner, at) == 0 && !yield(at) {
					return
				}
			}
		}
	}
}
