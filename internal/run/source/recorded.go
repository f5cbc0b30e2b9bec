package source

import (
	"example.com/footfall/engine"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/history"
	"example.com/footfall/internal/tuning/config"
)

// Recorded shows the frames of a history again, from their stored poses. So a run looks the same after the
// simulation has changed. Its frames have no steps, since the history already holds them.
type Recorded struct {
	history  *history.History
	replayer *history.Replayer
	frame    frame.Frame
	tick     int // the number in the history of the latest tick that is shown
}

// NewRecorded returns a source at a history's first frame. The history may go on growing.
func NewRecorded(level *engine.Level, h *history.History) *Recorded {
	r := &Recorded{history: h, replayer: history.NewReplayer(level)}
	r.ShowFrame(h.Frames.First())
	return r
}

// Frame returns the frame that is shown.
func (r *Recorded) Frame() *frame.Frame { return &r.frame }

// Tick returns the number in the history of the latest tick that is shown.
func (r *Recorded) Tick() int { return r.tick }

// Advance shows the latest frame by a time.
func (r *Recorded) Advance(time float64) { r.ShowFrame(r.history.Frames.By(r.frame.Origin + time)) }

// NextTick returns when the next recorded tick ended.
func (r *Recorded) NextTick() float64 { return r.history.Ticks.At(r.tick+1).Time - r.frame.Origin }

// Configure does nothing, since the past keeps its own settings.
func (r *Recorded) Configure(config.Stack) {}

// EndScript does nothing, since the script has already run.
func (r *Recorded) EndScript() {}

// ShowFrame shows any frame, by its number in the history.
func (r *Recorded) ShowFrame(number int) {
	h, f := r.history, &r.frame
	record := h.Frames.At(number)
	r.tick = int(record.LastTick)

	f.Time = record.Time
	f.Origin = record.Origin
	f.Elapsed = record.Time - record.Origin
	f.Settings = h.Settings.InForce(number)
	f.Imposed = h.Imposed.InForce(number)
	f.Layout = h.Scenery.InForce(number)
	f.Others = h.OthersIn(f.Others[:0], &record)
	f.Report = record.Report
	f.Stopped = ""
	if record.Report.Stopped {
		f.Stopped = h.Stopped
	}
	f.Network = r.network(&record)
	f.Player.Pose = record.Pose
	f.Traits = h.Traits
	f.HasPivot = h.Traits.PathOnly // the camera's rules have no state to follow
	f.Pivot = record.Camera
	r.describePlayer()

	f.Events = f.Events[:0]
	for _, note := range h.Events.Of(number) {
		if note.Value.Use != cuepack.Footstep { // the animation raises those again
			f.Events = append(f.Events, note.Value)
		}
	}
	f.Corrections = f.Corrections[:0]
	for _, note := range h.Corrections.Of(number) {
		f.Corrections = append(f.Corrections, note.Value)
	}
}

// ShowTick moves the player on to a tick that came after the frame that is shown. It returns the seconds that this adds.
func (r *Recorded) ShowTick(number int) float64 {
	from, to := r.history.Ticks.At(r.tick), r.history.Ticks.At(number)
	pose := &r.frame.Player.Pose
	pose.Feet = pose.Feet.Add(to.Feet.Sub(from.Feet))
	pose.Time += to.End - from.End
	r.tick = number
	r.describePlayer()
	return to.End - from.End
}

func (r *Recorded) network(record *history.FrameRecord) frame.Network {
	if !r.history.Linked {
		return frame.Network{}
	}
	settings := &r.frame.Settings.Net
	screen := settings.Screen
	if screen == config.OnSecond && !r.history.Ticks.At(r.tick).HasSecondPlayer {
		screen = config.OnClient
	}
	return frame.Network{Linked: true, Screen: screen, Host: settings.Role == config.Host, Link: record.Link}
}

func (r *Recorded) describePlayer() {
	f, replayer := &r.frame, r.replayer
	replayer.Put(r.history, r.tick)
	f.Player.Tick = replayer.World.Tick()
	switch server := &f.Network.Link.Server; {
	case r.history.Traits.PathOnly:
		describeRemote(&f.Player)
	case r.ShowsOwnTicks():
		describe(&f.Player, replayer.Player, replayer.Controller)
	case f.Network.Screen == config.OnServer && r.history.CanStep(server):
		replayer.Player.Correct(*server)
		describe(&f.Player, replayer.Player, replayer.Controller)
	default:
		describeRemote(&f.Player)
	}
}

// ShowsOwnTicks reports whether the screen is that of the machine whose ticks the history holds.
func (r *Recorded) ShowsOwnTicks() bool {
	if r.history.Traits.PathOnly {
		return false
	}
	return !r.frame.Network.Linked || r.frame.Network.Screen == config.OnClient
}

// Inspect takes the latest tick again, for its contacts and casts. A history holds nothing of the companion's graph.
func (r *Recorded) Inspect(d *frame.Detail, _ *config.Settings) {
	h := r.history
	if r.ShowsOwnTicks() && !h.StartsLoop(r.tick) && r.replayer.Put(h, r.tick-1) {
		r.replayer.Retake(h, r.tick)
		inspect(d, r.replayer.Player)
	}
}

// Resumption returns where a new simulation would take up the run from the frame that is shown.
func (r *Recorded) Resumption() *Resumption {
	h := r.history
	from := &Resumption{Tick: h.Ticks.At(r.tick), Now: r.frame.Time, Layout: r.frame.Layout, Imposed: r.frame.Imposed}
	r.replayer.Put(h, r.tick) // which mends a state that cannot be stepped
	from.Player.State = r.replayer.Player.State
	from.HasSecondPlayer = from.HasSecondPlayer && h.CanStep(&from.SecondPlayer)
	if !h.CanStep(&from.Companion.State) {
		from.Companion = frame.Move{}
	}
	return from
}
