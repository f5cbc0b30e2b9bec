package diagnose

import (
	"math"
	"slices"
)

// Feel is how the captured character moves. Each figure is 0 where the capture does not show it.
type Feel struct {
	Speed        float64 // m/s
	TimeToSpeed  float64 // s
	StopDistance float64 // m
	JumpHeight   float64 // m
	AirTime      float64 // s

	// upsideDown is whether the jumps go towards -Y, as on a 2D screen.
	upsideDown bool
}

// feelOf measures a track. The tick rate is 0 where it is not known.
func feelOf(t *track, tickRate float64) Feel {
	var f Feel
	if len(t.point) < 8 {
		return f
	}
	f.Speed = cruisingSpeed(t)
	if f.Speed > 0 {
		starts, stops := ramps(t, f.Speed, tickRate)
		f.TimeToSpeed = median(starts)
		f.StopDistance = f.Speed * median(stops) / 2
	}
	jumps := jumpsOf(t, 1)
	if inverted := jumpsOf(t, -1); len(inverted) > len(jumps) {
		jumps = inverted
		f.upsideDown = true
	}
	// A held jump is the highest. The lower ones were let go early.
	var highest float64
	for _, j := range jumps {
		highest = max(highest, j.height)
	}
	var heights, airTimes []float64
	for _, j := range jumps {
		if j.height > 0.93*highest {
			heights = append(heights, j.height)
			airTimes = append(airTimes, j.airTime)
		}
	}
	f.JumpHeight = median(heights)
	f.AirTime = median(airTimes)
	return f
}

// cruisingSpeed returns the level speed that is held for longest.
func cruisingSpeed(t *track) float64 {
	reach := max(2, t.samplesIn(0.15))
	var held []float64
	for i := reach; i+reach < len(t.point); i += 1 + len(t.point)/20000 {
		before, after := level(t.chord(i-reach, i)), level(t.chord(i, i+reach))
		rounding := t.grain.Len() / (t.time[i] - t.time[i-reach])
		if speed := before.Add(after).Len() / 2; speed > 0.1+rounding && before.Dist(after) < 0.03*speed+rounding {
			held = append(held, speed)
		}
	}
	slices.Sort(held)
	var most []float64
	for from, to := 0, 0; to < len(held); to++ {
		for held[from] < 0.94*held[to] {
			from++
		}
		if to+1-from >= len(most) {
			most = held[from : to+1]
		}
	}
	return median(most)
}

// ramps returns how long each start from rest took to reach a speed, and each stop to lose it.
// They are timed between a fifth and four fifths of it, since the ends are blurred by ticks.
func ramps(t *track, speed, tickRate float64) (starts, stops []float64) {
	const low, high = 0.2, 0.8
	// Between two ticks an interpolated body keeps one speed, so over less than a tick a ramp would look like stairs.
	share := func(i int) float64 {
		if tickRate == 0 || t.lasted(i) >= 1/tickRate {
			return level(t.velocity(i)).Len() / speed
		}
		middle, half := (t.time[i-1]+t.time[i])/2, 0.5/tickRate
		return level(t.at(middle+half).Sub(t.at(middle-half))).Len() * tickRate / speed
	}
	crossing := func(i int, mark float64) float64 {
		before, now := (t.time[i-2]+t.time[i-1])/2, (t.time[i-1]+t.time[i])/2
		return before + (now-before)*(mark-share(i-1))/(share(i)-share(i-1))
	}
	// A turn passes through rest without staying there.
	restsAt := func(time float64) bool { return level(t.at(time+0.03).Sub(t.at(time-0.03))).Len() < 0.06*speed*low/4 }
	var rose, fell float64
	var rising, falling bool
	for i := 2; i < len(t.point); i++ {
		if t.isCut(i) || t.isCut(i-1) {
			rising, falling = false, false
			continue
		}
		before, now := share(i-1), share(i)
		if before < low && now >= low {
			rose = crossing(i, low)
			rising = true
		}
		if before >= high && now < high {
			fell = crossing(i, high)
			falling = true
		}
		if rising && before < high && now >= high {
			if seconds := (crossing(i, high) - rose) / (high - low); restsAt(rose - low*seconds - 0.05) {
				starts = append(starts, seconds)
			}
			rising = false
		}
		if falling && before >= low && now < low {
			if seconds := (crossing(i, low) - fell) / (high - low); restsAt(fell + high*seconds + 0.05) {
				stops = append(stops, seconds)
			}
			falling = false
		}
	}
	return starts, stops
}

type jump struct{ height, airTime float64 }

// jumpsOf returns the arcs that leave a level and come back to it, with up as 1 or -1 along Y.
func jumpsOf(t *track, up float64) (jumps []jump) {
	const lowest, longest = 0.1, 4.0 // m, s
	height := func(i int) float64 { return up * t.point[i].Y }
	// foot follows the way down from an apex to where it ends, and so finds the ground.
	foot := func(apex, way int) int {
		lowestAt := apex
		for i := apex + way; i >= 0 && i < len(t.point) && math.Abs(t.time[i]-t.time[apex]) < longest; i += way {
			drop := height(apex) - height(lowestAt)
			if height(i) < height(lowestAt)-drop/200 {
				lowestAt = i
			} else if height(i) > height(apex) || math.Abs(t.time[i]-t.time[lowestAt]) > 0.06+max(0, 0.1-drop/4) {
				break
			}
		}
		return lowestAt
	}
	// width returns how long the arc stays above a height.
	width := func(apex int, mark float64) (seconds float64) {
		for _, way := range []int{-1, 1} {
			i := apex
			for height(i+way) > mark {
				i += way
			}
			share := (height(i) - mark) / (height(i) - height(i+way))
			seconds += math.Abs(t.time[i] + share*(t.time[i+way]-t.time[i]) - t.time[apex])
		}
		return seconds
	}
	for apex := 1; apex+1 < len(t.point); apex++ {
		if height(apex) <= height(apex-1) || height(apex) < height(apex+1) {
			continue
		}
		takeOff, landing := foot(apex, -1), foot(apex, 1)
		rise := height(apex) - height(takeOff)
		if rise < lowest || math.Abs(height(landing)-height(takeOff)) > rise/12 {
			continue
		}
		// A parabola's width goes by the root of the drop from its top. A hill's or a double jump's does not.
		wide, narrow := width(apex, height(apex)-0.9*rise), width(apex, height(apex)-0.45*rise)
		if math.Abs(wide/narrow/math.Sqrt2-1) < 0.15 && wide > 2*t.longestTick {
			jumps = append(jumps, jump{rise, wide / math.Sqrt(0.9)})
		}
		apex = landing
	}
	return jumps
}
