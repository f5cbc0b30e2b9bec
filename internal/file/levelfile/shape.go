package levelfile

import (
	"errors"
	"fmt"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

// A shapeSpec is what a solid's keys say of its shape.
type shapeSpec struct {
	kind                 engine.ShapeKind
	size                 geom.Vec
	steps                int
	radius, height, tube float64

	file                string
	vertices, triangles []*tomlfile.Node
	colors              []*tomlfile.Node
	conversion          conversion
}

// buildShape returns a solid's shape, and the spawn that its mesh gives, if any.
// After a mistake the shape is an empty one, so that the solid's other mistakes are still found.
func (l *Loader) buildShape(t *tomlfile.Table, spec *shapeSpec) (*engine.Shape, *spawnPoint) {
	shape := &engine.Shape{
		Kind:   spec.kind,
		Size:   spec.size,
		Steps:  spec.steps,
		Radius: spec.radius,
		Height: spec.height,
		Tube:   spec.tube,
	}
	switch {
	case spec.kind == "":
		return emptyShape(), nil
	case spec.kind == engine.Mesh && t.Has("file"):
		return l.readMeshFile(t, spec)
	case spec.kind == engine.Mesh:
		readListedMesh(t, spec, shape)
		readListedColors(t, spec.colors, shape)
	case spec.radius > 0 && spec.tube > spec.radius:
		t.Fail("tube", fmt.Errorf("%v m is thicker than the ring; use at most its radius, %v", spec.tube, spec.radius))
	}
	const trianglesInAStep = 12
	if err := l.spend(len(shape.Triangles) + trianglesInAStep*shape.Steps); err != nil {
		t.Fail("", err)
	}
	return shape, nil
}

func emptyShape() *engine.Shape { return &engine.Shape{Kind: engine.Mesh} }

// readListedMesh fills a shape from the vertices and triangles that a solid lists.
func readListedMesh(t *tomlfile.Table, spec *shapeSpec, shape *engine.Shape) {
	if !t.Has("vertices") && !t.Has("triangles") {
		t.Need("file", `"level.obj", or list vertices and triangles`)
		return
	}
	t.Need("vertices", "[[0, 0, 0], [1, 0, 0], [0, 0, 1]]")
	t.Need("triangles", "[[0, 1, 2]]")
	for i, n := range spec.vertices {
		v, err := n.Vec(positions)
		v = spec.conversion.apply(v)
		if err == nil && v.Len() > 2*positions.Max {
			err = errors.New("scaled, it is too far away; use a smaller scale")
		}
		if err != nil {
			t.Fail("vertices", fmt.Errorf("vertex %d: %w", i, err))
		}
		shape.Vertices = append(shape.Vertices, v)
	}
	if len(shape.Vertices) == 0 {
		if t.Has("vertices") {
			t.Fail("vertices", errors.New("there are none; list at least three"))
		}
		return
	}
	indices := tomlfile.Range{Max: float64(len(shape.Vertices) - 1), Whole: true}
	for i, n := range spec.triangles {
		corners, err := n.Numbers(3, indices, "[0, 1, 2]")
		if err != nil {
			t.Fail("triangles", fmt.Errorf("triangle %d: %w", i, err))
			continue
		}
		shape.Triangles = append(shape.Triangles, [3]int{int(corners[0]), int(corners[1]), int(corners[2])})
	}
}

// readScale takes one factor, or one for each axis.
func readScale(n *tomlfile.Node) (geom.Vec, error) {
	if _, err := n.List(); err == nil {
		return n.Vec(Scales)
	}
	factor, err := n.Number(Scales)
	return geom.V(factor, factor, factor), err
}
