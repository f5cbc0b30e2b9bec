package history

import (
	"example.com/footfall/internal/run/diagnose"
	"example.com/footfall/internal/run/frame"
)

// Spike is a burst of jolts with one cause. It is judged by the ticks and frames alone, and never by the settings.
type Spike struct {
	diagnose.Burst
	Cause diagnose.Cause

	// The evidence is the worst jolt's moment, or in a capture the finding that it is part of.
	moment  diagnose.Moment
	finding *diagnose.Finding
}

// IsCaptured reports whether the spike is in another game's log.
func (s *Spike) IsCaptured() bool { return s.finding != nil }

// Evidence says what in the history points to the cause.
func (s *Spike) Evidence() string {
	if s.finding != nil {
		return s.finding.Evidence
	}
	return s.moment.Evidence(s.Cause)
}

// Review finds the spikes in the frames that have their next frame and their next tick.
// Frames that come with their jolts need no review.
func (h *History) Review() {
	if h.Traits.Judged {
		return
	}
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
		moment := h.momentOf(number, &before, &frame)
		if cause, size := moment.Judge(); cause != "" {
			jolt := diagnose.Jolt{Frame: number, Time: frame.Time, Size: size}
			h.addJolt(Spike{Burst: diagnose.BurstOf(jolt), Cause: cause, moment: moment})
		}
	}
}

// addJolt notes the jolt of a frame, as a new spike or as part of the last.
func (h *History) addJolt(s Spike) {
	if n := len(h.Spikes); n > 0 && h.Spikes[n-1].Value.IsGoingOn(s.Time) {
		last := &h.Spikes[n-1]
		switch isCamera, wasCamera := s.Cause == diagnose.CameraJolt, last.Value.Cause == diagnose.CameraJolt; {
		case isCamera && !wasCamera: // it only followed the body
			return
		case wasCamera && !isCamera && last.At >= s.Frame-2:
			h.Spikes = h.Spikes[:n-1]
		case s.Cause == last.Value.Cause && last.Value.Absorb(s.Jolt):
			if last.Value.Frame == s.Frame {
				last.At = s.Frame
				last.Value.moment = s.moment
			}
			return
		}
	}
	h.Spikes.Add(s.Frame, s)
}

// addCapturedJolt notes the jolt that the diagnosis of a capture found in a frame.
func (h *History) addCapturedJolt(number int, f *frame.Frame) {
	jolt := diagnose.Jolt{Frame: number, Time: f.Time, Size: f.JoltSize}
	h.addJolt(Spike{Burst: diagnose.BurstOf(jolt), Cause: f.Jolt.Cause, finding: f.Jolt})
}
