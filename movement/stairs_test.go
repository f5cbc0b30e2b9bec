package movement_test

import (
	"fmt"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
)

func TestABodyOfAnyWidthClimbsJustTheStairsThatTheLimitsAllow(t *testing.T) {
	const steps = 12
	for _, c := range []struct {
		tread, rise float64
		climbs      bool
	}{{0.3, 0.17, true}, {0.2, 0.25, true}, {0.4, 0.4, true}, {0.25, 0.45, true}, {0.08, 0.3, true}, {0.3, 0.5, false}} {
		size := v(steps*c.tread, steps*c.rise, 60)
		solids := []collision.Solid{
			floor(),
			{Shape: collision.Stairs(size, steps), Place: geom.Transform{At: v(4+size.X/2, size.Y/2, 0)}},
			box(v(24+size.X, size.Y/2, 0), v(40, size.Y, 60)),
		}
		for _, radius := range []float64{0.34, 0.6, 1, 3} {
			for _, across := range []float64{0, 0.6} {
				atRates(t, fmt.Sprint(c, radius, across), solids, func(t *testing.T, b *testbed.Bed) {
					b.Settings.Body.Radius = radius
					b.Settings.Body.Height = 4 * radius
					b.At(geom.Vec{}).Run(3, pushing(across, 0.8, 0), staysGrounded(t, b))
					want := 0.0
					if c.climbs {
						want = size.Y
					}
					near(t, "y", b.Feet().Y, want, 0.003)
					if c.rise <= 1.25*c.tread { // down steeper ones, it rightly leaves the ground
						b.Run(3.5, pushing(-across, -0.8, 0), staysGrounded(t, b))
						near(t, "y on the way back", b.Feet().Y, 0, 0.003)
					}
				})
			}
		}
	}
}
