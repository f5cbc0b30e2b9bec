package geom

import "github.com/go-gl/mathgl/mgl64"

// Vec3 returns v as mathgl's vector. Use mathgl only for what is drawn: its results
// differ between processors, so a simulation that depends on them will not replay.
func (v Vec) Vec3() mgl64.Vec3 { return mgl64.Vec3{v.X, v.Y, v.Z} }

// FromVec3 returns mathgl's vector as a Vec.
func FromVec3(v mgl64.Vec3) Vec { return Vec{v[0], v[1], v[2]} }

// Quat returns r as mathgl's quaternion.
func (r Rotation) Quat() mgl64.Quat { return mgl64.Quat{W: r.w + 1, V: r.v.Vec3()} }

// FromQuat returns the rotation of a quaternion of length one.
func FromQuat(q mgl64.Quat) Rotation { return Rotation{FromVec3(q.V), q.W - 1} }
