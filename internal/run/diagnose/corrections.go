package diagnose

import (
	"fmt"
	"slices"

	"example.com/footfall/geom"
)

// A pullBack is a shift against the run, between two samples.
type pullBack struct {
	from, to int
	shift    geom.Vec
}

// judgeCorrections finds where the body is set back and then runs on as before, and spreads those shifts out.
func (r *Report) judgeCorrections(least float64) {
	t := &r.body
	var sudden, eased []pullBack
	t.eachKink(least, func(from int) int {
		if p, found := r.suddenPullBack(from, least); found {
			sudden = append(sudden, p)
			t.spread(p.from, p.to, p.shift)
			return p.to
		}
		if p, found := r.easedPullBack(from, least); found {
			eased = append(eased, p)
			return p.to
		}
		return from
	})
	if len(sudden) == 0 && len(eased) == 1 {
		r.note("At %.2f s the body was thrown back and then recovered, as after a hit or an eased correction. Log a longer run, with no hits, to settle it.", r.capture.Time[t.frame[eased[0].from]])
		return
	}
	for _, p := range eased {
		t.spread(p.from, p.to, p.shift)
	}
	f := Finding{Cause: Corrections}
	for _, p := range slices.SortedFunc(slices.Values(slices.Concat(sudden, eased)), func(a, b pullBack) int { return a.from - b.from }) {
		f.Jolts = append(f.Jolts, r.jolt(int(t.frame[p.from+1]), p.shift.Len()))
	}
	if len(f.Jolts) == 0 {
		return
	}
	f.Size = largest(f.Jolts)
	f.Evidence = fmt.Sprintf("%s the body stepped back against its run, by up to %s, and ran on from there.", times(len(f.Jolts)), Millimetres(f.Size))
	if len(sudden) == 0 {
		f.Evidence += " Each was eased in, so if the character was being hit at those times, that is all it is."
	}
	r.add(f)
}

// suddenPullBack looks for a shift that begins after a sample, and is over within a tick.
func (r *Report) suddenPullBack(from int, least float64) (p pullBack, found bool) {
	t := &r.body
	var best float64
	for to, last := from+1, t.lastWithin(from, t.longestTick); to <= last && !t.isCut(to); to++ {
		span := t.time[to] - t.time[from]
		s := t.sidesOf(from, to)
		before, after := level(s.before), level(s.after)
		run := before.Lerp(after, 0.5)
		if before.Dot(after) <= 0 || run.Len() < r.pace/5 {
			continue
		}
		miss := Miss(level(t.point[to].Sub(t.point[from])), before, after, span)
		// An engine may cap the time that it hands a long frame, and the body then falls short without being pulled.
		unspent := max(0, span-float64(t.frame[to]-t.frame[from])*r.pacing.period*1.5)
		beyond := t.beyondDoubt(Miss(miss, run.Neg(), geom.Vec{}, 1.5*unspent), run, 2)
		score := -beyond.Dot(run.Unit()) - (before.Dist(after)/2+1.5*s.unrest)*span
		if score > least {
			score -= min(surge*run.Len(), 2*t.speedChange(from, to)) * span
		}
		if score > 1.02*best && miss.Len() < t.teleport {
			best = score
			p = pullBack{from, to, miss}
		}
	}
	return p, best >= least
}

// easedPullBack looks for a correction that the game hides: the body is thrown into reverse just after a sample,
// and wins its speed back quickly at first and then ever more slowly, as an error that decays does.
func (r *Report) easedPullBack(from int, least float64) (p pullBack, found bool) {
	const part = 0.04 // s
	t := &r.body
	run := level(t.point[from].Sub(t.at(t.time[from] - part))).Scale(1 / part)
	along := run.Unit()
	if run.Len() < r.pace/5 || t.velocity(from+1).Dot(along) > 0.9*run.Len() || t.velocity(from+2).Dot(along) > 0 {
		return p, false
	}
	var speeds [3]float64
	for i := range speeds {
		start := t.time[from+1] + float64(i)*part
		speeds[i] = t.at(start+part).Sub(t.at(start)).Dot(along) / part
	}
	first, second := speeds[1]-speeds[0], speeds[2]-speeds[1]
	if first < 0.15*(run.Len()-speeds[0]) || second < 0.25*first || second > 0.85*first || speeds[2] > run.Len() {
		return p, false
	}
	p = pullBack{from: from, to: t.lastWithin(from, 5*part)}
	p.shift = level(t.point[p.to].Sub(t.point[from])).AddScaled(run, t.time[from]-t.time[p.to])
	return p, p.shift.Dot(along) < -least && p.shift.Len() < t.teleport
}

// speedChange returns how far the level velocity, over a few ticks after two samples, is from that before them.
func (t *track) speedChange(from, to int) float64 {
	seconds := 3 * t.longestTick
	before := t.point[from].Sub(t.at(t.time[from] - seconds))
	after := t.at(t.time[to] + seconds).Sub(t.point[to])
	return level(after.Sub(before)).Len() / seconds
}

// spread takes a sudden shift out from between two samples, and eases it in over the time about them.
func (t *track) spread(from, to int, shift geom.Vec) {
	const easing = 0.3 // s on each side
	eased := func(i int) float64 {
		x := geom.Clamp(0.5+(t.time[i]-t.time[from])/(2*easing), 0, 1)
		return x * x * (3 - 2*x)
	}
	chord := level(t.chord(from, to))
	for i := from + 1; i < to; i++ {
		along := level(t.point[from]).AddScaled(chord, t.time[i]-t.time[from])
		sudden := (t.time[i] - t.time[from]) / (t.time[to] - t.time[from])
		t.point[i] = geom.V(along.X, t.point[i].Y, along.Z).AddScaled(shift, eased(i)-sudden)
	}
	for i := from; i >= 0 && eased(i) > 0; i-- {
		t.point[i] = t.point[i].AddScaled(shift, eased(i))
	}
	for i := to; i < len(t.point) && eased(i) < 1; i++ {
		t.point[i] = t.point[i].AddScaled(shift, eased(i)-1)
	}
}
