package camera

import (
	"math"

	"example.com/footfall/collision"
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
	bodyUp    geom.Vec // the body's up as it began
	rise      float64  // -1, 0 or 1: its meaning along that up, in the side view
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
	// While the body has not turned there is no meaning to keep, and every change counts.
	unturned := push != s.push && pose.Up.Dot(s.bodyUp) > 0.99
	readAgain := set.View == config.Side && (s.push.Angle(push) > 60 || s.right.Y == 0 || unturned)
	if !s.held || viewChanged || readAgain {
		*s = Steering{held: true, view: set.View, yaw: look.Yaw, push: push, bodyUp: pose.Up}
		s.latch(r, set, look, pose)
	}
	stick := s.right.Scale(right).AddScaled(s.up, up)
	switch {
	case set.View == config.Side:
		stick = s.right.Scale(push.Len())
		command.Rise = s.rise * min(push.Len(), 1) // like the stick it takes the whole push, so a diagonal is a true one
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
		bodyUp := geom.V(pose.Up.Dot(screenRight), pose.Up.Dot(screenUp), 0).Unit()
		if rise := s.push.Unit().Dot(bodyUp); math.Abs(rise) >= riseDeadZone {
			s.rise = math.Copysign(1, rise)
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

// Climb gives a view other than the side view its way up a ladder. There, a push up the screen climbs a ladder that the
// character is on or is walking into, and a push down the screen descends one.
func Climb(command movement.Command, pose *engine.Pose, zones []collision.Zone, up float64) movement.Command {
	if math.Abs(up) < riseDeadZone {
		return command
	}
	if pose.Mode == movement.Climbing {
		command.Rise = geom.Clamp(up, -1, 1)
		command.Stick = movement.Stick{}
		return command
	}
	wish := pose.Forward.Scale(command.Stick.Forward).AddScaled(pose.Forward.Cross(pose.Up), command.Stick.Right)
	reach := pose.Capsule()
	if up > 0 { // one that ends under the head is being left at its top
		reach.A = reach.B
	}
	reach.Radius *= 2
	for i := range zones {
		zone := &zones[i]
		if zone.Kind == collision.Ladder && zone.Place.At.Sub(pose.Feet).Dot(wish) > 0 && zone.Touches(reach) {
			command.Rise = geom.Clamp(up, -1, 1)
		}
	}
	return command
}
