{{if .Planar -}}
# A Footfall tuning in 2D, for Godot 4.1 or later. Attach it to a CharacterBody2D, whose origin is the feet.
# It makes its own capsule and camera, and any input action that the project lacks: A and D, Space to jump,
# Shift to sprint, C to crouch, E to dash, and W and S to aim a dash. A metre is ${metre} pixels.
{{- else -}}
# A Footfall tuning for Godot 4.1 or later. Attach it to a CharacterBody3D, whose origin is the feet.
# It makes its own capsule, and any input action that the project lacks: WASD, Space to jump, Shift to
# sprint, C to crouch, E to dash, and R and F to aim a dash. Movement is relative to the current camera.
{{- end}}
#
# As measured in Footfall:
${outcomes}
#
# What does not carry over:
${losses}
extends CharacterBody${D}D

const UP := Vector${D}.UP
const ZERO := Vector${D}.ZERO
const METRE := ${metre} # ${m}
const SLACK := 0.005 * METRE # by which a contact may miss a limit, as the collision margin blurs it
const PAST_EDGE := 0.02 * METRE # to one side of a contact, where a ray is sure of its face
const WALL_TOUCH := 0.02 * METRE # the gap within which a wall can be slid down
const ROUNDING := 0.00001 # s by which a timer that has just run out may be off
const MAX_SLIDES := 6
{{if .Planar -}}
const AROUND := [Vector2.LEFT, Vector2.RIGHT]

## Mirrored so that its +X faces the way the character goes. Optional.
{{- else -}}
const AROUND := [Vector3.LEFT, Vector3.RIGHT, Vector3.FORWARD, Vector3.BACK]

## Turned so that its -Z faces the way the character goes. Optional.
{{- end}}
@export var model: Node${D}D

@export_group("Body")
@export var body_radius := ${body.radius} # ${m}
@export var body_height := ${body.height} # ${m}
@export var crouch_height := ${stance.crouch_height} # ${m}
@export var crouch_in_air := ${stance.air_crouch}

@export_group("Walk")
@export var walk_speed := ${walk.speed} # ${m}/s
@export var sprint_speed := ${walk.sprint_speed} # ${m}/s
@export var crouch_speed := ${stance.crouch_speed} # ${m}/s
@export var slide_braking := ${slide.braking} # ${m}/s^2, when crouching above that speed; 0 is no slide
{{- if not .Planar}}
@export var turn_rate := ${walk.turn_rate} # degrees a second
{{- end}}
@export var max_slope := ${walk.max_slope} # degrees
@export var step_height := ${walk.step_height} # ${m}
@export var snap := ${walk.snap} # ${m}

@export_group("Steering")
{{template "steering settings.gd" .}}

@export_group("Jump")
@export var gravity := ${gravity.strength} # ${m}/s^2
@export var terminal_speed := ${air.terminal_speed} # ${m}/s
@export var jump_height := ${jump.height} # ${m}
@export var hold_time := ${jump.hold_time} # s for which a held jump keeps its launch speed
@export var jump_boost := ${jump.boost} # ${m}/s added along the stick
@export var release_gravity := ${jump.release_gravity} # times gravity, rising with jump let go
@export var fall_gravity := ${jump.fall_gravity} # times gravity, coming down
@export var apex_gravity := ${jump.apex_gravity} # times gravity, near the top of a held jump
@export var apex_speed := ${jump.apex_speed} # ${m}/s, under which it is near the top
@export var coyote_time := ${jump.coyote} # s
@export var buffer_time := ${jump.buffer} # s
@export var double_jumps := ${double_jump.count}
@export var double_jump_height := ${double_jump.height} # ${m}

@export_group("Walls")
@export var wall_slide_speed := ${wall.slide_speed} # ${m}/s; 0 is no wall slide
@export var wall_slide_fade := ${wall.slide_fade} # s over which that grows to the terminal speed; 0 keeps it
@export var wall_jump_height := ${wall.jump_height} # ${m}; 0 is no wall jump
@export var wall_jump_speed := ${wall.jump_speed} # ${m}/s away from the wall
@export var wall_jump_lock := ${wall.jump_lock} # s without steering or braking
@export var wall_reach := ${wall.reach} # ${m}

@export_group("Dash")
@export var dash_speed := ${dash.speed} # ${m}/s
@export var dash_time := ${dash.time} # s
@export var dash_pause := ${dash.pause} # s of stillness before it
@export var dash_exit_speed := ${dash.exit_speed} # ${m}/s; 0 is the ordinary top speed
@export var dash_exit_rise := ${dash.exit_rise} # times the upward part of that
@export var dash_hangs := ${dash.hang} # apex_gravity applies after it
@export var dash_aimed := ${dash_aimed} # it also goes up, down and diagonally
@export var dash_charges := ${dash.charges}
@export var dash_recharge := ${dash.recharge} # s
@export var dash_refills_on_landing := ${dash_refills_on_landing} # and not by time
{{- if .Planar}}

{{template "camera settings.gd"}}
{{- end}}

var _capsule := CapsuleShape${D}D.new()
var _collider := CollisionShape${D}D.new()
var _facing := {{if .Planar}}Vector2.RIGHT{{else}}Vector3.FORWARD{{end}}
var _carried := ZERO # the last platform's velocity, kept through the air
var _grounded := false
var _floor := UP # the normal of the face that it walks on
var _footing := 0.0 # from the feet up to where they touch the ground
var _crouched := false
var _sliding := false

var _jumping := false
var _hanging := false # it hangs near the top as a held jump does, after a dash
var _aloft := 0.0 # s since it last stood or jumped from the ground
var _hold_left := 0.0
var _coyote_left := 0.0
var _buffer_left := 0.0
var _withheld := false # a press of jump is being kept for a landing
var _double_jumps_used := 0

var _wall_away := ZERO # the level normal of the last wall
var _wall_grace_left := 0.0
var _wall_lock_left := 0.0
var _wall_slid := 0.0 # s since it last stood or jumped
var _fall_limit := INF

var _dash_way := ZERO
var _dash_left := 0.0
var _dash_chained := false # pressed again just before its end
var _dashes_used := 0
var _recharged := 0.0


func _ready() -> void:
	floor_max_angle = deg_to_rad(max_slope)
	floor_snap_length = 0.01 * METRE # enough to stay on a platform; _stride does the real snapping
	platform_on_leave = PLATFORM_ON_LEAVE_DO_NOTHING
	safe_margin = 0.001 * METRE
	_capsule.radius = body_radius
	_collider.shape = _capsule
	add_child(_collider)
	_resize(body_height)
	_bind("move_left", KEY_A)
	_bind("move_right", KEY_D)
{{- if .Planar}}
	_bind("aim_up", KEY_W)
	_bind("aim_down", KEY_S)
{{- else}}
	_bind("move_forward", KEY_W)
	_bind("move_back", KEY_S)
	_bind("aim_up", KEY_R)
	_bind("aim_down", KEY_F)
{{- end}}
	_bind("jump", KEY_SPACE)
	_bind("sprint", KEY_SHIFT)
	_bind("crouch", KEY_C)
	_bind("dash", KEY_E)
{{- if .Planar}}
	_place_camera()
{{- end}}


func _physics_process(delta: float) -> void:
	var wish := _wish()
	_read_jump()
	_use_walls(wish)
	_start_dash(wish, delta)
	_jump(wish)
	_change_stance()
	_sliding = _slides()

	# Moving by the step's mean velocity, not its last, makes distances the same at any tick rate.
	var dashed := minf(_dash_left, delta)
	var rises_by_itself := _dash_way.dot(UP) == 0.0 and velocity.dot(UP) > 0.0 # a jump rises through a level dash
	var travel := _dash(wish, delta)
	travel += _steer(wish, delta - dashed)
	if _grounded:
		_ride()
		_walk(_flat(travel))
	else:
		travel += UP * _fall(delta if rises_by_itself else delta - dashed)
		_fly(travel, delta)

	_run_timers(delta)
	_turn(wish, delta)
{{- if .Planar}}
	_follow_with_camera(delta)
{{- end}}


func _run_timers(delta: float) -> void:
	_aloft += delta
	_hold_left -= delta
	_buffer_left -= delta
	_coyote_left -= delta
	_wall_grace_left -= delta
	_wall_lock_left -= delta
	if _fall_limit < INF:
		_wall_slid += delta


func _bind(action: StringName, key: Key) -> void:
	if InputMap.has_action(action):
		return
	var event := InputEventKey.new()
	event.physical_keycode = key
	InputMap.add_action(action)
	InputMap.action_add_event(action, event)


# The stick as a level direction in the world, no longer than one.
func _wish() -> Vector${D}:
{{- if .Planar}}
	return Vector2.RIGHT * Input.get_axis("move_left", "move_right")
{{- else}}
	var stick := Input.get_vector("move_left", "move_right", "move_forward", "move_back")
	var camera := get_viewport().get_camera_3d()
	var right := Vector3.RIGHT
	if camera != null:
		right = _flat(camera.global_transform.basis.x).normalized()
	return right * stick.x + right.cross(UP) * stick.y
{{- end}}


func _wants_to_crouch() -> bool:
	return Input.is_action_pressed("crouch") and (_grounded or crouch_in_air)


func _change_stance() -> void:
	var crouch := _wants_to_crouch()
	if crouch == _crouched:
		return
	if crouch or not test_move(global_transform, UP * (body_height - crouch_height)):
		_crouched = crouch
		_resize(crouch_height if crouch else body_height)


func _resize(height: float) -> void:
	_capsule.height = height
	_collider.position = UP * height / 2.0


{{if .Planar -}}
func _turn(wish: Vector2, _delta: float) -> void:
	if wish != ZERO and not _keeps_facing():
		_facing = wish.normalized()
	if model != null:
		model.scale.x = absf(model.scale.x) * _facing.x
{{- else -}}
func _turn(wish: Vector3, delta: float) -> void:
	var goal := velocity if _sliding else wish
	if goal != ZERO and not _keeps_facing():
		var most := deg_to_rad(turn_rate) * delta
		var angle := atan2(_facing.cross(goal).y, _facing.dot(goal))
		_facing = _facing.rotated(UP, clampf(angle, -most, most)).normalized()
	if model != null:
		model.global_rotation.y = atan2(-_facing.x, -_facing.z)
{{- end}}


func _keeps_facing() -> bool:
	return _dash_left > 0.0 or _wall_lock_left > 0.0{{if .Planar}} or _sliding{{end}}


func _flat(v: Vector${D}) -> Vector${D}:
	return v.slide(UP)


func _set_level(level: Vector${D}) -> void:
	velocity = level + UP * velocity.dot(UP)


func _set_vertical(speed: float) -> void:
	velocity = _flat(velocity) + UP * speed


{{template "steering.gd" .}}

{{template "jump.gd"}}

{{template "moves.gd"}}

{{template "collision.gd"}}
{{- if .Planar}}

{{template "camera.gd"}}
{{- end -}}
