package scenario

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"slices"

	"example.com/footfall/cues"
	"example.com/footfall/engine"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/history"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/run/source"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/footprint"
	"example.com/footfall/internal/view/stage"
	"example.com/footfall/movement"
)

// Result is all that a run recorded.
type Result struct {
	Summary Summary
	Paths   meter.Paths
	// Notes is what fails nothing but may surprise, such as why an event played no cue.
	Notes []string
	// Input is the script's, as the seed timed it.
	Input []engine.Sample
	// History is nil unless the scenario keeps one.
	History *history.History
	// Moved is whether there was any movement to measure latency by.
	Moved bool
	// Linked is whether the run was over a link.
	Linked bool
	// Streams is whether its level has sublevels, and Followed whether it has a companion.
	Streams, Followed bool

	rows []tickRow
	feet [][2]footprint.Foot // for each frame
}

// A runner plays a scenario. Like a pane in the window, it takes frames from a source and shows them on a stage.
type runner struct {
	*Result
	source source.Source
	stage  *stage.Stage
	clock  frame.Clock

	hash  hash.Hash
	state []byte // scratch
}

// Run plays the scenario under some settings.
func (s *Scenario) Run(settings config.Settings) *Result {
	return s.Play(settings, func(runTo func(float64) error) { _ = runTo(s.Seconds) }) // only a real link fails
}

// Play is Run on a clock that drive keeps. It calls runTo, which returns an error once a link is lost.
// A run fails if drive returns before it has reached the end.
func (s *Scenario) Play(settings config.Settings, drive func(runTo func(seconds float64) error)) *Result {
	r := s.start(&settings)
	reached := 0.0
	drive(func(seconds float64) error {
		r.runTo(seconds)
		reached = seconds
		return r.source.Frame().Network.Ended
	})
	r.finish(reached)
	r.summarise(reached)
	if reached < s.Seconds && r.Summary.Stopped == "" {
		r.Summary.Stopped = fmt.Sprintf("interrupted after %.2f s of %g", reached, s.Seconds)
	}
	if r.Summary.Stopped != "" { // the rest of the run never happened, so nothing can be expected of it
		r.Summary.Failures = []string{r.Summary.Stopped}
		return r.Result
	}
	r.check(s.expectations)
	return r.Result
}

func (s *Scenario) start(settings *config.Settings) *runner {
	from := source.Start(source.Setup{Script: s.Script, Stack: config.StackOf(settings), Input: s.Log(settings.Seed)})
	first := from.Frame()
	r := &runner{
		Result: &Result{
			Summary:  Summary{File: s.File, Cues: map[cues.Tag]int{}},
			Input:    s.Timed(settings.Seed),
			Linked:   first.Network.Linked,
			Streams:  len(s.Level.Sublevels) > 0,
			Followed: first.Report.Followed,
		},
		source: from,
		stage:  stage.New(s.Level, first.Settings, 0),
		hash:   sha256.New(),
	}
	if s.KeepsHistory {
		r.History = &history.History{}
	}
	r.takeFrame()
	return r
}

// runTo plays every frame up to a time.
func (r *runner) runTo(time float64) {
	for {
		latest := r.source.Frame()
		next := r.clock.Next(latest.Settings)
		if next > time+frame.Slack || latest.Stopped != "" {
			return
		}
		r.clock.Show(next)
		r.source.Advance(next)
		r.takeFrame()
	}
}

// finish takes the fixed ticks that fall between the last frame and a time, so
// that the frame rate does not decide how many a run has.
func (r *runner) finish(time float64) {
	latest := r.source.Frame()
	if latest.Settings.Tick.Policy != engine.Fixed || latest.Stopped != "" || r.source.NextTick() > time+frame.Slack {
		return
	}
	r.source.Advance(time)
	steps := r.source.Frame().Steps
	r.takeSteps(steps)
	if r.History != nil {
		r.History.AddSteps(steps)
	}
}

func (r *runner) takeFrame() {
	f := r.source.Frame()
	r.takeSteps(f.Steps)
	r.stage.Configure(f.Settings)
	r.stage.Show(f)
	measured := r.stage.Measure()
	r.Paths.Frames = append(r.Paths.Frames, measured)
	r.feet = append(r.feet, r.stage.Player.Feet())
	for i := range r.stage.Events {
		r.takeEvent(&r.stage.Events[i])
	}
	if r.History != nil {
		r.History.Add(f, history.Showing{Measured: measured, Events: r.stage.Events})
	}
}

func (r *runner) takeSteps(steps []frame.Step) {
	for i := range steps {
		step := &steps[i]
		player := &step.Player.State
		row := tickRow{
			velocity: step.Velocity,
			up:       step.Up,
			onBase:   step.FeetOnBase,
			gravity:  player.Gravity().Strength(),
			height:   step.Height,
			mode:     step.Mode,
		}
		r.addToHash(player)
		if r.Followed {
			row.companion = step.Companion.State.Feet()
			r.addToHash(&step.Companion.State)
		}
		r.Paths.Ticks = append(r.Paths.Ticks, step.Tick.Tick)
		r.rows = append(r.rows, row)
	}
}

func (r *runner) addToHash(s *movement.State) {
	r.state, _ = s.AppendBinary(r.state[:0]) // a State is all of fixed size, which a test holds it to
	r.hash.Write(r.state)
}

func (r *runner) takeEvent(e *frame.Event) {
	if e.Missed != "" {
		if note := missedNote(e.Missed); !slices.Contains(r.Notes, note) {
			r.Notes = append(r.Notes, note)
		}
		return
	}
	r.Summary.Cues[e.Cue.Tag]++
	if button := e.Use.Answers(); button != 0 && e.Own {
		r.Summary.CueDelayMS = max(r.Summary.CueDelayMS, 1000*(e.Time-r.lastPress(button, e.Start)))
	}
}

func missedNote(why string) string { return "missed a cue: " + why }

// lastPress returns when the script last pressed a button, by a time.
func (r *runner) lastPress(button movement.Buttons, by float64) (at float64) {
	down := false
	for _, s := range r.Input {
		if s.At > by+frame.Slack {
			break
		}
		if s.Command.Buttons.Has(button) && !down {
			at = s.At
		}
		down = s.Command.Buttons.Has(button)
	}
	return at
}

func (r *runner) check(expectations []expectation) {
	for _, e := range expectations {
		if e.tag != "" {
			if _, err := r.stage.Registry.Find(cues.Tag(e.tag)); err != nil && !slices.Contains(r.Notes, missedNote(err.Error())) {
				r.Notes = append(r.Notes, e.place.String()+": "+err.Error())
			}
		}
		if failure := e.check(r.Result); failure != "" {
			r.Summary.Failures = append(r.Summary.Failures, tomlfile.Printable(failure))
		}
	}
	r.Summary.Passed = len(r.Summary.Failures) == 0
}
