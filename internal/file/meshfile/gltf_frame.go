package meshfile

import (
	"errors"

	"example.com/footfall/geom"
)

// A frame is where a node's axes and origin lie. Unlike a geom.Transform it can stretch and mirror.
type frame struct{ x, y, z, origin geom.Vec }

var identity = frame{x: geom.Vec{X: 1}, y: geom.Vec{Y: 1}, z: geom.Vec{Z: 1}}

func (f *frame) direction(v geom.Vec) geom.Vec {
	return f.x.Scale(v.X).AddScaled(f.y, v.Y).AddScaled(f.z, v.Z)
}

func (f *frame) point(v geom.Vec) geom.Vec { return f.direction(v).Add(f.origin) }

// holding returns a child's frame in the space that f is in.
func (f *frame) holding(child frame) frame {
	return frame{f.direction(child.x), f.direction(child.y), f.direction(child.z), f.point(child.origin)}
}

// compose scales, then turns by a quaternion (x, y, z, w) of any length, then shifts.
func compose(shift geom.Vec, q [4]float64, scale geom.Vec) frame {
	axis := geom.V(q[0], q[1], q[2])
	w := q[3]
	turned := func(v geom.Vec) geom.Vec {
		if axis == (geom.Vec{}) {
			return v
		}
		t := axis.Cross(v).Scale(2 / (axis.Dot(axis) + float64(w*w)))
		return v.AddScaled(t, w).Add(axis.Cross(t))
	}
	return frame{turned(geom.Vec{X: scale.X}), turned(geom.Vec{Y: scale.Y}), turned(geom.Vec{Z: scale.Z}), shift}
}

// local returns a node's frame within its parent's.
func (n *node) local() (frame, error) {
	wrong := func(numbers []float64, count int) bool { return numbers != nil && len(numbers) != count }
	if wrong(n.Matrix, 16) || wrong(n.Translation, 3) || wrong(n.Rotation, 4) || wrong(n.Scale, 3) {
		return frame{}, errors.New("a matrix has 16 numbers, a rotation 4, and a translation or scale 3; " + exportAgain)
	}
	vec := func(numbers []float64) geom.Vec { return geom.V(numbers[0], numbers[1], numbers[2]) }
	shift := [3]float64{}
	rotation := [4]float64{}
	scale := [3]float64{1, 1, 1}
	copy(shift[:], n.Translation)
	copy(rotation[:], n.Rotation)
	copy(scale[:], n.Scale)
	parts := compose(vec(shift[:]), rotation, vec(scale[:]))
	if m := n.Matrix; m != nil { // column by column
		whole := frame{vec(m), vec(m[4:]), vec(m[8:]), vec(m[12:])}
		if parts == identity {
			return whole, nil
		}
		if whole != identity {
			return frame{}, errors.New("it has both a matrix and a translation, rotation or scale; keep one or the other")
		}
	}
	return parts, nil
}

// instances is the copies that EXT_mesh_gpu_instancing makes of a node's mesh.
type instances struct {
	count                     int
	shifts, rotations, scales *accessor
}

func (g *gltfReader) instancesOf(n *node) (all instances, err error) {
	all.count = 1
	if n.Extensions.Instancing == nil {
		return all, nil
	}
	named := n.Extensions.Instancing.Attributes
	for _, index := range []*int{named.Translation, named.Rotation, named.Scale} {
		if index != nil && *index >= 0 && *index < len(g.Accessors) {
			all.count = g.Accessors[*index].Count
		}
	}
	all.shifts, err = g.attribute(named.Translation, all.count, "VEC3")
	if err != nil {
		return all, err
	}
	all.rotations, err = g.attribute(named.Rotation, all.count, "VEC4")
	if err != nil {
		return all, err
	}
	all.scales, err = g.attribute(named.Scale, all.count, "VEC3")
	return all, err
}

func (all *instances) at(i int) frame {
	shift := geom.Vec{}
	rotation := [4]float64{}
	scale := geom.V(1, 1, 1)
	if all.shifts != nil {
		shift = all.shifts.vec(i)
	}
	if all.rotations != nil {
		rotation = all.rotations.at(i)
	}
	if all.scales != nil {
		scale = all.scales.vec(i)
	}
	return compose(shift, rotation, scale)
}
