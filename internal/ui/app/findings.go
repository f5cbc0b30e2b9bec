package app

import (
	"fmt"
	"math"
	"strings"

	"example.com/footfall/internal/run/film"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
)

// goToSpike shows the nearest spike before the playhead, or after it.
func (a *App) goToSpike(way int) {
	from, _ := a.Session.Span()
	to, nearest := 0.0, math.Inf(1)
	for _, p := range a.chosenPanes() {
		for _, n := range p.Film.Spikes {
			ahead := float64(way) * (n.Value.Time - a.Session.Clock.Now())
			if n.At != int(p.FrameCount()) && n.Value.Time >= from && ahead > 0 && ahead < nearest {
				to, nearest = n.Value.Time, ahead
			}
		}
	}
	switch {
	case !a.ownsTime():
	case !math.IsInf(nearest, 1):
		a.Session.Seek(to)
	case way > 0:
		a.say("There is no later spike")
	default:
		a.say("There is no earlier spike")
	}
}

// finding returns what the footer says in place of the caption: the edit being tried, or the spike that is shown.
func (a *App) finding() string {
	for i := range a.Session.Panes {
		p := a.Session.Panes[(a.lead().Index()+i)%len(a.Session.Panes)]
		if changes, gap := p.Tried(); changes != nil {
			return a.withLabels(fmt.Sprintf("Pink is the last %.2g s of input under %s; grey is what was played. They end %s apart, and are at most %s apart. {pause} plays on from here with the change.",
				min(lab.TrialSeconds, a.Session.Clock.Now()-p.Oldest()), listChanges(changes), distance(gap.End), distance(gap.Most)))
		}
	}
	for _, p := range a.chosenPanes() {
		if spikes := p.Film.Spikes.Of(int(p.FrameCount())); len(spikes) > 0 && a.Session.Clock.Paused {
			return a.explain(p, &spikes[0].Value)
		}
	}
	return ""
}

func (a *App) explain(p *lab.Pane, s *film.Spike) string {
	run := ""
	if s.Count > 1 {
		run = fmt.Sprintf(", the worst of %d in %.1f s", s.Count, s.Until-s.Since)
	}
	evidence := s.Evidence()
	if s.Cause == film.UnevenFrame && a.timeline.droppedWithin(s.Since, s.Until) {
		evidence += " It was this window that dropped a frame, and not the simulation."
	}
	return fmt.Sprintf("%s: a jolt of %s in pane %s%s. %s", s.Cause, distance(s.Size), lab.Letter(p.Index()), run, evidence)
}

func listChanges(changes config.Layer) string {
	if len(changes) > 2 {
		return fmt.Sprint(len(changes), " changed settings")
	}
	var each []string
	for _, c := range changes {
		each = append(each, c.Field.Key+" = "+shown(c.Field, c.Value))
	}
	return strings.Join(each, " and ")
}

func distance(metres float64) string {
	if metres < 1 {
		return fmt.Sprintf("%.0f mm", 1000*metres)
	}
	return fmt.Sprintf("%.2f m", metres)
}
