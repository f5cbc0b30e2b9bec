// Package collision answers where a capsule touches a world of solids, and how
// far it can move before it does. Solids may travel and spin; their poses are
// functions of time, so a world never changes while it is queried.
package collision

import (
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/faces"
)

// Shape is immutable geometry about its own origin. Many solids can share one.
type Shape struct {
	pieces []piece
	tree   bvh
}

// A piece is the unit of collision: a convex part of a shape, or a torus.
type piece struct {
	kind pieceKind
	// A triangle's corners. For other kinds a is the centre and b the half
	// size; round kinds keep their radius in b.X, and a torus its tube in b.Y.
	a, b, c geom.Vec
	normal  geom.Vec // of a triangle, or a ramp's slope
}

type pieceKind uint8

const (
	boxPiece pieceKind = iota
	rampPiece
	trianglePiece
	spherePiece
	cylinderPiece
	torusPiece
	capsulePiece // from a to b, with its radius in c.X
)

func newShape(pieces ...piece) *Shape {
	bounds := make([]geom.Bounds, len(pieces))
	for i := range pieces {
		bounds[i].Min, bounds[i].Max = pieces[i].corners()
	}
	return &Shape{pieces: pieces, tree: buildBVH(bounds)}
}

// Box returns a box of the given size.
func Box(size geom.Vec) *Shape { return newShape(piece{kind: boxPiece, b: size.Scale(0.5)}) }

// Ramp returns a wedge in a box of the given size, rising toward +X.
func Ramp(size geom.Vec) *Shape {
	return newShape(piece{kind: rampPiece, b: size.Scale(0.5), normal: geom.Vec{X: -size.Y, Y: size.X}.Unit()})
}

// Stairs returns equal steps in a box of the given size, rising toward +X.
func Stairs(size geom.Vec, steps int) *Shape {
	pieces := make([]piece, max(steps, 1))
	n := float64(len(pieces))
	corner := size.Scale(-0.5)
	for i := range pieces {
		half := geom.V(size.X/n, float64(size.Y*float64(i+1))/n, size.Z).Scale(0.5)
		at := corner.Add(half).Add(geom.Vec{X: float64(size.X*float64(i)) / n})
		pieces[i] = piece{kind: boxPiece, a: at, b: half}
	}
	return newShape(pieces...)
}

// Sphere returns an exact sphere.
func Sphere(radius float64) *Shape {
	return newShape(piece{kind: spherePiece, b: geom.V(radius, radius, radius)})
}

// Cylinder returns an exact cylinder along Y.
func Cylinder(radius, height float64) *Shape {
	return newShape(piece{kind: cylinderPiece, b: geom.V(radius, height/2, radius)})
}

// Torus returns an exact ring around Y: a tube of radius tube, bent to a circle.
func Torus(radius, tube float64) *Shape {
	return newShape(piece{kind: torusPiece, b: geom.Vec{X: radius, Y: tube}})
}

// Mesh returns a surface of triangles, both faces of which collide. It leaves
// out triangles that have no area, repeat another, or name a missing vertex.
func Mesh(vertices []geom.Vec, triangles [][3]int) *Shape {
	pieces := make([]piece, 0, len(triangles))
	for _, t := range faces.Distinct(triangles, len(vertices)) {
		p := piece{kind: trianglePiece, a: vertices[t[0]], b: vertices[t[1]], c: vertices[t[2]]}
		p.normal = p.b.Sub(p.a).Cross(p.c.Sub(p.a)).Unit()
		if p.normal != (geom.Vec{}) {
			pieces = append(pieces, p)
		}
	}
	return newShape(pieces...)
}

// Bounds returns the box that holds the shape.
func (s *Shape) Bounds() geom.Bounds { return s.tree.bounds }

// corners returns the lowest and highest corners of the piece's bounds.
func (s *piece) corners() (low, high geom.Vec) {
	half := s.b
	switch s.kind {
	case trianglePiece:
		return geom.V(min(s.a.X, s.b.X, s.c.X), min(s.a.Y, s.b.Y, s.c.Y), min(s.a.Z, s.b.Z, s.c.Z)),
			geom.V(max(s.a.X, s.b.X, s.c.X), max(s.a.Y, s.b.Y, s.c.Y), max(s.a.Z, s.b.Z, s.c.Z))
	case torusPiece:
		half = geom.V(s.b.X+s.b.Y, s.b.Y, s.b.X+s.b.Y)
	}
	return s.a.Sub(half), s.a.Add(half)
}
