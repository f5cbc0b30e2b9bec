package lab

import (
	"slices"

	"example.com/footfall/cues"
	"example.com/footfall/internal/pane"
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

// logCues notes what became of a frame's events, and keeps their effects for the speaker.
func (p *Pane) logCues(cued []pane.Cued) {
	for _, c := range cued {
		line := LogLine{Tick: c.Tick, Tag: c.Event.Tag, Outcome: "played", Played: c.Err == nil, Times: 1}
		if c.Err != nil {
			line.Outcome = c.Err.Error()
		} else if c.Cue.Tag != c.Event.Tag {
			line.Outcome = "played " + c.Cue.Tag.Short()
		}
		// Footsteps would push everything else off the page.
		if last := len(p.CueLog) - 1; last >= 0 && p.CueLog[last].Tag == line.Tag && p.CueLog[last].Outcome == line.Outcome {
			line.Times += p.CueLog[last].Times
			p.CueLog = p.CueLog[:last]
		}
		p.CueLog = append(slices.Delete(p.CueLog, 0, max(0, len(p.CueLog)-logLines)), line)
		p.Heard = append(slices.Delete(p.Heard, 0, max(0, len(p.Heard)-logLines)), c)
	}
}
