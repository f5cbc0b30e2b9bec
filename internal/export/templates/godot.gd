# A Footfall tuning for Godot 4. Attach it to a CharacterBody3D, whose origin is the feet.
# It makes its own capsule, and any input action that the project lacks: WASD, Space to jump,
# Shift to sprint, C to crouch and E to dash. Movement is relative to the current camera.
#
# As measured in Footfall:
${outcomes}
#
# What does not carry over:
${losses}
extends CharacterBody3D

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
var _crouched := false
var _jumping := false
var _coyote_left := 0.0
var _buffer_left := 0.0
var _double_jumps_used := 0
var _dash_left := 0.0
var _dashes_used := 0
var _recharged := 0.0


func _ready() -> void:
	floor_max_angle = deg_to_rad(max_slope)
	floor_snap_length = maxf(snap, 0.01)
	floor_constant_speed = true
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
	var grounded := is_on_floor() and velocity.y <= 0.0
	var dashed := _dash(wish, grounded, delta)
	if _jump(grounded, delta):
		grounded = false

	# Moving by the step's mean velocity, not its last, makes distances the same at any tick rate.
	var travel := _steer(wish, grounded, dashed, delta)
	if not grounded:
		travel.y = _fall(delta if velocity.y > 0.0 else delta - dashed)
	var after := velocity
	velocity = travel / delta
	if not is_on_floor():
		velocity += _carried
	move_and_slide()
	velocity = after
	_meet_surfaces()
	_change_stance(grounded)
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


func _change_stance(grounded: bool) -> void:
	var crouch := Input.is_action_pressed("crouch") and (grounded or crouch_in_air)
	if crouch == _crouched:
		return
	if crouch or not test_move(global_transform, Vector3.UP * (body_height - crouch_height)):
		_crouched = crouch
		_resize(crouch_height if crouch else body_height)


func _resize(height: float) -> void:
	_capsule.height = height
	_collider.position = Vector3.UP * height / 2.0


# Returns how many seconds of this step are spent dashing.
func _dash(wish: Vector3, grounded: bool, delta: float) -> float:
	if Input.is_action_just_pressed("dash") and _dash_left <= 0.0 and _dashes_used < dash_charges:
		_dash_left = dash_time
		_dashes_used += 1
		if wish != Vector3.ZERO:
			_facing = wish.normalized()
		if not grounded:
			velocity.y = 0.0
			_jumping = false
	_recharged = _recharged + delta if _dashes_used > 0 else 0.0
	if _dashes_used > 0 and _recharged >= dash_recharge:
		_recharged -= dash_recharge
		_dashes_used -= 1
	var dashed := minf(_dash_left, delta)
	_dash_left = maxf(0.0, _dash_left - delta)
	return dashed


# Returns whether a jump starts in this step.
func _jump(grounded: bool, delta: float) -> bool:
	var pressed := Input.is_action_just_pressed("jump")
	if grounded:
		_coyote_left = coyote_time
		_double_jumps_used = 0
		_jumping = false
	var height := 0.0
	if (pressed or _buffer_left > 0.0) and (grounded or _coyote_left > 0.0):
		height = jump_height
	elif pressed and _double_jumps_used < double_jumps:
		height = double_jump_height
		_double_jumps_used += 1
	elif pressed:
		_buffer_left = buffer_time
	_buffer_left -= delta
	_coyote_left -= delta
	if height <= 0.0:
		return false
	velocity.y = _launch_speed(height)
	_buffer_left = 0.0
	_coyote_left = 0.0
	_jumping = true
	return true


# The speed that takes a held jump to a height, with the hang at its top allowed for.
func _launch_speed(height: float) -> float:
	var energy := 2.0 * gravity * height
	var hang := apex_speed * apex_speed
	if energy * apex_gravity < hang:
		return sqrt(energy * apex_gravity)
	return sqrt(energy - hang * (1.0 / apex_gravity - 1.0))


# Changes the level velocity, and returns the level move of the step.
func _steer(wish: Vector3, grounded: bool, dashed: float, delta: float) -> Vector3:
	var top := walk_speed
	if _crouched:
		top = crouch_speed
	elif Input.is_action_pressed("sprint") and wish != Vector3.ZERO:
		top = sprint_speed
	var level := Vector3(velocity.x, 0.0, velocity.z)
	if dashed > 0.0:
		level = _facing * minf(dash_speed, top)
	var goal := wish * top
	var rate := _rate(level, goal, grounded)
	var seconds := delta - dashed
	var changing := seconds
	if rate > 0.0:
		changing = minf(seconds, level.distance_to(goal) / rate)
	var after := level.move_toward(goal, rate * seconds)
	velocity = Vector3(after.x, velocity.y, after.z)
	var steered := (level + after) * changing / 2.0 + after * (seconds - changing)
	return _facing * dash_speed * dashed + steered


func _rate(level: Vector3, goal: Vector3, grounded: bool) -> float:
	if goal == Vector3.ZERO:
		return braking if grounded else air_acceleration * air_braking
	if not grounded:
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


func _meet_surfaces() -> void:
	if is_on_wall():
		var away := get_wall_normal().slide(Vector3.UP).normalized()
		velocity -= away * minf(0.0, velocity.dot(away))
		_carried -= away * minf(0.0, _carried.dot(away))
	if is_on_ceiling():
		velocity.y = minf(velocity.y, 0.0)
	if is_on_floor():
		velocity.y = maxf(velocity.y, 0.0)
		_carried = get_platform_velocity()


func _turn(wish: Vector3, delta: float) -> void:
	if wish != Vector3.ZERO and _dash_left <= 0.0:
		var most := deg_to_rad(turn_rate) * delta
		var angle := atan2(_facing.cross(wish).y, _facing.dot(wish))
		_facing = _facing.rotated(Vector3.UP, clampf(angle, -most, most)).normalized()
	if model != null:
		model.global_rotation.y = atan2(-_facing.x, -_facing.z)
