package puppet

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/meshfile"
	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/movement"
	"example.com/footfall/render"
)

// Poser poses puppets. It keeps only scratch memory, so one serves any number in turn. The zero value is ready.
type Poser struct {
	rig *rigfile.Rig
	// matrices has each bone's, along the world's axes and measured from the root.
	matrices     []mgl64.Mat4
	pose, sample []meshfile.Transform
	// own is the share of the pose that comes from the guide and not from clips.
	own float64
	// striding is the share that comes from the clips of a walk and a run, and duty is for how much of a cycle they have each foot down.
	striding, duty float64
	// hipsHeight is the mean height of the hips in those clips, and rate is the cycles a second that they were made for.
	hipsHeight, rate float64

	settings movement.Settings
	query    collision.Query
	skinning []skinningMatrix
	vertices []render.SkinVertex
}

func resized[T any](list []T, length int) []T { return slices.Grow(list[:0], length)[:length] }

// orientation returns the turn from standing space to a frame.
func orientation(f anim.Frame) mgl64.Quat {
	left := f.Up.Cross(f.Forward).UnitOr(f.Up.Perpendicular())
	return mgl64.Mat4ToQuat(mgl64.Mat3FromCols(left.Vec3(), f.Up.Vec3(), left.Cross(f.Up).Vec3()).Mat4()).Normalize()
}

func rotate(q mgl64.Quat, v geom.Vec) geom.Vec { return geom.FromVec3(q.Rotate(v.Vec3())) }

// mixTurns goes a share of the short way from one turn to another.
func mixTurns(from, to mgl64.Quat, share float64) mgl64.Quat {
	if from.Dot(to) < 0 {
		to = to.Scale(-1)
	}
	return mgl64.QuatNlerp(from, to, share)
}

// playClips blends the clips, and plays them on the spot.
func (s *Poser) playClips(p *Puppet, rig *rigfile.Rig) {
	s.rig = rig
	s.matrices = resized(s.matrices, len(rig.Bones))
	s.pose = append(s.pose[:0], rig.Stance...)
	gait := &p.guide.Gait
	overlaid := max(gait.Crouch, gait.Skid, gait.Move)
	var total, duty, hipsHeight, rate float64
	var travel geom.Vec
	s.striding = 0
	for g, weight := range p.weights(rig) {
		m := rig.Motions[g]
		weight *= 1 - min(overlaid, 1)
		if m == nil || weight < 1e-4 {
			continue
		}
		seconds := p.timeIn(rigfile.Gait(g), m)
		s.sample = append(s.sample[:0], rig.Stance...)
		m.Sample(s.sample, seconds)
		total += weight
		s.mixIn(s.sample, weight/total)
		travel = travel.AddScaled(m.Travel(seconds), weight)
		if m.Cycles > 0 {
			s.striding += weight
			duty += weight * m.Duty
			hipsHeight += weight * m.HipsHeight
			rate += weight * float64(m.Cycles) / m.Seconds
		}
	}
	striding := max(s.striding, 1e-9)
	s.duty = duty / striding
	s.hipsHeight = p.height * hipsHeight / striding
	s.rate = rate / striding
	s.own = geom.Clamp(1-total, 0, 1)
	s.mixIn(rig.Stance, s.own)
	place := orientation(p.root).Mat4().Mul4(mgl64.Scale3D(p.height, p.height, p.height)).Mul4(mgl64.Translate3D(-travel.X, -travel.Y, -travel.Z))
	rig.Compose(s.matrices, s.pose, place.Mul4(rig.Place))
}

func (s *Poser) mixIn(other []meshfile.Transform, share float64) {
	if share < 1e-9 {
		return
	}
	if share > 1-1e-9 {
		copy(s.pose, other)
		return
	}
	for i := range s.pose {
		t := &s.pose[i]
		t.Shift = t.Shift.Lerp(other[i].Shift, share)
		t.Scale = t.Scale.Lerp(other[i].Scale, share)
		t.Turn = mixTurns(t.Turn, other[i].Turn, share)
	}
}

func (s *Poser) joint(bone int) geom.Vec { return rigfile.Origin(&s.matrices[bone]) }

func (s *Poser) ball(side int) geom.Vec {
	leg := &s.rig.Legs[side]
	return rigfile.Point(&s.matrices[leg.Last()], leg.Ball)
}

// carried returns the frame that a bone has carried from the stance, where it was at a point, upright and facing forward.
func (s *Poser) carried(bone int, at geom.Vec) anim.Frame {
	m := s.matrices[bone].Mul4(s.rig.FromStanding[bone])
	up := geom.FromVec3(m.Col(1).Vec3()).UnitOr(geom.Vec{Y: 1})
	return anim.Frame{At: rigfile.Point(&m, at), Forward: geom.FromVec3(m.Col(2).Vec3()).Flatten(up).UnitOr(up.Perpendicular()), Up: up}
}

// A motion turns about one point, and takes that point to another.
func motion(from, to geom.Vec, turn mgl64.Quat) mgl64.Mat4 {
	m := turn.Mat4()
	m.SetCol(3, to.Sub(rotate(turn, from)).Vec3().Vec4(1))
	return m
}

// move moves a bone, and all that are under it.
func (s *Poser) move(bone int, by mgl64.Mat4) {
	for i := bone; i < s.rig.Bones[bone].End; i++ {
		s.matrices[i] = by.Mul4(s.matrices[i])
	}
}

func (s *Poser) moveAll(by mgl64.Mat4) {
	for i := range s.matrices {
		s.matrices[i] = by.Mul4(s.matrices[i])
	}
}

// swing returns the least turn from one direction to another.
func swing(from, to geom.Vec) mgl64.Quat {
	from = from.UnitOr(geom.Vec{Y: -1})
	return geom.Between(from, to.UnitOr(from), from.Perpendicular()).Quat()
}

func (s *Poser) hips(p *Puppet) geom.Vec {
	if !s.rig.HasLegs() {
		return p.root.Up.Scale(s.rig.Hips.Y * p.height)
	}
	return s.joint(s.rig.Legs[0].Thigh).Lerp(s.joint(s.rig.Legs[1].Thigh), 0.5)
}

// followGuide lays over the clips the guide's own pose, as far as they are lacking, and then its feet.
func (s *Poser) followGuide(p *Puppet) {
	var soles [2]anim.Frame
	if s.rig.HasLegs() {
		soles = [2]anim.Frame{s.soleFor(p, 0), s.soleFor(p, 1)}
	}
	s.poseTrunk(p)
	for side := range s.rig.Arms {
		s.poseArm(side, &p.guide.Arms[side])
	}
	if !s.rig.HasLegs() {
		return
	}
	drop := max(s.dropToReach(p, 0, soles[0]), s.dropToReach(p, 1, soles[1]))
	s.moveAll(motion(geom.Vec{}, p.root.Up.Scale(-drop), mgl64.QuatIdent()))
	for side, sole := range soles {
		s.poseLeg(p, side, sole)
	}
}

func (s *Poser) poseTrunk(p *Puppet) {
	guide := &p.guide
	// A big body on short legs would bow its belly into the ground, so it bends less.
	bend := s.own * min(s.rig.Hips.Y/(0.9*mannequinHips), 1)
	partly := func(from, to anim.Frame) mgl64.Quat {
		return mixTurns(mgl64.QuatIdent(), orientation(to).Mul(orientation(from).Conjugate()), bend)
	}
	hips := s.hips(p)
	goal := hips.Add(guide.PelvisShift)
	if s.rig.HasLegs() {
		up := p.root.Up
		goal = goal.AddScaled(up, -guide.Gait.Dip-s.excessBounce(p))
		toGuide := guide.Pelvis.At.Sub(p.root.At).Sub(goal)
		if s.rig.Legs[0].Shin == rigfile.NoBone { // with no knees, it sinks only as far as its legs go into its body
			toGuide = toGuide.AddScaled(up, -min(0, toGuide.Dot(up))/2)
		}
		goal = goal.AddScaled(toGuide, s.own)
	}
	s.moveAll(motion(hips, goal, partly(p.root, guide.Pelvis)))
	above := guide.Pelvis
	if spine := s.rig.Spine; spine != rigfile.NoBone {
		s.move(spine, motion(s.joint(spine), s.joint(spine), partly(above, guide.Chest)))
		above = guide.Chest
	}
	if head := s.rig.Head; head != rigfile.NoBone {
		s.move(head, motion(s.joint(head), s.joint(head), partly(above, guide.Head)))
	}
}

// excessBounce returns how much of the hips' rise to take out of a clip that is played faster than it was made.
// A body that falls for half as long falls a quarter as far.
func (s *Poser) excessBounce(p *Puppet) float64 {
	played := p.guide.Gait.Rate
	if !p.matchStride || played <= s.rate {
		return 0
	}
	kept := (s.rate / played) * (s.rate / played)
	return s.striding * (1 - kept) * (s.hips(p).Dot(p.root.Up) - s.hipsHeight)
}

// moveLimb moves a bone, and the next of its limb even if that hangs from elsewhere.
func (s *Poser) moveLimb(by mgl64.Mat4, bone, next int) {
	s.move(bone, by)
	if !s.rig.Contains(bone, next) {
		s.move(next, by)
	}
}

// measure fills in the puppet's skeleton from its posed bones.
func (s *Poser) measure(p *Puppet) {
	rig := s.rig
	out := &p.Skeleton
	*out = p.guide
	out.Scale = p.height / anim.NominalHeight
	inWorld := func(f anim.Frame) anim.Frame {
		f.At = f.At.Add(p.root.At)
		return f
	}
	out.Pelvis.At = p.root.At.Add(s.hips(p))
	out.Chest = p.root
	out.Chest.At = out.Pelvis.At.Add(rotate(orientation(p.root), rig.Back.Sub(rig.Hips).Scale(p.height)))
	if rig.Spine != rigfile.NoBone {
		out.Chest = inWorld(s.carried(rig.Spine, rig.Back))
	}
	const chestDepth = 0.17 // m from the mannequin's spine to its nozzles
	out.Chest.At = out.Chest.Point(chestDepth*out.Scale, 0, 0)
	out.Head.At = out.Pelvis.At.AddScaled(out.Chest.Up, (0.92-rig.Hips.Y)*p.height)
	if !rig.HasLegs() {
		return
	}
	for side := range rig.Legs {
		leg := &rig.Legs[side]
		sole := inWorld(s.sole(side))
		ankle := p.root.At.Add(s.ankle(side))
		hip := p.root.At.Add(s.joint(leg.Thigh))
		out.Legs[side] = anim.Limb{Root: hip, Joint: hip.Lerp(ankle, 0.5), End: ankle}
		if leg.Shin != rigfile.NoBone {
			out.Legs[side].Joint = p.root.At.Add(s.joint(leg.Shin))
		}
		out.Toes[side] = sole
		out.Feet[side] = anim.Frame{At: sole.Point(-anim.BallLength*out.Scale, anim.AnkleHeight*out.Scale, 0), Forward: sole.Forward, Up: sole.Up}
		if !p.matchStride && s.striding > 0.5 {
			out.Footing[side].Planted = s.isDownInClip(p, side)
		}
	}
}

// isDownInClip reports whether the clips of an unmatched stride have a foot on the ground, in the part of their cycle where it bears weight.
func (s *Poser) isDownInClip(p *Puppet, side int) bool {
	const touching = 0.01 // of its height
	fromMidStance := math.Abs(math.Remainder(p.cycles-0.5*float64(side), 1))
	return fromMidStance < s.duty/2 && s.ball(side).Dot(p.root.Up)-p.ground[side] < touching*p.height
}
