package lab

import (
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/internal/ai/crowd"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Pane is a pane with what the window adds to it: the user's edits, and live meters.
type Pane struct {
	*pane.Pane
	Edits     config.Layer
	Meters    Meters
	NetMeters NetMeters
	CueLog    []LogLine
	Crowd     crowd.Crowd
	Heard     []pane.Cued // since the window last took them

	index  int
	chosen config.Layer // the last value that the user gave each setting, even one that is no edit
	trial  trial
	fed    fed
	arc    arc
	trail  trail
	query  collision.Query
}

// Settings returns the settings in force, with any edits that are being tried.
func (p *Pane) Settings() *config.Settings {
	if len(p.trial.changes) > 0 {
		return &p.trial.settings
	}
	return p.Pane.Settings()
}

// Drew feeds the onion skins and the speaker.
func (p *Pane) Drew(from *pane.Pane) {
	p.trail.add(from)
	p.Heard = append(slices.Delete(p.Heard, 0, max(0, len(p.Heard)-logLines)), from.Cued...)
}

// fed is how much of the film the meters have had.
type fed struct {
	frame, tick int
	time        float64
	lost        bool
}

// follow feeds the meters up to what is shown. After a leap in time it starts them again,
// early enough that they read as they did then.
func (p *Pane) follow(everyFrame bool) {
	f, shown, now := p.Film, int(p.FrameCount()), p.FrameTime()
	events := p.fed.frame
	leapt := p.fed.lost || shown < p.fed.frame || p.TickShown() < p.fed.tick || now > p.fed.time+MeterWindow
	if leapt {
		p.Meters, p.NetMeters, p.CueLog, events = Meters{}, NetMeters{}, p.CueLog[:0], -1
		p.fed = fed{frame: f.Frames.By(now-2*MeterWindow) - 1, tick: f.Ticks.By(now-2*MeterWindow-1) - 1}
	}
	for _, c := range f.Cues.Between(events, shown) {
		p.logCue(&c.Value)
		p.NetMeters.Dash.note(&c.Value)
	}
	for _, c := range f.Corrections.Between(events, shown) {
		p.NetMeters.addCorrection(c.Value)
	}
	for p.fed.frame < shown {
		p.fed.frame++
		frame := f.Frames.At(p.fed.frame)
		p.feedTicks(int(frame.LastTick))
		if p.Meters.Paths.Frames = append(p.Meters.Paths.Frames, frame.Frame); f.Linked {
			p.NetMeters.add(frame.Link, frame.Time)
		}
		if leapt && frame.Time > now-MeterWindow && frame.Time > p.Meters.now+meterInterval {
			p.Meters.update(frame.Time, true)
		}
	}
	p.feedTicks(p.TickShown())
	p.fed.time = now
	p.Meters.update(now, everyFrame || leapt)
}

func (p *Pane) feedTicks(through int) {
	for p.fed.tick < through {
		p.fed.tick++
		tick := p.Film.Ticks.At(p.fed.tick)
		if p.Meters.addTick(tick.Tick, tick.Up); tick.Tags.Has(movement.TagDashing) {
			const cameraSettles = 0.5 // s
			p.Meters.DashShowsUntil = tick.Time + MeterWindow + cameraSettles
		}
	}
}
