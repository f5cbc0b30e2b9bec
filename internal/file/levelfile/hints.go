package levelfile

import (
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

// hint notes what suggests that a bare mesh is in other units or axes.
func (l *Loader) hint(path string, s *engine.Shape) {
	const smallest = 1.5 // m
	size := Bounds(s).Size()
	switch {
	case l.Scale != 0:
	case looksLikeCentimetres(s):
		l.notef("%s: it is %s; if it was made in centimetres, add --scale 0.01", path, across(s))
	case max(size.X, size.Y, size.Z) < smallest:
		l.notef("%s: it is only %s, which is less than a character; enlarge it with --scale, as in --scale 100", path, across(s))
	}
	if !l.ZUp && standsOnItsEdge(s) {
		l.notef("%s: it seems to stand on its edge; if it was made with Z up, add --z-up", path)
	}
}

func standsOnItsEdge(s *engine.Shape) bool {
	size := Bounds(s).Size()
	var facing geom.Vec // the area that each axis sees
	for _, t := range s.Triangles {
		n := areaOf(s, t)
		facing = facing.Add(geom.V(math.Abs(n.X), math.Abs(n.Y), math.Abs(n.Z)))
	}
	return facing.Z > 2*max(facing.X, facing.Y) && size.Z < min(size.X, size.Y)/2
}

// looksLikeCentimetres tells a room of 1,200 units from a landscape of as many by how coarse it is.
func looksLikeCentimetres(s *engine.Shape) bool {
	const (
		room     = 300  // m; a small room, if its centimetres are taken for metres
		district = 5000 // m; larger than any level is likely to be
		coarse   = 5    // m; the side of a triangle that is too large for a landscape
	)
	size := Bounds(s).Size()
	area := 0.0
	for _, t := range s.Triangles {
		area += areaOf(s, t).Len()
	}
	longest := max(size.X, size.Y, size.Z)
	return longest >= district || longest >= room && area/float64(len(s.Triangles)) > coarse*coarse
}

func across(s *engine.Shape) string {
	size := Bounds(s).Size()
	return tomlfile.FormatNumber(math.Round(100*max(size.X, size.Y, size.Z))/100) + " m across"
}
