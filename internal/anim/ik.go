package anim

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// footing is the ground under a point, measured from the root.
type footing struct {
	height float64
	normal geom.Vec
	solid  collision.Handle
}

// ikRange returns how far above or below its animated place IK will put a foot.
func (a *Animator) ikRange() float64 {
	set := a.in.Settings
	return max(0.5*a.scale, (set.Body.Height-set.Stance.CrouchHeight)/2+0.05*a.scale)
}

// probe looks for ground under a level offset from the root, within IK's range of
// the plane that the body walks along.
func (a *Animator) probe(offset geom.Vec) (footing, bool) {
	pose, span := &a.in.Pose, a.ikRange()
	plane := geom.Clamp(-pose.Floor.Dot(offset)/max(pose.Floor.Dot(pose.Up), 0.3), -span, span)
	top := min(plane+span, 0.9*pose.Height)
	hit, ok := a.query.Ray(pose.Feet.Add(offset).AddScaled(pose.Up, top), pose.Up.Scale(plane-span-top), nil)
	if !ok || hit.Fraction == 0 || hit.Normal.Dot(pose.Up) < 0.2 {
		return footing{normal: pose.Up}, false
	}
	if hit.Edge {
		hit.Normal = pose.Up
	}
	return footing{hit.Point.Sub(pose.Feet).Dot(pose.Up), hit.Normal, hit.Solid}, true
}

// probeFoot returns the ground for a whole foot, which a step under its heel may hold up.
func (a *Animator) probeFoot(toe, heading geom.Vec) (g footing, onHeel, ok bool) {
	back := heading.Scale(-(ToeLength + HeelLength) * a.scale)
	g, ok = a.probe(toe)
	heel, heelOK := a.probe(toe.Add(back).Lerp(toe, 0.25))
	if !heelOK {
		return g, false, ok
	}
	// Follow the heel's own slope out to the toe, so that one plane gives one answer.
	heel.height += heel.normal.Dot(back) * 0.75 / heel.normal.Dot(a.in.Pose.Up)
	if !ok || heel.height > g.height+0.02*a.scale {
		return heel, true, true
	}
	return g, false, true
}

// placeFeet gives each foot its height and tilt. IK pins them at once, with no
// easing, which is why it hides a body that floats for a tick.
func (a *Animator) placeFeet() {
	pose := &a.in.Pose
	var gaps [2]float64
	for side := range a.feet {
		f := &a.feet[side]
		g, onHeel, ok := a.probeFoot(a.offset(f), f.heading)
		f.supported, f.on = ok && pose.Grounded, g.solid
		gaps[side] = f.lift
		if !a.in.IK || !pose.Grounded {
			// Ease out of the last foothold on leaving the ground.
			keep := 1 - ease(25, a.in.Seconds)
			if !a.in.IK {
				keep = 0
			}
			f.ground, f.normal = f.ground*keep, pose.Up.Lerp(f.normal.UnitOr(pose.Up), keep).Unit()
			continue
		}
		f.ground, f.normal = g.height, g.normal
		if onHeel && f.lift <= skim {
			f.pitch = 0
		}
		if !f.planted && ok {
			gaps[side] += a.stepClearance(f)
		}
	}
	spare := 0.0
	if pose.Grounded {
		spare = max(0, min(gaps[0], gaps[1])-skim)
	}
	for side := range a.feet {
		f := &a.feet[side]
		level := pose.Feet.Add(a.offset(f))
		f.toe = level.AddScaled(pose.Up, f.ground)
		sole := Frame{f.toe.AddScaled(pose.Up, gaps[side]-spare), f.heading.Cross(pose.Up).Cross(f.normal).Neg().UnitOr(f.heading), f.normal}.pitched(f.pitch)
		f.ankle = Frame{sole.Point(-ToeLength*a.scale, AnkleHeight*a.scale, 0), sole.Forward, sole.Up}
	}
}

// stepClearance returns the extra lift that takes a swinging foot smoothly from one
// tread to another, rather than along every riser between.
func (a *Animator) stepClearance(f *foot) float64 {
	pose := &a.in.Pose
	landing, _, ok := a.probeFoot(f.to.Add(pose.Velocity.Flatten(pose.Up).Scale((1-f.swing)*f.swingPhase/a.rhythm().rate).Limit(0.3*a.scale)), f.heading)
	if !ok {
		return 0
	}
	from := geom.Clamp(f.fromPoint.Sub(pose.Feet).Dot(pose.Up), -a.ikRange(), a.ikRange())
	path := geom.Lerp(from, landing.height, smooth(0, 0.8, f.swing))
	return max(0, path-f.ground) * smooth(1, 0.75, f.swing) * smooth(0, 0.1, f.swing)
}

// floorRate is how quickly the hips follow the ground. Slower is smoother on stairs.
const floorRate = 13 // 1/s

// followFloor returns the height over the root of the ground that the hips ride on.
// It is eased in the world, so nothing that the root alone does can disturb it.
func (a *Animator) followFloor() float64 {
	pose, dt := &a.in.Pose, a.in.Seconds
	height := a.floor.Sub(pose.Feet).Dot(pose.Up)
	if !a.in.IK {
		a.floor, a.slope = pose.Feet, 0
		return 0
	}
	if !pose.Grounded || !a.last.Grounded {
		// In the air it goes with the root.
		height += pose.Feet.Sub(a.last.Feet).Dot(pose.Up)
	}
	goal, slope := 0.0, 0.0
	if pose.Grounded {
		goal, slope = a.surveyGround()
	}
	a.slope += (geom.Clamp(slope, -1, 1) - a.slope) * ease(9, dt)
	if dt == 0 {
		height = goal
	}
	height = geom.Clamp(height+(goal-height)*ease(floorRate, dt), -a.ikRange()-0.2*a.scale, a.ikRange())
	a.floor = pose.Feet.AddScaled(pose.Up, height)
	return height
}

// surveyGround returns the ground's mean height and slope along the way. It looks
// as far ahead as the easing lags behind. At rest it is the lower foot's ground.
func (a *Animator) surveyGround() (height, slope float64) {
	const samples = 7
	pose := &a.in.Pose
	velocity := pose.Velocity.Flatten(pose.Up)
	lowerFoot := min(a.feet[0].ground, a.feet[1].ground)
	moving := smooth(0, 1, velocity.Len()/a.scale)
	if moving == 0 {
		return lowerFoot, 0
	}
	way, spread := velocity.Unit(), 0.0
	for i := range samples {
		along := (float64(i)/(samples-1) - 0.5) * 0.72 * a.scale
		g, ok := a.probe(way.Scale(along))
		if !ok {
			g.height = max(lowerFoot, a.feet[0].ground, a.feet[1].ground)
		}
		height, slope, spread = height+g.height/samples, slope+g.height*along, spread+along*along
	}
	slope /= spread
	// On a slope the downhill foot needs the hips lower.
	height += a.slope*velocity.Len()/floorRate - 0.26*math.Abs(a.slope)*a.scale
	return geom.Lerp(lowerFoot, height, moving), slope * moving
}

// hipHeight returns the hips' height over the root, low enough for both legs to reach.
func (a *Animator) hipHeight() float64 {
	pose, k := &a.in.Pose, a.scale
	run := smooth(0, 4, a.pace) * (1 - a.airborne)
	bob := 0.014 * math.Cos(4*math.Pi*(a.gait.phase-0.36))
	wanted := geom.Lerp(standingHip+run*(bob-0.075), crouchedHip+0.03*run, a.crouch)*k - a.landingDip() + a.followFloor()
	hips := wanted
	for side := range a.feet {
		socket := Frame{pose.Feet, pose.Facing, pose.Up}.Point(-0.17*a.crouch*k, 0, sign(side)*hipSpread*k)
		ankle, leg := a.feet[side].ankle.At.Sub(socket), 0.99*(Thigh+Shin)*k
		out := min(ankle.Flatten(pose.Up).Len(), 0.75*leg)
		if f := &a.feet[side]; pose.Grounded && (f.planted || f.lift <= 2*skim) {
			hips = min(hips, ankle.Dot(pose.Up)+math.Sqrt(leg*leg-out*out))
		}
	}
	if a.in.IK { // rise again by easing, not in a jump
		a.floor = a.floor.AddScaled(pose.Up, hips-wanted)
	}
	return hips
}

// measureSoles looks under the feet as they are drawn, with no help from IK's own probes.
func (a *Animator) measureSoles() {
	pose, above := &a.in.Pose, a.ikRange()
	a.SoleGap = math.Inf(1)
	for _, depth := range [...]float64{1, 1000} { // a short ray is far cheaper, and nearly always enough
		for side := range a.feet {
			toe, heel := a.Skeleton.Sole(side)
			for _, p := range [...]geom.Vec{toe, heel.Lerp(toe, 0.25)} {
				hit, ok := a.query.Ray(p.AddScaled(pose.Up, above), pose.Up.Scale(-above-depth), nil)
				if ok && hit.Fraction > 0 {
					a.SoleGap = min(a.SoleGap, p.Sub(hit.Point).Dot(pose.Up))
				}
			}
		}
		if !math.IsInf(a.SoleGap, 1) {
			break
		}
	}
	a.Standing = a.feet[0].supported && a.feet[1].supported && !math.IsInf(a.SoleGap, 1)
}
