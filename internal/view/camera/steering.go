package camera

import (
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Steering turns a push on the screen into a command's stick and heading. Where
// the body can turn in the picture, a push keeps the meaning that it began with
// for as long as it is held, so the character goes on all the way round.
type Steering struct {
	held      bool
	view      config.View
	yaw       float64
	push      geom.Vec // as it began: X right and Y up
	right, up geom.Vec // the sticks that those give: X right and Y forward
}

// Command returns the stick and heading for a push to the right and up the screen.
func (s *Steering) Command(r *Rig, set *config.Camera, look Look, pose *engine.Pose, right, up float64) movement.Command {
	var command movement.Command
	if set.View == config.Third || set.View == config.First {
		command.Heading = look.heading(set.View, pose)
	}
	push := geom.V(right, up, 0)
	if push == (geom.Vec{}) {
		s.held = false
		return command
	}
	viewChanged := s.view != set.View || s.yaw != look.Yaw
	// In the side view a push is read afresh once it swings far, or for as long as it gives no movement.
	readAgain := set.View == config.Side && (s.push.Angle(push) > 60 || s.right.Y == 0)
	if !s.held || viewChanged || readAgain {
		*s = Steering{held: true, view: set.View, yaw: look.Yaw, push: push}
		s.latch(r, set, look, pose)
	}
	stick := s.right.Scale(right).AddScaled(s.up, up)
	switch {
	case set.View == config.Side:
		stick = s.right.Scale(push.Len())
		command.Rise = r.riseOf(set, look, pose, push)
	case set.View == config.First || set.View == config.Third && set.Align == config.BodyUp:
		sin, cos := geom.SinCos(command.Heading)
		stick = geom.V(right*cos+up*sin, up*cos-right*sin, 0)
	}
	command.Stick = movement.Stick{Right: stick.X, Forward: stick.Y}
	return command
}

// latch works out the sticks that a push to the right and a push up the screen give, as the camera is now.
func (s *Steering) latch(r *Rig, set *config.Camera, look Look, pose *engine.Pose) {
	forward, skyUp := r.aim(set, look, pose)
	screenRight := forward.Cross(skyUp).Unit()
	screenUp := screenRight.Cross(forward)
	if set.View == config.Side { // the character only goes forward or back
		along := geom.V(pose.Forward.Dot(screenRight), pose.Forward.Dot(screenUp), 0).Unit()
		way := s.push.Unit().Dot(along)
		if math.Abs(way) < 0.35 { // pushed across the surface: on a steep one, right is the body's own right
			way = math.Round(s.push.Unit().X) * pose.Forward.Cross(pose.Up).Dot(forward.Neg())
		}
		if math.Abs(way) >= 0.35 {
			s.right.Y = math.Copysign(1, way)
		}
		return
	}
	onStick := func(v geom.Vec) geom.Vec { return geom.V(v.Dot(pose.Forward.Cross(pose.Up)), v.Dot(pose.Forward), 0) }
	// Up the screen is away from the camera on a floor, and upward on a wall.
	right, up := onStick(screenRight), onStick(screenUp.Add(forward).Unit())
	// The two sticks are made square to each other, from whichever is the more reliable.
	hand := geom.Vec{Z: math.Copysign(1, right.Cross(up).Z)}
	if right.Len() > up.Len()/2 {
		s.right = right.UnitOr(geom.Vec{X: 1})
	} else {
		s.right = up.Unit().Cross(hand)
	}
	s.up = hand.Cross(s.right)
}

// riseDeadZone is the sine of the angle within which a push counts as level, so that a thumb which is
// a little off does not catch every ladder.
const riseDeadZone = 0.35

// riseOf returns how far a push in the side view leads along the body's up.
func (r *Rig) riseOf(set *config.Camera, look Look, pose *engine.Pose, push geom.Vec) float64 {
	forward, skyUp := r.aim(set, look, pose)
	screenRight := forward.Cross(skyUp).Unit()
	bodyUp := geom.V(pose.Up.Dot(screenRight), pose.Up.Dot(screenRight.Cross(forward)), 0).Unit()
	way := push.Unit().Dot(bodyUp)
	if math.Abs(way) < riseDeadZone {
		return 0
	}
	// Like the stick, it takes the whole push, so that a diagonal is a true one.
	return math.Copysign(min(push.Len(), 1), way)
}
