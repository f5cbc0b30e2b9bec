package diagnose

import (
	"fmt"
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/capture"
)

// stride is one frame's step, beside the motion about it.
type stride struct {
	step, mean geom.Vec
	// steady is whether the body keeps its speed and heading through the frames about it.
	steady bool
	// drift is how much its velocity changes there, as a share of its speed.
	drift float64
}

// shown returns how many seconds of the motion the step covers.
func (s *stride) shown() float64 { return s.step.Dot(s.mean) / max(s.mean.Dot(s.mean), 1e-18) }

// strider measures the strides of a track.
type strider struct {
	*track
	reach   int
	slowest float64
	// flat leaves out the height, which gravity never lets be steady.
	flat bool
}

func (r *Report) striderOf(t *track) strider {
	var along, upward float64
	for i := 1; i < len(t.point); i++ {
		along += level(t.step(i)).Len()
		upward += math.Abs(t.step(i).Y)
	}
	// The motion about a step must take in several ticks, however slow they are.
	span := max(0.1, 2.5*t.usualWait())
	return strider{track: t, reach: max(3, t.samplesIn(span)), slowest: r.pace / 5, flat: along > upward/4}
}

// usualWait returns the seconds that usually pass from one move to the next.
func (t *track) usualWait() float64 {
	const enough = 5000
	var waits []float64
	moved := t.time[0]
	for i := 1; i < len(t.point) && len(waits) < enough; i++ {
		if t.point[i] != t.point[i-1] {
			waits = append(waits, t.time[i]-moved)
			moved = t.time[i]
		}
	}
	return median(waits)
}

func (s *strider) project(v geom.Vec) geom.Vec {
	if s.flat {
		v.Y = 0
	}
	return v
}

func (s *strider) stride(i int) stride {
	from, to := max(0, i-1-s.reach), min(len(s.point)-1, i+s.reach)
	st := stride{step: s.project(s.step(i)), mean: s.project(s.chord(from, to))}
	if i-1-2*s.reach >= 0 && i+2*s.reach < len(s.point) {
		before, after := s.project(s.chord(i-1-2*s.reach, i-1)), s.project(s.chord(i, i+2*s.reach))
		speed := st.mean.Len()
		st.drift = max(before.Dist(st.mean), after.Dist(st.mean)) / speed
		st.steady = speed > s.slowest && st.drift < 0.3
	}
	return st
}

// tickFit is a path explained as whole ticks.
type tickFit struct {
	rate   float64
	travel float64 // m in a usual tick
	// counts is how many ticks each frame showed.
	counts []int32
	// rough is the frames that show a tick more or fewer than those beside them.
	rough []int
}

// fitTicks tries to explain a track's uneven steps as whole numbers of ticks.
func (r *Report) fitTicks(t *track) (fit tickFit, found bool) {
	s := r.striderOf(t)
	var jumps []float64 // s of motion by which a step differs from the one before
	for i := 2; i+1 < len(t.point); i++ {
		step, before := s.project(t.step(i)), s.project(t.step(i-1))
		least := max(r.length(0.002), 0.08*max(step.Len(), before.Len()))
		change := step.Dist(before)
		if change < least {
			continue
		}
		// Rounding makes steps differ by a cell, or by more between frames of unequal length.
		shortest := min(t.lasted(i-1), t.lasted(i+1))
		cells := 1.2
		if math.Abs(t.lasted(i)-t.lasted(i-1))+math.Abs(t.lasted(i)-t.lasted(i+1)) > 0.05*shortest {
			cells = 1.05 + t.lasted(i)/shortest
		}
		if t.beyondDoubt(s.project(t.miss(i)), geom.Vec{}, cells).Len() < least {
			continue
		}
		if st := s.stride(i); st.steady {
			fit.rough = append(fit.rough, i)
			if r.pacing.beats[i] == r.pacing.beats[i-1] {
				jumps = append(jumps, change/st.mean.Len())
			}
		}
	}
	if len(jumps) < 4 {
		return fit, false
	}
	if ticks := r.capture.Tick; r.TickRate > 0 && ticks != nil {
		fit.rate = r.TickRate
		fit.counts = make([]int32, len(ticks))
		for i := 1; i < len(ticks); i++ {
			fit.counts[i] = int32(geom.Clamp(ticks[i]-ticks[i-1], 0, 1e6))
		}
		if s.confirms(&fit) {
			return fit, true
		}
	}
	// Steps mostly differ by one tick. Near one tick a frame, a noisy clock makes it none and then two.
	for _, ticks := range []float64{1, 2} {
		fit.rate = ticks / max(median(jumps), 1e-4)
		for range 3 {
			fit.counts = s.countTicks(fit.rate, fit.counts)
			fit.rate = s.rateOf(fit.counts)
		}
		if fit.rate >= 5 && s.confirms(&fit) {
			return fit, true
		}
	}
	return fit, false
}

// countTicks returns how many ticks each frame showed. In a steady run the step says so. Elsewhere
// it goes by the share of a tick that the game had left over, which the steady frames reveal.
func (s *strider) countTicks(rate float64, room []int32) []int32 {
	const slack = 0.3 // of a tick, which an engine may move to steady its frames
	counts := append(room[:0], 0)
	leftOver := 0.5
	var waited float64 // ticks since the last move
	for i := 1; i < len(s.point); i++ {
		due := min(s.lasted(i)*rate, 1e6)
		st := s.stride(i)
		count := math.Floor(leftOver + due)
		waited += due
		if s.point[i] != s.point[i-1] {
			waited = 0
		}
		switch measured := math.Round(st.shown() * rate); {
		case s.point[i] == s.point[i-1] && st.mean.Len() > s.slowest && waited < 1+slack:
			count = 0
		case s.point[i] == s.point[i-1]:
		case st.steady && st.drift < 0.05+5/rate && math.Abs(measured-due) < 1+slack:
			count = max(1, measured)
		default:
			count = max(1, count)
		}
		leftOver = geom.Clamp(leftOver+due-count, 0, 0.999)
		counts = append(counts, int32(count))
	}
	return counts
}

// rateOf returns the slope of the ticks against time, fitted within each steady stretch.
func (s *strider) rateOf(counts []int32) float64 {
	var covariance, variance float64
	var n, start, ticks, sumT, sumK, sumTT, sumTK float64
	var stepBefore geom.Vec
	for i := 1; i < len(counts); i++ {
		isLast := i+1 == len(counts)
		if counts[i] == 0 && !isLast { // a frame between ticks would flatten the slope of a short stretch
			continue
		}
		// Under slow ticks a stride's drift flickers with their phase, so equal steps count as steady too.
		step := s.project(s.step(i))
		repeats := n > 0 && step.Dist(stepBefore) < 0.02*step.Len()
		stepBefore = step
		if !isLast && (repeats || s.stride(i).steady) {
			if n == 0 {
				start = s.time[i]
			}
			time := s.time[i] - start
			n++
			ticks += float64(counts[i])
			sumT += time
			sumK += ticks
			sumTT += time * time
			sumTK += time * ticks
		} else if n > 0 {
			covariance += sumTK - sumT*sumK/n
			variance += sumTT - sumT*sumT/n
			n, ticks = 0, 0
			sumT, sumK = 0, 0
			sumTT, sumTK = 0, 0
		}
	}
	return covariance / max(variance, 1e-18)
}

// confirms reports whether a fit makes the rough steps even: none moves without a tick, and each tick goes as far as those beside it.
func (s *strider) confirms(fit *tickFit) bool {
	perTick := func(i int) geom.Vec { return s.project(s.step(i)).Scale(1 / float64(fit.counts[i])) }
	// nearest returns the nearest frame with a tick, one way from another.
	nearest := func(from, way int) int {
		i := from + way
		for i > 1 && i+1 < len(fit.counts) && (i-from)*way < 2*s.reach && fit.counts[i] == 0 {
			i += way
		}
		return i
	}
	var travels []float64
	var explained []int
	for _, i := range fit.rough {
		before, after := nearest(i, -1), nearest(i, 1)
		if fit.counts[i] == fit.counts[i-1] || fit.counts[before] == 0 || fit.counts[after] == 0 {
			continue
		}
		travel := perTick(before).Len()
		isEven := func(other int) bool {
			miss := s.beyondDoubt(perTick(other).Sub(perTick(before)), geom.Vec{}, 1.2)
			return miss.Len() < travel*min(0.15, 0.25/float64(fit.counts[other]))
		}
		holdsStill := fit.counts[i] == 0 && s.project(s.step(i)).Len() < 1e-5
		if isEven(after) && (holdsStill || fit.counts[i] > 0 && isEven(i)) {
			explained = append(explained, i)
			travels = append(travels, travel)
		}
	}
	if len(explained) < 4 || float64(len(explained)) < 0.6*float64(len(fit.rough)) {
		return false
	}
	fit.rough = explained
	fit.travel = median(travels)
	return true
}

// retime keeps one sample for each tick that was shown, at that tick's own time.
func (t *track) retime(fit *tickFit) {
	tick := 1 / fit.rate
	time := []float64{t.time[0]}
	kept := 1
	for i := 1; i < len(t.point); i++ {
		if fit.counts[i] == 0 {
			continue
		}
		last := time[kept-1]
		at := last + float64(fit.counts[i])*tick
		// The count is a guess wherever the body stands still, so the time is pulled back to the frames' there.
		pull := 0.002
		if t.point[i] == t.point[kept-1] || math.Abs(at-t.time[i]) > 3*tick {
			pull = 1
		}
		time = append(time, max(at+pull*(t.time[i]-at), last+tick/2))
		t.point[kept] = t.point[i]
		t.frame[kept] = t.frame[i]
		kept++
		if fit.counts[i] > 1 {
			t.doubt = tick
		}
	}
	t.time = time
	t.point = t.point[:kept]
	t.frame = t.frame[:kept]
}

func (r *Report) judgeTicks() {
	fit, found := r.fitTicks(&r.body)
	if !found {
		return
	}
	r.addTicks(UnsmoothedTicks, &fit, "The body's")
	r.body.retime(&fit)
	r.body.longestTick = r.longestTick()
}

func (r *Report) addTicks(cause Cause, fit *tickFit, whose string) {
	f := Finding{Cause: cause, Size: fit.travel}
	fewest, most := int32(math.MaxInt32), int32(0)
	for _, frame := range fit.rough {
		f.Jolts = append(f.Jolts, r.jolt(frame, fit.travel))
		fewest = min(fewest, fit.counts[frame], fit.counts[frame-1])
		most = max(most, fit.counts[frame], fit.counts[frame-1])
	}
	if r.TickRate == 0 {
		r.TickRate = fit.rate
	}
	f.Evidence = fmt.Sprintf("%s steps are whole multiples of %s, one tick's travel: from %d to %d of them in a frame, as %.0f ticks a second beat against %.0f frames.",
		whose, Millimetres(fit.travel), fewest, most, fit.rate, r.FrameRate)
	r.add(f)
}

// loggedTickRate returns the rate that a tick column shows, leaving out pauses, or 0.
func loggedTickRate(c *capture.Capture) float64 {
	var ticks, seconds float64
	for i := 1; i < len(c.Tick); i++ {
		if length := c.Time[i] - c.Time[i-1]; length < pause/4 && c.Tick[i] >= c.Tick[i-1] {
			ticks += c.Tick[i] - c.Tick[i-1]
			seconds += length
		}
	}
	if seconds == 0 {
		return 0
	}
	// The count is off by up to one, so a whole rate within that is the true one.
	if whole := math.Round(ticks / seconds); math.Abs(whole*seconds-ticks) <= 1 {
		return whole
	}
	return ticks / seconds
}
