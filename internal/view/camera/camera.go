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
	yaw := look.heading(set.View, pose)
	switch set.View {
	case config.Side:
		tilt := mgl64.QuatRotate(mgl64.DegToRad(-set.Tilt), f.forward.Vec3())
		return geom.FromQuat(tilt).Apply(f.right().Neg()), f.up
	case config.Top:
		return f.up.Neg(), f.right().Neg()
	case config.Third:
		pitch = geom.Clamp(pitch+thirdPersonPitch, -MaxPitch, MaxPitch)
		if set.Align == config.WorldUp {
			yaw += r.swing
		}
	}
	tilt := mgl64.QuatRotate(mgl64.DegToRad(pitch), f.right().Vec3())
	pan := mgl64.QuatRotate(mgl64.DegToRad(-yaw), f.up.Vec3())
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
			Margin:  sideMargin(set),
			Subject: pose.Feet,
		}
	case config.Top:
		top := capsule.B
		if pose.Up.Dot(f.up) < 0 {
			top = capsule.A
		}
		return render.Camera{
			At:       r.Pivot,
			Forward:  forward,
			Up:       up,
			Span:     1.5 * set.Span,
			Cut:      f.up,
			CutAt:    top.AddScaled(f.up, inside),
			Overhead: true,
		}
	}
	// The lens travels out from within the capsule, so it can never start in a wall.
	r.query.Begin(solids, pose.Time)
	lens := min(0.6*pose.Radius, 0.2)
	at, _ := r.travel(capsule.B, r.Pivot, lens)
	view := render.Camera{At: at, Forward: forward, Up: up, FOV: set.FOV}
	if set.View == config.Third {
		r.pullBack(&view, set, lens)
	}
	return view
}

// sideMargin returns how near a side view's left or right edge the character may come, or 0 for no limit.
// Bounds are set for one shape of picture, and in a narrower pane they would leave the character out of it.
func sideMargin(set *config.Camera) float64 {
	const shareOfSpan = 0.125 // little enough that damping alone never comes to it
	if !set.LimitsSides() {
		return 0
	}
	return shareOfSpan * set.Span
}

// travel moves a ball toward a point, and returns where it stops and the share of the way.
func (r *Rig) travel(from, to geom.Vec, radius float64) (geom.Vec, float64) {
	hit, _ := r.query.Cast(collision.Capsule{A: from, B: from, Radius: radius}, to.Sub(from), nil)
	return from.Lerp(to, hit.Fraction), hit.Fraction
}
