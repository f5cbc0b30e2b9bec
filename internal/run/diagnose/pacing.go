package diagnose

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/footfall/geom"
)

// pacing is how a log's frames sit on the display's beat.
type pacing struct {
	// period is the usual time from one beat to the next.
	period float64
	// beats is how many beats each frame came after the one before.
	beats []int32
	// grid is the time of each frame's beat.
	grid []float64
	// steady is whether the frames keep to the beat. With no vsync, or a variable refresh rate, they drift from it.
	steady bool
}

const (
	// pacingBlock is how many frames share one period, so that a change of rate spoils only its own stretch.
	pacingBlock = 1000
	// longFrame is how many times the usual length a frame must last to count as two.
	longFrame = 1.85
	// pause is a gap so long that the game was stopped or loading, and not stuttering.
	pause = 1.0 // s
	// leastScatter is the error in a frame's length below which any clock is good: a millimetre or two at a run.
	leastScatter = 0.00025 // s
)

func pacingOf(time []float64) pacing {
	p := pacing{beats: make([]int32, len(time)), grid: make([]float64, len(time))}
	blocks := max(1, len(time)/pacingBlock)
	var periods []float64
	steadyBlocks := 0
	for block := range blocks {
		from, to := max(0, block*len(time)/blocks-1), (block+1)*len(time)/blocks
		beats := make([]int32, to-from)
		period := countBeats(time[from:to], beats)
		periods = append(periods, period)
		if keepsToBeat(time[from:to], beats, period) {
			steadyBlocks++
			fitGrid(time[from:to], beats, period, p.grid[from:to])
		} else {
			countLongFrames(time[from:to], beats)
			copy(p.grid[from:to], time[from:to])
		}
		copy(p.beats[from+1:to], beats[1:])
	}
	p.period = median(periods)
	p.steady = 2*steadyBlocks >= blocks
	for i := 1; i < len(time); i++ {
		p.grid[i] = max(p.grid[i], p.grid[i-1]+(time[i]-time[i-1])/100)
	}
	return p
}

// countBeats fills in the beats that each frame took, and returns their period.
// A long frame counts as two only if the frames after it stay late, since noise is made up at once.
func countBeats(time []float64, beats []int32) (period float64) {
	length := func(i int) float64 { return time[i+1] - time[i] }
	period = quantileOf(len(time)-1, 0.5, length)
	low, lower := quantileOf(len(time)-1, 0.25, length), quantileOf(len(time)-1, 0.1, length)
	if low < 0.55*period && lower > 0.9*low { // most frames miss the beat
		period = low
	}
	for range 4 {
		var late, sum, count float64 // late is how far the last frame was behind its beat
		for i := 1; i < len(time); i++ {
			late += length(i-1) - period
			missed := math.Round(late / period)
			if i+1 < len(time) {
				missed = min(missed, math.Round((late+length(i)-period)/period))
			}
			missed = geom.Clamp(min(missed, math.Ceil(length(i-1)/period-1.1)), 0, 1e6)
			late = 0.85 * (late - missed*period) // the beat follows the frames, slowly
			beats[i] = 1 + int32(missed)
			if missed < 4 {
				sum += length(i - 1)
				count += 1 + missed
			}
		}
		if count > 0 {
			period = sum / count
		}
	}
	return period
}

// keepsToBeat tells noise round a beat, which is no larger over many frames than over one, from frames of free length, whose errors add up.
func keepsToBeat(time []float64, beats []int32, period float64) bool {
	span := min(16, len(time)/4)
	spread := func(frames int) float64 {
		return quantileOf(len(time)-frames, 0.6, func(i int) float64 {
			var count int32
			for _, b := range beats[i+1 : i+1+frames] {
				count += b
			}
			return math.Abs(time[i+frames] - time[i] - float64(count)*period)
		})
	}
	overMany := spread(span)
	return overMany < leastScatter || overMany < 1.8*spread(1) && overMany < 0.6*period
}

// countLongFrames is countBeats where there is no beat. A frame counts for more if it is twice as long as those about it.
func countLongFrames(time []float64, beats []int32) {
	const reach = 12
	for i := 1; i < len(time); i++ {
		beats[i] = 1
		length := time[i] - time[i-1]
		from, to := max(0, i-reach), min(len(time)-1, i+reach)
		if length < 1.4*(time[to]-time[from])/float64(to-from) {
			continue
		}
		usual := quantileOf(to-from, 0.6, func(k int) float64 { return time[from+k+1] - time[from+k] })
		if length > longFrame*usual {
			beats[i] = int32(min(math.Round(length/usual), 1e6))
		}
	}
}

// fitGrid fills in the time of each frame's beat. The beat's phase is the mean of the frames about it, which forgives a slow drift.
func fitGrid(time []float64, beats []int32, period float64, grid []float64) {
	const reach = 30
	sums := make([]float64, len(time)+1)
	var beat float64
	for i := range time {
		beat += float64(beats[i]) * period
		grid[i] = beat
		sums[i+1] = sums[i] + time[i] - time[0] - beat
	}
	for i := range time {
		from, to := max(0, i-reach), min(len(time), i+reach+1)
		grid[i] += time[0] + (sums[to]-sums[from])/float64(to-from)
	}
}

// drawingClock returns the clock by which the game moved: the one against which its path is smoothest.
// Where none stands out, the frame times that the engine handed out are believed, or else the wall clock.
func (r *Report) drawingClock(points []geom.Vec) []float64 {
	c := r.capture
	best, least := c.Time, r.roughness(c.Time, points)
	try := func(clock []float64, share float64) {
		if clock == nil {
			return
		}
		if rough := r.roughness(clock, points); rough < share*least {
			best = clock
			least = rough
		}
	}
	try(summed(c.Time, c.Delta, 0), 1.2)
	try(summed(c.Time, c.Delta, 1), 0.5)
	try(r.pacing.grid, 0.3)
	return best
}

// summed returns the clock that a game's frame times add up to, or nil if they are not in step with the wall clock.
// A shift of 1 suits a log whose rows have the time that the frame before them was handed.
func summed(time, delta []float64, shift int) []float64 {
	if delta == nil {
		return nil
	}
	clock := slices.Clone(time)
	last := len(time) - 1
	for i := 1; i <= last; i++ {
		clock[i] = clock[i-1] + max(delta[min(i+shift, last)], 1e-5)
	}
	if speed := (clock[last] - clock[0]) / (time[last] - time[0]); speed < 0.5 || speed > 1.5 {
		return nil
	}
	return clock
}

// roughness returns the mean amount by which a step misses what its neighbours allow, leaving out the few worst.
func (r *Report) roughness(clock []float64, points []geom.Vec) float64 {
	t := track{time: clock, point: points}
	var misses []float64
	for i := 2; i+1 < len(points); i += 1 + len(points)/20000 {
		if points[i+1].Dist(points[i-2]) > 0.2*r.pace*r.pacing.period {
			misses = append(misses, t.miss(i).Len())
		}
	}
	slices.Sort(misses)
	return stat.Mean(misses[:len(misses)*95/100], nil)
}

// scatter returns the usual and the large error in the length of a frame by some clock, against the beat.
func (p *pacing) scatter(clock []float64) (usual, large float64) {
	if !p.steady {
		return 0, 0
	}
	miss := func(i int) float64 { return math.Abs(clock[i+1] - clock[i] - (p.grid[i+1] - p.grid[i])) }
	return quantileOf(len(clock)-1, 0.68, miss), quantileOf(len(clock)-1, 0.95, miss)
}

// speedAt returns how fast the mended body moved in a frame. A respawn has no speed.
func (r *Report) speedAt(frame int) float64 {
	if r.body.point == nil {
		return 0
	}
	step := r.body.at(r.clock[frame]).Dist(r.body.at(r.clock[frame-1]))
	speed := step / (r.clock[frame] - r.clock[frame-1])
	if step > r.body.teleport && speed > 3*r.pace {
		return 0
	}
	return speed
}

func (r *Report) judgePacing() {
	r.judgeDrops(r.capture.Time, &r.pacing)
	r.judgeNoise()
	late, dropped := r.Finding(LateCamera), r.Finding(DroppedFrames)
	if late != nil && dropped != nil {
		late.Size = max(late.Size, dropped.Size) // the camera misses all that a long frame adds
	}
}

// judgeFrameTimesAlone says what a log with no positions can.
func (r *Report) judgeFrameTimesAlone() {
	c := r.capture
	shown := []float64{0}
	for _, seconds := range c.Displayed {
		if seconds > 0 {
			shown = append(shown, shown[len(shown)-1]+seconds)
		}
	}
	if 2*len(shown) > len(c.Time) { // the screen's own record of its beat is better than the game's
		display := pacingOf(shown)
		r.FrameRate = 1 / display.period
		r.judgeDrops(shown, &display)
	} else {
		r.judgeDrops(c.Time, &r.pacing)
	}
	r.judgeNoise()
	r.note("Frame times alone show only dropped frames and a noisy clock, and not whether the game moves by that clock. To try the other causes, log the character and the camera with `sandbox logger`.")
}

func (r *Report) judgeDrops(time []float64, p *pacing) {
	f := Finding{Cause: DroppedFrames}
	var count int
	var longest float64
	for i := 1; i < len(time); i++ {
		length := time[i] - time[i-1]
		if p.beats[i] < 2 || length > pause {
			continue
		}
		count++
		longest = max(longest, length)
		delay := length * (1 - 1/float64(p.beats[i]))
		speed := r.speedAt(i)
		if r.body.point == nil || speed > r.pace/10 {
			f.Jolts = append(f.Jolts, Jolt{Frame: i, Time: time[i], Size: speed * delay})
			f.Delay = max(f.Delay, delay)
		}
	}
	if len(f.Jolts) == 0 {
		return
	}
	f.Size = largest(f.Jolts)
	f.Evidence = fmt.Sprintf("%d of %d frames lasted twice the usual %s or more, and the longest %s.", count, len(time), milliseconds(p.period), milliseconds(longest))
	r.add(f)
}

func (r *Report) judgeNoise() {
	p := &r.pacing
	least := max(leastScatter, 0.015*p.period)
	usual, large := p.scatter(r.clock)
	if usual < least {
		return
	}
	// Unless the body is smooth against these very times, their rounding in the log would pass for noise.
	isUnproven := r.body.point == nil || len(r.Findings) > 0
	if isUnproven && large < 0.001 && r.capture.TimesRoundedTo(0.001) {
		r.note("The times are rounded to milliseconds, which hides any smaller noise. Log them with six decimals.")
		return
	}
	f := Finding{Cause: NoisyFrameTime, Size: large * r.pace, Delay: large}
	for i := 1; i < len(r.clock); i++ {
		miss := math.Abs(r.clock[i] - r.clock[i-1] - (p.grid[i] - p.grid[i-1]))
		if miss < usual {
			continue
		}
		if speed := r.speedAt(i); r.body.point == nil || speed > r.pace/10 {
			f.Jolts = append(f.Jolts, r.jolt(i, miss*speed))
		}
	}
	f.Evidence = fmt.Sprintf("Frame times scatter by up to %s round a beat of %s that never slips.", milliseconds(large), milliseconds(p.period))
	if r.body.point != nil {
		f.Evidence += " The body moves by those times, and the display shows it on the beat."
	}
	if len(f.Jolts) > 0 {
		r.add(f)
	}
}
