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

// probe looks for ground under a level offset from the root. A gap with ground close
// on both sides is an unwelded seam, which a foot lies across.
func (a *Animator) probe(offset geom.Vec) (footing, bool) {
	const aside = 0.016 // m: past a seam of a centimetre, even on the slant
	g, ok := a.probeAt(offset)
	for i, way := 0, a.in.Pose.Up.Perpendicular(); !ok && i < 2; i, way = i+1, way.Cross(a.in.Pose.Up) {
		if beside, found := a.probeAt(offset.AddScaled(way, aside)); found {
			if _, ok = a.probeAt(offset.AddScaled(way, -aside)); ok {
				g = beside
			}
		}
	}
	return g, ok
}

// probeAt casts one ray, within IK's range of the plane that the body walks along.
func (a *Animator) probeAt(offset geom.Vec) (footing, bool) {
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

// probeFoot returns the ground for a whole foot, and the range of pitch that keeps
// its heel out of that ground and, if only the heel is held, on it.
func (a *Animator) probeFoot(toe, heading geom.Vec) (g footing, pitch [2]float64, ok bool) {
	up, length := a.in.Pose.Up, 0.75*(ToeLength+HeelLength)*a.scale
	g, ok = a.probe(toe)
	heel, heelOK := a.probe(toe.AddScaled(heading, -length))
	// riseBack is how far a plane rises from under the toe to under the heel.
	riseBack := func(normal geom.Vec) float64 { return normal.Dot(heading) * length / normal.Dot(up) }
	switch proud := heel.height - g.height - riseBack(g.normal); {
	case !heelOK || ok && proud < 0.005*a.scale:
		return g, [2]float64{0, 90}, ok
	case ok && heel.normal.Dot(g.normal) < 0.999 && proud < length: // across the foot of a slope
		return g, [2]float64{geom.Atan2(proud, length), 90}, true
	}
	heel.height -= riseBack(heel.normal)
	return heel, [2]float64{}, true
}

// placeFeet gives each foot its height and tilt, under hips at a height. IK pins
// them at once, with no easing, which is why it hides a body that floats for a tick.
func (a *Animator) placeFeet(hips float64) {
	var gaps [2]float64
	for side := range a.feet {
		gaps[side] = a.findFoothold(side, hips)
	}
	spare := 0.0
	if a.in.Pose.Grounded {
		spare = max(0, min(gaps[0], gaps[1])-skim)
	}
	for side := range a.feet {
		if spare > 0 {
			a.feet[side].lift -= spare
			gaps[side] = min(a.findFoothold(side, hips), gaps[side]-spare)
		}
		a.poseAnkle(&a.feet[side], max(gaps[side], 0))
	}
}

// findFoothold finds the ground for a foot, and returns the foot's height over it.
// A foot that the leg cannot reach is lifted and drawn in, since dropping the hips
// to it would jolt the whole body.
func (a *Animator) findFoothold(side int, hips float64) (gap float64) {
	pose, f := &a.in.Pose, &a.feet[side]
	for range 6 {
		gap = a.groundFoot(f)
		a.poseAnkle(f, gap)
		leg, longest := f.ankle.At.Sub(a.socket(side, hips)), 0.985*(Thigh+Shin)*a.scale
		if leg.Len() <= longest+0.004*a.scale || !pose.Grounded {
			break
		}
		drop, out := leg.Dot(pose.Up), leg.Flatten(pose.Up)
		excess := out.Len() - math.Sqrt(max(0, longest*longest-drop*drop))
		if f.planted && (a.pace > 0.2 || out.Len() > 0.3*a.scale) {
			a.lift(side)
		} else if f.planted {
			break // standing still, the hips are on their way down to it
		}
		f.toe = f.toe.AddScaled(out.Unit(), -min(excess, 0.15*a.scale))
	}
	return gap
}

// groundFoot sets a foot's ground where the foot now is, and returns its height over it.
func (a *Animator) groundFoot(f *foot) (gap float64) {
	pose := &a.in.Pose
	g, pitch, ok := a.probeFoot(a.offset(f), f.heading)
	f.supported, f.on, f.tilt = ok && pose.Grounded, g.solid, f.pitch
	switch {
	case !a.in.IK:
		f.ground, f.normal = 0, pose.Up
	case !pose.Grounded: // ease out of the last foothold
		keep := 1 - ease(25, a.in.Seconds)
		f.ground, f.normal = f.ground*keep, pose.Up.Lerp(f.normal.UnitOr(pose.Up), keep).Unit()
	default:
		f.ground, f.normal = g.height, g.normal
		f.tilt = geom.Clamp(f.pitch, pitch[0], max(pitch[1], f.pitch*smooth(skim, 0.1*a.scale, f.lift)))
		if !f.planted && ok {
			return f.lift + a.stepClearance(f)*smooth(skim, 0.04*a.scale, f.lift)
		}
	}
	return f.lift
}

func (a *Animator) poseAnkle(f *foot, gap float64) {
	pose := &a.in.Pose
	f.toe = pose.Feet.Add(a.offset(f)).AddScaled(pose.Up, f.ground)
	forward := f.normal.Cross(f.heading.Cross(pose.Up)).UnitOr(f.heading)
	sole := Frame{f.toe.AddScaled(pose.Up, gap), forward, f.normal}.pitched(f.tilt)
	f.ankle = Frame{sole.Point(-ToeLength*a.scale, AnkleHeight*a.scale, 0), sole.Forward, sole.Up}
}

// socket returns where a leg joins hips at a height over the root.
func (a *Animator) socket(side int, hips float64) geom.Vec {
	pose := &a.in.Pose
	return Frame{pose.Feet, pose.Facing, pose.Up}.Point(-0.17*a.crouch*a.scale, hips, sign(side)*hipSpread*a.scale)
}

// stepClearance returns the extra lift that takes a swinging foot smoothly from one
// tread to another, rather than along every riser between.
func (a *Animator) stepClearance(f *foot) float64 {
	pose := &a.in.Pose
	travel := pose.Velocity.Flatten(pose.Up).Scale((1 - f.swing) * f.swingPhase / a.rhythm().rate)
	landing, ok := a.probe(f.to.Add(travel.Limit(0.3 * a.scale)))
	if !ok {
		return 0
	}
	from := geom.Clamp(f.fromPoint.Sub(pose.Feet).Dot(pose.Up), -a.ikRange(), a.ikRange())
	path := geom.Lerp(from, landing.height, smooth(0, 0.8, f.swing))
	return max(0, path-f.ground) * smooth(1, 0.75, f.swing) * smooth(0, 0.1, f.swing)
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
