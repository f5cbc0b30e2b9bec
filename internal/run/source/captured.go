package source

import (
	"math"
	"sort"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/capture"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/internal/run/diagnose"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Captured shows another game's log, or its reconstruction with the remedies applied.
// The reconstruction stands in for the ticks, so the meters read how far the capture is from it.
type Captured struct {
	capture *script.Capture
	shown   *capture.Capture
	frame   frame.Frame
	// step is the latest tick. Its state is that of a character at rest, moved to where the log has it.
	step frame.Step
	// row is the latest of the log's frames that has been shown.
	row int
}

func newCaptured(setup Setup, origin float64) *Captured {
	c := &Captured{capture: setup.Script.Capture, shown: setup.Script.Capture.AsSeen}
	if setup.Remedied {
		c.shown = c.capture.Remedied
	}
	// A live world gives the character's shape and its first state.
	live := newLive(newSimulation(setup, origin, nil), nil)
	c.step = live.frame.Steps[0]
	c.frame = frame.Frame{Origin: origin, Player: live.frame.Player, Layout: live.frame.Layout}
	c.frame.Traits = frame.Traits{Untunable: true, PathOnly: true, Judged: true}
	c.frame.HasPivot = c.shown.Camera != nil
	c.frame.Player.Stepped = false
	c.frame.Player.Charges = nil
	c.Configure(setup.Stack)
	c.Advance(0)
	return c
}

// Frame returns the latest frame.
func (c *Captured) Frame() *frame.Frame { return &c.frame }

// NextFrame returns when the log's next frame was drawn. After the last, frames go on at the usual rate.
func (c *Captured) NextFrame() float64 {
	if c.row+1 < len(c.shown.Time) {
		return c.shown.Time[c.row+1]
	}
	return c.frame.Elapsed + 1/c.capture.Report.FrameRate
}

// NextTick is NextFrame, since each frame has one tick.
func (c *Captured) NextTick() float64 { return c.NextFrame() }

// Configure changes the settings, of which only those of the view matter.
func (c *Captured) Configure(stack config.Stack) {
	c.frame.Settings = new(stack.Resolve(nil))
}

// Inspect adds nothing, since a log has no contacts or casts.
func (c *Captured) Inspect(*frame.Detail, *config.Settings) {}

// EndScript does nothing, since nobody can take a log over.
func (c *Captured) EndScript() {}

// rowBy returns the latest of a log's frames by a time.
func rowBy(log *capture.Capture, time float64) int {
	return max(0, sort.SearchFloat64s(log.Time, time+frame.Slack)-1)
}

// Advance shows the log's latest frame by a time.
func (c *Captured) Advance(time float64) {
	f := &c.frame
	before := c.row
	c.row = rowBy(c.shown, time)
	f.Elapsed = time
	f.Time = f.Origin + time

	f.Jolt = nil
	f.JoltSize = 0
	if jolt := c.capture.Jolts[c.row]; c.shown == c.capture.AsSeen && c.row != before {
		f.Jolt = jolt.Finding
		f.JoltSize = jolt.Size
	}
	pose := &f.Player.Pose
	if c.shown.Body[c.row].Dist(c.shown.Body[before]) > c.capture.Report.Teleport() {
		pose.Cuts++
	}
	pose.Time = time
	pose.Feet = c.shown.Body[c.row]
	c.guessGait(time)
	if f.HasPivot {
		f.Pivot = pose.Feet.AddScaled(pose.Up, pose.EyeHeight).Add(c.shown.Camera[c.row])
	}
	f.Player.Simulated = *pose
	f.Player.Simulated.Feet = c.capture.Remedied.Body[rowBy(c.capture.Remedied, time)]
	c.takeTick()
}

// guessGait gives the mannequin a velocity, a facing and a footing, which a log does not have, from the mended path.
func (c *Captured) guessGait(time float64) {
	const (
		reach     = 0.05 // s on each side
		leastFall = 4.0  // m/s², under any game's gravity
	)
	path, pose := c.capture.Remedied, &c.frame.Player.Pose
	now := rowBy(path, time)
	from, to := rowBy(path, time-reach), rowBy(path, time+reach)
	if from == now || now == to || path.Body[from].Dist(path.Body[to]) > c.capture.Report.Teleport() {
		return
	}
	velocity := func(from, to int) geom.Vec {
		return path.Body[to].Sub(path.Body[from]).Scale(1 / (path.Time[to] - path.Time[from]))
	}
	pose.Velocity = velocity(from, to)
	run := pose.Velocity.Flatten(pose.Up)
	fall := (velocity(from, now).Y - velocity(now, to).Y) / ((path.Time[to] - path.Time[from]) / 2)
	isSteep := math.Abs(pose.Velocity.Y) > 1+run.Len()/2
	isArc := fall > leastFall && (!pose.Grounded || pose.Velocity.Y > 1)
	pose.Grounded = !isSteep && !isArc
	pose.Mode = movement.Walking
	pose.Tags = 0
	if !pose.Grounded {
		pose.Mode = movement.Falling
		pose.Tags = movement.TagFalling
	}
	if run.Len() > diagnose.LeastJolt/reach {
		pose.Facing = run.Unit()
	}
}

func (c *Captured) takeTick() {
	f, step := &c.frame, &c.step
	mended := &f.Player.Simulated
	step.PlayerBefore = step.Player.State
	step.Player.State.Teleport(mended.Feet)
	step.Tick.Tick = meter.Tick{Time: f.Time, Feet: mended.Feet, Cuts: mended.Cuts % wire.CutsWrap}
	step.Number = int64(c.row)
	step.Start = step.End
	step.End = f.Elapsed
	step.Velocity = mended.Velocity
	step.Tags = mended.Tags
	step.FeetOnBase = mended.Feet
	step.Rules = f.Settings
	f.Player.Tick = step.Number
	f.Steps = append(f.Steps[:0], *step)
}

// Snapshot saves the source as it is at its latest frame.
func (c *Captured) Snapshot() Snapshot { return capturedSnapshot{*c} }

type capturedSnapshot struct{ source Captured }

func (s capturedSnapshot) Restore() Source {
	s.source.frame.Steps = nil // which the original goes on using
	return &s.source
}
