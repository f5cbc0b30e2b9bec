package diagnose

import (
	"fmt"
	"math"

	"example.com/footfall/geom"
)

const (
	// LeastJolt is the smallest lone jolt that counts. Under it, ordinary acceleration would be marked.
	LeastJolt = 0.02 // m
	// surge is the share by which a body's speed may honestly swell or sag for a moment, as where a dash meets a start.
	surge = 0.35
)

// judgePath looks at what is left in the body's path once its clock, grid and ticks are known.
func (r *Report) judgePath() {
	body := &r.body
	if len(body.point) < 8 {
		return
	}
	var shaking float64
	for axis := range 3 {
		shaking = max(shaking, typical(r.wobbles(body, axis)))
	}
	least := max(r.length(LeastJolt), 2.5*shaking)
	r.judgePops(least)
	r.judgeCorrections(least)
	r.judgeWobbles()
}

// eachKink calls a function for each sample at which the velocity changes at once, by enough to make a jolt.
// The function returns the last sample that it has dealt with.
func (t *track) eachKink(least float64, try func(from int) (done int)) {
	settled := math.Inf(-1) // the body may hold still for a tick after a respawn
	for i := 1; i+2 < len(t.point); i++ {
		if t.isCut(i + 1) {
			settled = t.time[i+1] + 2*t.longestTick
		}
		change := t.beyondDoubt(t.velocity(i+1).Sub(t.velocity(i)).Scale(t.lasted(i+1)), geom.Vec{}, 1)
		if t.time[i] > settled && change.Len()/t.lasted(i+1)*t.longestTick > least {
			i = max(i, try(i)-1)
		}
	}
}

// sides is the motion just before one sample and just after another.
type sides struct {
	before, after geom.Vec
	// unrest is how much those velocities are themselves changing. A jolt is only plain between two calm stretches.
	unrest float64
}

// sidesOf measures the motion about two samples. Under rounding it takes as many samples as lie between them, and at least three.
func (t *track) sidesOf(from, to int) sides {
	reach := 1
	if t.grain != (geom.Vec{}) {
		reach = max(3, min(to-from, t.lastWithin(to, t.longestTick)-to))
	}
	earlier, later := from-2*reach, to+2*reach
	if earlier < 0 || later >= len(t.point) {
		return sides{unrest: math.Inf(1)}
	}
	s := sides{before: t.chord(from-reach, from), after: t.chord(to, to+reach)}
	change := func(near geom.Vec, from, to int) float64 {
		seconds := t.time[to] - t.time[from]
		return t.beyondDoubt(t.chord(from, to).Sub(near).Scale(seconds), geom.Vec{}, 1).Len() / seconds
	}
	s.unrest = change(s.before, earlier, from-reach) + change(s.after, to+reach, later)
	return s
}

// lastWithin returns the last sample that a thing of some length in time may reach, when it begins just after another.
func (t *track) lastWithin(from int, seconds float64) int {
	const most = 64 // which bounds the work at any frame rate
	to := from + 1
	for to+2 < len(t.point) && to-from < most && t.time[to]-t.time[from+1] < seconds {
		to++
	}
	return to
}

// judgePops finds where the body leaves its path and is back on it within two ticks, and cuts those detours out.
func (r *Report) judgePops(least float64) {
	t := &r.body
	f := Finding{Cause: OneTickPop}
	var longest float64
	t.eachKink(least, func(from int) int {
		var best, size float64
		var end, peak int
		for to, last := from+2, t.lastWithin(from, 2.4*t.longestTick); to <= last; to++ {
			span := t.time[to] - t.time[from]
			s := t.sidesOf(from, to)
			stays := t.beyondDoubt(Miss(t.point[to].Sub(t.point[from]), s.before, s.after, span), geom.Vec{}, 1).Len()
			bend := (s.before.Dist(s.after) + s.unrest) * span / 4 // what one honest change of velocity would put between path and chord
			chord := t.chord(from, to)
			for i := from + 1; i < to; i++ {
				out := t.point[i].Sub(t.point[from].AddScaled(chord, t.time[i]-t.time[from]))
				aside := Miss(out, chord.Neg(), chord, surge*span)
				score := t.beyondDoubt(aside, chord, 1.5).Len() - 2*bend - 3*stays
				if score > 1.02*best && t.goesOutAndBack(from, i, to, s, out) {
					best = score
					size = out.Len()
					peak = i
					end = to
				}
			}
		}
		if best < 0.75*least {
			return from
		}
		f.Jolts = append(f.Jolts, r.jolt(int(t.frame[peak]), size))
		longest = max(longest, t.time[end]-t.time[from])
		t.straighten(from, end)
		return end
	})
	if len(f.Jolts) > 0 {
		f.Size = largest(f.Jolts)
		f.Evidence = fmt.Sprintf("%s the body left its path, by up to %s, and was back on it within %.0f ms.", times(len(f.Jolts)), Millimetres(f.Size), 1000*longest)
		r.add(f)
	}
}

// goesOutAndBack reports whether both legs of a detour are faster than any motion on either side of it.
func (t *track) goesOutAndBack(from, peak, to int, s sides, out geom.Vec) bool {
	leg := func(from, to int) float64 {
		return Miss(t.point[to].Sub(t.point[from]), s.before, s.after, t.time[to]-t.time[from]).Dot(out) / out.Dot(out)
	}
	return leg(from, peak) > 0.6 && leg(peak, to) < -0.6
}

func (t *track) straighten(from, to int) {
	chord := t.chord(from, to)
	for i := from + 1; i < to; i++ {
		t.point[i] = t.point[from].AddScaled(chord, t.time[i]-t.time[from])
	}
}
