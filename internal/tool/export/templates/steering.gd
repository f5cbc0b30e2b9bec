{{define "steering settings.gd" -}}
{{if eq .Model "quake" -}}
@export var friction := ${quake.friction} # share of the speed lost in a second, on the ground
@export var stop_speed := ${quake.stop_speed} # ${m}/s, under which friction is as strong as at it
@export var accelerate := ${quake.accelerate} # top speeds a second
@export var air_accelerate := ${quake.air_accelerate} # top speeds a second
{{- else if eq .Model "unreal" -}}
@export var max_acceleration := ${unreal.max_acceleration} # ${m}/s^2
@export var ground_friction := ${unreal.ground_friction} # how quickly the velocity swings round to the stick
@export var braking_deceleration_walking := ${unreal.braking_deceleration_walking} # ${m}/s^2
@export var braking_friction_factor := ${unreal.braking_friction_factor}
@export var use_separate_braking_friction := ${unreal.use_separate_braking_friction}
@export var braking_friction := ${unreal.braking_friction}
@export var air_control := ${unreal.air_control} # share of the acceleration
@export var air_control_boost := ${unreal.air_control_boost_multiplier} # times that, at a low speed; 0 is off
@export var air_control_boost_speed := ${unreal.air_control_boost_velocity_threshold} # ${m}/s
@export var falling_lateral_friction := ${unreal.falling_lateral_friction}
@export var braking_deceleration_falling := ${unreal.braking_deceleration_falling} # ${m}/s^2
const UNREAL_FRAME := 1.0 / 60.0 # s: the character moves as Unreal's does at this frame time
{{- else -}}
@export var acceleration := ${walk.acceleration} # ${m}/s^2
@export var braking := ${walk.braking} # ${m}/s^2
@export var turning := ${walk.turning} # times acceleration, across or against the velocity
@export var overspeed := ${walk.overspeed} # times the rate at which speed above the stick's is lost
@export var air_acceleration := ${air.acceleration} # ${m}/s^2
@export var air_braking := ${air.braking} # share of that, with the stick let go
{{- end}}
{{- end -}}

func _top_speed(wish: Vector${D}) -> float:
	if _crouched:
		return crouch_speed
	return sprint_speed if Input.is_action_pressed("sprint") and wish != ZERO else walk_speed


func _slides() -> bool:
	var fast := velocity.length() > crouch_speed + 0.001 * METRE
	return slide_braking > 0.0 and _grounded and _wants_to_crouch() and fast and _dash_left <= 0.0


# Changes the level velocity, and returns the level move. A slide or a wall jump's lock comes first.
func _steer(wish: Vector${D}, seconds: float) -> Vector${D}:
	var level := _flat(velocity)
	var after := level
	var unsteered := clampf(_wall_lock_left, 0.0, seconds)
	if _sliding:
		unsteered = minf(seconds, (level.length() - crouch_speed) / slide_braking)
		after = level.move_toward(ZERO, slide_braking * unsteered)
		_set_level(after)
	return (level + after) * unsteered / 2.0 + _follow_stick(wish, seconds - unsteered)


{{if eq .Model "direct" -}}
func _follow_stick(wish: Vector${D}, seconds: float) -> Vector${D}:
	var level := _flat(velocity)
	var goal := wish * _top_speed(wish)
	var rate := _rate(level, goal)
	var changing := seconds
	if rate > 0.0:
		changing = minf(seconds, level.distance_to(goal) / rate)
	var after := level.move_toward(goal, rate * seconds)
	_set_level(after)
	return (level + after) * changing / 2.0 + after * (seconds - changing)


func _rate(level: Vector${D}, goal: Vector${D}) -> float:
	if goal == ZERO:
		return braking if _grounded else air_acceleration * air_braking
	var too_fast := level.dot(goal) > goal.dot(goal)
	if not _grounded:
		return air_acceleration * overspeed if too_fast else air_acceleration
	var aligned := 1.0
	if level.length() > 0.01 * METRE: # what a wall leaves of it has no direction worth the name
		aligned = maxf(0.0, level.normalized().dot(goal.normalized()))
	var straight := braking * overspeed if too_fast else acceleration
	return lerpf(acceleration * turning, straight, aligned)
{{- else -}}
# The rule is an amount per step, so it is run in slices of a millisecond to be the same at any tick rate.
func _follow_stick(wish: Vector${D}, seconds: float) -> Vector${D}:
	var level := _flat(velocity)
	var limit := wish.length() * _top_speed(wish)
	var travel := ZERO
	while seconds > 0.0:
		var slice := minf(seconds, 0.001)
		var after := _next_velocity(level, wish, limit, slice)
		var move := (level + after) * slice / 2.0
{{- if eq .Model "unreal"}}
		if _grounded: # Unreal moves by each frame's last velocity, and so is half a frame ahead
			move += (after - level) * UNREAL_FRAME / 2.0
			if move.dot(level) < 0.0:
				move = ZERO
{{- end}}
		travel += move
		level = after
		seconds -= slice
	_set_level(level)
	return travel


{{if eq .Model "quake" -}}
# Quake's rule. Only the part along the stick is limited, which is why turning in the air gains speed.
func _next_velocity(level: Vector${D}, wish: Vector${D}, limit: float, seconds: float) -> Vector${D}:
	if _grounded:
		level = level.move_toward(ZERO, maxf(level.length(), stop_speed) * friction * seconds)
	var way := wish.normalized()
	var gain := (accelerate if _grounded else air_accelerate) * limit * seconds
	return level + way * clampf(limit - level.dot(way), 0.0, gain)
{{- else -}}
# Unreal's rule. Friction swings the velocity toward the stick, and so does nothing in a straight line.
func _next_velocity(level: Vector${D}, wish: Vector${D}, limit: float, seconds: float) -> Vector${D}:
	var speed := level.length()
	var friction := ground_friction if _grounded else falling_lateral_friction
	var push := wish * max_acceleration * _control(speed)
	if push == ZERO or limit == 0.0:
		return _brake(level, friction, seconds)
	if speed * speed > limit * limit * 1.01:
		limit = maxf(limit, _brake(level, friction, seconds).length())
		return ZERO.move_toward(ZERO.move_toward(level, limit) + push * seconds, limit)
	var way := wish.normalized()
	var course := level.normalized() if speed > 0.0 else way
	var change := (way * speed - level) * minf(friction * seconds, 1.0) + push * seconds
	var term := change
	for n in range(2, 5): # friction that acts once a frame does more than in slices, by this series
		term = (term - way * course.dot(term)) * minf(friction * UNREAL_FRAME, 0.5)
		change += term / float(n)
	return ZERO.move_toward(level + change, limit)


func _control(speed: float) -> float:
	if _grounded:
		return 1.0
	if air_control_boost > 0.0 and speed < air_control_boost_speed:
		return minf(1.0, air_control * air_control_boost)
	return air_control


func _brake(level: Vector${D}, friction: float, seconds: float) -> Vector${D}:
	var drag := (braking_friction if use_separate_braking_friction else friction) * braking_friction_factor
	var deceleration := braking_deceleration_walking if _grounded else braking_deceleration_falling
	var share := minf(drag * UNREAL_FRAME, 1.0)
	var faster := 1.0 + share / 2.0 + pow(share, 2.0) / 3.0 + pow(share, 3.0) / 4.0 # the same series
	var after := level.move_toward(ZERO, (drag * level.length() + deceleration) * faster * seconds)
	var crawl := 0.1 if deceleration > 0.0 else 0.0001 # m/s, under which it stops dead
	return after if after.length() > crawl * METRE else ZERO
{{- end}}
{{- end}}
