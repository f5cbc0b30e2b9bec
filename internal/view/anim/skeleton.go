// Package anim poses the mannequin: a stride whose footfalls are planned on the real ground, and a posture for each move.
// It reads the drawn pose and never writes to the simulation.
package anim

import (
	"math"
	"strings"

	"example.com/footfall/geom"
)

// The mannequin's measurements in metres, at a height of NominalHeight.
const (
	NominalHeight = 1.76

	Thigh       = 0.43
	Shin        = 0.42
	UpperArm    = 0.27
	Forearm     = 0.25
	AnkleHeight = 0.08
	ToeLength   = 0.17  // ahead of the ankle
	BallLength  = 0.115 // likewise
	HeelLength  = 0.06  // behind it

	hipSpread      = 0.095 // each side of the middle
	shoulderSpread = 0.205
	StandingHip    = 0.91 // any higher, and a resting foot is out of reach
	crouchedHip    = 0.40
	waistLength    = 0.17
	chestLength    = 0.34 // from the waist to the shoulders
	neckLength     = 0.21 // from the shoulders to the middle of the head
)

// Frame is a place and an orientation. Right is Forward × Up.
type Frame struct{ At, Forward, Up geom.Vec }

// Right returns the frame's third axis.
func (f Frame) Right() geom.Vec { return f.Forward.Cross(f.Up) }

// Point returns a place given in the frame.
func (f Frame) Point(forward, up, right float64) geom.Vec {
	return f.At.AddScaled(f.Forward, forward).AddScaled(f.Up, up).AddScaled(f.Right(), right)
}

// turned returns the frame turned about an axis through its own origin.
func (f Frame) turned(axis geom.Vec, degrees float64) Frame {
	turn := geom.Turn(axis, degrees)
	return Frame{f.At, turn.Apply(f.Forward), turn.Apply(f.Up)}
}

// pitched returns the frame tipped forward.
func (f Frame) pitched(degrees float64) Frame { return f.turned(f.Right(), -degrees) }

// Limb is a leg (hip, knee, ankle) or an arm (shoulder, elbow, wrist).
type Limb struct{ Root, Joint, End geom.Vec }

// Skeleton is a posed mannequin, in the world, and the gait that posed it. Pairs are left, then right.
type Skeleton struct {
	Scale               float64 // the body's height over NominalHeight
	Pelvis, Chest, Head Frame   // Chest is at the waist, about which it bends
	Legs, Arms          [2]Limb
	Feet                [2]Frame // at the ankles
	Toes                [2]Frame // at the ball of each foot, on its sole; they stay flat while the heel rises

	// Splay is the degrees by which each knee is turned out, to clear a step or a wall.
	Splay [2]float64

	Footing [2]Footing
	// PelvisShift is how far IK has moved the pelvis: down to reach the ground, and across to stay over the feet.
	// It is zero with IK off.
	PelvisShift geom.Vec
	Gait        Gait
}

// Footing is where the gait wants one foot. Another rig stands on the same ground by following it.
type Footing struct {
	// Ground is the ball of the foot, less Lift. While the foot is planted it is locked to its solid, and in a swing
	// it glides from one foothold to the next. Its Up is the ground's normal. With IK off it is level with the root.
	Ground Frame
	// Lift is how far the stride has raised the foot above Ground.
	Lift float64
	// Planted is whether the gait has the foot down.
	Planted bool
	// Weight is 1 while the foot is planted, and eases to 0 in the middle of a swing and in the air.
	Weight float64
}

// Gait is the rhythm of the stride, and the blend of poses. None of it depends on IK.
type Gait struct {
	Phase  float64 // from 0 to 1: the left foot lands at 0, and the right at 0.5
	Rate   float64 // cycles a second; 0 at rest
	Duty   float64 // the share of a cycle for which each foot is planted
	Stride float64 // metres covered in a cycle
	Speed  float64 // level, in m/s, and smoothed

	// These five weights add up to 1. Jump is rising through the air, and Fall is coming down.
	Idle, Walk, Run, Jump, Fall float64
	// These lie over the five, each from 0 to 1. Move is a pose that is no plain jump or fall, such as a dash or a climb.
	Crouch, Skid, Move float64
	// Dip is the metres by which the hips have sunk to take a landing.
	Dip float64
}

// Socket returns the rig's frame with a name. For one that it lacks, that is the upper spine's.
func (s *Skeleton) Socket(name string) Frame {
	frame := s.Chest
	frame.At = s.Chest.Point(0, 0.25*s.Scale, 0)
	if strings.EqualFold(strings.TrimSpace(name), "mobility_module") {
		frame.At = s.Chest.Point(-0.19*s.Scale, 0.01*s.Scale, 0)
	}
	return frame
}

// Sole returns the toe and the heel of a foot's underside.
func (s *Skeleton) Sole(side int) (toe, heel geom.Vec) {
	foot := s.Feet[side]
	return s.Toes[side].Point(Mannequin.BallToToe*s.Scale, 0, 0), foot.Point(-HeelLength*s.Scale, -AnkleHeight*s.Scale, 0)
}

// sign is -1 for the left of a pair, and 1 for the right.
func sign(side int) float64 { return float64(2*side - 1) }

// Reach bends two bones of any limb from a root toward a target, and stops short rather than stretch.
// The joint turns about hinge, which unlike a pole target gives the same side however straight
// the limb is. For a knee that points forward, hinge is the body's right.
func Reach(root, target, hinge geom.Vec, upper, lower float64) Limb {
	along := target.Sub(root).UnitOr(hinge.Perpendicular())
	span := geom.Clamp(target.Dist(root), math.Abs(upper-lower)+0.05*upper, upper+lower)
	toJoint := (upper*upper - lower*lower + span*span) / (2 * span)
	out := math.Sqrt(max(0, upper*upper-toJoint*toJoint))
	bend := hinge.Cross(along).UnitOr(along.Perpendicular())
	return Limb{root, root.AddScaled(along, toJoint).AddScaled(bend, out), root.AddScaled(along, span)}
}

// ease returns the share of a gap that closes in dt seconds, at a rate.
func ease(rate, dt float64) float64 { return 1 - math.Exp(-rate*dt) }

// smooth rises from 0 at low to 1 at high, with no corners.
func smooth(low, high, x float64) float64 {
	t := geom.Clamp((x-low)/(high-low), 0, 1)
	return t * t * (3 - 2*t)
}
