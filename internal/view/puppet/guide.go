package puppet

import (
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/movement"
)

// The height of the mannequin's hips over the ground and over its ankles, as shares of its own height.
const (
	mannequinHips = anim.StandingHip / anim.NominalHeight
	mannequinLeg  = (anim.StandingHip - anim.AnkleHeight) / anim.NominalHeight
)

// guideInput shrinks or grows the body that the gait sees until its legs are the character's, so that short legs
// take short steps, and gives it the character's feet. The body is as far crouched as it was.
func (s *Poser) guideInput(rig *rigfile.Rig, in anim.Input) anim.Input {
	ratio := guideRatio(rig)
	s.settings = *in.Settings
	s.settings.Body.Height *= ratio
	s.settings.Stance.CrouchHeight = s.settings.Body.Height - (in.Settings.Body.Height - in.Settings.Stance.CrouchHeight)
	in.Pose.EyeHeight = standingEye(&s.settings, &in.Pose) - ratio*(standingEye(in.Settings, &in.Pose)-in.Pose.EyeHeight)
	in.Settings = &s.settings
	in.Build = buildOf(rig, anim.NominalHeight/ratio)
	return in
}

func standingEye(settings *movement.Settings, pose *engine.Pose) float64 {
	return settings.Body.Height - 0.35*pose.Radius
}

// guideRatio returns the height of a mannequin that has the character's legs, as a share of the character's own.
func guideRatio(rig *rigfile.Rig) float64 {
	const least, most = 0.25, 1.4
	if foot := rig.Legs[0].Foot; foot != rigfile.NoBone {
		return geom.Clamp((rig.Hips.Y-rigfile.Origin(&rig.Standing[foot]).Y)/mannequinLeg, least, most)
	}
	return geom.Clamp(rig.Hips.Y/mannequinHips, least, most)
}

// buildOf measures a character, which is some of the gait's metres tall.
func buildOf(rig *rigfile.Rig, tall float64) anim.Build {
	const (
		// longestSole is as much of a sole as looks for room. A longer one would fit on no stairs.
		longestSole = 0.14 // of the character's height
		// usualSpread is how far to the side a foot may be before the character stands any wider than the mannequin.
		usualSpread = 0.14 // m
		// stiffRoll is how far the heel of a foot with no toe bone rises, since any more would dig its tip in.
		stiffRoll = 0.4
	)
	build := anim.Mannequin
	build.Front = rig.Front * tall
	if !rig.HasLegs() {
		return build
	}
	leg := &rig.Legs[0]
	last := &rig.Standing[leg.Last()]
	tip := rigfile.Point(last, leg.Tip)
	ball := rigfile.Point(last, leg.Ball)
	heel := rigfile.Point(last, leg.Heel)
	counted := longestSole / max(tip.Z-heel.Z, longestSole)
	build.BallToToe = (tip.Z - ball.Z) * counted * tall
	build.BallToHeel = (ball.Z - heel.Z) * counted * tall
	spread := math.Abs(ball.X)
	if leg.Foot != rigfile.NoBone {
		ankle := rigfile.Origin(last)
		build.AnkleHeight = (ankle.Y - ball.Y) * tall
		build.BallLength = (ball.Z - ankle.Z) * tall
		if leg.Toe == rigfile.NoBone {
			build.HeelRoll = stiffRoll
		}
		// A whole leg can bring a wide stance in under its knee.
		spread = min(spread, math.Abs(rigfile.Origin(&rig.Standing[leg.Shin]).X))
	}
	build.Wider = max(0, spread*tall-usualSpread)
	return build
}
