package levelfile

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

const (
	spotsTried = 600
	// spotsChecked is how many of the best may turn out to be inside something. Each check reads every triangle.
	spotsChecked = 40
	// elbowRoom is how far a spawn would like open floor to stretch, which the camera needs too.
	elbowRoom = 5 // m
)

var (
	up      = geom.Vec{Y: 1}
	compass = [...]geom.Vec{{X: 1}, {X: -1}, {Z: -1}, {Z: 1}}
)

// A spot is a point of a mesh that is level enough to stand on.
type spot struct {
	at, facing geom.Vec
	rise       float64 // of its normal; negative if it is wound to face down
	score      float64
}

// A scout looks for a spawn, for a character of the default settings.
type scout struct {
	mesh     *engine.Shape // nil in a 2D map
	zones    []collision.Zone
	bounds   geom.Bounds
	settings movement.Settings
	cosSlope float64
	query    collision.Query
}

func newScout(level *engine.Level, bounds geom.Bounds) *scout {
	s := &scout{bounds: bounds, settings: movement.DefaultSettings(), zones: level.Zones}
	_, s.cosSlope = geom.SinCos(s.settings.Walk.MaxSlope + 0.005)
	s.query.Begin(engine.NewWorld(level, movement.NewController(s.settings), engine.DefaultTicking()).Solids(), 0)
	return s
}

// findGround returns an open, level, low and central place on a level's one mesh,
// or reports that there is none, and returns a place above it.
func findGround(level *engine.Level, mesh *engine.Shape) (*spawnPoint, bool) {
	s := newScout(level, Bounds(mesh))
	s.mesh = mesh
	middle := s.bounds.Center()
	var spots []spot
	for _, p := range slices.Concat(slices.Collect(s.column(geom.Vec{})), slices.Collect(s.column(middle)), s.scatter()) {
		if len(spots) < 2*spotsTried && math.Abs(p.rise) >= s.cosSlope && s.fits(p) {
			spots = append(spots, s.judged(p))
		}
	}
	if len(spots) == 0 {
		return &spawnPoint{geom.V(middle.X, s.bounds.Max.Y, middle.Z), compass[0]}, false
	}
	slices.SortStableFunc(spots, func(a, b spot) int { return cmp.Compare(b.score, a.score) })
	best := spots[max(0, slices.IndexFunc(spots[:min(len(spots), spotsChecked)], s.isOutside))]
	return &spawnPoint{best.at, best.facing}, true
}

// findFlatGround is findGround for a 2D map, which has blocks in place of a mesh.
func findFlatGround(level *engine.Level) (*spawnPoint, bool) {
	boundsOf := func(s *engine.Solid) geom.Bounds {
		return geom.Span(s.Shape.Size.Scale(-0.5), s.Shape.Size.Scale(0.5)).Transformed(s.Body.Place)
	}
	all, length := boundsOf(&level.Solids[0]), 0.0
	for i := range level.Solids {
		b := boundsOf(&level.Solids[i])
		all = all.Union(b)
		length += b.Size().X
	}
	s := newScout(level, all)
	best := spot{at: geom.V(all.Center().X, all.Max.Y, 0), score: math.Inf(-1)}
	spacing := max(length/(8*spotsTried), 0.01)
	next := spacing / 2
	for i := range level.Solids {
		b := boundsOf(&level.Solids[i])
		for ; next < b.Size().X; next += spacing {
			hit, found := s.query.Ray(geom.V(b.Min.X+next, b.Max.Y+0.01, 0), up.Scale(-b.Size().Y-0.01), nil)
			p := spot{at: hit.Point, rise: hit.Normal.Y}
			if !found || p.rise < s.cosSlope || !s.fits(p) {
				continue
			}
			p = s.judged(p)
			if p.score > best.score {
				best = p
			}
		}
		next -= b.Size().X
	}
	return &spawnPoint{geom.V(best.at.X, best.at.Y, 0), compass[0]}, best.rise > 0
}

// column yields the surfaces straight above and below a point.
func (s *scout) column(p geom.Vec) iter.Seq[spot] {
	return func(yield func(spot) bool) {
		for _, t := range s.mesh.Triangles {
			a := s.mesh.Vertices[t[0]].Sub(p)
			b := s.mesh.Vertices[t[1]].Sub(p)
			c := s.mesh.Vertices[t[2]].Sub(p)
			// These weights of the corners share one sign if the point is over the triangle.
			u := b.Cross(c).Y
			v := c.Cross(a).Y
			w := a.Cross(b).Y
			if (u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0) || u+v+w == 0 {
				continue
			}
			height := geom.V(a.Y, b.Y, c.Y).Dot(geom.V(u, v, w)) / (u + v + w)
			if !yield(spot{at: p.Add(geom.Vec{Y: height}), rise: areaOf(s.mesh, t).Unit().Y}) {
				return
			}
		}
	}
}

// scatter spreads spots evenly over the walkable area.
func (s *scout) scatter() (spots []spot) {
	walkable := func(t [3]int) float64 {
		if n := areaOf(s.mesh, t); math.Abs(n.Y) >= float64(s.cosSlope*n.Len()) {
			return math.Abs(n.Y)
		}
		return 0
	}
	total := 0.0
	passed := 0.0
	for _, t := range s.mesh.Triangles {
		total += walkable(t)
	}
	for _, t := range s.mesh.Triangles {
		passed += walkable(t)
		for passed/total*spotsTried > float64(len(spots))+0.5 {
			// These two ratios cover a square more evenly than chance does, and a fold makes it a triangle.
			n := float64(len(spots) + 1)
			u, v := math.Mod(n*0.7548776662, 1), math.Mod(n*0.5698402910, 1)
			if u+v > 1 {
				u, v = 1-u, 1-v
			}
			a := s.mesh.Vertices[t[0]]
			b := s.mesh.Vertices[t[1]]
			c := s.mesh.Vertices[t[2]]
			spots = append(spots, spot{at: a.AddScaled(b.Sub(a), u).AddScaled(c.Sub(a), v), rise: areaOf(s.mesh, t).Unit().Y})
		}
	}
	return spots
}

func (s *scout) fits(p spot) bool {
	const roughness = 0.05 // m
	body := s.settings.Body
	low := p.at.AddScaled(up, body.Radius/math.Abs(p.rise)+roughness)
	capsule := collision.Capsule{A: low, B: low.AddScaled(up, body.Height-body.Radius-body.Radius), Radius: body.Radius}
	return len(s.query.Contacts(nil, capsule, 0)) == 0 && !s.isUnsafe(p.at)
}

// isUnsafe reports whether a character who stands at a place would be in water, or near a hazard.
func (s *scout) isUnsafe(at geom.Vec) bool {
	half := s.settings.Body.Height / 2
	middle := at.AddScaled(up, half)
	body := geom.Span(middle, middle).Grow(half)
	return slices.ContainsFunc(s.zones, func(z collision.Zone) bool {
		if z.Kind != collision.Hazard && z.Kind != collision.Water {
			return false
		}
		return body.Overlaps(new(geom.Span(z.Size.Scale(-0.5), z.Size.Scale(0.5)).Transformed(z.Place)))
	})
}

// judged gives a spot its score, and turns it toward the most room.
func (s *scout) judged(p spot) spot {
	most := -1.0
	for _, way := range compass {
		room := s.roomFrom(p.at, way)
		p.score += room / elbowRoom
		if room > most {
			p.facing = way
			most = room
		}
	}
	if !s.isEven(p.at) {
		p.score--
	}
	size := s.bounds.Size()
	p.score += float64(4*math.Abs(p.rise)) - p.at.Sub(s.bounds.Center()).Flatten(up).Len()/size.Flatten(up).Len()
	p.score -= (p.at.Y - s.bounds.Min.Y) / max(size.Y, s.settings.Body.Height)
	if p.at.X == 0 && p.at.Z == 0 { // where its maker began
		p.score += 0.5
	}
	if p.rise < 0 { // probably an underside
		p.score -= 10
	}
	return p
}

// isEven is false on a kerb, a ridge or a ledge, where one foot would hang.
func (s *scout) isEven(at geom.Vec) bool {
	const unevenness = 0.1 // m
	return !slices.ContainsFunc(compass[:], func(way geom.Vec) bool {
		over := at.AddScaled(way, s.settings.Body.Radius).AddScaled(up, unevenness)
		_, found := s.query.Ray(over, up.Scale(-2*unevenness), nil)
		return !found
	})
}

// roomFrom returns how many metres of floor lead one way, before a wall or a drop.
func (s *scout) roomFrom(at, way geom.Vec) (room float64) {
	for ; room < elbowRoom; room++ {
		waist := at.Add(up)
		if _, wall := s.query.Ray(waist, way, nil); wall {
			break
		}
		floor, found := s.query.Ray(waist.Add(way), up.Scale(-2), nil)
		if !found || floor.Normal.Y < s.cosSlope {
			break
		}
		at = floor.Point
	}
	return room
}

// isOutside is false under the back of a face, as on the part of a floor that a closed block stands on.
func (s *scout) isOutside(p spot) bool {
	ceiling := spot{at: geom.Vec{Y: math.Inf(1)}}
	for over := range s.column(p.at) {
		if over.at.Y > p.at.Y+s.settings.Body.Radius && over.at.Y < ceiling.at.Y {
			ceiling = over
		}
	}
	return ceiling.rise*p.rise <= 0
}
