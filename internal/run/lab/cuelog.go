package lab

import (
	"cmp"
	"slices"

	"example.com/footfall/cues"
	"example.com/footfall/internal/run/film"
)

// LogLine is one event of the cue log, or a run of the same one.
type LogLine struct {
	Tick    int64
	Tag     cues.Tag
	Outcome string
	Played  bool
	Times   int
}

// logLines is how many the log keeps: more than any panel can show.
const logLines = 64

// logCue notes what became of an event.
func (p *Pane) logCue(c *film.Cue) {
	line := LogLine{Tick: c.Tick, Tag: c.Event.Tag, Outcome: cmp.Or(c.Missed, "played"), Played: c.Missed == "", Times: 1}
	if line.Played && c.Played != c.Event.Tag {
		line.Outcome = "played " + c.Played.Short()
	}
	// Footsteps would push everything else off the page.
	if last := len(p.CueLog) - 1; last >= 0 && p.CueLog[last].Tag == line.Tag && p.CueLog[last].Outcome == line.Outcome {
		line.Times += p.CueLog[last].Times
		p.CueLog = p.CueLog[:last]
	}
	p.CueLog = append(slices.Delete(p.CueLog, 0, max(0, len(p.CueLog)-logLines)), line)
}
