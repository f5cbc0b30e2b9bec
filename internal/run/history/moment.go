package history

import (
	"math"
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/internal/run/diagnose"
	"example.com/footfall/movement"
)

// slack makes times that are equal on paper equal here.
const slack = 1e-9 // s

// momentOf gathers what the history knows of a frame, for the diagnosis to judge.
func (h *History) momentOf(number int, before, frame *FrameRecord) diagnose.Moment {
	m := diagnose.Moment{
		Lasted:     frame.Time - before.Time,
		Shown:      frame.Pose.Time - before.Pose.Time,
		Ticks:      frame.LastTick - before.LastTick,
		Correction: h.correctedBy(number, frame),
	}
	m.Usual, m.Shortest = h.usualFrame(number)
	m.Shortest = min(m.Shortest, h.Frames.TimeOf(number+1)-frame.Time)
	if frame.Speed != h.Frames.At(number-1-framesJudgedBy).Speed { // the user changed the frames' length
		m.Usual = m.Lasted
	}
	step := frame.Feet.Sub(before.Feet)
	if frame.Cuts != before.Cuts || m.Lasted <= 0 {
		// A cut is no jolt, unless it is a correction too large to ease.
		if len(h.Corrections.Of(number)) > 0 && m.Correction > diagnose.LeastJolt {
			m.Miss = min(step.Len(), m.Correction)
		}
		return m
	}
	m.IsUpward = math.Abs(step.Unit().Dot(frame.Pose.Up)) > 0.7
	h.compareWithTicks(&m, before, frame, step)
	if after := h.Frames.At(number + 1); before.Standing && frame.Standing && after.Standing && after.Cuts == frame.Cuts {
		m.Shake = frame.Camera.Dist(before.Camera.Lerp(after.Camera, m.Lasted/(after.Time-before.Time)))
	}
	return m
}

const framesJudgedBy = 9

// usualFrame returns the median and the least length of the frames before one.
func (h *History) usualFrame(number int) (median, least float64) {
	var room [framesJudgedBy]float64
	lengths := room[:0]
	later := h.Frames.TimeOf(number - 1)
	for i := number - 2; i >= h.Frames.First() && len(lengths) < len(room); i-- {
		earlier := h.Frames.TimeOf(i)
		lengths = append(lengths, later-earlier)
		later = earlier
	}
	slices.Sort(lengths)
	return lengths[len(lengths)/2], lengths[0]
}

// correctedBy returns the largest correction that the picture may still be easing over.
func (h *History) correctedBy(number int, frame *FrameRecord) (shift float64) {
	const easing = 0.3 // s
	for _, c := range slices.Backward(h.Corrections.Through(number)) {
		if c.Value.Time < max(frame.Time-easing, frame.Origin) {
			break
		}
		shift = max(shift, c.Value.Shift.Len())
	}
	return shift
}

// compareWithTicks fills in what the ticks did over the stretch of time that a frame moved on by.
func (h *History) compareWithTicks(m *diagnose.Moment, before, frame *FrameRecord, step geom.Vec) {
	m.Miss, m.OwnMiss = math.Inf(1), math.Inf(1)
	latest := h.Ticks.At(int(frame.LastTick))
	skew := latest.End - latest.Time
	loop := h.LoopOf(int(frame.LastTick))
	from := max(h.Ticks.By(before.Pose.Time-skew), loop.FirstTick)
	to := max(h.Ticks.By(frame.Pose.Time-skew-2*slack), loop.FirstTick) + 1
	// Any velocity on the way from one of a tick's to the next will do, since it may have changed at any moment.
	allow := func(a, b geom.Vec) {
		m.Miss = min(m.Miss, diagnose.Miss(step, a, b, m.Usual).Len())
		m.OwnMiss = min(m.OwnMiss, diagnose.Miss(step, a, b, m.Lasted).Len())
	}
	previous := h.Ticks.At(max(from-2, loop.FirstTick))
	for i := max(from-1, loop.FirstTick); i <= min(to, loop.LastTick); i++ {
		t := h.Ticks.At(i)
		if t.Height != previous.Height {
			m.Grew = t.Height - previous.Height
		}
		if seconds := t.End - t.Start; i >= from && seconds > 0 && t.Cuts == previous.Cuts {
			moved := t.Feet.Sub(previous.Feet)
			allow(previous.Velocity, t.Velocity)
			allow(previous.Velocity, moved.Scale(1/seconds))
			allow(moved.Scale(1/seconds), t.Velocity)
			if t.Start >= before.Pose.Time-slack && t.Start < frame.Pose.Time-slack {
				if math.Abs(t.Rise) > math.Abs(m.Rise) {
					m.Rise = t.Rise
				}
				if !(t.Tags | previous.Tags).Has(movement.TagFalling) {
					m.LiftOff = max(m.LiftOff, math.Abs(moved.AddScaled(t.Velocity, -seconds).Dot(t.Up)))
				}
			}
		}
		previous = t
	}
	if math.IsInf(m.Miss, 1) {
		m.Miss, m.OwnMiss = 0, 0
	}
}
