package reach

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// A stride is a walk to try from a cell.
type stride struct {
	from *cell
	walk walk
	// target is the cell that the walk should lead to, or the zero key if that cannot be foreseen.
	// If the region has that cell by then, the stride is not taken.
	target     cellKey
	isDiagonal bool
	results    []*walkResult
}

// A flood walks from a region's first cell to all that it can.
type flood struct {
	*search
	// Diagonal strides wait until the straight ones have run out, by when few of them lead anywhere new.
	straight, diagonal []stride
}

// flood fills a region. A walk that leaves it becomes a link.
func (s *search) flood(first *cell) {
	f := flood{search: s}
	f.planStrides(first)
	for len(f.straight)+len(f.diagonal) > 0 && !s.mustStop() {
		batch := f.takeBatch(&f.straight)
		if len(batch) == 0 {
			batch = f.takeBatch(&f.diagonal)
		}
		s.inParallel(len(batch), func(p *pilot, i int) { p.takeStride(&batch[i]) })
		if s.ctx.Err() != nil {
			return
		}
		for _, taken := range batch {
			if taken.results[0].fell && taken.walk.way != (geom.Vec{}) && taken.walk.rise == 0 {
				taken.from.drops = append(taken.from.drops, taken.walk.way)
			}
			for _, result := range taken.results {
				f.keep(taken.from, result)
			}
		}
	}
}

// planStrides queues every walk from a cell that may lead somewhere new.
func (f *flood) planStrides(c *cell) {
	if f.outskirts.hold(c.Point) {
		return
	}
	p := f.pilots[0]
	nearLadder := p.hasZone(c.moment.Capsule().Bounds().Grow(f.cellSize), collision.Ladder)
	always := func(w walk) {
		w.length = f.cellSize
		f.straight = append(f.straight, stride{from: c, walk: w})
	}
	for i, way := range f.ways(&c.moment) {
		switch {
		case nearLadder:
			always(walk{way: way})
			always(walk{way: way, rise: 1})
			always(walk{way: way, rise: -1})
		case i < straightWays:
			f.straight = append(f.straight, p.strideFrom(c, walk{way: way, length: f.lengthOut(c, way)}))
		case !c.isOpen():
			next := p.strideFrom(c, walk{way: way, length: math.Sqrt2 * f.cellSize})
			next.isDiagonal = true
			f.diagonal = append(f.diagonal, next)
		}
	}
	for _, rise := range [...]float64{1, -1} {
		if nearLadder {
			always(walk{rise: rise})
		} else if c.moment.BaseMode() == movement.Swimming {
			f.straight = append(f.straight, p.strideFrom(c, walk{rise: rise, length: f.cellSize}))
		}
	}
	if c.solid != noSolid && f.level.Solids[c.solid].Body.OneWay {
		always(walk{buttons: movement.Crouch | movement.Jump})
	}
}

// lengthOut returns how far a straight walk must go to be in the next cell.
func (t *terrain) lengthOut(c *cell, way geom.Vec) float64 {
	if !c.isOpen() {
		return t.cellSize
	}
	square := t.squareOf(c.key)
	rim := nearestIn(square, c.local.AddScaled(way, square.Size().Len()))
	return rim.Dist(c.local) + float64(t.cellSize/2)
}

// strideFrom returns a stride with its target, if that can be foreseen.
func (p *pilot) strideFrom(c *cell, w walk) stride {
	m := &c.moment
	planned := stride{from: c, walk: w}
	if m.isFalling() {
		return planned
	}
	move := w.way.AddScaled(m.Up(), w.rise).Scale(w.length)
	if ground, standing := m.Ground(); standing && !ground.Edge {
		move = move.Flatten(ground.Normal).Unit().Scale(w.length)
	}
	// A kerb or a rail on the way may be ground of its own, though the cell past it is known.
	const ankle = 0.05 // m
	isOther := func(h collision.Handle, _ *collision.Solid) bool { return h != p.handles[c.solid] }
	if c.solid != noSolid && !c.isOpen() {
		if _, met := p.beginQuery(m.tick).Ray(m.Feet().AddScaled(m.Up(), ankle), move, isOther); met {
			return planned
		}
	}
	ahead := p.pointOn(c.solid, m.Feet().Add(move), p.timeOf(m.tick))
	if target := p.keyOf(ahead, m.BaseMode()); target != c.key {
		planned.target = target
	}
	return planned
}

// takeBatch takes from a queue some strides that are still worth taking, no two of them toward one cell.
func (f *flood) takeBatch(queue *[]stride) (batch []stride) {
	const most = 128
	claimed := map[cellKey]bool{}
	for waiting := len(*queue); waiting > 0 && len(batch) < most; waiting-- {
		next := (*queue)[0]
		*queue = (*queue)[1:]
		known := f.cells[next.target]
		switch {
		case known != nil && known.region.whole() == next.from.region.whole():
		case claimed[next.target]:
			*queue = append(*queue, next) // in case the other does not get there
		default:
			claimed[next.target] = next.target != cellKey{}
			batch = append(batch, next)
		}
	}
	return batch
}

// takeStride plays a stride's walk, and then whatever else a player would try on seeing how that went.
func (p *pilot) takeStride(s *stride) {
	try := func(w walk) *walkResult {
		m := s.from.moment
		s.results = append(s.results, w.take(p, &m))
		return s.results[len(s.results)-1]
	}
	plain := try(s.walk)
	way, length := s.walk.way, s.walk.length
	if way == (geom.Vec{}) || s.walk.rise != 0 {
		return
	}
	if plain.fell && !plain.overVoid && !s.isDiagonal {
		try(walk{way: way, length: length, letsGo: true})
	}
	switch {
	case !plain.stalled:
	case plain.moment.BaseMode() == movement.Swimming:
		try(walk{way: way, length: length, rise: 1})
	case p.hasGapAhead(&plain.moment, way):
		try(walk{way: way, length: length, buttons: movement.Crouch})
	}
}

// keep makes the end of a walk a new cell of the region, or joins the region to another, or links the two.
func (f *flood) keep(from *cell, w *walkResult) {
	if !w.arrived {
		return
	}
	known := f.cells[w.key]
	height := from.moment.Height()
	continues := w.moment.Height() == height && !from.moment.isFalling()
	// A low passage is walked crouched all along, and that is one region.
	staysLow := w.moves == Crouch && !w.fell && height < f.settings.Body.Height
	switch {
	case known == nil && continues && (w.reversible || staysLow):
		f.planStrides(f.addCell(&w.arrival, from.region, from, w.walk))
	case known != nil && known.region.whole() == from.region.whole():
	case known != nil && continues && w.reversible && known.moment.Height() == height:
		from.region.join(known.region)
	default:
		f.addLink(&link{
			from:   from,
			action: w.walk,
			end:    &w.arrival,
			moves:  w.moves,
			window: noPress,
		})
	}
}
