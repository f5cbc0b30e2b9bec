package sweep_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/footfall/internal/tool/sweep"
)

func TestARangeTellsItsDotsFromDecimalPoints(t *testing.T) {
	for list, want := range map[string][]float64{
		".5,6.":       {0.5, 6},
		".1...5:3":    {0.1, 0.3, 0.5},
		".5..1.5:3.":  {0.5, 1, 1.5},
		"1...3.:3":    {1, 2, 3},
		"1....5:2":    {1, 0.5},
		"1 .. .5 : 2": {1, 0.5},
	} {
		axis, err := sweep.ParseAxis("walk.speed=" + list)
		var got []float64
		for _, v := range axis.Values {
			got = append(got, v.Number)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s gives %v, %v; want %v", list, got, err, want)
		}
	}
	if _, err := sweep.ParseAxis("walk.speed=1...5:3"); err == nil || !strings.Contains(err.Error(), "write 1..5 or 1..0.5") {
		t.Errorf("a range that reads two ways gives %v", err)
	}
}
