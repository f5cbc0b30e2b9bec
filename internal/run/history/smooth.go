package history

import (
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/internal/run/frame"
)

// Smoother works out how a history's frames would have been drawn under another kind of smoothing. It takes
// each frame's latest tick again in a world of its own, so the poses come from the engine's own smoothing.
type Smoother struct {
	level     *engine.Level
	replayers map[engine.Smoothing]*Replayer
}

// NewSmoother returns a smoother for the histories of a level.
func NewSmoother(level *engine.Level) *Smoother {
	return &Smoother{level: level, replayers: map[engine.Smoothing]*Replayer{}}
}

// sameInstant is how near two poses' times are when they are of one moment. A link's clock is steered between ticks.
const sameInstant = 1e-3 // s

// Smooth changes the poses of a recorded frame, whose latest tick has a number, to those of some smoothing.
func (s *Smoother) Smooth(f *frame.Frame, h *History, number int, smoothing engine.Smoothing) {
	played := f.Settings.Tick
	if played.Policy != engine.Fixed || h.StartsLoop(number) {
		return
	}
	tick := h.Ticks.At(number)
	now := f.Time + tick.Skew()
	wanted := s.draw(h, number, now, smoothing)
	if wanted == nil {
		return
	}
	recorded := f.Player.Pose
	pose := wanted.Player.Drawn()
	if smoothing == played.Smoothing && math.Abs(pose.Time-recorded.Time) < sameInstant {
		return
	}
	for i := range f.Others {
		if f.Others[i].Number == frame.Companion && wanted.companion != nil {
			f.Others[i].Pose = wanted.companion.Drawn()
		}
	}

	// Whatever else moved the recorded pose, such as the easing of a correction, moves the new one too.
	switch played.Smoothing {
	case engine.Interpolate:
		now = recorded.Time + 1/played.Rate
	case engine.Extrapolate, engine.Partial:
		now = recorded.Time
	}
	if plain := s.draw(h, number, now, played.Smoothing).Player.Drawn(); math.Abs(plain.Time-recorded.Time) < frame.Slack {
		pose.Feet = pose.Feet.Add(recorded.Feet.Sub(plain.Feet))
	}
	pose.Cuts = recorded.Cuts
	f.Player.Pose = pose
}

// draw returns a replayer that has drawn a world's time, at which a tick was the latest. It is nil if the tick cannot be stepped.
func (s *Smoother) draw(h *History, number int, now float64, smoothing engine.Smoothing) *Replayer {
	tick := h.Ticks.At(number)
	rate := h.Rules.InForce(number).Tick.Rate
	r := s.replayer(h, engine.Ticking{Policy: engine.Fixed, Rate: rate, Smoothing: smoothing})
	if r.companion != nil {
		r.companion.State = h.Ticks.ref(number - 1).Companion.State
	}
	if !r.Put(h, number-1) || !h.CanStep(&tick.Player.State) || r.companion != nil && !h.CanStep(&r.companion.State) {
		return nil
	}
	for _, note := range h.Changes.Of(number) {
		if change := &note.Value; !change.OfCompanion && !change.Teleported && h.CanStep(&change.State) {
			r.Player.Correct(change.State)
		}
	}
	r.setUpStep(h, number)
	r.World.AfterTick = func() {
		if r.Player.State != tick.Player.State { // in a recording of another release
			r.Player.Correct(tick.Player.State)
		}
		// A partial step is given the command that the next tick will have.
		if number < h.LoopOf(number).LastTick {
			r.playerCommand.command = h.Ticks.ref(number + 1).Player.Command
		}
	}
	start := r.World.Time()
	beforeNextTick := start + 2/rate - 2*frame.Slack
	r.World.Frame(min(max(now, start+1/rate), beforeNextTick))
	return r
}

// replayer returns one that has only ever ticked in one way, since a world eases from one way to another.
func (s *Smoother) replayer(h *History, ticking engine.Ticking) *Replayer {
	r := s.replayers[ticking.Smoothing]
	if r == nil || r.ticking != ticking {
		r = newReplayer(s.level, ticking)
		if h.Followed {
			r.addCompanion()
		}
		s.replayers[ticking.Smoothing] = r
	}
	return r
}
