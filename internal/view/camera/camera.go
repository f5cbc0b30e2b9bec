// Package camera follows a character's eye in each of the four views.
package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/render"
)

// Look is where the player has turned the camera: degrees to the right of the
// character's forward, and degrees above the level.
type Look struct {
	Yaw   float64 `column:"yaw"`
	Pitch float64 `column:"pitch"`
}

// MaxPitch keeps the camera short of straight up, where "forward" has no meaning.
const MaxPitch = 89

// Turned returns the look after a further turn.
func (l Look) Turned(yaw, pitch float64) Look {
	return Look{math.Remainder(l.Yaw+yaw, 360), geom.Clamp(l.Pitch+pitch, -MaxPitch, MaxPitch)}
}

// heading returns the way that a view faces, as a command's heading. Only the
// first-person view turns with a spinning base.
func (l Look) heading(view config.View, pose *engine.Pose) float64 {
	if view == config.First {
		return l.Yaw + pose.Spun
	}
	return l.Yaw
}

// Rig is one pane's camera. The zero value is ready.
type Rig struct {
	// Pivot follows the character's eye.
	Pivot geom.Vec

	body    basis    // eases after the body's own
	side    basis    // the same, but kept in the side view's plane
	world   basis    // the body's at the start
	eye     geom.Vec // where the eye was in the last frame
	cuts    uint32   // the pose's count of teleports in the last frame
	started bool
	boom    float64 // the share of the third-person distance that is clear
	query   collision.Query
}

// Follow moves the pivot for a frame that lasted some seconds.
func (r *Rig) Follow(set *config.Camera, pose *engine.Pose, seconds float64) {
	eye := pose.Feet.AddScaled(pose.Up, pose.EyeHeight)
	switch {
	case !r.started || pose.Cuts != r.cuts:
		r.Pivot = eye
		r.boom = 1
		r.body = basis{pose.Up, pose.Forward}
		r.side = r.body
		if !r.started {
			r.world = r.body
		}
	case set.Follow == config.Rigid:
		r.Pivot = eye
	case seconds > 0:
		// The exact answer for an eye that moved evenly through the frame, so the
		// camera is in the same place at any frame rate.
		trail := eye.Sub(r.eye).Scale(1 / (seconds * set.Stiffness))
		r.Pivot = eye.Sub(trail).AddScaled(r.Pivot.Sub(r.eye).Add(trail), math.Exp(-set.Stiffness*seconds))
		// However fast it goes, the character stays in the picture.
		r.Pivot = eye.Add(r.Pivot.Sub(eye).Limit(0.33 * set.Span))
		if set.View == config.First {
			r.Pivot = eye.AddScaled(pose.Up, geom.Clamp(r.Pivot.Sub(eye).Dot(pose.Up), -0.4, 0.4))
		}
	}
	turn := 1 - math.Exp(-set.TurnEase*seconds)
	r.body.follow(pose, turn)
	r.side.followInPlane(pose, turn)
	r.eye = eye
	r.cuts = pose.Cuts
	r.started = true
	r.boom += (1 - r.boom) * (1 - math.Exp(-4*seconds))
}

// thirdPersonPitch is how far the third-person view looks down with a level Look.
const thirdPersonPitch = -18

// basis returns the up and forward that a view is built on.
func (r *Rig) basis(set *config.Camera) basis {
	switch {
	case set.Align == config.WorldUp && set.View != config.First:
		return r.world
	case set.View == config.Side:
		return r.side
	}
	return r.body
}

// aim returns the way that a view looks, and the up of its sky.
func (r *Rig) aim(set *config.Camera, look Look, pose *engine.Pose) (forward, up geom.Vec) {
	f := r.basis(set)
	pitch := look.Pitch
	switch set.View {
	case config.Side:
		tilt := mgl64.QuatRotate(mgl64.DegToRad(-set.Tilt), f.forward.Vec3())
		return geom.FromQuat(tilt).Apply(f.right().Neg()), f.up
	case config.Top:
		return f.up.Neg(), f.right().Neg()
	case config.Third:
		pitch = geom.Clamp(pitch+thirdPersonPitch, -MaxPitch, MaxPitch)
	}
	tilt := mgl64.QuatRotate(mgl64.DegToRad(pitch), f.right().Vec3())
	pan := mgl64.QuatRotate(mgl64.DegToRad(-look.heading(set.View, pose)), f.up.Vec3())
	return geom.FromQuat(pan.Mul(tilt)).Apply(f.forward), f.up
}

// View returns the camera to draw with.
func (r *Rig) View(set *config.Camera, look Look, pose *engine.Pose, solids *collision.World) render.Camera {
	forward, up := r.aim(set, look, pose)
	f := r.basis(set)
	capsule := pose.Capsule()
	// Nothing can be within the capsule, so a cut just inside it hides nothing of the body.
	inside := 0.97 * pose.Radius
	switch set.View {
	case config.Side:
		return render.Camera{
			At:      r.Pivot.AddScaled(r.body.up, -max(0.55, 1.75-0.36*set.Span)),
			Forward: forward,
			Up:      up,
			Span:    set.Span,
			Cut:     f.right(),
			CutAt:   capsule.A.Lerp(capsule.B, 0.5).AddScaled(f.right(), inside),
		}
	case config.Top:
		top := capsule.B
		if pose.Up.Dot(f.up) < 0 {
			top = capsule.A
		}
		return render.Camera{
			At:      r.Pivot,
			Forward: forward,
			Up:      up,
			Span:    1.5 * set.Span,
			Cut:     f.up,
			CutAt:   top.AddScaled(f.up, inside),
		}
	}
	// The lens travels out from within the capsule, so it can never start in a wall.
	r.query.Begin(solids, pose.Time)
	lens := min(0.6*pose.Radius, 0.2)
	at, _ := r.travel(capsule.B, r.Pivot, lens)
	if set.View == config.Third {
		at, _ = r.travel(at, at.AddScaled(r.body.up, -0.3), lens)
		back := forward.Scale(-set.Distance)
		_, free := r.travel(at, at.Add(back), lens)
		r.boom = min(r.boom, free)
		at = at.AddScaled(back, r.boom)
	}
	return render.Camera{At: at, Forward: forward, Up: up, FOV: set.FOV}
}

// travel moves a ball toward a point, and returns where it stops and the share of the way.
func (r *Rig) travel(from, to geom.Vec, radius float64) (geom.Vec, float64) {
	hit, _ := r.query.Cast(collision.Capsule{A: from, B: from, Radius: radius}, to.Sub(from), nil)
	return from.Lerp(to, hit.Fraction), hit.Fraction
}
