package camera

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/footfall/geom"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/render"
)

// This file keeps the third-person camera out of the level, and out of the body.

// shortestBoom is the least distance from which the body does not fill the picture.
const shortestBoom = 1.6 // m

// pullBack takes a camera from the pivot to its place behind the character, as a ball of the lens's radius.
func (r *Rig) pullBack(view *render.Camera, set *config.Camera, lens float64) {
	const belowEye = 0.3 // m
	right := view.Forward.Cross(view.Up).Unit()
	from, _ := r.travel(view.At, view.At.AddScaled(r.body.up, -belowEye).AddScaled(right, set.Shoulder), lens)

	rise := r.riseToClear(from, view.Forward.Neg(), min(shortestBoom, set.Distance), lens)
	view.Forward = rise.Apply(view.Forward)
	view.Up = rise.Apply(view.Up)

	back := view.Forward.Scale(-set.Distance)
	_, free := r.travel(from, from.Add(back), lens)
	r.boom = min(r.boom, free)
	view.At = from.AddScaled(back, r.boom)
}

// riseToClear returns the least turn of a boom toward the character's up that leaves it some length.
// So a camera that is backed into a wall climbs it. Where there is no room overhead either, it does not turn.
func (r *Rig) riseToClear(from, back geom.Vec, length, lens float64) geom.Rotation {
	const halvings = 12
	turn := func(share float64) geom.Rotation { return turnedToward(back, r.body.up, r.body.right(), share) }
	isClear := func(share float64) bool {
		_, free := r.travel(from, from.AddScaled(turn(share).Apply(back), length), lens)
		return free == 1
	}
	blocked, open := 0.0, 1.0
	if isClear(blocked) || !isClear(open) {
		return turn(0)
	}
	for range halvings {
		if middle := (blocked + open) / 2; isClear(middle) {
			open = middle
		} else {
			blocked = middle
		}
	}
	return turn(open)
}

// swingAbove returns the least pan that keeps a world-aligned boom from pointing into ground that has some up.
// Without it, the far side of a planet would come between the camera and the character.
func (r *Rig) swingAbove(up geom.Vec) float64 {
	const deepest = -0.35 // the sine of the steepest angle into the ground that leaves the boom some length
	rise, run := math.Sincos(mgl64.DegToRad(-thirdPersonPitch))
	behind, left := -up.Dot(r.world.forward), -up.Dot(r.world.right())
	// Panned by an angle, the boom's sine above the ground is overhead + sideways * cos(angle - best).
	overhead := rise * up.Dot(r.world.up)
	sideways := run * math.Hypot(behind, left)
	if overhead+run*behind >= deepest {
		return 0
	}
	best := mgl64.RadToDeg(math.Atan2(left, behind))
	spread := mgl64.RadToDeg(math.Acos(geom.Clamp((deepest-overhead)/sideways, -1, 1)))
	// Of the two ways round, it keeps to the one that it has begun.
	if math.Abs(math.Remainder(best-spread-r.swing, 360)) <= math.Abs(math.Remainder(best+spread-r.swing, 360)) {
		return best - spread
	}
	return best + spread
}
