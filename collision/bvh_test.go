package collision

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/footfall/geom"
)

type random struct{ *rand.Rand }

func seeded(seed uint64) random { return random{rand.New(rand.NewPCG(seed, 1))} }

// vec returns a point in a cube of a size about the origin.
func (r random) vec(size float64) geom.Vec {
	return geom.V(r.Float64()-0.5, r.Float64()-0.5, r.Float64()-0.5).Scale(size)
}

func (r random) box(spread, size float64) geom.Bounds {
	at := r.vec(spread)
	return geom.Span(at, at.Add(r.vec(size)))
}

func (t *bvh) all(b geom.Bounds) (items []int32) {
	t.search(&b, func(item int32) bool {
		items = append(items, item)
		return true
	})
	return items
}

func TestASearchFindsEveryOverlapInOneOrder(t *testing.T) {
	r := seeded(1)
	layouts := map[string]func(i int) geom.Bounds{
		"scattered":  func(int) geom.Bounds { return r.box(20, 3) },
		"identical":  func(int) geom.Bounds { return geom.Bounds{}.Grow(1) },
		"points":     func(int) geom.Bounds { return geom.Bounds{} },
		"flush":      func(i int) geom.Bounds { return geom.Span(geom.V(float64(i), 0, 0), geom.V(float64(i+1), 0, 1)) },
		"on a floor": func(i int) geom.Bounds { return r.box(20, 1+1e4/math.Pow(10, float64(i))) },
		"far apart":  func(i int) geom.Bounds { return r.box(math.Pow(2, float64(i%40)), 1) },
	}
	for name, layout := range layouts {
		for _, count := range []int{0, 1, 2, 8, 9, 65, 700} {
			r = seeded(uint64(count))
			bounds := make([]geom.Bounds, count)
			for i := range bounds {
				bounds[i] = layout(i)
			}
			tree := buildBVH(bounds)
			order := tree.all(geom.Bounds{}.Grow(math.Inf(1)))
			if distinct := slices.Compact(slices.Sorted(slices.Values(order))); len(order) != count || len(distinct) != count {
				t.Fatalf("%s: all of space holds %d items of %d", name, len(order), count)
			}
			for i := range min(count, 40) {
				// A corner only just touches its own box, which is where rounding would lose it.
				for _, b := range []geom.Bounds{r.box(25, 8), geom.Span(bounds[i].Min, bounds[i].Min), geom.Span(bounds[i].Max, bounds[i].Max)} {
					apart := func(item int32) bool { return !bounds[item].Overlaps(&b) }
					if got, want := slices.DeleteFunc(tree.all(b), apart), slices.DeleteFunc(slices.Clone(order), apart); !slices.Equal(got, want) {
						t.Fatalf("%s, %d items: %v holds %v, want %v", name, count, b, got, want)
					}
				}
			}
		}
	}
}

func TestASearchFindsLittleElse(t *testing.T) {
	bounds := []geom.Bounds{geom.Bounds{}.Grow(5000)}
	for i := range 100 * 100 {
		at := geom.V(float64(i%100), 0, float64(i/100))
		bounds = append(bounds, geom.Span(at, at).Grow(0.25))
	}
	tree := buildBVH(bounds)
	for i, b := range bounds[1:] {
		if found := tree.all(b); len(found) != 2 {
			t.Fatalf("item %d meets %v; want itself and the large one", i+1, found)
		}
	}
}
