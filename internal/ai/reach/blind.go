package reach

import "slices"

// Where down changes on the way, a field may carry a character somewhere that no straight course would. So in
// such a level the search also leaps blindly: straight up from all over a region, and outward from its rims.

// leapBlindlyIfNeeded leaps blindly from a region that is near ground that has not been reached.
func (s *search) leapBlindlyIfNeeded(r *region) {
	if slices.ContainsFunc(s.surfaces, (*surface).isUnreached) {
		s.leapBlindly(r)
	}
}

func (f *surface) isUnreached() bool {
	return !slices.ContainsFunc(f.spots, func(sp *spot) bool { return sp.cell != nil })
}

func (s *search) leapBlindly(r *region) {
	const apart = 4    // cells
	const farOff = 100 // cells
	if r.leaptBlindly {
		return
	}
	r.leaptBlindly = true
	limit := s.rangeOf(s.strongest(), launchFrom(&r.cells[0].moment))
	var trials []*trial
	taken := map[voxel]bool{}
	for _, c := range r.cells {
		v := voxelOf(c.local, apart*s.cellSize)
		// Under probes alone, a jump straight up only comes straight down.
		if taken[v] || !c.moment.isStanding() || len(c.drops) == 0 && !s.hasFields() {
			continue
		}
		taken[v] = true
		if !s.hasFields() && s.pilots[0].isAloneIn(cubeAt(c.At(0), limit.span(0)), c.solid) {
			continue
		}
		line := course{mark: c.Point, via: c.Point, aim: c.Point, blind: true}
		if len(c.drops) > 0 {
			line.aim.local = c.local.AddScaled(c.drops[0], farOff*s.cellSize)
		}
		trials = append(trials, &trial{
			prospect: prospect{from: r},
			without:  Sprint | Dash | WallJump | Slide,
			blind:    &lineUp{course: line, start: c, ready: c.moment},
		})
	}
	s.runTrials(trials)
}

func (s *search) runBlindTrial(p *pilot, t *trial) {
	p.forgetRunUps()
	for _, with := range s.techniques {
		if with.has(t.without) || with.style != plain {
			continue
		}
		if l := s.newAttempt(p, t, t.blind, with).try(0); l != nil {
			t.links = append(t.links, l)
			return
		}
	}
}
