package source

import (
	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/internal/ai/companion"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/internal/core/streaming"
	"example.com/footfall/internal/run/frame"
)

// watchAudits keeps, in the frame's report, the most that any one audit of a world finds.
func (s *simulation) watchAudits(world *engine.World) {
	streaming.Of(world).AfterAudit = func() {
		found := streaming.Of(world).Audit.Dangling
		var samples, bases int64
		for _, d := range found {
			switch d.KeptAs {
			case companion.SampleKept:
				samples++
			case streaming.KeptAsBase, streaming.KeptAsAnchor:
				bases++
			}
		}
		r := &s.frame.Report
		r.DanglingSamples = max(r.DanglingSamples, samples)
		r.DanglingBases = max(r.DanglingBases, bases)
		r.DanglingHandles = max(r.DanglingHandles, int64(len(found)))
	}
}

// report brings the frame's report up to date, from the world whose word counts.
func (s *simulation) report(authority *engine.World) {
	r, audit := &s.frame.Report, streaming.Of(authority).Audit
	r.Unloads = int64(audit.Unloads)
	r.Strangers = int64(audit.Strangers)
	r.Stopped = audit.Caught != nil
	s.frame.Stopped = ""
	if r.Stopped {
		s.frame.Stopped = audit.Caught.Error()
	}
	if s.companion != nil {
		reportCompanion(r, s.companion, authority, s.frame.Player.Pose.Time)
	}
}

func reportCompanion(r *frame.Report, c *companion.Companion, world *engine.World, time float64) {
	r.Followed = true
	r.Doing = c.Doing
	r.Blocked = c.Counts.Blocked
	r.Rejoins = c.Counts.Rejoins
	r.TrailSeconds = c.Counts.TrailSeconds

	clear(r.SampleSlots[:])
	r.SampleCount = uint8(len(c.Samples()))
	for i, s := range c.Samples() {
		sample := frame.Sample{Taken: s.World, At: s.At(world.Solids(), time, ""), Dangles: streaming.Dangles(world.Solids(), s.Base)}
		if base := streaming.Recall(world.Solids(), s.Base, ""); base != nil && s.Base != (collision.Handle{}) {
			sample.Based = true
			sample.Base = base.PoseAt(time).At
		}
		r.SampleSlots[i] = sample
	}

	clear(r.PathSlots[:])
	path := c.Path()
	path = path[:min(len(path), len(r.PathSlots))]
	r.PathCount = uint8(len(path))
	for i, w := range path {
		r.PathSlots[i] = frame.Waypoint{At: w.At, Leap: w.Way != nav.Walk}
	}
}
