package diagnose

import (
	"fmt"
	"math"
)

// Moment is one frame of a run whose ticks are known, as the window knows those of its own panes.
// A capture's causes must be worked out from many frames, and a moment's can be read from one.
type Moment struct {
	// Lasted is the frame's length, and Usual that of the frames before it, in seconds.
	Lasted, Usual float64
	// Shortest is the least length among those frames and the next. Noise makes short frames too, and a drop does not.
	Shortest float64
	// Shown is the seconds of the simulation by which it moved the picture on, and Ticks how many it took.
	Shown float64
	Ticks int64

	// Miss and OwnMiss are the step's [Miss] from what the ticks allow, in a usual frame and in this one.
	Miss, OwnMiss float64
	// IsUpward is whether the step was mostly along the body's up.
	IsUpward bool

	// Correction is the largest of the server's that the picture may still be making up.
	Correction float64
	// Grew is any change of the capsule's height about then.
	Grew float64
	// LiftOff is how far a tick on the ground moved the feet along up, beyond what its velocity explains.
	LiftOff float64
	// Rise is how far a tick moved the feet off the plane that they were walking on.
	Rise float64
	// Shake is how far the camera is off the line between its neighbouring frames.
	Shake float64
}

// leastShake is twice the least jolt, since a camera that follows a hard start bends further than the body.
const leastShake = 2 * LeastJolt

// Judge returns why the frame jolted and by how much, or no cause if it did not.
func (m *Moment) Judge() (cause Cause, size float64) {
	switch {
	case m.Miss > LeastJolt/2 && m.Correction > m.Miss/2:
		return Corrections, m.Miss
	case m.Grew != 0 && (m.LiftOff > LeastJolt || m.OwnMiss > LeastJolt && m.IsUpward):
		return OneTickPop, max(m.LiftOff, m.OwnMiss)
	case m.Miss > LeastJolt && m.OwnMiss < m.Miss/2 && m.Lasted > longFrame*m.Usual && m.Shortest > 0.8*m.Usual:
		return DroppedFrames, m.Miss
	case m.Miss > LeastJolt && m.OwnMiss < m.Miss/2:
		return NoisyFrameTime, m.Miss
	case m.Miss > LeastJolt && math.Abs(m.Rise) < m.Miss:
		return UnsmoothedTicks, m.Miss
	case math.Abs(m.Rise) > LeastJolt && m.Correction == 0:
		return Step, math.Abs(m.Rise)
	case m.Shake > leastShake:
		return CameraJolt, m.Shake
	}
	return "", 0
}

// Evidence says what in the moment points to the cause that Judge gave it.
func (m *Moment) Evidence(cause Cause) string {
	switch cause {
	case UnsmoothedTicks:
		ticks := [...]string{"no tick", "one tick", fmt.Sprint(m.Ticks, " ticks")}[min(max(m.Ticks, 0), 2)]
		return fmt.Sprintf("The frame lasted %s, took %s, and moved the picture on by %s of the simulation.", milliseconds(m.Lasted), ticks, milliseconds(m.Shown))
	case DroppedFrames, NoisyFrameTime:
		return fmt.Sprintf("The frame lasted %s where those before it lasted %s, and the body moved accordingly.", milliseconds(m.Lasted), milliseconds(m.Usual))
	case OneTickPop:
		return fmt.Sprintf("The capsule's height changed by %.2f m, and the feet did not stay on the ground through it.", math.Abs(m.Grew))
	case Step:
		side := "above"
		if m.Rise < 0 {
			side = "below"
		}
		return fmt.Sprintf("On the ground, one tick moved the feet %s %s the plane that they were walking on.", Millimetres(math.Abs(m.Rise)), side)
	case Corrections:
		return fmt.Sprintf("The server's word moved the body by %s, and the picture had to make that up.", Millimetres(m.Correction))
	}
	return "The body was drawn as it was simulated, but the camera's pivot left the line between its neighbouring frames."
}
