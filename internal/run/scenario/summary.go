package scenario

import (
	"encoding/hex"
	"fmt"

	"example.com/footfall/cues"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/frame"
)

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
	FootSlideMM   float64          `json:"foot_slide_mm"`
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

// summarise fills in the figures of a run that lasted some seconds.
func (r *runner) summarise(seconds float64) {
	last, s := r.source.Frame(), &r.Summary
	reading := r.Paths.Read()
	r.Moved = reading.Moving
	s.Hash = hex.EncodeToString(r.hash.Sum(nil)[:8])
	s.Ticks = len(r.Paths.Ticks) - 1
	s.Frames = len(r.Paths.Frames) - 1
	s.End = r.Paths.Ticks[s.Ticks].Feet.Array()
	s.LatencyMS = 1000 * reading.Latency
	s.JudderMM = 1000 * reading.Judder
	s.SoleGapMM = 1000 * reading.SoleGap
	s.FootSlideMM = 1000 * reading.FootSlide
	s.CameraShakeMM = 1000 * reading.CameraShake

	report := &last.Report
	s.Streaming = Streaming{
		DanglingSamples: int(report.DanglingSamples),
		DanglingBases:   int(report.DanglingBases),
		DanglingHandles: int(report.DanglingHandles),
		StrangerReads:   int(report.Strangers),
		Blocked:         int(report.Blocked),
		Rejoins:         int(report.Rejoins),
		TrailSeconds:    report.TrailSeconds,
		Stopped:         tomlfile.Printable(last.Stopped),
	}
	if r.Linked {
		r.summariseLink(&last.Network, seconds)
	}
}

func (r *runner) summariseLink(n *frame.Network, seconds float64) {
	s := &r.Summary
	s.Corrections = n.Corrections
	s.ServerGapMM = 1000 * n.ServerGap
	s.Upload = float64(n.Link.Sent) / max(seconds, 1e-3)
	s.Download = float64(n.Link.Received) / max(seconds, 1e-3)
	if n.Silence == 0 {
		return
	}
	unheard := fmt.Sprintf("no report came from the server in the last %.1f s, so the run ends on an unchecked prediction; lower net.loss_percent", n.Silence)
	if n.Joiner { // which cannot look at the server, so its gap is no measurement
		s.Failures = append(s.Failures, unheard+", or check the connection")
	} else {
		r.Notes = append(r.Notes, unheard)
	}
}
