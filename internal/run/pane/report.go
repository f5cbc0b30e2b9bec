package pane

import (
	"example.com/footfall/collision"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/internal/run/film"
)

// report fills in what the overlays say of the latest frame.
func (p *Pane) report() {
	world, r := p.Authority(), &p.Report
	audit := world.Audit()
	*r = film.Report{
		Unloads: int64(audit.Unloads), Strangers: int64(audit.Strangers), Stopped: audit.Caught != nil,
		DanglingSamples: int64(p.Dangling.Samples), DanglingBases: int64(p.Dangling.Bases), DanglingHandles: int64(p.Dangling.Handles),
	}
	if r.Stopped {
		p.Film.Stopped = audit.Caught.Error()
	}
	c := p.Companion
	if c == nil {
		return
	}
	r.Followed, r.Doing, r.Blocked, r.Rejoins = true, c.Doing, c.Counts.Blocked, c.Counts.Rejoins
	for _, s := range c.Samples() {
		sample := film.Sample{Taken: s.World, At: s.At(world.Solids(), p.Pose.Time, ""), Dangles: world.Dangles(s.Base)}
		if base := world.Solids().Recall(s.Base, ""); base != nil && s.Base != (collision.Handle{}) {
			sample.Based, sample.Base = true, base.PoseAt(p.Pose.Time).At
		}
		r.Samples[r.SampleCount] = sample
		r.SampleCount++
	}
	for _, w := range c.Path()[:min(len(c.Path()), len(r.Path))] {
		r.Path[r.PathCount] = film.Waypoint{At: w.At, Leap: w.Way != nav.Walk}
		r.PathCount++
	}
}
