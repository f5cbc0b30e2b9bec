package quakefile

import (
	"math"
	"slices"

	"example.com/footfall/geom"
)

const (
	// onPlane is how near a plane a corner counts as lying on it, in the file's units. It is 0.03 mm.
	onPlane = 1.0 / 1024
	// lattice is what corners are rounded to, so that the faces that meet at one agree about it.
	lattice = 1.0 / 4096
)

// A hullMaker finds the polygons of brushes, and keeps its memory from one to the next.
type hullMaker struct {
	polygon, clipped []geom.Vec
	work             int // corners that have been tested against a plane
}

// polygons returns a brush's faces, each anticlockwise from outside, or nil if they enclose no volume.
func (h *hullMaker) polygons(faces []face) (polygons [][]geom.Vec) {
	for i := range faces {
		if !h.cutFace(faces, i) {
			continue
		}
		polygon := make([]geom.Vec, 0, len(h.polygon))
		for _, v := range h.polygon {
			if !isNear(v) {
				return nil // it is open on some side
			}
			polygon = append(polygon, geom.V(onLattice(v.X), onLattice(v.Y), onLattice(v.Z)))
		}
		polygon = slices.Compact(polygon)
		if len(polygon) >= 3 {
			polygons = append(polygons, polygon)
		}
	}
	if len(polygons) < 4 {
		return nil
	}
	return polygons
}

func onLattice(x float64) float64 { return float64(math.Round(x/lattice)*lattice) + 0 }

// cutFace leaves in h.polygon the part of one face's plane that lies behind all the others.
func (h *hullMaker) cutFace(faces []face, index int) bool {
	f := &faces[index]
	if f.normal == (geom.Vec{}) {
		return false
	}
	const reach = 4 * farthest
	centre := f.normal.Scale(f.offset)
	u := f.normal.Perpendicular().Unit().Scale(reach)
	v := f.normal.Cross(u)
	h.polygon = append(h.polygon[:0], centre.Sub(u).Sub(v), centre.Add(u).Sub(v), centre.Add(u).Add(v), centre.Sub(u).Add(v))
	for j := range faces {
		other := &faces[j]
		isRepeat := other.normal.Dot(f.normal) > 1-1e-12 && math.Abs(other.offset-f.offset) < onPlane
		if isRepeat && j < index {
			return false
		}
		if !isRepeat && other.normal != (geom.Vec{}) {
			h.clip(other)
		}
		if len(h.polygon) < 3 {
			return false
		}
	}
	return true
}

func (h *hullMaker) clip(by *face) {
	h.work += len(h.polygon)
	h.clipped = h.clipped[:0]
	from := h.polygon[len(h.polygon)-1]
	before := from.Dot(by.normal) - by.offset
	for _, to := range h.polygon {
		after := to.Dot(by.normal) - by.offset
		if min(before, after) < -onPlane && max(before, after) > onPlane {
			h.clipped = append(h.clipped, from.Lerp(to, before/(before-after)))
		}
		if after <= onPlane {
			h.clipped = append(h.clipped, to)
		}
		from = to
		before = after
	}
	h.polygon, h.clipped = h.clipped, h.polygon
}

// topAbove returns how far above a point a brush ends, if the point is inside it.
func (b *brush) topAbove(point geom.Vec) (rise float64, inside bool) {
	rise = math.Inf(1)
	for _, f := range b.faces {
		depth := f.offset - point.Dot(f.normal)
		if f.normal != (geom.Vec{}) && depth < onPlane {
			return 0, false
		}
		if f.normal.Z > 0 {
			rise = min(rise, depth/f.normal.Z)
		}
	}
	return rise, true
}
