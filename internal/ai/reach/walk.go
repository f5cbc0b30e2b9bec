package reach

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// A walk holds the controls one way, with no timing, until it has come to the next cell. If it falls, it goes on until it lands.
type walk struct {
	way     geom.Vec
	length  float64
	rise    float64
	buttons movement.Buttons
	// letsGo drops straight down from an edge, where holding on would carry it further.
	letsGo bool
}

// A walked is what came of a walk.
type walked struct {
	walk
	arrival
	moves Moves
	// onFoot is whether it only walked, so that it could walk back.
	onFoot, fell, stalled bool
}

func (w walk) play(p *pilot, m *moment) bool {
	_, alive := w.take(p, m)
	return alive
}

func (w walk) take(p *pilot, m *moment) (result walked, alive bool) {
	const longestFall = 8 // s
	start, mode := p.pointOf(m), m.BaseMode()
	result = walked{walk: w, onFoot: true}
	p.used = 0
	stalled := 0
	for tick := 0; tick < p.ticks(longestFall); tick++ {
		before := m.Feet()
		command := p.steer(m, w.way.Flatten(m.Up()).Unit().Scale(2*p.topSpeed(false)), false)
		if w.way == (geom.Vec{}) || w.letsGo && m.BaseMode() == movement.Falling {
			command = movement.Command{}
		}
		command.Rise = w.rise
		command.Buttons = w.buttons
		if !p.step(m, command) {
			result.fell = true
			return result, false
		}
		moved := m.Feet().Sub(before)
		result.fell = result.fell || m.BaseMode() == movement.Falling
		result.onFoot = result.onFoot && m.BaseMode() == mode && -moved.Dot(m.Up()) <= p.settings.Walk.StepHeight+moved.Flatten(m.Up()).Len()
		if p.bounced {
			break
		}
		if !isHeld(m) {
			continue
		}
		stalled++
		if m.OwnVelocity().Len() > 0.1*p.topSpeed(false) && float64(moved.Len()*p.rate) > 0.05*p.topSpeed(false) {
			stalled = 0
		}
		now := p.pointOf(m)
		result.stalled = stalled > p.ticks(0.12) && (tick > p.ticks(1) || moved.Len() < 1e-4)
		if result.stalled || !result.onFoot || now.solid != start.solid || now.local.Dist(start.local) >= w.length {
			break
		}
	}
	result.arrival = p.arrive(m)
	result.moves = p.used
	if w.buttons == movement.Crouch {
		result.moves |= Crouch
	}
	result.onFoot = result.onFoot && result.moves == 0 && result.point.body == start.body
	return result, isHeld(m) || p.bounced
}

// ways returns the level directions that are worth walking in.
func (t *terrain) ways(m *moment) []geom.Vec {
	if t.level.Planar {
		return []geom.Vec{m.Forward(), m.Forward().Neg()}
	}
	one := geom.Vec{X: 1}.Flatten(m.Up()).UnitOr(m.Up().Perpendicular())
	other := one.Cross(m.Up())
	ways := []geom.Vec{one, other, one.Neg(), other.Neg()}
	for i := range 4 {
		ways = append(ways, ways[i].Add(ways[(i+1)%4]).Unit())
	}
	return ways
}

// walksFrom tries every walk that may lead somewhere new, and notes those that fall.
func (s *search) walksFrom(p *pilot, c *cell) (results []walked) {
	try := func(w walk) walked {
		m := c.moment
		w.length = c.size
		result, alive := w.take(p, &m)
		if alive {
			results = append(results, result)
		}
		return result
	}
	mode := c.moment.BaseMode()
	climbs := mode == movement.Swimming || p.isNear(&c.moment, collision.Ladder)
	ways := s.ways(&c.moment)
	if c.size > s.cellSize { // in the open, nothing needs a diagonal
		ways = ways[:4]
	}
	for _, way := range ways {
		ahead := c.Point
		ahead.local = ahead.local.AddScaled(way, c.size)
		if known := s.cells[s.keyOf(ahead, mode, c.size)]; known != nil && known != c && known.region == c.region && c.body == nil && !climbs {
			continue
		}
		plain := try(walk{way: way})
		if plain.fell {
			c.blocked = append(c.blocked, way)
		}
		if plain.fell && p.mayLandBelow(c) {
			try(walk{way: way, letsGo: true})
		}
		if plain.stalled && p.hasGapAhead(&plain.moment, way) {
			try(walk{way: way, buttons: movement.Crouch})
		}
		if climbs {
			try(walk{way: way, rise: 1})
			try(walk{way: way, rise: -1})
		}
	}
	if climbs {
		try(walk{rise: 1})
		try(walk{rise: -1})
	}
	if c.solid != noSolid && s.level.Solids[c.solid].Body.OneWay {
		try(walk{buttons: movement.Crouch | movement.Jump})
	}
	return results
}

// mayLandBelow reports whether dropping from a cell could end anywhere but out of the level.
func (p *pilot) mayLandBelow(c *cell) bool {
	if !p.uniform || c.solid == noSolid || len(p.level.Zones) > 0 || p.level.Solids[c.solid].Shape.Kind != engine.Box {
		return true
	}
	feet := c.moment.Feet()
	shaft := geom.Span(feet, feet.AddScaled(p.up, p.floor-feet.Dot(p.up))).Grow(3 * p.cellSize)
	for handle := range p.world.Solids().Around(shaft) {
		if p.world.Index(handle) != c.solid {
			return true
		}
	}
	return false
}

// hasGapAhead reports whether what stops a character is above the height of a crouch.
func (p *pilot) hasGapAhead(m *moment, way geom.Vec) bool {
	p.query.Begin(p.world.Solids(), p.timeOf(m.tick))
	chest := m.Feet().AddScaled(m.Up(), float64(0.8*p.settings.Stance.CrouchHeight))
	_, walled := p.query.Ray(chest, way.Scale(2*p.cellSize), nil)
	return !walled
}

// flood walks from a region's first cell to all that it can. A walk that leaves the region becomes a link.
func (s *search) flood(r *region) {
	const batch = 48 // few, since cells of one batch repeat each other's walks
	for done := 0; done < len(r.cells) && !s.mustStop(); {
		from := r.cells[done:min(done+batch, len(r.cells))]
		done += len(from)
		results := make([][]walked, len(from))
		s.each(len(from), func(p *pilot, i int) { results[i] = s.walksFrom(p, from[i]) })
		for i, c := range from {
			for j := range results[i] {
				s.takeWalk(c, &results[i][j])
			}
		}
	}
}

func (s *search) takeWalk(from *cell, w *walked) {
	r, known := from.region, s.cells[w.key]
	// A low passage is walked crouched all along, and that is one region.
	staysLow := w.moves == Crouch && !w.fell && from.moment.Height() < s.settings.Body.Height
	switch {
	case known == nil && (w.onFoot || staysLow) && from.moment.BaseMode() != movement.Falling && w.Height() == from.moment.Height():
		s.addCell(&w.arrival, r, from, w.walk)
	case known != nil && known.region.whole() == r.whole():
	case known != nil && w.onFoot && w.Height() == known.moment.Height() && w.Height() == from.moment.Height() && w.BaseMode() != movement.Falling:
		early, late := known.region.whole(), r.whole()
		if late.id < early.id {
			early, late = late, early
		}
		late.merged = early
	default:
		s.addLink(&link{from: from, action: w.walk, end: w.arrival, moves: w.moves, window: math.Inf(1)})
	}
}
