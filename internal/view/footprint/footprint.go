// Package footprint measures a figure's feet against the level. It is told only where the ball of each foot is drawn
// and whether the gait has it down, so it judges any figure alike, and takes no help from IK.
package footprint

import (
	"iter"
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
)

// Foot is one foot as it is drawn.
type Foot struct {
	Ball    geom.Vec // on the sole
	Forward geom.Vec
	Down    bool
}

// Print is the mark of one footfall.
type Print struct {
	// Time is when the foot came down. At, Forward and Normal are as they were then.
	Time                float64
	At, Forward, Normal geom.Vec
	// Smear is from At to the farthest that the foot got while it was down.
	Smear geom.Vec
	Solid collision.Handle
}

// Moved returns the print where its ground has taken it by a time.
func (p Print) Moved(solids *collision.World, time float64) Print {
	solid := solids.Solid(p.Solid)
	if solid == nil || !solid.Carries() {
		return p
	}
	turn := solid.PoseAt(p.Time).Rotation.Inverse().Then(solid.PoseAt(time).Rotation)
	p.At = solid.Carry(p.At, p.Time, time).AddScaled(solid.Belt.Flatten(p.Normal), time-p.Time)
	p.Forward = turn.Apply(p.Forward)
	p.Normal = turn.Apply(p.Normal)
	p.Smear = turn.Apply(p.Smear)
	p.Time = time
	return p
}

// kept is how many prints each foot leaves before its oldest goes.
const kept = 10

// Trail is the latest footfalls of one figure. The zero value is ready.
type Trail struct {
	// Gap is the height over the ground of whichever foot that is down misses it by more. It is negative
	// when sunk, infinite over nothing, and 0 while neither foot is down.
	Gap float64
	// Slide is the farthest that a foot which is down has moved over its ground since it came down.
	Slide float64

	tracks [2]track
	cuts   uint32
	query  collision.Query
}

// A track is one foot's prints.
type track struct {
	prints [kept]Print // newest first
	count  int
	down   bool
	// anchor is the newest print as it lies in this frame, with the ball for its place.
	anchor Print
}

// Measure takes a frame's feet, left and then right.
func (t *Trail) Measure(feet [2]Foot, pose *engine.Pose, solids *collision.World) {
	t.query.Begin(solids, pose.Time)
	t.Gap, t.Slide = 0, 0
	for side, foot := range feet {
		track := &t.tracks[side]
		landed := !track.down || pose.Cuts != t.cuts
		track.down = foot.Down
		if !foot.Down {
			continue
		}
		ground, gap := t.groundUnder(foot.Ball, pose)
		if math.Abs(gap) > math.Abs(t.Gap) {
			t.Gap = gap
		}
		if landed {
			track.land(foot, ground, pose.Time)
		}
		t.Slide = max(t.Slide, track.follow(foot.Ball, pose, solids))
	}
	t.cuts = pose.Cuts
}

func (k *track) land(foot Foot, ground collision.Contact, time float64) {
	copy(k.prints[1:], k.prints[:])
	k.count = min(k.count+1, kept)
	k.prints[0] = Print{
		Time:    time,
		At:      ground.Point,
		Forward: foot.Forward.Flatten(ground.Normal).Unit(),
		Normal:  ground.Normal,
		Solid:   ground.Solid,
	}
	k.anchor = k.prints[0]
	k.anchor.At = foot.Ball
}

// follow smears the newest print, and returns how far the foot has slid.
func (k *track) follow(ball geom.Vec, pose *engine.Pose, solids *collision.World) float64 {
	k.anchor = k.anchor.Moved(solids, pose.Time)
	// Moving up or down is a gap, which has its own meter.
	slid := ball.Sub(k.anchor.At).Flatten(pose.Up)
	if slid.Len() > k.anchor.Smear.Len() {
		k.anchor.Smear = slid
		k.prints[0].Smear = k.anchor.Moved(solids, k.prints[0].Time).Smear
	}
	// Rounding keeps arithmetic's noise out of recordings, where it would not compress.
	const resolution = 1e-6 // m
	return math.Round(k.anchor.Smear.Len()/resolution) * resolution
}

// groundUnder returns the ground beneath a point, or that it has sunk into, and the point's height over it.
func (t *Trail) groundUnder(point geom.Vec, pose *engine.Pose) (ground collision.Contact, gap float64) {
	// A thin ball, unlike a ray, does not fall through an unwelded seam.
	const radius = 0.008 // m
	gap = math.Inf(1)
	ground = collision.Contact{Point: point, Normal: pose.Up, Solid: pose.Base}
	// The first look is from just above, so that a shelf over the foot is not taken for its ground.
	for _, look := range [...]struct{ above, below float64 }{{2 * radius, 0.01}, {0.5 * pose.Height, 1}, {2 * radius, 1000}} {
		from := point.AddScaled(pose.Up, look.above)
		hit, ok := t.query.Cast(collision.Capsule{A: from, B: from, Radius: radius}, pose.Up.Scale(-look.above-look.below), nil)
		if ok && hit.Fraction > 0 && hit.Depth == 0 && hit.Normal.Dot(pose.Up) > 0.1 {
			gap = point.Sub(hit.Point).Dot(hit.Normal) / hit.Normal.Dot(pose.Up)
			if hit.Edge {
				gap = point.Sub(hit.Point).Dot(pose.Up)
			}
			ground = hit.Contact
			ground.Point = point.AddScaled(pose.Up, -gap)
			break
		}
	}
	return ground, gap
}

// Prints lists the prints of both feet.
func (t *Trail) Prints() iter.Seq[Print] {
	return func(yield func(Print) bool) {
		for side := range t.tracks {
			track := &t.tracks[side]
			for _, print := range track.prints[:track.count] {
				if !yield(print) {
					return
				}
			}
		}
	}
}
