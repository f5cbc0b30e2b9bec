package faces_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/footfall/internal/core/faces"
)

func TestDistinctKeepsTheFirstOfEachSetOfCorners(t *testing.T) {
	const vertices = 20
	r := rand.New(rand.NewPCG(1, 2))
	seen := map[[3]int]bool{}
	var triangles [][3]int
	var want, got []int
	for i := range 4000 {
		corners := [3]int{r.IntN(vertices+2) - 1, r.IntN(vertices), r.IntN(vertices)}
		triangles = append(triangles, corners)
		slices.Sort(corners[:])
		if !seen[corners] && corners[0] >= 0 && corners[2] < vertices {
			want = append(want, i)
			seen[corners] = true
		}
	}
	for i := range faces.Distinct(triangles, vertices) {
		got = append(got, i)
	}
	if !slices.Equal(got, want) {
		t.Errorf("%d were kept, want %d", len(got), len(want))
	}
}
