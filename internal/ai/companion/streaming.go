package companion

import (
	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/internal/core/streaming"
)

// The names under which the streaming audit reports the places that a companion remembers.
const (
	SampleKept      = "stuck sample"
	destinationKept = "destination"
	trailKept       = "trail"
)

var _ streaming.Keeper = (*Companion)(nil)

// Handles lists the solid of every place that it remembers.
func (c *Companion) Handles(each func(keptAs string, h collision.Handle)) {
	for _, sample := range c.Samples() {
		each(SampleKept, sample.Base)
	}
	each(destinationKept, c.route.destination.Base)
	each(destinationKept, c.target.Base)
	if c.leap.underWay {
		each(destinationKept, c.leap.Target.Base)
	}
	if c.Doing == Yielding {
		each(destinationKept, c.room.to.Base)
	}
	for i := c.trail.first(); i < c.trail.count; i++ {
		each(trailKept, c.trail.crumb(i).place.Base)
	}
}

// Forget leaves each place whose base has gone where it was noted.
func (c *Companion) Forget(gone func(collision.Handle) bool) {
	places := []*nav.Based{&c.route.destination, &c.target.Based, &c.leap.Target, &c.room.to}
	for i := range c.Samples() {
		places = append(places, &c.stuck.samples[i])
	}
	for i := c.trail.first(); i < c.trail.count; i++ {
		places = append(places, &c.trail.crumb(i).place)
	}
	for _, place := range places {
		if gone(place.Base) {
			*place = nav.Fixed(place.World)
		}
	}
}

// Guard empties the stuck detector's samples, so that none of them outlives its base.
func (c *Companion) Guard() { c.stuck.count = 0 }

// Streamed makes the graph round what came or went unusable, until it is paid for again.
func (c *Companion) Streamed(within geom.Bounds) {
	c.followWorld()
	c.ledger.Forget(&c.graph, within)
	c.route.invalidate()
	// These two point at the shapes that they last met, and would keep unloaded ones in memory.
	c.trial = nav.Trial{}
	c.query = collision.Query{}
}
