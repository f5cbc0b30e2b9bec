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
	// These say which of a triangle's corners is lowest and highest along each axis. Every step needs
	// the bounds of the triangles near it, which are slow to work out and large to store.
	lowest, highest [3]uint8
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
		p := newTriangle(vertices[t[0]], vertices[t[1]], vertices[t[2]])
		if !p.normal.IsZero() {
			pieces = append(pieces, p)
		}
	}
	return newShape(pieces...)
}

func newTriangle(a, b, c geom.Vec) piece {
	p := piece{kind: trianglePiece, a: a, b: b, c: c}
	p.normal = b.Sub(a).Cross(c.Sub(a)).Unit()
	corners := [...][3]float64{a.Array(), b.Array(), c.Array()}
	for i := range uint8(len(corners)) {
		for axis := range 3 {
			if corners[i][axis] < corners[p.lowest[axis]][axis] {
				p.lowest[axis] = i
			}
			if corners[i][axis] > corners[p.highest[axis]][axis] {
				p.highest[axis] = i
			}
		}
	}
	return p
}

// Bounds returns the box that holds the shape.
func (s *Shape) Bounds() geom.Bounds { return s.tree.bounds }

// corners returns the lowest and highest corners of the piece's bounds.
func (s *piece) corners() (low, high geom.Vec) {
	half := s.b
	switch s.kind {
	case trianglePiece:
		at := [...]*geom.Vec{&s.a, &s.b, &s.c}
		low = geom.V(at[s.lowest[0]].X, at[s.lowest[1]].Y, at[s.lowest[2]].Z)
		high = geom.V(at[s.highest[0]].X, at[s.highest[1]].Y, at[s.highest[2]].Z)
		return low, high
	case torusPiece:
		half = geom.V(s.b.X+s.b.Y, s.b.Y, s.b.X+s.b.Y)
	}
	return s.a.Sub(half), s.a.Add(half)
}
