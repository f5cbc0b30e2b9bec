package anim

import "example.com/footfall/geom"

// Build is the proportions that the gait must know to find room for a character. Its lengths are in metres,
// as if the character were of nominal height.
type Build struct {
	// AnkleHeight and BallLength are how far the ankle is above the ball of the foot, and behind it.
	AnkleHeight, BallLength float64
	// BallToToe and BallToHeel are how far the sole reaches each way from the ball.
	BallToToe, BallToHeel float64
	// HeelRoll is how far a planted heel rises, as a share of how far the mannequin's does.
	HeelRoll float64
	// Wider is how much further to the side than the mannequin's each foot stands.
	Wider float64
	// Front is how far the head and the trunk reach ahead of the hips.
	Front float64
}

// Mannequin is the mannequin's build.
var Mannequin = Build{
	AnkleHeight: AnkleHeight,
	BallLength:  BallLength,
	BallToToe:   ToeLength - BallLength,
	BallToHeel:  BallLength + HeelLength,
	HeelRoll:    1,
	Front:       0.13,
}

func (b *Build) soleLength() float64 { return b.BallToToe + b.BallToHeel }

// footPlace returns where the ball of a foot goes from the root, given where the mannequin's would.
// A longer foot keeps its ankle in the same place.
func (b *Build) footPlace(side int, ahead, aside float64) (float64, float64) {
	return ahead + b.BallLength - BallLength, sign(side) * (aside + b.Wider)
}

// broadening returns the part of a foot's offset from the hips that is due to a broad build, and so does not stretch its leg.
func (a *Animator) broadening(side int, offset geom.Vec) geom.Vec {
	pose := &a.in.Pose
	scale := a.motion.scale
	outward := pose.Facing.Cross(pose.Up).Scale(sign(side))
	return outward.Scale(geom.Clamp(offset.Dot(outward)-hipSpread*scale, 0, a.in.Build.Wider*scale))
}
