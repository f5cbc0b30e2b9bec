package diagnose

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/footfall/geom"
)

// wobbles returns the samples at which the velocity along an axis swings back, where it does so again
// and again, faster than a player or a gait could make it. Each jolt's Frame is a sample of the track.
func (r *Report) wobbles(t *track, axis int) (found []Jolt) {
	const fewest = 7 // swings in a row
	usual := quantileOf(len(t.time)-1, 0.5, func(i int) float64 { return t.lasted(i + 1) })
	slowest := max(1.5*t.longestTick, 3.5*usual)
	leastSwing := r.length(0.0005)/min(max(usual, 0.01), t.longestTick) + 2.5*t.grain.Array()[axis]/usual

	var run []Jolt
	finish := func() {
		if len(run) >= fewest {
			found = append(found, run...)
		}
		run = run[:0]
	}
	direction := 1.0
	var extreme, turned float64 // the velocity at its farthest since the last turn, and at that turn
	extremeAt, turnedAt := 1, 1
	for i := 1; i < len(t.point); i++ {
		velocity := (t.point[i].Array()[axis] - t.point[i-1].Array()[axis]) / t.lasted(i)
		if direction*(velocity-extreme) > 0 {
			extreme, extremeAt = velocity, i
		}
		// A twentieth of the speed is allowed, for a clock that is a little off the game's own.
		if direction*(extreme-velocity) <= leastSwing+math.Abs(extreme+velocity)/40 {
			continue
		}
		seconds := t.time[extremeAt] - t.time[turnedAt]
		if seconds > slowest {
			finish()
		} else {
			run = append(run, Jolt{Frame: extremeAt, Time: t.time[extremeAt], Size: math.Abs(extreme-turned) * seconds / 2})
		}
		turned, turnedAt = extreme, extremeAt
		extreme, extremeAt = velocity, i
		direction = -direction
	}
	finish()
	return found
}

// judgeWobbles names a shake in the height alone, on the ground, as chatter, and any other as unexplained.
func (r *Report) judgeWobbles() {
	t := &r.body
	upward := r.wobbles(t, 1)
	sideways := slices.Concat(r.wobbles(t, 0), r.wobbles(t, 2))
	reach := max(2, t.samplesIn(t.longestTick))
	airborne := 0
	for _, j := range upward {
		from, to := max(0, j.Frame-reach), min(len(t.point)-1, j.Frame+reach)
		if v := t.chord(from, to); math.Abs(v.Y) > max(r.pace/5, 0.7*level(v).Len()) {
			airborne++
		}
	}
	isOnlyUpward := len(sideways) < len(upward)/2 || typical(sideways) < typical(upward)/3
	if typical(upward) >= r.length(0.001) && isOnlyUpward && airborne <= len(upward)/12 {
		f := r.shake(GroundChatter, t, upward)
		f.Evidence = fmt.Sprintf("On the ground, the height goes up and down by %s, and turned %d times. The level motion does not.", Millimetres(f.Size), len(upward))
		r.add(f)
		t.calm(upward, reach, false)
		upward = nil
	}
	if shakes := r.plainShakes(t, slices.Concat(upward, sideways)); shakes != nil {
		r.addUnexplained(t, shakes, "body")
		t.calm(shakes, reach, true)
		return
	}
	// A camera that follows a faulty body shakes with it, so only a sound one's is news.
	if camera := &r.camera; len(r.Findings) == 0 && len(camera.point) > 8 {
		all := slices.Concat(r.wobbles(camera, 0), r.wobbles(camera, 1), r.wobbles(camera, 2))
		if shakes := r.plainShakes(camera, all); shakes != nil && r.isEvenlyPaced() {
			r.addUnexplained(camera, shakes, "camera")
		}
	}
}

// isEvenlyPaced reports whether the frames are so alike that an eased camera takes even steps.
func (r *Report) isEvenlyPaced() bool {
	usual, _ := r.pacing.scatter(r.clock)
	return r.pacing.steady && usual < leastScatter && slices.Max(r.pacing.beats) < 2
}

// plainShakes returns the wobbles that are large enough to see and to be sure of, in order, or nil if they are few.
func (r *Report) plainShakes(t *track, wobbles []Jolt) []Jolt {
	least := r.length(0.003) + 2*t.doubt*r.pace + t.grain.Len()
	wobbles = slices.DeleteFunc(wobbles, func(j Jolt) bool { return j.Size < least })
	if len(wobbles) < 12 {
		return nil
	}
	slices.SortStableFunc(wobbles, func(a, b Jolt) int { return cmp.Compare(a.Frame, b.Frame) })
	return wobbles
}

func (r *Report) shake(cause Cause, t *track, wobbles []Jolt) Finding {
	f := Finding{Cause: cause, Size: typical(wobbles)}
	for _, j := range wobbles {
		f.Jolts = append(f.Jolts, r.jolt(int(t.frame[j.Frame]), min(j.Size, 2*f.Size)))
	}
	return f
}

func (r *Report) addUnexplained(t *track, wobbles []Jolt, what string) {
	f := r.shake(Unexplained, t, wobbles)
	f.Evidence = fmt.Sprintf("The %s shakes by %s, in a way that follows neither ticks, the frame times, a grid nor the floor.", what, Millimetres(f.Size))
	r.add(f)
}

// calm smooths the samples about some wobbles. None moves by much more than the wobbles' own size, so that a take-off stays sharp.
func (t *track) calm(wobbles []Jolt, reach int, sideways bool) {
	most := 0.6 * typical(wobbles)
	reach = min(reach, 6)
	for _, reach := range []int{reach, reach - 1} { // two widths, since one lets some rhythms through
		mended := slices.Clone(t.point)
		next := 0
		for _, j := range wobbles {
			for i := max(next, j.Frame-3*reach); i < min(len(t.point), j.Frame+3*reach); i++ {
				shift := t.smoothed(i, reach).Sub(t.point[i])
				if !sideways {
					shift = geom.Vec{Y: shift.Y}
				}
				fade := min(1, most/max(shift.Len(), 1e-12))
				mended[i] = t.point[i].AddScaled(shift, fade)
				next = i + 1
			}
		}
		t.point = mended
	}
}
