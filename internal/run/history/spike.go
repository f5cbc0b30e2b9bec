package history

import (
	"fmt"
	"math"
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/movement"
)

// slack makes times that are equal on paper equal here.
const slack = 1e-9 // s

// Cause is why a frame jolted.
type Cause string

// The causes.
const (
	Beating      Cause = "Tick and frame beating"
	UnevenFrame  Cause = "An uneven frame"
	StanceChange Cause = "A stance change"
	Step         Cause = "A step"
	Corrected    Cause = "A correction"
	Camera       Cause = "The camera"
)

// Spike is the worst of a run of jolts with one cause. It is judged by the ticks and
// frames alone, and never by the settings.
type Spike struct {
	Cause        Cause
	Time, Size   float64 // s, m
	Since, Until float64
	Count        int

	lasted, usual float64 // s: the frame, and those before it
	shown         float64 // s of the simulation that the frame moved on by
	ticks         int64   // that it took
	amount        float64 // m: the correction, or the change of height
}

// Evidence says what in the history points to the cause.
func (s *Spike) Evidence() string {
	ms := func(seconds float64) string { return fmt.Sprintf("%.1f ms", 1000*seconds) }
	switch s.Cause {
	case Beating:
		return fmt.Sprintf("The frame lasted %s, took %s, and moved the picture on by %s of the simulation.", ms(s.lasted),
			[...]string{"no tick", "one tick", fmt.Sprint(s.ticks, " ticks")}[min(max(s.ticks, 0), 2)], ms(s.shown))
	case UnevenFrame:
		return fmt.Sprintf("The frame lasted %s where those before it lasted %s, and the body moved accordingly.", ms(s.lasted), ms(s.usual))
	case StanceChange:
		return fmt.Sprintf("The capsule's height changed by %.2f m, and the feet did not stay on the ground through it.", math.Abs(s.amount))
	case Step:
		return fmt.Sprintf("On the ground, one tick moved the feet %.0f mm %s the plane that they were walking on.", 1000*math.Abs(s.amount),
			map[bool]string{true: "above", false: "below"}[s.amount > 0])
	case Corrected:
		return fmt.Sprintf("The server's word moved the body by %.0f mm, and the picture had to make that up.", 1000*s.amount)
	}
	return "The body was drawn as it was simulated, but the camera's pivot left the line between its neighbouring frames."
}

// The least jolts that count. Under these, ordinary acceleration would be marked.
const (
	leastJolt       = 0.02 // m
	leastCameraJolt = 0.04 // m
)

// Review finds the spikes in the frames that have their next frame and their next tick.
func (h *History) Review() {
	latest := h.Ticks.At(h.Ticks.Last())
	for h.reviewed = max(h.reviewed, h.Frames.First()+1); h.reviewed+1 < h.Frames.Last(); h.reviewed++ {
		number := h.reviewed + 1
		before, frame := h.Frames.At(number-1), h.Frames.At(number)
		if frame.Origin == latest.Origin && frame.Pose.Time > latest.End+slack {
			return
		}
		if before.Origin != h.Frames.ref(number+1).Origin { // the leap back to a script's start is no jolt
			continue
		}
		if spike := h.judge(number, &before, &frame); spike.Cause != "" {
			h.addSpike(number, spike)
		}
	}
}

func (h *History) addSpike(frame int, s Spike) {
	const pause, longest = 0.35, 1.5 // s: between the jolts of a run, and in all
	s.Since = s.Time
	s.Until = s.Time
	s.Count = 1
	if n := len(h.Spikes); n > 0 && s.Time-h.Spikes[n-1].Value.Until < pause {
		switch run := &h.Spikes[n-1]; {
		case s.Cause == Camera && run.Value.Cause != Camera: // it only followed the body
			return
		case run.Value.Cause == Camera && s.Cause != Camera && run.At >= frame-2:
			h.Spikes = h.Spikes[:n-1]
		case s.Cause == run.Value.Cause && s.Time-run.Value.Since < longest:
			since, count := run.Value.Since, run.Value.Count+1
			if s.Size > run.Value.Size {
				*run = Note[Spike]{frame, s}
			}
			run.Value.Since = since
			run.Value.Until = s.Time
			run.Value.Count = count
			return
		}
	}
	h.Spikes.Add(frame, s)
}

// motion is what the ticks did over the stretch of time that a frame moved on by.
type motion struct {
	miss, ownMiss float64 // m from any step that they allow, in a usual frame and in this one
	rise          float64 // the largest of a tick that the frame is the first to show
	grew          float64 // any change of height about then
	liftOff       float64 // how far the feet moved, in such a tick, beyond what its velocity explains
}

func (h *History) judge(number int, before, frame *FrameRecord) Spike {
	s := Spike{
		Time: frame.Time, lasted: frame.Time - before.Time, usual: h.usualFrame(number),
		shown: frame.Pose.Time - before.Pose.Time, ticks: frame.LastTick - before.LastTick,
	}
	if frame.Speed != h.Frames.At(number-1-framesJudgedBy).Speed { // the user changed the frames' length
		s.usual = s.lasted
	}
	step := frame.Feet.Sub(before.Feet)
	s.amount = h.correctedBy(number, frame)
	if frame.Cuts != before.Cuts || s.lasted <= 0 {
		if len(h.Corrections.Of(number)) > 0 && s.amount > leastJolt {
			s.Cause, s.Size = Corrected, step.Len()
		}
		return s
	}
	m := h.motionOf(before, frame, step, &s)
	s.Size = m.miss
	switch {
	case m.miss > leastJolt/2 && s.amount > m.miss/2:
		s.Cause = Corrected
	case m.grew != 0 && (m.liftOff > leastJolt || m.ownMiss > leastJolt && math.Abs(step.Unit().Dot(frame.Pose.Up)) > 0.7):
		s.Cause = StanceChange
		s.Size = max(m.liftOff, m.ownMiss)
		s.amount = m.grew
	case m.miss > leastJolt && m.ownMiss < m.miss/2:
		s.Cause = UnevenFrame
	case m.miss > leastJolt && math.Abs(m.rise) < m.miss:
		s.Cause = Beating
	case math.Abs(m.rise) > leastJolt && s.amount == 0:
		s.Cause = Step
		s.Size = math.Abs(m.rise)
		s.amount = m.rise
	default:
		after := h.Frames.At(number + 1)
		s.Size = frame.Camera.Dist(before.Camera.Lerp(after.Camera, s.lasted/(after.Time-before.Time)))
		if s.Size > leastCameraJolt && before.Standing && frame.Standing && after.Standing && after.Cuts == frame.Cuts {
			s.Cause = Camera
		}
	}
	return s
}

const framesJudgedBy = 9

// usualFrame returns the median length of the frames before one.
func (h *History) usualFrame(number int) float64 {
	var room [framesJudgedBy]float64
	lengths, later := room[:0], h.Frames.TimeOf(number-1)
	for i := number - 2; i >= h.Frames.First() && len(lengths) < len(room); i-- {
		earlier := h.Frames.TimeOf(i)
		lengths, later = append(lengths, later-earlier), earlier
	}
	slices.Sort(lengths)
	return lengths[len(lengths)/2]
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

func (h *History) motionOf(before, frame *FrameRecord, step geom.Vec, s *Spike) motion {
	m := motion{miss: math.Inf(1), ownMiss: math.Inf(1)}
	latest := h.Ticks.At(int(frame.LastTick))
	skew := latest.End - latest.Time
	loop := h.LoopOf(int(frame.LastTick))
	from := max(h.Ticks.By(before.Pose.Time-skew), loop.FirstTick)
	to := max(h.Ticks.By(frame.Pose.Time-skew-2*slack), loop.FirstTick) + 1
	// Any velocity on the way from one of a tick's to the next will do, since it may have changed at any moment.
	allow := func(a, b geom.Vec) {
		m.miss = min(m.miss, offSegment(step, a.Scale(s.usual), b.Scale(s.usual)))
		m.ownMiss = min(m.ownMiss, offSegment(step, a.Scale(s.lasted), b.Scale(s.lasted)))
	}
	previous := h.Ticks.At(max(from-2, loop.FirstTick))
	for i := max(from-1, loop.FirstTick); i <= min(to, loop.LastTick); i++ {
		t := h.Ticks.At(i)
		if t.Height != previous.Height {
			m.grew = t.Height - previous.Height
		}
		if seconds := t.End - t.Start; i >= from && seconds > 0 && t.Cuts == previous.Cuts {
			moved := t.Feet.Sub(previous.Feet)
			allow(previous.Velocity, t.Velocity)
			allow(previous.Velocity, moved.Scale(1/seconds))
			allow(moved.Scale(1/seconds), t.Velocity)
			if t.Start >= before.Pose.Time-slack && t.Start < frame.Pose.Time-slack {
				if math.Abs(t.Rise) > math.Abs(m.rise) {
					m.rise = t.Rise
				}
				if !(t.Tags | previous.Tags).Has(movement.TagFalling) {
					m.liftOff = max(m.liftOff, math.Abs(moved.AddScaled(t.Velocity, -seconds).Dot(t.Up)))
				}
			}
		}
		previous = t
	}
	if math.IsInf(m.miss, 1) {
		return motion{}
	}
	return m
}

func offSegment(p, a, b geom.Vec) float64 {
	along := b.Sub(a)
	return p.Dist(a.AddScaled(along, geom.Clamp(p.Sub(a).Dot(along)/max(along.Dot(along), 1e-18), 0, 1)))
}
