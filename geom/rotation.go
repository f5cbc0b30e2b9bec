package geom

import "math"

// Rotation is a turn in space. The zero value turns nothing.
type Rotation struct {
	v Vec     // the quaternion's vector part
	w float64 // its scalar part minus one, which makes the zero value the identity
}

// Turn returns the right-handed rotation about a unit axis.
func Turn(axis Vec, degrees float64) Rotation {
	sin, cos := SinCos(float64(degrees / 2))
	return Rotation{axis.Scale(sin), cos - 1}
}

// Euler returns the rotation about world X, then Y, then Z, by the parts of degrees.
func Euler(degrees Vec) Rotation {
	return Turn(Vec{X: 1}, degrees.X).Then(Turn(Vec{Y: 1}, degrees.Y)).Then(Turn(Vec{Z: 1}, degrees.Z))
}

// Between returns the shortest rotation that takes one unit vector to another.
// If they are opposite it turns about tie, a unit vector at right angles to both.
func Between(from, to, tie Vec) Rotation {
	axis := from.Cross(to)
	w := 1 + from.Dot(to)
	if w < 1e-10 {
		return Rotation{tie, -1}
	}
	if axis == (Vec{}) {
		return Rotation{}
	}
	n := math.Sqrt(axis.Dot(axis) + float64(w*w))
	return Rotation{axis.Scale(1 / n), w/n - 1}
}

// Toward returns the rotation that takes from toward to by at most degrees.
// The arguments are those of [Between].
func Toward(from, to, tie Vec, degrees float64) Rotation {
	angle := from.Angle(to)
	if angle <= degrees {
		return Between(from, to, tie)
	}
	if angle > 179.999 {
		return Turn(tie, degrees)
	}
	return Turn(from.Cross(to).UnitOr(tie), degrees)
}

// Then returns the rotation that does r and then next.
func (r Rotation) Then(next Rotation) Rotation {
	rw, nw := r.w+1, next.w+1
	return Rotation{
		next.v.Cross(r.v).AddScaled(r.v, nw).AddScaled(next.v, rw),
		float64(rw*nw) - r.v.Dot(next.v) - 1,
	}
}

// Inverse returns the rotation that undoes r.
func (r Rotation) Inverse() Rotation { return Rotation{r.v.Neg(), r.w} }

// Apply returns v turned by r.
func (r Rotation) Apply(v Vec) Vec {
	if r.v == (Vec{}) {
		return v
	}
	t := r.v.Cross(v).Scale(2)
	return v.AddScaled(t, r.w+1).Add(r.v.Cross(t))
}

// Transform places a local frame in the world: a rotation, then a shift.
type Transform struct {
	At       Vec
	Rotation Rotation
}

// ToWorld returns the world position of a local point.
func (t Transform) ToWorld(local Vec) Vec { return t.Rotation.Apply(local).Add(t.At) }

// ToLocal returns the local position of a world point.
func (t Transform) ToLocal(world Vec) Vec { return t.Rotation.Inverse().Apply(world.Sub(t.At)) }
