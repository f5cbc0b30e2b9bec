# A Footfall tuning for Godot 4.1 or later. Attach it to a CharacterBody3D, whose origin is the feet.
# It makes its own capsule, and any input action that the project lacks: WASD, Space to jump,
# Shift to sprint, C to crouch and E to dash. Movement is relative to the current camera.
#
# As measured in Footfall:
${outcomes}
#
# What does not carry over:
${losses}
extends CharacterBody3D

const SLACK := 0.005 # m by which a contact may miss a limit, as the collision margin blurs it
const PAST_EDGE := 0.02 # m to one side of a contact at which a ray is sure of its face
const ROUNDING := 0.00001 # s by which a timer that has just run out may be off
const MAX_SLIDES := 6

## Turned so that its -Z faces the way the character goes. Optional.
@export var model: Node3D

@export_group("Body")
@export var body_radius := ${body.radius} # m
@export var body_height := ${body.height} # m
@export var crouch_height := ${stance.crouch_height} # m
@export var crouch_in_air := ${stance.air_crouch}

@export_group("Walk")
@export var walk_speed := ${walk.speed} # m/s
@export var sprint_speed := ${walk.sprint_speed} # m/s
@export var crouch_speed := ${stance.crouch_speed} # m/s
@export var acceleration := ${walk.acceleration} # m/s^2
@export var braking := ${walk.braking} # m/s^2
@export var turning := ${walk.turning} # times acceleration, across or against the velocity
@export var turn_rate := ${walk.turn_rate} # degrees a second
@export var max_slope := ${walk.max_slope} # degrees
@export var step_height := ${walk.step_height} # m
@export var snap := ${walk.snap} # m

@export_group("Air")
@export var gravity := ${gravity.strength} # m/s^2
@export var air_acceleration := ${air.acceleration} # m/s^2
@export var air_braking := ${air.braking} # share of that, with the stick let go
@export var terminal_speed := ${air.terminal_speed} # m/s

@export_group("Jump")
@export var jump_height := ${jump.height} # m
@export var release_gravity := ${jump.release_gravity} # times gravity, rising with jump let go
@export var fall_gravity := ${jump.fall_gravity} # times gravity, coming down
@export var apex_gravity := ${jump.apex_gravity} # times gravity, near the top of a held jump
@export var apex_speed := ${jump.apex_speed} # m/s, under which it is near the top
@export var coyote_time := ${jump.coyote} # s
@export var buffer_time := ${jump.buffer} # s
@export var double_jumps := ${double_jump.count}
@export var double_jump_height := ${double_jump.height} # m

@export_group("Dash")
@export var dash_speed := ${dash.speed} # m/s
@export var dash_time := ${dash.time} # s
@export var dash_charges := ${dash.charges}
@export var dash_recharge := ${dash.recharge} # s

var _capsule := CapsuleShape3D.new()
var _collider := CollisionShape3D.new()
var _facing := Vector3.FORWARD
var _carried := Vector3.ZERO # the last platform's velocity, kept through the air
var _grounded := false
var _floor := Vector3.UP # the normal of the face that it walks on
var _footing := 0.0 # m from the feet up to where they touch the ground
var _crouched := false
var _jumping := false
var _coyote_left := 0.0
var _buffer_left := 0.0
var _withheld := false # a press of jump is being kept for a landing
var _double_jumps_used := 0
var _dash_left := 0.0
var _dash_chained := false # pressed again just before its end
var _dashes_used := 0
var _recharged := 0.0


func _ready() -> void:
	floor_max_angle = deg_to_rad(max_slope)
	floor_snap_length = 0.01 # enough to stay on a platform; _stride does the real snapping
	platform_on_leave = PLATFORM_ON_LEAVE_DO_NOTHING
	_capsule.radius = body_radius
	_collider.shape = _capsule
	add_child(_collider)
	_resize(body_height)
	_bind("move_left", KEY_A)
	_bind("move_right", KEY_D)
	_bind("move_forward", KEY_W)
	_bind("move_back", KEY_S)
	_bind("jump", KEY_SPACE)
	_bind("sprint", KEY_SHIFT)
	_bind("crouch", KEY_C)
	_bind("dash", KEY_E)


func _physics_process(delta: float) -> void:
	var wish := _wish()
	var dashed := _dash(wish, delta)
	if _jump(delta):
		_grounded = false

	_change_stance()
	# Moving by the step's mean velocity, not its last, makes distances the same at any tick rate.
	var travel := _steer(wish, dashed, delta)
	if _grounded:
		_ride()
		_walk(travel)
	else:
		travel.y = _fall(delta if velocity.y > 0.0 else delta - dashed)
		_fly(travel, delta)
	_turn(wish, delta)


func _bind(action: StringName, key: Key) -> void:
	if InputMap.has_action(action):
		return
	var event := InputEventKey.new()
	event.physical_keycode = key
	InputMap.add_action(action)
	InputMap.action_add_event(action, event)


# The stick as a level direction in the world, no longer than one.
func _wish() -> Vector3:
	var stick := Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	var camera := get_viewport().get_camera_3d()
	var right := Vector3.RIGHT
	if camera != null:
		right = camera.global_transform.basis.x.slide(Vector3.UP).normalized()
	return right * stick.x + right.cross(Vector3.UP) * stick.y


func _change_stance() -> void:
	var crouch := Input.is_action_pressed("crouch") and (_grounded or crouch_in_air)
	if crouch == _crouched:
		return
	if crouch or not test_move(global_transform, Vector3.UP * (body_height - crouch_height)):
		_crouched = crouch
		_resize(crouch_height if crouch else body_height)


func _resize(height: float) -> void:
	_capsule.height = height
	_collider.position = Vector3.UP * height / 2.0


# Returns how many seconds of this step are spent dashing.
func _dash(wish: Vector3, delta: float) -> float:
	var asked := Input.is_action_just_pressed("dash") or _dash_chained
	_dash_chained = asked and _dash_left > 0.0 and _dash_left <= buffer_time / 2.0 + ROUNDING
	if asked and _dash_left <= 0.0 and _dashes_used < dash_charges:
		_dash_left = dash_time
		_dashes_used += 1
		if wish != Vector3.ZERO:
			_facing = wish.normalized()
		if not _grounded and not _just_jumped():
			velocity.y = 0.0
			_jumping = false
	_recharged = _recharged + delta if _dashes_used > 0 else 0.0
	if _dashes_used > 0 and _recharged >= dash_recharge:
		_recharged -= dash_recharge
		_dashes_used -= 1
	var dashed := minf(_dash_left, delta)
	_dash_left = _dash_left - delta if _dash_left > delta + ROUNDING else 0.0
	return dashed


# Returns whether a jump is so new that its press and one of dash were meant together.
func _just_jumped() -> bool:
	var slowed := _launch_speed(jump_height) - velocity.y
	return _jumping and _double_jumps_used == 0 and slowed <= gravity * (buffer_time / 2.0 + ROUNDING)


# Returns whether a jump starts in this step.
func _jump(delta: float) -> bool:
	var pressed := Input.is_action_just_pressed("jump")
	if _grounded:
		_coyote_left = coyote_time
		_double_jumps_used = 0
		_jumping = false
	var height := 0.0
	var asked := pressed or _withheld
	_withheld = false
	if pressed:
		_buffer_left = buffer_time
	if (asked or _buffer_left > 0.0) and (_grounded or _coyote_left > 0.0):
		height = jump_height
	elif asked and _double_jumps_used < double_jumps:
		_withheld = _about_to_land()
		if not _withheld:
			height = double_jump_height
			_double_jumps_used += 1
	_buffer_left -= delta
	_coyote_left -= delta
	if height <= 0.0:
		return false
	var launch := _launch_speed(height)
	# Running uphill, the slope could rise as fast as the jump and swallow it.
	var climb := _climb(velocity, _floor) if _grounded else 0.0
	velocity.y = maxf(launch, climb + launch / 2.0)
	_buffer_left = 0.0
	_coyote_left = 0.0
	_jumping = true
	return true


# Returns whether the fall meets ground within the jump buffer, so that a press is meant for that ground.
func _about_to_land() -> bool:
	if _dash_left > 0.0 or _buffer_left <= 0.0:
		return false
	var start := global_position
	var before := velocity
	var hit := move_and_collide(_flat(velocity + _carried) * _buffer_left + Vector3.UP * _fall(_buffer_left))
	global_position = start
	velocity = before
	return hit != null and _walkable(hit.get_normal())


# The speed that takes a held jump to a height, with the hang at its top allowed for.
func _launch_speed(height: float) -> float:
	var energy := 2.0 * gravity * height
	var hang := apex_speed * apex_speed
	if energy * apex_gravity < hang:
		return sqrt(energy * apex_gravity)
	return sqrt(energy - hang * (1.0 / apex_gravity - 1.0))


# Changes the level velocity, and returns the level move of the step.
func _steer(wish: Vector3, dashed: float, delta: float) -> Vector3:
	var top := walk_speed
	if _crouched:
		top = crouch_speed
	elif Input.is_action_pressed("sprint") and wish != Vector3.ZERO:
		top = sprint_speed
	var level := Vector3(velocity.x, 0.0, velocity.z)
	if dashed > 0.0:
		level = _facing * minf(dash_speed, top)
	var goal := wish * top
	var rate := _rate(level, goal)
	var seconds := delta - dashed
	var changing := seconds
	if rate > 0.0:
		changing = minf(seconds, level.distance_to(goal) / rate)
	var after := level.move_toward(goal, rate * seconds)
	velocity = Vector3(after.x, velocity.y, after.z)
	var steered := (level + after) * changing / 2.0 + after * (seconds - changing)
	return _facing * dash_speed * dashed + steered


func _rate(level: Vector3, goal: Vector3) -> float:
	if goal == Vector3.ZERO:
		return braking if _grounded else air_acceleration * air_braking
	if not _grounded:
		return air_acceleration
	var aligned := 1.0
	if level.length() > 0.01: # what a wall leaves of it has no direction worth the name
		aligned = maxf(0.0, level.normalized().dot(goal.normalized()))
	var straight := braking if level.dot(goal) > goal.dot(goal) else acceleration
	return lerpf(acceleration * turning, straight, aligned)


# Changes the vertical velocity, and returns the rise. The step is cut wherever gravity changes.
func _fall(seconds: float) -> float:
	var held := _jumping and Input.is_action_pressed("jump")
	var hangs := held and apex_gravity != 1.0
	var speed := maxf(velocity.y, -terminal_speed)
	var rise := 0.0
	while seconds > 0.0 and speed > -terminal_speed:
		var pull := gravity
		var until := 0.0
		if hangs and speed > apex_speed:
			until = apex_speed
		elif hangs and speed > -apex_speed:
			pull *= apex_gravity
			until = maxf(-apex_speed, -terminal_speed)
		elif speed <= 0.0:
			pull *= fall_gravity
			until = -terminal_speed
		elif _jumping and not held:
			pull *= release_gravity
		var span := seconds
		var next := speed - pull * seconds
		if next < until:
			span = (speed - until) / pull
			next = until
		rise += (speed + next) / 2.0 * span
		speed = next
		seconds -= span
	velocity.y = speed
	return rise + speed * seconds


func _fly(travel: Vector3, delta: float) -> void:
	var start := global_position
	var after := velocity
	velocity = travel / delta
	if not is_on_floor(): # else move_and_slide() adds the platform's velocity itself
		velocity += _carried
	move_and_slide()
	velocity = after
	if is_on_wall():
		_stop_at_wall(get_wall_normal())
	if is_on_ceiling():
		velocity.y = minf(velocity.y, 0.0)
	if is_on_floor() and travel.dot(get_floor_normal()) < 0.0: # even rising, it lands on a slope that rises faster
		velocity.y = 0.0
		_grounded = true
		_floor = Vector3.UP
		_footing = 0.0
		if not is_on_wall() and _carried == Vector3.ZERO:
			_walk(_flat(start + travel - global_position)) # what sliding on the floor took from the move
		_carried = get_platform_velocity()


# With no velocity, move_and_slide() only follows the platform and brings is_on_floor() up to date.
func _ride() -> void:
	var own := velocity
	velocity = Vector3.ZERO
	move_and_slide()
	apply_floor_snap()
	velocity = own
	_carried = get_platform_velocity()


# move_and_slide() would slow on a slope and stop at a step, so the ground is walked here, in
# strides short enough not to pass over a tread.
func _walk(travel: Vector3) -> void:
	var strides := int(maxf(1.0, ceil(travel.length() / (body_radius / 2.0))))
	for _i in strides:
		if _grounded:
			_grounded = _stride(travel / strides)
		else:
			_slide(travel / strides, Vector3.UP)


# Takes one short level move, and returns whether it ends on the ground.
func _stride(move: Vector3) -> bool:
	var start := global_position
	var before := velocity
	var slope_drop := move.length() * tan(floor_max_angle) + SLACK
	if _slide(move, _floor):
		var blocked := global_position
		var slowed := velocity
		global_position = start
		velocity = before
		if _step_up(move):
			return true
		global_position = blocked
		velocity = slowed
	return _land(snap + slope_drop, INF)


# Takes the move again from a step higher, and returns whether that ends on a tread.
func _step_up(move: Vector3) -> bool:
	var feet := global_position.y
	var highest := feet + _footing + step_height + SLACK
	move_and_collide(Vector3.UP * (highest - feet))
	_slide(move, Vector3.UP)
	return _land(global_position.y - feet + SLACK, highest)


# Takes a level move over a floor, up slopes and along walls. Returns whether it met a wall.
func _slide(move: Vector3, over: Vector3) -> bool:
	var met_wall := false
	var left := move
	for _i in MAX_SLIDES:
		var hit := move_and_collide(left + Vector3.UP * _climb(left, over))
		if hit == null:
			break
		left = _flat(hit.get_remainder())
		if _walkable(hit.get_normal()):
			over = hit.get_normal()
			continue
		met_wall = true
		_stop_at_wall(hit.get_normal())
		left = _along_wall(left, hit.get_normal())
		if left.dot(move) <= 0.0: # a corner has turned it back
			break
	return met_wall


# Comes down on ground that is within a depth and no higher than a limit, or stays where it is.
func _land(depth: float, highest: float) -> bool:
	var aloft := global_position
	var hit := move_and_collide(Vector3.DOWN * depth)
	var feet := global_position.y
	global_position = aloft # which also undoes any push to the side, so that it rests on a slope
	if hit == null or hit.get_position().y > highest or not _stand_on(hit.get_position(), hit.get_normal()):
		return false
	global_position = Vector3(aloft.x, feet, aloft.z)
	_footing = hit.get_position().y - feet
	return true


# Returns whether a contact is ground. The round foot rests on the edge of a step, but leaves a real ledge.
func _stand_on(point: Vector3, normal: Vector3) -> bool:
	var outward := _flat(normal).normalized()
	var below := _face_under(point + outward * PAST_EDGE, maxf(step_height, snap))
	_floor = below if _walkable(below) else Vector3.UP
	if _walkable(normal):
		return _walkable(below) or velocity.dot(outward) <= sqrt(gravity * body_radius)
	return _walkable(below) and _walkable(_face_under(point - outward * PAST_EDGE, 0.0))


# The normal of the face at a point, or within a depth under it. It is zero if there is none.
func _face_under(point: Vector3, depth: float) -> Vector3:
	var reach := Vector3.UP * (PAST_EDGE * tan(floor_max_angle) + SLACK)
	var ray := PhysicsRayQueryParameters3D.create(point + reach, point - reach + Vector3.DOWN * depth, collision_mask, [get_rid()])
	return get_world_3d().direct_space_state.intersect_ray(ray).get("normal", Vector3.ZERO)


func _stop_at_wall(normal: Vector3) -> void:
	velocity = _along_wall(velocity, normal)
	_carried = _along_wall(_carried, normal)


func _along_wall(motion: Vector3, normal: Vector3) -> Vector3:
	var away := _flat(normal).normalized()
	return motion - away * minf(0.0, motion.dot(away))


func _walkable(normal: Vector3) -> bool:
	return normal.y >= cos(floor_max_angle) - 0.001


# The rise that goes with a level move over a floor.
func _climb(move: Vector3, over: Vector3) -> float:
	return -_flat(move).dot(over) / over.y


func _flat(v: Vector3) -> Vector3:
	return Vector3(v.x, 0.0, v.z)


func _turn(wish: Vector3, delta: float) -> void:
	if wish != Vector3.ZERO and _dash_left <= 0.0:
		var most := deg_to_rad(turn_rate) * delta
		var angle := atan2(_facing.cross(wish).y, _facing.dot(wish))
		_facing = _facing.rotated(Vector3.UP, clampf(angle, -most, most)).normalized()
	if model != null:
		model.global_rotation.y = atan2(-_facing.x, -_facing.z)
