package geom_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/footfall/geom"
)

func TestARotationMeansTheSameToMathgl(t *testing.T) {
	axis := geom.V(2, -3, 6).Unit()
	point := geom.V(0.5, 4, -1)
	for degrees := -360.0; degrees <= 360; degrees += 45 {
		ours := geom.Turn(axis, degrees)
		theirs := mgl64.QuatRotate(mgl64.DegToRad(degrees), axis.Vec3())
		want := ours.Apply(point)
		if got := geom.FromVec3(ours.Quat().Rotate(point.Vec3())); !(got.Dist(want) < 1e-12) {
			t.Errorf("%g° as a Quat gives %v, want %v", degrees, got, want)
		}
		if got := geom.FromQuat(theirs).Apply(point); !(got.Dist(want) < 1e-12) {
			t.Errorf("%g° from a Quat gives %v, want %v", degrees, got, want)
		}
	}
}
