package camera

import (
	"cmp"
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/tuning/config"
)

// Rig is one pane's camera. The zero value is ready.
//
// The eye and its lead give the Target. That drags the dead zone, whose middle is the Anchor.
// A smooth camera trails the anchor, and the height and the bounds then give the Pivot.
type Rig struct {
	Target, Anchor, Pivot geom.Vec

	lead    geom.Vec // of the target over the eye
	trailer geom.Vec // what follows the anchor
	// ridden is the velocity of the base that was last stood on, and riding is that, eased.
	ridden, riding geom.Vec

	body  basis   // eases after the body's own
	side  basis   // the same, but kept in the side view's plane
	world basis   // the body's at the start
	swing float64 // degrees by which a world-aligned view has panned, to stay above the ground
	boom  float64 // the share of the third-person distance that is clear

	last    engine.Pose // in the frame before
	started bool
	query   collision.Query
}

// Rates of easing, per second.
const (
	leadRate   = 3
	ridingRate = 15
	boomRate   = 4
	// In the air a body keeps its base's velocity, but it is soon going its own way.
	dismountRate = 1
)

// An easing is one frame of exponential approach to a goal that moves evenly through that frame. It is
// exact, so the result does not depend on how time is cut into frames, and uneven ones cause no wobble.
type easing struct {
	// share is how much of the way is gone, toward where the goal was at the moment through the frame.
	share, moment float64
}

func ease(rate, seconds float64) easing {
	exponent := rate * seconds
	if exponent < 1e-9 {
		return easing{}
	}
	share := -math.Expm1(-exponent)
	return easing{share: share, moment: 1/share - 1/exponent}
}

// step returns how far a point moves, as its goal goes from one place to another.
func (e easing) step(point, from, to geom.Vec) geom.Vec {
	return from.Lerp(to, e.moment).Sub(point).Scale(e.share)
}

// Follow moves the camera for a frame that lasted some seconds.
func (r *Rig) Follow(set *config.Camera, pose *engine.Pose, solids *collision.World, seconds float64) {
	eye := pose.Feet.AddScaled(pose.Up, pose.EyeHeight)
	if !r.started || pose.Cuts != r.last.Cuts {
		r.cutTo(eye, pose)
	}
	r.turn(set, pose, seconds)
	r.boom += (1 - r.boom) * ease(boomRate, seconds).share

	// A rider is followed in its base's frame, so that no lift is fast enough to leave the camera behind.
	carried := r.ride(pose, solids, seconds)
	r.Anchor = r.Anchor.Add(carried)
	r.trailer = r.trailer.Add(carried)

	before := r.Anchor
	if set.View == config.First {
		r.Target = eye
		r.Anchor = eye
	} else {
		ahead := func(p *engine.Pose) geom.Vec { return p.Velocity.Flatten(p.Up).Scale(set.LookAhead) }
		r.lead = r.lead.Add(ease(leadRate, seconds).step(r.lead, ahead(&r.last), ahead(pose)))
		r.Target = eye.Add(r.lead)
		r.dragDeadZone(set)
	}
	r.trail(set, pose, before, seconds)

	r.Pivot = r.trailer
	if set.View != config.First {
		r.Pivot = within(boundsOf(set), r.trailer.AddScaled(r.basis(set).up, set.Height))
	}
	r.last = *pose
}

// cutTo puts the camera straight onto a character that has just appeared.
func (r *Rig) cutTo(eye geom.Vec, pose *engine.Pose) {
	body := basis{pose.Up, pose.Forward}
	world := r.world
	if !r.started {
		world = body
	}
	*r = Rig{Anchor: eye, trailer: eye, body: body, side: body, world: world, boom: 1, last: *pose, started: true, query: r.query}
}

// turn eases the bases after the body's own.
func (r *Rig) turn(set *config.Camera, pose *engine.Pose, seconds float64) {
	const steady = 0.7 // the cosine of the most that a body turns in a frame, but for a flip
	turn := ease(set.TurnEase, seconds)
	goal := *pose
	if pose.Up.Dot(r.last.Up) > steady && pose.Forward.Dot(r.last.Forward) > steady {
		goal.Up = r.last.Up.Lerp(pose.Up, turn.moment).Unit()
		goal.Forward = r.last.Forward.Lerp(pose.Forward, turn.moment).Flatten(goal.Up).Unit()
	}
	r.body.follow(&goal, turn.share)
	r.side.followInPlane(&goal, turn.share)
	r.swing += math.Remainder(r.swingAbove(goal.Up)-r.swing, 360) * turn.share
}

// ride returns how far the character's base has carried the camera in a frame.
func (r *Rig) ride(pose *engine.Pose, solids *collision.World, seconds float64) geom.Vec {
	was := r.ridden
	if base := solids.Solid(pose.Base); pose.Grounded && base != nil {
		r.ridden = base.VelocityAt(pose.Feet, pose.Time)
	} else {
		r.ridden = was.Scale(math.Exp(-dismountRate * seconds))
	}
	change := ease(ridingRate, seconds).step(r.riding, was, r.ridden)
	r.riding = r.riding.Add(change)
	// This is the integral of the eased velocity.
	return was.Lerp(r.ridden, 0.5).Scale(seconds).AddScaled(change, -1.0/ridingRate)
}

// DeadZoneAxes returns the directions of the dead zone's two widths, and of its height.
func (r *Rig) DeadZoneAxes(set *config.Camera) (forward, right, up geom.Vec) {
	b := r.basis(set)
	return b.forward, b.right(), b.up
}

// dragDeadZone moves the anchor as little as keeps the target in the box round it.
func (r *Rig) dragDeadZone(set *config.Camera) {
	forward, right, up := r.DeadZoneAxes(set)
	offset := r.Anchor.Sub(r.Target)
	along := func(axis geom.Vec, size float64) geom.Vec {
		return axis.Scale(geom.Clamp(offset.Dot(axis), -size/2, size/2))
	}
	r.Anchor = r.Target.Add(along(forward, set.DeadWidth)).Add(along(right, set.DeadWidth)).Add(along(up, set.DeadHeight))
}

// trail follows the anchor, which was at another place as the frame began.
func (r *Rig) trail(set *config.Camera, pose *engine.Pose, before geom.Vec, seconds float64) {
	if set.Follow == config.Rigid {
		r.trailer = r.Anchor
		return
	}
	up := r.basis(set).up
	level := ease(set.Stiffness, seconds).step(r.trailer, before, r.Anchor)
	vertical := ease(cmp.Or(set.VerticalStiffness, set.Stiffness), seconds).step(r.trailer, before, r.Anchor)
	lag := r.trailer.Add(level.Flatten(up)).AddScaled(up, vertical.Dot(up)).Sub(r.Anchor)

	// However fast it goes, the character stays in the picture.
	const (
		mostOfPicture = 0.33
		mostInHead    = 0.4 // m
	)
	switch set.View {
	case config.First:
		lag = pose.Up.Scale(geom.Clamp(lag.Dot(pose.Up), -mostInHead, mostInHead))
	case config.Third:
		lag = lag.Limit(mostOfPicture * 2 * set.Distance * math.Tan(min(set.FOV, 90)*math.Pi/360))
	default:
		lag = lag.Limit(mostOfPicture * set.Span)
	}
	r.trailer = r.Anchor.Add(lag)
}

// boundsOf returns the box that the pivot keeps to. Bounds that meet pin the picture, as on one screen
// of a 2D game. In third person that would soon lose the character, so there they do not hold.
func boundsOf(set *config.Camera) geom.Bounds {
	box := set.Box()
	if set.View == config.Third && (box.Min.X == box.Max.X || box.Min.Y == box.Max.Y || box.Min.Z == box.Max.Z) {
		return geom.Bounds{}.Grow(math.Inf(1))
	}
	return box
}

// within returns the point of a box that is nearest to another. Between bounds that have crossed, it takes the middle.
func within(box geom.Bounds, point geom.Vec) geom.Vec {
	clamp := func(x, least, most float64) float64 {
		if least > most {
			return (least + most) / 2
		}
		return geom.Clamp(x, least, most)
	}
	return geom.V(clamp(point.X, box.Min.X, box.Max.X), clamp(point.Y, box.Min.Y, box.Max.Y), clamp(point.Z, box.Min.Z, box.Max.Z))
}
