package engine

import (
	"image/color"
	"sync"
	"weak"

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
	Zones         []collision.Zone // ladders, water, hazards and checkpoints
	Planar        bool             // characters stay in the plane that the side view shows
	Sky           Sky              // empty is Day
	Sublevels     []Sublevel
	Art           *Art      // nil unless it is a 2D map with its own pictures
	Companion     *geom.Vec // where one starts, if the level has one
}

// Sky names what is drawn behind a level, as a level file does.
type Sky string

// The skies.
const (
	Day   Sky = "day"
	Dusk  Sky = "dusk"
	Space Sky = "space"
)

// Sublevel is a part of a level that loads and unloads as a whole.
type Sublevel struct {
	Name string
	// It loads when a player comes within LoadWithin of its bounds, and unloads when
	// all are further than UnloadBeyond. With both zero, only asking changes it.
	LoadWithin, UnloadBeyond float64
	Loaded                   bool // at the start, for one that distance does not change
}

// Solid is one thing in a level.
type Solid struct {
	Name  string
	Shape *Shape     // with none, the solid is left out
	Color color.RGBA // zero leaves it to the renderer
	// Hidden says that it collides and is never drawn. Painted says that the level's Art shows it, in a view that has that.
	Hidden, Painted bool
	// Sublevel names the part of the level that it is in. With none, it is always there.
	Sublevel string
	// Body is its place and motion. Body.Shape is not read: the world builds one from Shape.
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
	Mesh     ShapeKind = "mesh"     // Vertices, Triangles, Colors
)

// Shape describes geometry. Solids that share a Shape share its memory.
type Shape struct {
	Kind                 ShapeKind
	Size                 geom.Vec
	Steps                int
	Radius, Height, Tube float64
	Vertices             []geom.Vec
	Triangles            [][3]int
	Colors               []color.RGBA // of each triangle, or nil. Zero is none, and the solid's own Color wins

	building sync.Mutex
	built    weak.Pointer[collision.Shape] // so that it is freed once no world has it loaded
	kept     *collision.Shape              // for a shape that never unloads
}

// collider returns the shape as collision takes it, and builds that if no world has it. With keep, it is never freed.
func (s *Shape) collider(keep bool) *collision.Shape {
	if s == nil {
		return nil
	}
	s.building.Lock()
	defer s.building.Unlock()
	built := s.built.Value()
	if built == nil {
		built = s.build()
		s.built = weak.Make(built)
	}
	if keep {
		s.kept = built
	}
	return built
}

func (s *Shape) build() *collision.Shape {
	switch s.Kind {
	case Box:
		return collision.Box(s.Size)
	case Ramp:
		return collision.Ramp(s.Size)
	case Stairs:
		return collision.Stairs(s.Size, s.Steps)
	case Sphere:
		return collision.Sphere(s.Radius)
	case Cylinder:
		return collision.Cylinder(s.Radius, s.Height)
	case Torus:
		return collision.Torus(s.Radius, s.Tube)
	case Mesh:
		return collision.Mesh(s.Vertices, s.Triangles)
	}
	return nil
}

// body returns the solid as collision takes it.
func (s *Solid) body() collision.Solid {
	body := s.Body
	body.Shape = s.Shape.collider(s.Sublevel == "")
	return body
}
