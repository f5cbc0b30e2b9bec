package pane

import (
	"cmp"
	"slices"

	"example.com/footfall/cues"
	"example.com/footfall/internal/run/frame"
)

// CueLog is what became of the latest events, oldest first.
type CueLog []LogLine

// LogLine is one event, or a run of the same one.
type LogLine struct {
	Tick    int64
	Tag     cues.Tag
	Outcome string
	Played  bool
	Times   int
}

// logLines is how many lines a log keeps: more than any panel can show.
const logLines = 64

func (l *CueLog) add(e *frame.Event) {
	line := LogLine{Tick: e.Tick, Tag: e.Cue.Tag, Outcome: cmp.Or(e.Missed, "played"), Played: e.Missed == "", Times: 1}
	if line.Played && e.Played != e.Cue.Tag {
		line.Outcome = "played " + e.Played.Short()
	}
	// A run of footsteps takes one line, or it would push everything else off the page.
	lines := *l
	if last := len(lines) - 1; last >= 0 && lines[last].Tag == line.Tag && lines[last].Outcome == line.Outcome {
		line.Times += lines[last].Times
		lines = lines[:last]
	}
	lines = slices.Delete(lines, 0, max(0, len(lines)-logLines))
	*l = append(lines, line)
}
