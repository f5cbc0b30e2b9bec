package rigfile

import (
	"math"
	"math/cmplx"
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/meshfile"
)

// samples is how many steps of time a clip is measured in.
const samples = 240

// A trace is the paths of a clip's hips and soles, in standing space.
type trace struct {
	seconds      float64
	hips         []geom.Vec
	balls, heels [2][]geom.Vec
	// kneeLead is how far ahead of the line from hip to heel the knees are, on average.
	kneeLead float64
}

func (r *reader) trace(clip *meshfile.Clip) *trace {
	t := &trace{seconds: clip.Seconds}
	for i := range samples + 1 {
		copy(r.pose, r.Stance)
		clip.Sample(r.pose, clip.Seconds*float64(i)/samples)
		r.Compose(r.matrices, r.pose, r.Place)
		t.hips = append(t.hips, r.hipsIn(r.matrices))
		if !r.HasLegs() {
			continue
		}
		for side, leg := range r.Legs {
			ball, heel := Point(&r.matrices[leg.Last()], leg.Ball), Point(&r.matrices[leg.Last()], leg.Heel)
			t.balls[side] = append(t.balls[side], ball)
			t.heels[side] = append(t.heels[side], heel)
			if leg.Shin != NoBone {
				straight := Origin(&r.matrices[leg.Thigh]).Lerp(heel.Lerp(ball, 0.5), 0.5)
				t.kneeLead += (Origin(&r.matrices[leg.Shin]).Z - straight.Z) / (2 * samples)
			}
		}
	}
	return t
}

// drift returns how far the clip moves the hips on the level, which is its root motion.
func (t *trace) drift() geom.Vec { return t.hips[samples].Sub(t.hips[0]).Flatten(geom.Vec{Y: 1}) }

// contact returns the height of a sole's lower end over one step of time, and how far forward that end moves on the spot.
func (t *trace) contact(side, i int) (height, advance float64) {
	path := t.balls[side]
	if t.heels[side][i].Y < path[i].Y {
		path = t.heels[side]
	}
	return (path[i].Y + path[i+1].Y) / 2, path[i+1].Z - path[i].Z - t.drift().Z/samples
}

// swingsForward is 1 if the feet are higher going toward +Z than going back, and -1 if they are lower.
func (t *trace) swingsForward() float64 {
	area := 0.0 // of the loops that the feet draw, seen from the side
	for side := range t.balls {
		for i := range samples {
			height, _ := t.contact(side, i)
			area += height * (t.balls[side][i+1].Z - t.balls[side][i].Z - t.drift().Z/samples)
		}
	}
	return geom.Clamp(100*area, -1, 1)
}

// speed returns the median speed at which the feet go back while they are on the ground, and for what share of the time they are.
func (t *trace) speed() (speed, duty float64) {
	var speeds []float64
	for side := range t.balls {
		low, high := math.Inf(1), math.Inf(-1)
		for i := range samples {
			height, advance := t.contact(side, i)
			high = max(high, height)
			if advance < 0 {
				low = min(low, height)
			}
		}
		ground := low + geom.Clamp(0.2*(high-low), 0.004, 0.015)
		for i := range samples {
			if height, advance := t.contact(side, i); advance < 0 && height <= ground {
				speeds = append(speeds, -advance*samples/t.seconds)
			}
		}
	}
	if len(speeds) == 0 {
		return 0, 0
	}
	slices.Sort(speeds)
	return speeds[len(speeds)/2], float64(len(speeds)) / (2 * samples)
}

// rhythm finds the strongest wave in how far the left foot leads the right. It gives no cycles for a clip that takes no strides.
func (t *trace) rhythm() (cycles int, midStance float64) {
	const mostCycles = 12
	strongest := 0.02 // of its height: any less is a shuffle
	for n := 1; n <= mostCycles; n++ {
		var wave complex128
		for i := range samples {
			wave += cmplx.Rect(t.balls[left][i].Z-t.balls[right][i].Z, 2*math.Pi*float64(n*i)/samples) * 2 / samples
		}
		if size, angle := cmplx.Polar(wave); size > strongest {
			strongest = size
			cycles = n
			midStance = math.Mod(angle/(2*math.Pi)+1.25, 1) // a quarter of a cycle after its longest lead
		}
	}
	return cycles, midStance
}

// lowerSole returns the height of whichever sole is lower.
func (t *trace) lowerSole(i int) float64 {
	return min(t.balls[left][i].Y, t.heels[left][i].Y, t.balls[right][i].Y, t.heels[right][i].Y)
}

// rise returns the part of a jump to play. A clip that crouches first, or lands again, has more than the rise.
func (t *trace) rise() (from, to float64) {
	const offGround = 0.03
	top := 0
	for i := range samples + 1 {
		if t.lowerSole(i) > t.lowerSole(top) {
			top = i
		}
	}
	if t.lowerSole(top) < offGround {
		return 0, t.seconds
	}
	takeOff := top
	for takeOff > 0 && t.lowerSole(takeOff) > offGround/2 {
		takeOff--
	}
	if t.lowerSole(samples) > offGround {
		top = samples
	}
	return t.seconds * float64(takeOff) / samples, t.seconds * float64(top) / samples
}

func (r *reader) measureMotions() {
	r.adoptOnlyClip()
	for gait, m := range r.Motions {
		if m != nil {
			r.measure(m, Gait(gait))
		}
	}
}

// adoptOnlyClip takes a lone clip with no useful name, as Mixamo exports, for a walk or a run if it strides.
func (r *reader) adoptOnlyClip() {
	if len(r.Clips) != 1 || r.Motions != [MotionCount]*Motion{} || len(r.corrections.clips) > 0 || !r.HasLegs() {
		return
	}
	t := r.trace(&r.Clips[0])
	if cycles, _ := t.rhythm(); cycles == 0 || t.swingsForward() < 0.3 {
		return
	}
	const fastestWalk = 1.3 // heights a second
	gait := Walk
	if speed, _ := t.speed(); speed > fastestWalk {
		gait = Run
	}
	r.Motions[gait] = &Motion{Clip: &r.Clips[0]}
	r.note("its only clip is taken for a %v, from how its feet move", gait)
}

func (r *reader) measure(m *Motion, gait Gait) {
	t := r.trace(m.Clip)
	up := geom.Vec{Y: 1}
	home := r.hipsIn(r.Standing)
	m.To = m.Seconds
	if gait == Jump || gait == Fall {
		// The controller moves the body through the air, so the hips may sink, and go nowhere else.
		for _, hips := range t.hips {
			off := hips.Sub(home)
			m.travel = append(m.travel, geom.V(off.X, max(off.Y, 0), off.Z))
		}
		m.Loops = !r.HasLegs() || t.balls[left][0].Dist(t.balls[left][samples])+t.balls[right][0].Dist(t.balls[right][samples]) < 0.05
		if gait == Jump && r.HasLegs() {
			m.From, m.To = t.rise()
		}
		return
	}
	var middle geom.Vec
	for _, hips := range t.hips {
		middle = middle.AddScaled(hips.Sub(home).Flatten(up), 1.0/(samples+1))
		m.HipsHeight += hips.Y / (samples + 1)
	}
	for i := range t.hips {
		m.travel = append(m.travel, middle.AddScaled(t.drift(), float64(i)/samples-0.5))
	}
	if gait == Idle || m.Seconds == 0 || !r.HasLegs() {
		return
	}
	m.Cycles, m.MidStance = t.rhythm()
	if m.Cycles > 0 {
		m.Speed, m.Duty = t.speed()
	} else {
		r.note("the feet take no strides in %q, so it has no speed", m.Name)
	}
}
