package source

import (
	"math"
	"sort"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/companion"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// A simulation is what the live and networked sources share: a world that steps the player,
// a script that acts on it, and the frame that its ticks are gathered into.
type simulation struct {
	setup Setup
	frame frame.Frame

	// events is the script's, of which nextEvent is the first still to come.
	events    []script.Event
	nextEvent int

	world      *engine.World
	controller *movement.Controller
	player     *engine.Character
	companion  *companion.Companion // nil where this machine steps none

	step     frame.Step // the one that is under way
	blockers []collision.Capsule
	// stanceDrop is how far this frame's changes of stance move the capsule.
	stanceDrop float64
}

func newSimulation(setup Setup, origin float64, from *Resumption) simulation {
	s := simulation{setup: setup, events: setup.Script.Events}
	s.frame.Origin = origin
	s.frame.Time = origin
	if from != nil {
		s.frame.Time = from.Now
		s.frame.Elapsed = from.Now - origin
		s.frame.Imposed = from.Imposed
		s.nextEvent = sort.Search(len(s.events), func(i int) bool { return s.events[i].At > from.Start })
	}
	s.resolve()
	return s
}

// Frame returns the latest frame.
func (s *simulation) Frame() *frame.Frame { return &s.frame }

// EndScript cancels the events that are still to come.
func (s *simulation) EndScript() { s.events = s.events[:s.nextEvent] }

func (s *simulation) resolve() { s.frame.Settings = new(s.setup.Stack.Resolve(s.frame.Imposed)) }

// impose lays changes over the files' settings. Frames and snapshots share the old layer, so it is not changed in place.
func (s *simulation) impose(changes config.Layer) {
	s.frame.Imposed = s.frame.Imposed.With(changes...)
	s.resolve()
}

// takeDueEvents returns the events that come before a step that starts at a time.
func (s *simulation) takeDueEvents(start float64) []script.Event {
	first := s.nextEvent
	for s.nextEvent < len(s.events) && s.events[s.nextEvent].At <= start+frame.Slack {
		s.nextEvent++
	}
	return s.events[first:s.nextEvent]
}

// adoptCompanion puts the companion where a resumed run had it.
func (s *simulation) adoptCompanion(from *Resumption) {
	if s.companion != nil && from.Companion.State != (movement.State{}) {
		s.companion.Adopt(from.Companion.State)
	}
}

func (s *simulation) beginFrame(time float64) {
	f := &s.frame
	f.Elapsed = time
	f.Time = f.Origin + time
	f.Steps = f.Steps[:0]
	f.Others = f.Others[:0]
	f.Events = f.Events[:0]
	f.Corrections = f.Corrections[:0]
	s.blockers = s.blockers[:0]
	s.stanceDrop = 0
}

// beginStep notes what the next tick starts from.
func (s *simulation) beginStep() {
	s.step.PlayerBefore = s.player.State
	s.step.Layout = s.world.Layout()
	s.step.Start = s.world.Time()
}

// endStep adds the latest tick to the frame, and returns it. Skew is the world's time less the source's.
func (s *simulation) endStep(skew float64) *frame.Step {
	step, state := &s.step, &s.player.State
	step.Tick = frame.Tick{
		Tick:     meter.Tick{Time: s.frame.Origin + (s.world.Time() - skew), Feet: state.Feet(), Cuts: state.Cuts() % wire.CutsWrap},
		Number:   s.world.Tick(),
		Start:    step.Start,
		End:      s.world.Time(),
		Origin:   s.frame.Origin,
		Velocity: state.Velocity(),
		Up:       state.Up(),
		Height:   state.Height(),
		Tags:     state.Tags(),
		Rise:     s.rise(),
		Player:   frame.Move{Command: s.player.Command, State: *state},
	}
	if s.companion != nil {
		step.Companion = frame.Move{Command: s.companion.Character.Command, State: s.companion.State}
		step.CompanionBefore = s.companion.Began
	}
	step.Mode = s.controller.ModeName(state.Mode())
	step.FeetOnBase = s.feetOnBase()

	first := len(s.blockers)
	s.blockers = append(s.blockers, s.player.Others...)
	step.Blockers = s.blockers[first:]

	for _, e := range s.player.Last.Events {
		if e.Kind == movement.StanceChanged {
			s.stanceDrop += e.Amount / 2
		}
	}
	s.frame.Steps = append(s.frame.Steps, *step)
	step.Teleport = nil
	return &s.frame.Steps[len(s.frame.Steps)-1]
}

// rise returns how far the latest tick took the feet off the plane of the ground, at either end of it.
func (s *simulation) rise() float64 {
	before, after := &s.step.PlayerBefore, &s.player.State
	from, wasGrounded := before.Ground()
	to, isGrounded := after.Ground()
	if !wasGrounded || !isGrounded || before.Cuts() != after.Cuts() || before.Height() != after.Height() {
		return 0
	}
	feet := before.Feet()
	if base := s.world.Solids().Solid(from.Solid); base != nil {
		feet = base.Carry(feet, s.step.Start, s.world.Time())
	}
	offPlane := func(normal geom.Vec, edge bool) float64 {
		if edge {
			normal = after.Up()
		}
		return after.Feet().Sub(feet).Dot(normal)
	}
	offFirst := offPlane(from.Normal, from.Edge)
	offLast := offPlane(to.Normal, to.Edge)
	switch {
	case offFirst*offLast <= 0: // over a crease
		return 0
	case before.Up().Dot(after.Up()) < 0.999: // round a curve
		return 0
	case math.Abs(offFirst) < math.Abs(offLast):
		return offFirst
	}
	return offLast
}

func (s *simulation) feetOnBase() geom.Vec {
	state := &s.player.State
	ground, _ := state.Ground()
	if base := s.world.Solids().Solid(ground.Solid); base != nil && base.Carries() {
		return base.PoseAt(s.world.Time()).ToLocal(state.Feet())
	}
	return state.Feet()
}

// drawnPose returns the player's pose for this frame, as its own world smooths it.
func (s *simulation) drawnPose() engine.Pose {
	pose := s.player.Drawn()
	if s.frame.Settings.Faults.MeshOffsetPatch {
		// The tempting repair: this frame shows the new stance, the drop should
		// have landed by the next, so cover for it until then.
		pose.Feet = pose.Feet.AddScaled(pose.Up, s.stanceDrop)
	}
	return pose
}

// addCompanion puts the companion among the frame's characters, as the world that steps it draws it.
func (s *simulation) addCompanion() {
	if s.companion != nil {
		s.frame.Others = append(s.frame.Others, frame.Character{Number: frame.Companion, Pose: s.companion.Drawn()})
	}
}

// inspectCompanion adds the companion's graph and trail to a detail.
func (s *simulation) inspectCompanion(d *frame.Detail, view *config.Settings) {
	if s.companion == nil {
		return
	}
	if view.Overlay.Graph {
		reach := max(14, 1.6*view.Camera.Span)
		s.companion.Edges(s.frame.Player.Pose.Feet, reach, func(e nav.Edge) { d.Graph = append(d.Graph, e) })
	}
	if view.Overlay.Path {
		s.companion.Trail(func(at geom.Vec) { d.Trail = append(d.Trail, at) })
	}
}
