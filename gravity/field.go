package gravity

import (
	"math"

	"example.com/footfall/geom"
)

// FieldShape names what a field pulls toward, as a level file does.
type FieldShape string

// The shapes, and the fields of [Field] that each reads.
const (
	Uniform FieldShape = "uniform" // Direction, within a box of Size
	Point   FieldShape = "point"
	Line    FieldShape = "line" // Length, along Y
	Ring    FieldShape = "ring" // Radius, around Y
	Disc    FieldShape = "disc" // Radius, across Y
	Box     FieldShape = "box"  // Size
)

// Field is a source of gravity. All but a uniform one pull toward their nearest point.
type Field struct {
	Shape          FieldShape
	Place          geom.Transform
	Size           geom.Vec
	Direction      geom.Vec // in the world
	Length, Radius float64

	Range    float64 // how far from the shape it reaches: math.Inf(1) is everywhere, and 0 only the shape itself
	Strength float64 // m/s²; negative takes the setting's
	Priority int
	Invert   bool // push away instead
}

// Zone is a box that gives a character who enters it a mode, a constraint, or both.
type Zone struct {
	Place      geom.Transform
	Size       geom.Vec
	Mode       Mode // empty leaves it alone
	Constraint Constraint
}

// Map is a level's gravity. The zero value, and nil, have none.
type Map struct {
	Fields []Field
	Zones  []Zone
}

// Pull is gravity at a point.
type Pull struct {
	Direction geom.Vec // zero where the fields cancel
	Strength  float64
	Curved    bool // its direction changes smoothly from place to place
}

// cancelled is the share of their strength under which summed fields have no
// direction. At zero, up would whirl wherever two of them nearly balance.
const cancelled = 0.05

// At returns the pull at a point, and whether any field reaches it. The highest
// priority wins. Equal ones are summed for the direction, and the strongest gives the strength.
func (m *Map) At(point geom.Vec, set *Settings) (Pull, bool) { return m.OnBody(point, point, set) }

// OnBody is At for a body, whose centre decides which fields reach it, and whose pivot they aim at.
func (m *Map) OnBody(center, pivot geom.Vec, set *Settings) (pull Pull, reached bool) {
	if m == nil {
		return Pull{}, false
	}
	var sum geom.Vec
	var total float64
	priority := math.MinInt
	for i := range m.Fields {
		f := &m.Fields[i]
		if f.Priority < priority {
			continue
		}
		direction, distance := f.toward(center)
		if distance > f.Range {
			continue
		}
		if f.Priority > priority {
			priority = f.Priority
			sum = geom.Vec{}
			total = 0
			pull = Pull{}
		}
		if pivot != center {
			direction, _ = f.toward(pivot)
		}
		strength := f.Strength
		if strength < 0 {
			strength = set.Strength
		}
		weight := max(strength, 1e-6) // a weightless field still says which way is up
		sum = sum.AddScaled(direction, weight)
		total = total + weight
		reached = true
		pull.Strength, pull.Curved = max(pull.Strength, strength), pull.Curved || f.Shape != Uniform
	}
	if share := sum.Len() / total; share > cancelled {
		pull.Direction, pull.Curved = sum.Unit(), pull.Curved && share > 0.5
	}
	return pull, reached
}

// toward returns the way that the field pulls at a point, and the point's distance from its shape.
func (f *Field) toward(point geom.Vec) (direction geom.Vec, distance float64) {
	p := f.Place.ToLocal(point)
	var nearest geom.Vec
	switch across := (geom.Vec{X: p.X, Z: p.Z}); f.Shape {
	case Line:
		nearest.Y = geom.Clamp(p.Y, -f.Length/2, f.Length/2)
	case Ring:
		nearest = across.Unit().Scale(f.Radius)
		if nearest.IsZero() { // on the axis, all of it is as near
			return f.turned(geom.Vec{Y: -p.Y}.Unit()), geom.V(f.Radius, p.Y, 0).Len()
		}
	case Disc:
		nearest = across.Limit(f.Radius)
	case Box, Uniform:
		nearest = clampToBox(p, f.Size)
	}
	direction, distance = nearest.Sub(p).Unit(), nearest.Dist(p)
	switch {
	case f.Shape == Uniform:
		direction = f.Place.Rotation.Inverse().Apply(f.Direction.Unit())
	case f.Shape == Box && distance == 0:
		direction = nearestFace(p, f.Size).Neg()
	}
	return f.turned(direction), distance
}

func (f *Field) turned(local geom.Vec) geom.Vec {
	if f.Invert {
		local = local.Neg()
	}
	return f.Place.Rotation.Apply(local)
}

func clampToBox(p, size geom.Vec) geom.Vec {
	h := size.Scale(0.5)
	return geom.V(geom.Clamp(p.X, -h.X, h.X), geom.Clamp(p.Y, -h.Y, h.Y), geom.Clamp(p.Z, -h.Z, h.Z))
}

// nearestFace returns the outward normal of the face nearest to a point in a box.
func nearestFace(p, size geom.Vec) geom.Vec {
	room := size.Scale(0.5).Sub(geom.V(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)))
	switch min(room.X, room.Y, room.Z) {
	case room.Y:
		return geom.Vec{Y: math.Copysign(1, p.Y)}
	case room.X:
		return geom.Vec{X: math.Copysign(1, p.X)}
	}
	return geom.Vec{Z: math.Copysign(1, p.Z)}
}

// Holds reports whether a point is in the zone.
func (z *Zone) Holds(point geom.Vec) bool {
	p := z.Place.ToLocal(point)
	return clampToBox(p, z.Size) == p
}
