package geom_test

import (
	"fmt"
	"math"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
)

func Example() {
	quarter := geom.Turn(geom.V(0, 1, 0), 90)
	v := quarter.Apply(geom.V(2, 0, 0))
	fmt.Printf("%.0f, %.0f degrees from where it was\n", v.Z, v.Angle(geom.V(1, 0, 0)))
	// Output: -2, 90 degrees from where it was
}

func TestFunctionsMatchTheStandardLibrary(t *testing.T) {
	r := testbed.Seeded(1)
	for range 5000 {
		degrees := r.Between(-4000, 4000)
		x, y := r.Between(-9, 9), r.Between(-9, 9)
		sin, cos := geom.SinCos(degrees)
		testbed.Near(t, "sin", sin, math.Sin(degrees*geom.Radians), 1e-13)
		testbed.Near(t, "cos", cos, math.Cos(degrees*geom.Radians), 1e-13)
		testbed.Near(t, "atan2", geom.Atan2(y, x), math.Atan2(y, x)/geom.Radians, 1e-12)
		testbed.Near(t, "exp", geom.Exp(5*x)/math.Exp(5*x), 1, 1e-13)
	}
}

func TestRightAnglesAreExact(t *testing.T) {
	for quarter, want := range [][2]float64{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
		if sin, cos := geom.SinCos(float64(90*quarter - 720)); sin != want[0] || cos != want[1] {
			t.Errorf("SinCos of %d quarters = %v, %v", quarter, sin, cos)
		}
	}
}

func TestEulerTurnsAboutXThenYThenZ(t *testing.T) {
	// Y goes to Z about X, then to X about Y, then back to Y about Z.
	got := geom.Euler(geom.V(90, 90, 90)).Apply(geom.V(0, 1, 0))
	testbed.Near(t, "distance", got.Dist(geom.V(0, 1, 0)), 0, 1e-12)
}

func TestRotationsComposeInvertAndAim(t *testing.T) {
	r := testbed.Seeded(2)
	for range 500 {
		a, b := r.Rotation(), r.Rotation()
		v, w := r.Direction(), r.Direction()
		testbed.Near(t, "composed", a.Then(b).Apply(v).Dist(b.Apply(a.Apply(v))), 0, 1e-12)
		testbed.Near(t, "undone", a.Inverse().Apply(a.Apply(v)).Dist(v), 0, 1e-12)
		testbed.Near(t, "aimed", geom.Between(v, w, v.Perpendicular()).Apply(v).Dist(w), 0, 1e-9)
		testbed.Near(t, "reversed", geom.Between(v, v.Neg(), v.Perpendicular()).Apply(v).Dist(v.Neg()), 0, 1e-9)
		testbed.Near(t, "left to turn", geom.Toward(v, w, v.Perpendicular(), 20).Apply(v).Angle(w), max(0, v.Angle(w)-20), 1e-6)
	}
}

func TestZeroHasNoDirection(t *testing.T) {
	if got := (geom.Vec{}).Unit(); got != (geom.Vec{}) {
		t.Errorf("Unit of zero = %v", got)
	}
}

func TestIsZeroAgreesWithComparing(t *testing.T) {
	numbers := []float64{0, math.Copysign(0, -1), math.SmallestNonzeroFloat64, -1, math.Inf(1), math.NaN()}
	for _, x := range numbers {
		for _, y := range numbers {
			for _, z := range numbers {
				if v := geom.V(x, y, z); v.IsZero() != (v == geom.Vec{}) {
					t.Errorf("%v.IsZero() is %v", v, v.IsZero())
				}
			}
		}
	}
}
