package movement

import "example.com/footfall/geom"

// QuakeSettings are the parameters of [QuakeModel], under the names that Quake gives them.
type QuakeSettings struct {
	Friction      float64 `toml:"friction" unit:"/s" range:"0,100" slider:"0,12" help:"Under walk.model = quake: the share of its speed that the ground takes each second."`
	StopSpeed     float64 `toml:"stop_speed" unit:"m/s" range:"0,200" slider:"0,10" help:"Below this speed, friction is as strong as at it, so that a stop ends."`
	Accelerate    float64 `toml:"accelerate" unit:"/s" range:"0,1000" slider:"1,30" help:"Acceleration on the ground, in top speeds a second. It must beat friction to reach top speed."`
	AirAccelerate float64 `toml:"air_accelerate" unit:"/s" range:"0,1000" slider:"0,12" help:"The same in the air, where there is no friction."`
}

func defaultQuakeSettings() QuakeSettings {
	return QuakeSettings{
		Friction:      6,
		StopSpeed:     100.0 / 32,
		Accelerate:    10,
		AirAccelerate: 1,
	}
}

// step returns a level velocity dt seconds later.
func (set *QuakeSettings) step(velocity geom.Vec, push *push, grounded bool, dt float64) geom.Vec {
	accelerate := set.AirAccelerate
	if grounded {
		accelerate = set.Accelerate
		speed := velocity.Len()
		velocity = slowedBy(velocity, speed, float64(max(speed, set.StopSpeed)*set.Friction*dt))
	}
	// Only the part along the stick is limited, which is why turning in the air gains speed.
	room := max(0, push.speed-velocity.Dot(push.way))
	return velocity.AddScaled(push.way, min(room, float64(accelerate*push.speed*dt)))
}
