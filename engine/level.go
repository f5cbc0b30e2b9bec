package engine

import (
	"image/color"
	"sync"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
)

// Level describes a place to move in. It does not change once a world uses it,
// so any number of worlds can share one.
type Level struct {
	Name          string
	Spawn, Facing geom.Vec
	RespawnBeyond float64 // distance from all solids at which a character returns to the spawn; 0 is never
	Solids        []Solid
	Gravity       gravity.Map
}

// Solid is one thing in a level.
type Solid struct {
	Name  string
	Color color.RGBA // zero leaves it to the renderer
	Shape *Shape
	// Body is its place and motion. The world fills in Body.Shape.
	Body collision.Solid
}

// ShapeKind names a kind of shape, as a level file does.
type ShapeKind string

// The kinds of shape, and the fields of [Shape] that each reads.
const (
	Box      ShapeKind = "box"      // Size
	Ramp     ShapeKind = "ramp"     // Size
	Stairs   ShapeKind = "stairs"   // Size, Steps
	Sphere   ShapeKind = "sphere"   // Radius
	Cylinder ShapeKind = "cylinder" // Radius, Height
	Torus    ShapeKind = "torus"    // Radius, Tube
	Mesh     ShapeKind = "mesh"     // Vertices, Triangles
)

// Shape describes geometry. Solids that share a Shape share its memory.
type Shape struct {
	Kind                 ShapeKind
	Size                 geom.Vec
	Steps                int
	Radius, Height, Tube float64
	Vertices             []geom.Vec
	Triangles            [][3]int

	once  sync.Once
	built *collision.Shape
}

func (s *Shape) collider() *collision.Shape {
	if s == nil {
		return nil
	}
	s.once.Do(func() {
		switch s.Kind {
		case Box:
			s.built = collision.Box(s.Size)
		case Ramp:
			s.built = collision.Ramp(s.Size)
		case Stairs:
			s.built = collision.Stairs(s.Size, s.Steps)
		case Sphere:
			s.built = collision.Sphere(s.Radius)
		case Cylinder:
			s.built = collision.Cylinder(s.Radius, s.Height)
		case Torus:
			s.built = collision.Torus(s.Radius, s.Tube)
		case Mesh:
			s.built = collision.Mesh(s.Vertices, s.Triangles)
		}
	})
	return s.built
}
