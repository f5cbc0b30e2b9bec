package levelfile

import (
	"errors"
	"fmt"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

var (
	lengths = tomlfile.Range{Min: 0.0001, Max: 1e7, Unit: "m"}
	kinds   = []string{"box", "ramp", "stairs", "sphere", "cylinder", "torus", "mesh"}
	// shapeKeys are those that only some kinds of shape have.
	shapeKeys = []string{"size", "steps", "radius", "height", "tube", "file", "vertices", "triangles", "scale", "z_up"}
)

// readShape returns nil if the kind of shape is missing or unknown. A mesh may give a spawn too.
func (l *Loader) readShape(t *tomlfile.Table) (*engine.Shape, *marker) {
	t.Need("shape", `"box"`)
	s := &engine.Shape{Kind: engine.ShapeKind(t.Choice("shape", "", kinds...))}
	defer refuseOtherShapesKeys(t, s.Kind)
	switch s.Kind {
	case engine.Stairs:
		t.Need("steps", "8")
		s.Steps = int(t.Number("steps", 1, tomlfile.Range{Min: 1, Max: 10_000, Whole: true}))
		fallthrough
	case engine.Box, engine.Ramp:
		s.Size = needSize(t)
	case engine.Sphere:
		s.Radius = needLength(t, "radius")
	case engine.Cylinder:
		s.Radius, s.Height = needLength(t, "radius"), needLength(t, "height")
	case engine.Torus:
		if s.Radius, s.Tube = needLength(t, "radius"), needLength(t, "tube"); s.Tube > s.Radius && t.Has("tube") && t.Has("radius") {
			t.Fail("tube", fmt.Errorf("%v m is thicker than the ring; use at most its radius, %v", s.Tube, s.Radius))
		}
	case engine.Mesh:
		c := conversion{tomlfile.Get(t, "scale", unconverted.scale, readScale), t.Bool("z_up", false)}
		if t.Has("file") {
			return l.readMeshFile(t, c)
		}
		readListedMesh(t, s, c)
	default:
		return nil, nil
	}
	const trianglesInAStep = 12
	if err := l.spend(len(s.Triangles) + trianglesInAStep*s.Steps); err != nil {
		t.Fail("", err)
	}
	return s, nil
}

func refuseOtherShapesKeys(t *tomlfile.Table, kind engine.ShapeKind) {
	for _, key := range shapeKeys {
		if t.Unread(key) && t.Has(key) && kind != "" {
			t.Fail(key, fmt.Errorf("the shape %q has none; remove this line, or change the shape", kind))
		}
	}
}

func needLength(t *tomlfile.Table, key string) float64 {
	t.Need(key, "1")
	return t.Number(key, 1, lengths)
}

func needSize(t *tomlfile.Table) geom.Vec {
	t.Need("size", "[1, 1, 1]")
	return t.Vec("size", geom.V(1, 1, 1), lengths)
}

func readListedMesh(t *tomlfile.Table, s *engine.Shape, c conversion) {
	if vertices, triangles := t.Has("vertices"), t.Has("triangles"); !vertices && !triangles {
		t.Need("file", `"level.obj", or list vertices and triangles`)
		return
	}
	t.Need("vertices", "[[0, 0, 0], [1, 0, 0], [0, 0, 1]]")
	t.Need("triangles", "[[0, 1, 2]]")
	for i, n := range t.List("vertices") {
		v, err := n.Vec(tomlfile.Coordinate)
		v = c.apply(v)
		if err == nil && v.Len() > 2*tomlfile.Coordinate.Max {
			err = errors.New("scaled, it is too far away; use a smaller scale")
		}
		if err != nil {
			t.Fail("vertices", fmt.Errorf("vertex %d: %w", i, err))
		}
		s.Vertices = append(s.Vertices, v)
	}
	if len(s.Vertices) == 0 && t.Has("vertices") {
		t.Fail("vertices", errors.New("there are none; list at least three"))
	}
	indices := tomlfile.Range{Max: float64(len(s.Vertices) - 1), Whole: true}
	for i, n := range t.List("triangles") {
		corners, err := n.Numbers(3, indices, "[0, 1, 2]")
		if err == nil {
			s.Triangles = append(s.Triangles, [3]int{int(corners[0]), int(corners[1]), int(corners[2])})
		} else if len(s.Vertices) > 0 {
			t.Fail("triangles", fmt.Errorf("triangle %d: %w", i, err))
		}
	}
}

// readScale takes one factor, or one for each axis.
func readScale(n *tomlfile.Node) (geom.Vec, error) {
	if _, err := n.List(); err == nil {
		return n.Vec(Scales)
	}
	k, err := n.Number(Scales)
	return geom.V(k, k, k), err
}
