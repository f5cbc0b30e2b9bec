package diagnose

import (
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"

	"example.com/footfall/geom"
)

// track is a path through time. It begins with a sample for each frame, and loses those that only repeat a tick.
type track struct {
	time  []float64
	point []geom.Vec
	frame []int32 // in which each sample was drawn

	// grain is the size of the grid to which each axis was rounded.
	grain geom.Vec
	// doubt is how far off a sample's time may be, in seconds.
	doubt float64
	// teleport is the least step that is a respawn, and no motion.
	teleport float64
	// longestTick is the most seconds that one of the game's ticks may last. A player cannot go and come back within two.
	longestTick float64
}

// longestTick returns the length of a tick at 20 a second, the slowest that is usual, unless the log shows a slower rate.
func (r *Report) longestTick() float64 {
	const usualSlowest, slowest = 20, 10 // ticks a second
	if r.TickRate == 0 {
		return 1.0 / usualSlowest
	}
	return 1 / geom.Clamp(r.TickRate, slowest, usualSlowest)
}

func (r *Report) trackOf(points []geom.Vec) track {
	t := track{
		time:        r.clock,
		point:       slices.Clone(points),
		frame:       make([]int32, len(points)),
		teleport:    max(r.length(2), 0.35*r.pace),
		longestTick: r.longestTick(),
	}
	for i := range t.frame {
		t.frame[i] = int32(i)
	}
	return t
}

// step, lasted and velocity are of the way from the sample before.
func (t *track) step(i int) geom.Vec     { return t.point[i].Sub(t.point[i-1]) }
func (t *track) lasted(i int) float64    { return t.time[i] - t.time[i-1] }
func (t *track) velocity(i int) geom.Vec { return t.step(i).Scale(1 / t.lasted(i)) }

func (t *track) isCut(i int) bool {
	step := t.step(i)
	return step.Dot(step) > t.teleport*t.teleport
}

// miss returns how far a step lies from what the steps before and after it allow.
func (t *track) miss(i int) geom.Vec {
	return Miss(t.step(i), t.velocity(i-1), t.velocity(i+1), t.lasted(i))
}

// chord returns the mean velocity between two samples.
func (t *track) chord(from, to int) geom.Vec {
	return t.point[to].Sub(t.point[from]).Scale(1 / (t.time[to] - t.time[from]))
}

// at returns the point at a time. A respawn is not blended.
func (t *track) at(time float64) geom.Vec {
	i := sort.SearchFloat64s(t.time, time)
	switch {
	case i == 0:
		return t.point[0]
	case i == len(t.time):
		return t.point[i-1]
	case t.isCut(i) && time < t.time[i]-1e-9:
		return t.point[i-1]
	}
	return t.point[i-1].Lerp(t.point[i], (time-t.time[i-1])/t.lasted(i))
}

// samplesIn returns how many samples usually make up some seconds, which is at least one.
func (t *track) samplesIn(seconds float64) int {
	const most = 200 // which bounds the work at any frame rate
	usual := quantileOf(len(t.time)-1, 0.5, func(i int) float64 { return t.lasted(i + 1) })
	return int(geom.Clamp(math.Round(seconds/usual), 1, most))
}

// beyondDoubt returns what is left of an error once rounding, and doubt about the time at some velocity, are allowed for.
func (t *track) beyondDoubt(miss, velocity geom.Vec, cells float64) geom.Vec {
	if t.doubt > 0 {
		miss = Miss(miss, velocity.Neg(), velocity, t.doubt)
	}
	shrink := func(x, by float64) float64 { return x - geom.Clamp(x, -by, by) }
	return geom.V(shrink(miss.X, cells*t.grain.X), shrink(miss.Y, cells*t.grain.Y), shrink(miss.Z, cells*t.grain.Z))
}

// smoothed returns a sample as a straight line through its neighbours has it. It never looks across a respawn.
func (t *track) smoothed(i, reach int) geom.Vec {
	var sum geom.Vec
	var late float64
	n := 0
	for n < reach && i-n > 0 && i+n+1 < len(t.point) && !t.isCut(i-n) && !t.isCut(i+n+1) {
		n++
		sum = sum.Add(t.point[i-n].Sub(t.point[i])).Add(t.point[i+n].Sub(t.point[i]))
		late += t.time[i-n] + t.time[i+n] - 2*t.time[i]
	}
	if n == 0 {
		return t.point[i]
	}
	return t.point[i].AddScaled(sum.AddScaled(t.chord(i-n, i+n), -late), 1/float64(2*n+1))
}

// smoothRounding moves each sample to the likeliest place within its cell of the grid.
func (t *track) smoothRounding() {
	if t.grain == (geom.Vec{}) {
		return
	}
	reach := min(max(2, t.samplesIn(0.03)), 6)
	for range 2 {
		mended := make([]geom.Vec, len(t.point))
		for i, p := range t.point {
			shift := t.smoothed(i, reach).Sub(p)
			within := func(x, cell float64) float64 { return geom.Clamp(x, -cell/2, cell/2) }
			mended[i] = p.Add(geom.V(within(shift.X, t.grain.X), within(shift.Y, t.grain.Y), within(shift.Z, t.grain.Z)))
		}
		t.point = mended
	}
}

// paceOf returns the speed that is usual while the character moves.
func paceOf(time []float64, points []geom.Vec) float64 {
	const span = 0.2 // s, which evens out ticks and rounding
	var speeds []float64
	for from, to := 0, 1; to < len(time); to++ {
		if time[to]-time[from] >= span {
			speeds = append(speeds, points[to].Dist(points[from])/(time[to]-time[from]))
			from = to
		}
	}
	still := quantile(speeds, 0.9) / 5
	return median(slices.DeleteFunc(speeds, func(speed float64) bool { return speed < still }))
}

func level(v geom.Vec) geom.Vec { return geom.V(v.X, 0, v.Z) }

func median(values []float64) float64 { return quantile(values, 0.5) }

func quantile(values []float64, share float64) float64 {
	return quantileOf(len(values), share, func(i int) float64 { return values[i] })
}

// quantileOf returns a quantile of some values, or 0 of none. Of very many it sorts a fair sample.
func quantileOf(count int, share float64, value func(i int) float64) float64 {
	const most = 20000
	if count <= 0 {
		return 0
	}
	sample := make([]float64, min(count, most))
	for i := range sample {
		if count <= most {
			sample[i] = value(i)
			continue
		}
		// Steps of the golden ratio fall in with no rhythm of the game's.
		_, place := math.Modf(float64(i) * math.Phi)
		sample[i] = value(int(place * float64(count)))
	}
	slices.Sort(sample)
	return stat.Quantile(share, stat.Empirical, sample, nil)
}
