package movement

import "example.com/footfall/geom"

// UnrealSettings are the parameters of [UnrealModel]. Each is the property of a
// CharacterMovementComponent that has its name, in metres where Unreal has centimetres.
type UnrealSettings struct {
	MaxAcceleration            float64 `toml:"max_acceleration" unit:"m/s²" range:"0,10000" slider:"1,100" help:"Under walk.model = unreal: acceleration along a fully pushed stick."`
	GroundFriction             float64 `toml:"ground_friction" unit:"/s" range:"0,100" slider:"0,20" help:"How quickly the velocity swings round to the stick. It also brakes, unless braking friction is separate."`
	BrakingDecelerationWalking float64 `toml:"braking_deceleration_walking" unit:"m/s²" range:"0,10000" slider:"0,100" help:"Constant braking on the ground, with the stick let go or above top speed."`
	BrakingFrictionFactor      float64 `toml:"braking_friction_factor" unit:"×" range:"0,10" slider:"0,4" help:"Multiplies whichever friction brakes."`
	UseSeparateBrakingFriction bool    `toml:"use_separate_braking_friction" help:"Brake by braking_friction, on the ground and in the air."`
	BrakingFriction            float64 `toml:"braking_friction" unit:"/s" range:"0,100" slider:"0,20" help:"Share of its speed that it then loses each second."`

	AirControl                 float64 `toml:"air_control" unit:"×" range:"0,1" help:"Share of the acceleration that is left in the air."`
	AirControlBoostMultiplier  float64 `toml:"air_control_boost_multiplier" unit:"×" range:"0,100" slider:"0,10" help:"Multiplies air control at a low speed. 0 is off."`
	AirControlBoostThreshold   float64 `toml:"air_control_boost_velocity_threshold" unit:"m/s" range:"0,200" slider:"0,5" help:"The level speed under which it does so."`
	FallingLateralFriction     float64 `toml:"falling_lateral_friction" unit:"/s" range:"0,100" slider:"0,20" help:"What takes the place of ground_friction in the air."`
	BrakingDecelerationFalling float64 `toml:"braking_deceleration_falling" unit:"m/s²" range:"0,10000" slider:"0,100" help:"Constant braking in the air."`
}

// defaultUnrealSettings returns those of a new CharacterMovementComponent.
func defaultUnrealSettings() UnrealSettings {
	return UnrealSettings{
		MaxAcceleration:            20.48,
		GroundFriction:             8,
		BrakingDecelerationWalking: 20.48,
		BrakingFrictionFactor:      2,
		AirControl:                 0.05,
		AirControlBoostMultiplier:  2,
		AirControlBoostThreshold:   0.25,
	}
}

// Unreal's own tolerances.
const (
	unrealOverspeed = 1.01 // times the square of top speed, past which it brakes
	unrealStopSpeed = 0.1  // m/s, under which constant braking stops dead
	unrealRestSpeed = 1e-4 // m/s, under which friction alone does
)

// unrealFrame is the frame at which the model agrees with Unreal. Unreal takes its rule once
// a frame, so its own reversal ends 9 cm further on at 120 frames a second than at 60.
const unrealFrame = 1.0 / 60 // s

// A friction that takes a share x of something once a frame takes more than the same friction does in many
// short slices. The slices match it if they run faster by -ln(1-x)/x, which is 1 + x/2 + x²/3 and so on.
const (
	frameTerms = 4
	// Past this share, one of Unreal's frames carries a reversal through rest, which no rate can do.
	mostFrameShare = 0.5
)

// step returns a level velocity dt seconds later.
func (set *UnrealSettings) step(velocity geom.Vec, push *push, grounded bool, dt float64) geom.Vec {
	speed := velocity.Len()
	acceleration := float64(set.MaxAcceleration * push.share)
	friction, braking := set.GroundFriction, set.BrakingDecelerationWalking
	frame := float64(push.frame * push.grip)
	if !grounded {
		acceleration = float64(acceleration * set.airControlAt(speed))
		friction, braking = set.FallingLateralFriction, set.BrakingDecelerationFalling
		frame = push.frame
	}
	if acceleration == 0 {
		return set.brake(velocity, friction, braking, frame, dt)
	}
	if float64(speed*speed) > float64(push.speed*push.speed*unrealOverspeed) {
		// The stick still steers, but adds no speed until the excess has gone.
		slowed := max(push.speed, set.brake(velocity, friction, braking, frame, dt).Len())
		return velocity.Limit(slowed).AddScaled(push.way, float64(acceleration*dt)).Limit(slowed)
	}
	// Friction swings the velocity toward the stick, and so does nothing in a straight line.
	change := push.way.Scale(speed).Sub(velocity).Scale(min(float64(friction*dt), 1)).AddScaled(push.way, float64(acceleration*dt))
	course := velocity.UnitOr(push.way)
	share := min(float64(friction*frame), mostFrameShare)
	term := change
	for n := 2.0; n <= frameTerms; n++ {
		term = term.AddScaled(push.way, -course.Dot(term)).Scale(share) // what a frame's friction takes of it
		change = change.AddScaled(term, 1/n)
	}
	return velocity.Add(change).Limit(push.speed)
}

func (set *UnrealSettings) airControlAt(speed float64) float64 {
	if set.AirControlBoostMultiplier > 0 && speed < set.AirControlBoostThreshold {
		return min(1, float64(set.AirControl*set.AirControlBoostMultiplier))
	}
	return set.AirControl
}

func (set *UnrealSettings) brake(velocity geom.Vec, friction, braking, frame, dt float64) geom.Vec {
	if set.UseSeparateBrakingFriction {
		friction = set.BrakingFriction
	}
	speed := velocity.Len()
	drag := float64(friction * set.BrakingFrictionFactor)
	loss := float64((float64(drag*speed) + braking) * dt)
	share := min(float64(drag*frame), 1)
	term := loss
	for n := 2.0; n <= frameTerms; n++ {
		term = float64(term * share)
		loss += term / n
	}
	if left := speed - loss; left <= unrealRestSpeed || braking > 0 && left <= unrealStopSpeed {
		return geom.Vec{}
	}
	return slowedBy(velocity, speed, loss)
}
