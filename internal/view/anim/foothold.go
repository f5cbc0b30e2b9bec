package anim

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// A foothold is a place for the ball of a foot, on real ground.
type foothold struct {
	found   bool
	at      geom.Vec
	heading geom.Vec // level
	normal  geom.Vec
	solid   collision.Handle
	// prop is the degrees by which the heel must be raised, on a tread too short for the foot.
	prop float64
	// wanted is where the stride asked for it, and aside how far it had to go from there to find any ground.
	wanted, aside geom.Vec
}

// The room that a sole likes round it, in metres. A swing keeps less, so that it never has to dodge at the last moment.
const (
	toeRoom   = 0.035
	heelRoom  = 0.05
	swingRoom = 0.015
	soleHalf  = 0.05 // of its width
)

// findFoothold returns the best place for a foot near where the stride wants it.
func (a *Animator) findFoothold(side int, wanted geom.Vec) foothold {
	pose := &a.in.Pose
	scale := a.motion.scale
	near := a.walkTo(a.offsetOf(wanted))
	hold := a.searchRound(side, near)
	if hold.found {
		hold.wanted = wanted
		return hold
	}

	// There is a drop here. Make for the nearest edge, or else for whatever holds the capsule up.
	edge, ok := a.nearestSupport(near, (0.4+a.in.Build.Wider)*scale)
	if !ok && a.motion.speed < 1.5 {
		edge, ok = a.nearestSupport(pose.Feet, 0.98*pose.Radius)
	}
	if !ok {
		return foothold{}
	}
	inward := edge.Point.Sub(near).Flatten(pose.Up).Unit()
	hold = a.searchRound(side, edge.Point.AddScaled(inward, 0.06*scale))
	if !hold.found { // a rail, too thin for any probe to find
		hold = foothold{found: true, at: edge.Point, heading: pose.Facing, normal: pose.Up, solid: edge.Solid}
	}
	hold.wanted = wanted
	hold.aside = hold.at.Sub(wanted).Flatten(pose.Up)
	return hold
}

// searchRound tries places ever further along and across the foot from a point, and returns the one that fits best.
func (a *Animator) searchRound(side int, centre geom.Vec) (best foothold) {
	const rings = 7
	// The rings reach a little less far than the sole is long.
	spacing := 0.11 * max(a.in.Build.soleLength(), Mannequin.soleLength())
	pose := &a.in.Pose
	right := pose.Facing.Cross(pose.Up)
	ways := [...]geom.Vec{pose.Facing.Neg(), pose.Facing, right.Scale(sign(side)), right.Scale(-sign(side))}
	best, least := a.tryFoothold(side, centre)
	for ring := 1.0; ring <= rings && ring*spacing < least; ring++ {
		for _, way := range ways {
			hold, cost := a.tryFoothold(side, centre.AddScaled(way, ring*spacing*a.motion.scale))
			cost += ring * spacing
			if cost < least {
				best, least = hold, cost
			}
		}
	}
	return best
}

// tryFoothold puts a foot on the ground at a point. Its cost is how far, in metres, it is worth going for a perfect fit.
func (a *Animator) tryFoothold(side int, near geom.Vec) (hold foothold, cost float64) {
	const (
		blockedCost  = 6    // for each metre by which something intrudes on the sole
		overhangCost = 0.12 // for each side of the ball that has nothing under it
		treadingCost = 0.3  // for standing on the other foot
	)
	pose := &a.in.Pose
	scale := a.motion.scale
	ground, ok := a.probeOnce(near)
	if !ok {
		return foothold{}, math.Inf(1)
	}
	hold = foothold{found: true, at: ground.Point, heading: pose.Facing, normal: ground.Normal, solid: ground.Solid}
	sole := a.soleOn(hold.at, hold.heading, hold.normal)
	right := sole.Right()
	toe, heel := a.in.Build.BallToToe, a.in.Build.BallToHeel

	behind := a.intrusion(sole, sole.Forward.Neg(), heel+heelRoom)
	if behind > heelRoom-swingRoom-0.002 {
		hold.prop = a.propOver(sole, heel+heelRoom-behind)
	}
	cost += blockedCost * behind
	// A runner's foot leaves so fast that it needs more room to get over the next riser.
	cost += blockedCost * 2 * a.intrusion(sole, sole.Forward, toe+toeRoom*(1+2*a.motion.running()))
	cost += blockedCost * (a.intrusion(sole, right, soleHalf) + a.intrusion(sole, right.Neg(), soleHalf))

	for _, rim := range [...]geom.Vec{sole.Forward.Scale(0.025), sole.Forward.Scale(-0.07), right.Scale(0.025), right.Scale(-0.025)} {
		const tolerance = 0.02 // m
		from := sole.At.AddScaled(rim, scale).AddScaled(sole.Up, tolerance*scale)
		if _, held := a.query.Ray(from, sole.Up.Scale(-2*tolerance*scale), nil); !held {
			cost += overhangCost
		}
	}
	if other := &a.feet[1-side].hold; other.found && a.motion.speed < 0.3 {
		apart := other.at.Sub(hold.at).Scale(1 / scale)
		if math.Abs(apart.Dot(right)) < 2*soleHalf && math.Abs(apart.Dot(sole.Forward)) < a.in.Build.soleLength() {
			cost += treadingCost
		}
	}
	return hold, cost
}

// intrusion returns how far something reaches into the room that a sole needs one way from its ball.
// Both lengths are for a body of nominal height.
func (a *Animator) intrusion(sole Frame, way geom.Vec, room float64) float64 {
	const above = 0.012 // m: any less, and gentle hollows count as obstacles
	scale := a.motion.scale
	hit, ok := a.query.Ray(sole.At.AddScaled(sole.Up, above*scale), way.Scale(room*scale), nil)
	if !ok {
		return 0
	}
	return room * (1 - hit.Fraction)
}

// propOver returns the degrees by which a heel must rise to clear a step that starts some way behind the ball.
func (a *Animator) propOver(sole Frame, behind float64) float64 {
	const steepest = 60 // degrees
	scale := a.motion.scale
	step, ok := a.probeOnce(sole.At.AddScaled(sole.Forward, -(behind+0.01)*scale))
	if !ok {
		return 0
	}
	return geom.Clamp(geom.Atan2(step.Point.Sub(sole.At).Dot(sole.Up), behind*scale), 0, steepest)
}

// soleOn returns the frame of a sole that lies flat on the ground.
func (a *Animator) soleOn(ball, heading, normal geom.Vec) Frame {
	forward := normal.Cross(heading.Cross(a.in.Pose.Up)).UnitOr(heading)
	return Frame{ball, forward, normal}
}
