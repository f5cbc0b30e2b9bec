package pane

import (
	"cmp"
	"slices"

	"example.com/footfall/cues"
	"example.com/footfall/internal/file/cuepack"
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
	Use     cuepack.Use
	Times   int
}

// logLines is how many lines a log keeps: more than any panel can show.
const logLines = 64

func (l *CueLog) add(e *frame.Event) {
	line := LogLine{
		Tick:    e.Tick,
		Tag:     e.Cue.Tag,
		Outcome: cmp.Or(e.Missed, "played"),
		Played:  e.Missed == "",
		Use:     e.Use,
		Times:   1,
	}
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

// Silent returns the index of the latest recent line whose cue did not play, and has not played since. It is -1 if there is none.
// Footsteps do not make a line any less recent.
func (l CueLog) Silent() int {
	const recent = 8 // lines
	age := 0
	for i, line := range slices.Backward(l) {
		playedSince := func(later LogLine) bool { return later.Played && later.Tag == line.Tag }
		if !line.Played && !slices.ContainsFunc(l[i:], playedSince) {
			return i
		}
		if line.Use != cuepack.Footstep {
			age++
		}
		if age == recent {
			break
		}
	}
	return -1
}
