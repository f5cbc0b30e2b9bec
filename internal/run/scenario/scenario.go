// Package scenario plays a script on a virtual clock, and checks what it expects.
package scenario

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"slices"

	"example.com/footfall/cues"
	"example.com/footfall/engine"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/film"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Scenario is a script, and what must be true when it has run.
type Scenario struct {
	*script.Script
	File string
	// Filmed makes each run keep its film.
	Filmed       bool
	expectations []expectation
}

// FromDoc reads a scenario, or a level, which is one with no length.
func FromDoc(doc *tomlfile.Doc) (*Scenario, error) {
	return Load(doc, script.NewLoader(levelfile.Options{}))
}

// Load is FromDoc with a loader of the caller's own.
func Load(doc *tomlfile.Doc, loader *levelfile.Loader) (*Scenario, error) {
	root := doc.Root()
	if !root.CheckFormat() {
		return nil, doc.Problems.Err()
	}
	levelfile.RefuseBlank(root)
	s := Read(root, loader)
	root.Done()
	return s, doc.Problems.Err()
}

// Read reads the scenario in a table. Mistakes go to its Doc's Problems.
func Read(t *tomlfile.Table, loader *levelfile.Loader) *Scenario {
	s := &Scenario{Script: script.Read(t, loader), File: t.Doc.Name}
	for _, entry := range t.Tables("expect") {
		e := readExpectation(entry)
		if s.expectations = append(s.expectations, e); e.column.ofCompanion() && s.Level.Companion == nil {
			entry.Fail("of", errors.New("there is no companion; add companion = { at = [-2, 0, 0] }"))
		}
	}
	if slices.ContainsFunc([]string{"input", "event", "expect"}, t.Has) {
		t.Need("seconds", "3")
	}
	return s
}

// Summary is a run in a few figures.
type Summary struct {
	File          string           `json:"file"`
	Pane          string           `json:"pane,omitempty"`
	Title         string           `json:"title,omitempty"`
	Passed        bool             `json:"passed"`
	Hash          string           `json:"hash"`
	Ticks         int              `json:"ticks"`
	Frames        int              `json:"frames"`
	End           [3]float64       `json:"end"`
	LatencyMS     float64          `json:"latency_ms"`
	JudderMM      float64          `json:"judder_mm"`
	SoleGapMM     float64          `json:"sole_gap_mm"`
	CameraShakeMM float64          `json:"camera_shake_mm"`
	Cues          map[cues.Tag]int `json:"cues"`
	CueDelayMS    float64          `json:"cue_delay_ms"`
	Corrections   int              `json:"corrections"`
	ServerGapMM   float64          `json:"server_gap_mm"`
	Upload        float64          `json:"upload_bytes_per_second"`
	Download      float64          `json:"download_bytes_per_second"`
	Streaming
	Failures []string `json:"failures,omitempty"`
}

// Streaming is what unloads did to remembered handles, and what became of the companion.
type Streaming struct {
	DanglingSamples int     `json:"dangling_samples"`
	DanglingBases   int     `json:"dangling_bases"`
	DanglingHandles int     `json:"dangling_handles"`
	StrangerReads   int     `json:"stranger_reads"`
	Blocked         int     `json:"companion_blocked"`
	Rejoins         int     `json:"companion_rejoins"`
	TrailSeconds    float64 `json:"companion_trail_seconds"`
	Stopped         string  `json:"stopped,omitempty"`
}

func streamingOf(p *pane.Pane) Streaming {
	s := Streaming{
		DanglingSamples: p.Dangling.Samples, DanglingBases: p.Dangling.Bases, DanglingHandles: p.Dangling.Handles,
		StrangerReads: p.Authority().Audit().Strangers,
	}
	if c := p.Companion; c != nil {
		s.Blocked, s.Rejoins, s.TrailSeconds = int(c.Counts.Blocked), int(c.Counts.Rejoins), c.Counts.TrailSeconds
	}
	if err := p.Stopped(); err != nil {
		s.Stopped = tomlfile.Printable(err.Error())
	}
	return s
}

// Result is all that a run recorded.
type Result struct {
	Summary Summary
	Paths   meter.Paths
	// Notes is what fails nothing but may surprise, such as why an event played no cue.
	Notes []string
	// Input is the script's, as the seed timed it.
	Input []engine.Sample
	// Film is nil unless the scenario was filmed.
	Film *film.Film
	// Moved is whether there was any movement to measure latency by.
	Moved bool
	// Linked is whether the run was over a link.
	Linked bool
	// Streams is whether its level has sublevels, and Followed whether it has a companion.
	Streams, Followed bool

	played   map[cues.Tag]int
	cueDelay float64
	rows     []tickRow
	hash     hash.Hash
	state    []byte
}

// Run plays the scenario under some settings.
func (s *Scenario) Run(settings config.Settings) *Result {
	return s.Play(settings, func(runTo func(float64) error) { _ = runTo(s.Seconds) }) // only a real link fails
}

// Play is Run on a clock that drive keeps. It calls runTo, which returns an error once a link is lost.
// A run fails if drive returns before it has reached the end.
func (s *Scenario) Play(settings config.Settings, drive func(runTo func(seconds float64) error)) *Result {
	r := &Result{hash: sha256.New(), Input: s.Timed(settings.Seed), played: map[cues.Tag]int{}}
	p := pane.New(s.Script, settings, s.Log(settings.Seed), r, s.Filmed)
	r.Film, r.Streams, r.Followed = p.Film, len(s.Level.Sublevels) > 0, p.Companion != nil
	reached := 0.0
	drive(func(seconds float64) error {
		p.RunTo(seconds)
		reached = seconds
		if p.Net != nil {
			return p.Net.Client.Err()
		}
		return nil
	})
	p.Finish(reached)
	reading := r.Paths.Read()
	r.Moved = reading.Moving
	r.Summary = Summary{
		File: s.File, Hash: hex.EncodeToString(r.hash.Sum(nil)[:8]),
		Ticks: len(r.Paths.Ticks) - 1, Frames: len(r.Paths.Frames) - 1, End: p.Player.State.Feet().Array(),
		LatencyMS: 1000 * reading.Latency, JudderMM: 1000 * reading.Judder,
		SoleGapMM: 1000 * reading.SoleGap, CameraShakeMM: 1000 * reading.CameraShake,
		Cues: r.played, CueDelayMS: 1000 * r.cueDelay, Streaming: streamingOf(p),
	}
	if p.Net != nil {
		r.summariseLink(p.Net, reached)
	}
	if reached < s.Seconds && r.Summary.Stopped == "" {
		r.Summary.Stopped = fmt.Sprintf("interrupted after %.2f s of %g", reached, s.Seconds)
	}
	if r.Summary.Stopped != "" { // the rest of the run never happened, so nothing can be expected of it
		r.Summary.Failures = []string{r.Summary.Stopped}
		return r
	}
	for _, e := range s.expectations {
		if e.tag != "" {
			if _, err := p.Registry.Find(cues.Tag(e.tag)); err != nil && !slices.Contains(r.Notes, "missed a cue: "+err.Error()) {
				r.Notes = append(r.Notes, e.place.String()+": "+err.Error())
			}
		}
		if failure := e.check(r); failure != "" {
			r.Summary.Failures = append(r.Summary.Failures, tomlfile.Printable(failure))
		}
	}
	r.Summary.Passed = len(r.Summary.Failures) == 0
	return r
}

// summariseLink adds the figures of a run over a link, which lasted some seconds.
func (r *Result) summariseLink(n *pane.Net, seconds float64) {
	stats := &n.Client.Stats
	r.Linked = true
	r.Summary.Corrections = stats.Corrections
	r.Summary.ServerGapMM = 1000 * n.ServerGap()
	r.Summary.Upload = float64(stats.Sent) / max(seconds, 1e-3)
	r.Summary.Download = float64(stats.Received) / max(seconds, 1e-3)
	silence := n.Client.Silence()
	if silence == 0 {
		return
	}
	unheard := fmt.Sprintf("no report came from the server in the last %.1f s, so the run ends on an unchecked prediction; lower net.loss_percent", silence)
	if n.Server == nil { // a joiner cannot look at the server, so its gap is no measurement
		r.Summary.Failures = append(r.Summary.Failures, unheard+", or check the connection")
	} else {
		r.Notes = append(r.Notes, unheard)
	}
}

// Ticked records a tick.
func (r *Result) Ticked(p *pane.Pane) {
	s := &p.Player.State
	r.Paths.Ticks = append(r.Paths.Ticks, p.MeterTick())
	r.rows = append(r.rows, tickRow{
		velocity: s.Velocity(), up: s.Up(), onBase: p.FeetOnBase(),
		gravity: s.Gravity().Strength(), height: s.Height(), mode: p.Controller.ModeName(s.Mode()),
	})
	r.state, _ = s.AppendBinary(r.state[:0]) // a State is all of fixed size, which a test holds it to
	if c := p.Companion; c != nil {
		r.rows[len(r.rows)-1].companion = c.State.Feet()
		r.state, _ = c.State.AppendBinary(r.state)
	}
	r.hash.Write(r.state)
}

// Drew records a frame.
func (r *Result) Drew(p *pane.Pane) {
	r.Paths.Frames = append(r.Paths.Frames, p.MeterFrame())
	for _, c := range p.Cued {
		if c.Err != nil {
			if note := "missed a cue: " + c.Err.Error(); !slices.Contains(r.Notes, note) {
				r.Notes = append(r.Notes, note)
			}
			continue
		}
		r.played[c.Event.Tag]++
		if button, pressed := cuedBy[c.Use]; pressed && c.Own {
			r.cueDelay = max(r.cueDelay, p.FrameTime()-r.lastPress(button, c.Start))
		}
	}
}

var cuedBy = map[cuepack.Use]movement.Buttons{cuepack.Jump: movement.Jump, cuepack.DoubleJump: movement.Jump, cuepack.Dash: movement.Dash}

// lastPress returns when the script last pressed a button, by a time.
func (r *Result) lastPress(button movement.Buttons, by float64) (at float64) {
	down := false
	for _, s := range r.Input {
		if s.At > by+slack {
			break
		}
		if s.Command.Buttons.Has(button) && !down {
			at = s.At
		}
		down = s.Command.Buttons.Has(button)
	}
	return at
}
