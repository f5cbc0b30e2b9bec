package movement_test

import (
	"fmt"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

func TestTwoMovingSolidsCrushWhatIsBetweenThem(t *testing.T) {
	for _, speeds := range [][2]float64{{1, 1}, {20, 20}, {60, 0.5}, {3, 90}, {40, -10}} {
		first, second := speeds[0], speeds[1]
		for name, solids := range map[string][]collision.Solid{
			"walls": {floor(), moving(box(v(-2, 5, 0), v(0.02, 10, 9)), v(first, 0, 0)), moving(box(v(2, 5, 0), v(0.02, 10, 9)), v(-second, 0, 0))},
			"press": {moving(box(v(0, -0.01, 0), v(9, 0.02, 9)), v(0, first, 0)), moving(box(v(0, 4, 0), v(9, 0.02, 9)), v(0, -second, 0))},
		} {
			for _, command := range []movement.Command{idle, jump} {
				atRates(t, fmt.Sprint(name, speeds, command.Buttons), solids, func(t *testing.T, b *testbed.Bed) {
					b.Run(2.5, command)
					near(t, "crushes", float64(b.Count(movement.Crushed)), 1, 0)
				})
			}
		}
	}
}

func TestAWallPushesUpAStepAndCrushesAgainstAnyTaller(t *testing.T) {
	for _, speed := range []float64{0.6, 4, 25} {
		for _, base := range []geom.Vec{{}, v(3, -5, 2)} {
			for height, crushes := range map[float64]int{0.1: 0, 0.45: 0, 0.6: 1} {
				solids := []collision.Solid{
					moving(floor(), base),
					moving(box(v(51, height/2, 0), v(100, height, 20)), base),
					moving(box(v(-0.5, 1.7, 0), v(0.1, 2, 20)), base.Add(v(speed, 0, 0))),
				}
				atRates(t, fmt.Sprint(speed, base, height), solids, func(t *testing.T, b *testbed.Bed) {
					b.Run(3, idle)
					near(t, "crushes", float64(b.Count(movement.Crushed)), float64(crushes), 0)
					if crushes == 0 {
						near(t, "place", b.Feet().AddScaled(base, -3).Dist(v(3*speed-0.45+0.342, height+0.002, 0)), 0, 0.01)
					}
				})
			}
		}
	}
}
