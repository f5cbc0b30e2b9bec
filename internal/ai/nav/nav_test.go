package nav

import (
	"math"
	"slices"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

func box(at, size geom.Vec) engine.Solid {
	return engine.Solid{
		Shape: &engine.Shape{Kind: engine.Box, Size: size},
		Body:  collision.Solid{Place: geom.Transform{At: at}},
	}
}

// slab returns a floor that is centred on x, with its top at a height.
func slab(x, top, length, width float64) engine.Solid {
	return box(geom.V(x, top-0.5, 0), geom.V(length, 1, width))
}

func graphOf(level *engine.Level) *Graph {
	controller := movement.NewController(movement.DefaultSettings())
	g := new(Graph)
	g.Follow(engine.NewWorld(level, controller, engine.DefaultTicking()), RulesOf(&controller.Settings))
	return g
}

func request(t *testing.T, g *Graph, from, to geom.Vec) Request {
	t.Helper()
	start, startFound := g.Locate(from, collision.Handle{}, 0)
	goal, goalFound := g.Locate(to, collision.Handle{}, 0)
	if !startFound || !goalFound {
		t.Fatalf("there is no node at %v or at %v", from, to)
	}
	return Request{From: start, To: goal, Goal: to}
}

// finish runs a search to its end, and returns how many ticks that took.
func finish(g *Graph, r Request) (s *Search, ticks int) {
	s = new(Search)
	progress := Progress{Request: r}
	var ledger Ledger
	for ; !progress.Done; ticks++ {
		ledger.Earn()
		s.Advance(g, &progress, &ledger)
	}
	return s, ticks
}

func corners(g *Graph, s *Search) []Waypoint {
	path := s.Path(g)
	return path.Points[:path.Count]
}

func takes(path []Waypoint, way Way) bool {
	return slices.ContainsFunc(path, func(w Waypoint) bool { return w.Way == way })
}

// pillars returns a floor with tall boxes at seeded places between x = -6 and 6.
func pillars(seed int) *engine.Level {
	random := testbed.Seeded(seed)
	level := &engine.Level{Solids: []engine.Solid{slab(0, 0, 22, 14)}}
	for range 7 {
		at := geom.V(random.Between(-5, 5), 2, random.Between(-6, 6))
		level.Solids = append(level.Solids, box(at, geom.V(random.Between(0.3, 2), 4, random.Between(1, 4))))
	}
	return level
}

// cheapestCosts relaxes every walk and link until nothing changes, which needs no heap and no estimate.
func cheapestCosts(g *Graph, start ID) map[ID]float64 {
	costs := map[ID]float64{start: 0}
	for queue := []ID{start}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		relax := func(to ID, cost float64) {
			if old, known := costs[to]; !known || costs[from]+cost < old-1e-9 {
				costs[to] = costs[from] + cost
				queue = append(queue, to)
			}
		}
		n := &g.linkedColumn(from.Cell).nodes[from.Layer]
		for direction, layer := range n.walks {
			if layer > 0 {
				to := ID{Cell: from.Cell.plus(neighbours[direction], 1), Layer: int32(layer - 1)}
				next := &g.column(to.Cell).nodes[to.Layer]
				relax(to, next.at.Dist(n.at)*next.effort()*n.exposure())
			}
		}
		for _, l := range n.links {
			relax(l.to, g.position(l.to).Dist(n.at)+l.penalty())
		}
	}
	return costs
}

func TestAPathCostsLittleMoreThanTheCheapest(t *testing.T) {
	for seed := range 8 {
		g := graphOf(pillars(seed))
		r := request(t, g, geom.V(-9, 0, 0), geom.V(9, 0, 1))
		s, _ := finish(g, r)
		if !s.Found() {
			t.Fatalf("seed %d: no path", seed)
		}
		end := s.records[s.best]
		cheapest := cheapestCosts(g, r.From)[end.to]
		if !(end.cost >= cheapest-1e-6 && end.cost <= greed*cheapest) {
			t.Errorf("seed %d: the path costs %.3f, and the cheapest %.3f", seed, end.cost, cheapest)
		}
	}
}

func TestAPathNeverCutsThroughAPillar(t *testing.T) {
	for seed := range 8 {
		level := pillars(seed)
		g := graphOf(level)
		s, _ := finish(g, request(t, g, geom.V(-9, 0, 0), geom.V(9, 0, 1)))
		path := corners(g, s)
		nearest := math.Inf(1)
		for i := 1; i < len(path); i++ {
			for share := 0.0; share <= 1; share += 0.02 {
				p := path[i-1].At.Lerp(path[i].At, share)
				for _, pillar := range level.Solids[1:] {
					offset := p.Sub(pillar.Body.Place.At)
					x := max(0, math.Abs(offset.X)-pillar.Shape.Size.X/2)
					z := max(0, math.Abs(offset.Z)-pillar.Shape.Size.Z/2)
					nearest = min(nearest, math.Hypot(x, z))
				}
			}
		}
		// The controller slides round a corner that it brushes, so a walk may pass within a radius of one.
		if len(path) < 2 || nearest < g.rules.Body.Radius/2 {
			t.Errorf("seed %d: a path of %d corners passes %.3f m from a pillar", seed, len(path), nearest)
		}
	}
}

func TestOverOpenGroundAPathIsNearlyStraight(t *testing.T) {
	g := graphOf(&engine.Level{Solids: []engine.Solid{slab(0, 0, 40, 40)}})
	from, to := geom.V(-4, 0, -2), geom.V(5, 0, 2)
	s, _ := finish(g, request(t, g, from, to))
	length, last := 0.0, from
	for _, w := range corners(g, s) {
		length += w.At.Dist(last)
		last = w.At
	}
	testbed.Near(t, "length", length+last.Dist(to), from.Dist(to), 0.05)
}

func TestAGapIsJumpedOnlyWithinTheBallisticRange(t *testing.T) {
	settings := movement.DefaultSettings()
	rising := math.Sqrt(2 * settings.Jump.Height / settings.Gravity.Strength)
	falling := rising / math.Sqrt(settings.Jump.FallGravity)
	longest := settings.Walk.SprintSpeed * (rising + falling)
	for share, want := range map[float64]bool{0.3: true, 0.6: true, 1.15: false} {
		x := share*longest/2 + 2
		g := graphOf(&engine.Level{Solids: []engine.Solid{slab(-x, 0, 4, 4), slab(x, 0, 4, 4)}})
		s, _ := finish(g, request(t, g, geom.V(-x, 0, 0), geom.V(x, 0, 0)))
		if s.Found() != want || takes(corners(g, s), Jump) != want {
			t.Errorf("a gap of %.2f m, with a range of %.2f m: found = %v", share*longest, longest, s.Found())
		}
	}
}

func TestALedgeAboveAJumpLeadsOnlyDown(t *testing.T) {
	height := 1.5 * movement.DefaultSettings().Jump.Height
	g := graphOf(&engine.Level{Solids: []engine.Solid{slab(0, 0, 12, 4), slab(4, height, 4, 4)}})
	low, high := geom.V(-4, 0, 0), geom.V(4, height, 0)
	if up, _ := finish(g, request(t, g, low, high)); up.Found() {
		t.Errorf("it found a way up: %v", corners(g, up))
	}
	if down, _ := finish(g, request(t, g, high, low)); !down.Found() || !takes(corners(g, down), Drop) {
		t.Errorf("the way down is %v", corners(g, down))
	}
}

func TestAColumnHasEachFloorThatABodyFitsOn(t *testing.T) {
	settings := movement.DefaultSettings()
	crawlway := (settings.Stance.CrouchHeight + settings.Body.Height) / 2
	slot := settings.Stance.CrouchHeight / 2
	// Each slab is a metre thick, so the room over a floor is the next top, less one, less its own.
	tops := []float64{0, 1 + slot, 2 + slot + crawlway, 10}
	level := new(engine.Level)
	for _, top := range tops {
		level.Solids = append(level.Solids, slab(0, top, 10, 10))
	}
	nodes := graphOf(level).column(Cell{}).nodes
	if len(nodes) != 3 {
		t.Fatalf("nodes = %+v", nodes)
	}
	for i, n := range nodes {
		testbed.Near(t, "height", n.at.Y, tops[3-i], 0.01)
		if n.low != (i == 2) {
			t.Errorf("the floor at %.2f has low = %v", n.at.Y, n.low)
		}
	}
}

func TestTheCacheChangesNeitherAPathNorItsTicks(t *testing.T) {
	g := graphOf(pillars(3))
	r := request(t, g, geom.V(-9, 0, 0), geom.V(9, 0, 1))
	cold, coldTicks := finish(g, r)
	warm, warmTicks := finish(g, r)
	if coldTicks < 2 || coldTicks != warmTicks || cold.Path(g) != warm.Path(g) {
		t.Errorf("cold: %d ticks, %v\nwarm: %d ticks, %v", coldTicks, corners(g, cold), warmTicks, corners(g, warm))
	}
}

func TestABasedPositionTurnsWithItsBaseAndStaysOnceThatHasGone(t *testing.T) {
	var solids collision.World
	turntable := solids.Add(collision.Solid{Shape: collision.Cylinder(3, 1), Spin: geom.Vec{Y: 90}})[0]
	at := geom.V(2, 0.5, 0)
	based := On(&solids, turntable, at, 1)
	testbed.Near(t, "error after half a turn", based.At(&solids, 3, "test").Dist(geom.V(-2, 0.5, 0)), 0, 1e-9)
	solids.Remove(turntable)
	testbed.Near(t, "error with no base", based.At(&solids, 3, "test").Dist(at), 0, 0)
}
