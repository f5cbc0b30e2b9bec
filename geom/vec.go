// Package geom holds the vectors, rotations and functions that the simulation
// needs. Every result is the same to the bit on every processor: products are
// wrapped in float64(...) so that the compiler cannot fuse them with a sum, and
// the trigonometry is its own. Angles are in degrees.
package geom

import "math"

// Vec is a point or a direction.
type Vec struct {
	X float64 `column:"x"`
	Y float64 `column:"y"`
	Z float64 `column:"z"`
}

// V returns the vector (x, y, z).
func V(x, y, z float64) Vec { return Vec{x, y, z} }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Neg returns -v.
func (v Vec) Neg() Vec { return Vec{-v.X, -v.Y, -v.Z} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec {
	return Vec{float64(v.X * k), float64(v.Y * k), float64(v.Z * k)}
}

// AddScaled returns v + w times k.
func (v Vec) AddScaled(w Vec, k float64) Vec {
	return Vec{v.X + float64(w.X*k), v.Y + float64(w.Y*k), v.Z + float64(w.Z*k)}
}

// Dot returns the scalar product.
func (v Vec) Dot(w Vec) float64 {
	return float64(v.X*w.X) + float64(v.Y*w.Y) + float64(v.Z*w.Z)
}

// Cross returns the right-handed vector product.
func (v Vec) Cross(w Vec) Vec {
	return Vec{
		float64(v.Y*w.Z) - float64(v.Z*w.Y),
		float64(v.Z*w.X) - float64(v.X*w.Z),
		float64(v.X*w.Y) - float64(v.Y*w.X),
	}
}

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance from v to w.
func (v Vec) Dist(w Vec) float64 { return v.Sub(w).Len() }

// Unit returns v at length one, or zero if v is too short to have a direction.
func (v Vec) Unit() Vec { return v.UnitOr(Vec{}) }

// UnitOr returns v at length one, or fallback if v is too short to have a direction.
func (v Vec) UnitOr(fallback Vec) Vec {
	n := v.Len()
	if !(n > 1e-12) {
		return fallback
	}
	return Vec{v.X / n, v.Y / n, v.Z / n}
}

// Flatten returns v without its part along the unit vector n.
func (v Vec) Flatten(n Vec) Vec { return v.AddScaled(n, -v.Dot(n)) }

// Limit returns v, shortened to length if it is longer.
func (v Vec) Limit(length float64) Vec {
	if n := v.Len(); n > length {
		return v.Scale(length / n)
	}
	return v
}

// Lerp returns the point a fraction t of the way from v to w.
func (v Vec) Lerp(w Vec, t float64) Vec { return v.AddScaled(w.Sub(v), t) }

// Perpendicular returns some unit vector at right angles to v.
func (v Vec) Perpendicular() Vec {
	if math.Abs(v.X) > math.Abs(v.Z) {
		return Vec{-v.Y, v.X, 0}.Unit()
	}
	return Vec{0, -v.Z, v.Y}.UnitOr(Vec{X: 1})
}

// Angle returns the angle between v and w, from 0 to 180.
func (v Vec) Angle(w Vec) float64 { return Atan2(v.Cross(w).Len(), v.Dot(w)) }

// IsZero reports whether v equals the zero vector. It is quicker than comparing with that.
func (v Vec) IsZero() bool {
	return (math.Float64bits(v.X)|math.Float64bits(v.Y)|math.Float64bits(v.Z))<<1 == 0 // the shift drops the sign of -0
}

// Finite reports whether no part of v is infinite or NaN.
func (v Vec) Finite() bool { return v.Sub(v) == Vec{} }

// Array returns X, Y and Z in the layout of mathgl's Vec3, which converts from it.
func (v Vec) Array() [3]float64 { return [3]float64{v.X, v.Y, v.Z} }
