package anim

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// leastUpright is the cosine of the steepest face that a foot will stand on.
const leastUpright = 0.35

// ikRange returns how far above or below its animated place IK will put a foot.
// It is enough to hide a crouch whose drop comes a tick late.
func (a *Animator) ikRange() float64 {
	set := a.in.Settings
	scale := a.motion.scale
	return max(0.5*scale, (set.Body.Height-set.Stance.CrouchHeight)/2+0.05*scale)
}

// probe looks for ground above or below a point, within a step or IK's range. A gap with ground close
// on both sides is an unwelded seam, which a foot lies across.
func (a *Animator) probe(near geom.Vec) (collision.Contact, bool) {
	const aside = 0.016 // m: past a seam of a centimetre, even on the slant
	ground, ok := a.probeOnce(near)
	if ok {
		return ground, true
	}
	up := a.in.Pose.Up
	across := up.Perpendicular()
	for _, way := range [...]geom.Vec{across, across.Cross(up)} {
		beside, ok := a.probeOnce(near.AddScaled(way, aside))
		if !ok {
			continue
		}
		if _, ok := a.probeOnce(near.AddScaled(way, -aside)); ok {
			beside.Point = near.AddScaled(up, beside.Point.Sub(near).Dot(beside.Normal)/up.Dot(beside.Normal))
			return beside, true
		}
	}
	return ground, false
}

func (a *Animator) probeOnce(near geom.Vec) (collision.Contact, bool) {
	pose := &a.in.Pose
	below := max(a.ikRange(), min(a.in.Settings.Walk.StepHeight, 0.45*pose.Height))
	above := min(below, 0.9*pose.Height)
	hit, ok := a.query.Ray(near.AddScaled(pose.Up, above), pose.Up.Scale(-above-below), nil)
	if hit.Edge {
		hit.Normal = pose.Up
	}
	return hit.Contact, ok && startedClear(&hit) && hit.Normal.Dot(pose.Up) >= leastUpright
}

// groundUnderSole returns the least height over the root at which the ball of a foot keeps its toes and its heel
// out of the ground. The heel is raised by heelRise for each metre of the foot.
func (a *Animator) groundUnderSole(ball, heading geom.Vec, heelRise float64) (height float64, found bool) {
	up := a.in.Pose.Up
	height = math.Inf(-1)
	for _, along := range [...]float64{a.in.Build.BallToToe + swingRoom, 0, -a.in.Build.BallToHeel - swingRoom} {
		along *= a.motion.scale
		ground, ok := a.probe(ball.AddScaled(heading, along))
		if !ok {
			continue
		}
		// The sole lies along the slope, so a slope is no obstacle.
		rise := max(0, -along*ground.Normal.Dot(heading)/ground.Normal.Dot(up))
		height = max(height, a.heightOf(ground.Point)-rise-max(0, -along*heelRise))
		found = true
	}
	return height, found
}

// keepsGround reports whether a planted foot still has its ground, and settles it on any that has crept.
func (a *Animator) keepsGround(f *foot) bool {
	reach := 0.03 * a.motion.scale
	if f.normal.Dot(a.in.Pose.Up) < leastUpright/2 {
		return false
	}
	hit, ok := a.query.Ray(f.at.AddScaled(f.normal, reach), f.normal.Scale(-2*reach), nil)
	if ok && startedClear(&hit) {
		f.at = f.at.AddScaled(f.normal, hit.Point.Sub(f.at).Dot(f.normal))
		f.hold.solid = hit.Solid
		return true
	}
	ground, ok := a.probe(f.at) // which finds the sides of a seam
	return ok && ground.Point.Dist(f.at) < reach
}

// walkTo follows the ground from under the root toward a level offset. It returns the point reached,
// at about the ground's height there, and keeps a foot's length from any wall.
func (a *Animator) walkTo(offset geom.Vec) geom.Vec {
	pose := &a.in.Pose
	scale := a.motion.scale
	// Each stretch is too short to hold two risers, which together would look like a wall.
	stretches := math.Ceil(offset.Len() / (0.22 * min(scale, 1)))
	stretch := offset.Scale(1 / max(stretches, 1))
	knee := geom.Clamp(a.in.Settings.Walk.StepHeight+0.03, 0.1*scale, 0.9*pose.Height)
	at := pose.Feet
	for range int(stretches) {
		next := at.Add(stretch)
		wall, ok := a.query.Ray(at.AddScaled(pose.Up, knee), stretch, nil)
		if ok && math.Abs(wall.Normal.Dot(pose.Up)) < leastUpright {
			out := wall.Normal.Flatten(pose.Up).Unit()
			next = next.AddScaled(out, wall.Point.Sub(next).Dot(out)+(a.in.Build.BallToToe+0.055)*scale)
		}
		at = next
		if ground, ok := a.probe(next); ok {
			at = ground.Point
		}
	}
	return at
}

// nearestSupport lowers a ball of some radius on to a point, and returns the ground that it touches.
func (a *Animator) nearestSupport(point geom.Vec, radius float64) (collision.Contact, bool) {
	up := a.in.Pose.Up
	from := point.AddScaled(up, 1.5*radius)
	drop := 1.5*radius + a.ikRange()/2
	hit, ok := a.query.Cast(collision.Capsule{A: from, B: from, Radius: radius}, up.Scale(-drop), nil)
	return hit.Contact, ok && startedClear(&hit) && point.Sub(hit.Point).Dot(up) < a.ikRange()
}

// startedClear reports whether a cast met a surface from outside. One that starts within a solid has found no ground.
func startedClear(hit *collision.Hit) bool { return hit.Fraction > 0 && hit.Depth == 0 }
