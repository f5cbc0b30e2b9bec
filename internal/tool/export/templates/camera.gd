{{define "camera settings.gd" -}}
@export_group("Camera")
@export var camera_span := ${camera.span} # px across the shorter side of the view; 0 makes no camera
@export var camera_height := ${camera.height} # px above the eye
@export var dead_width := ${camera.dead_width} # px of the box in which the character moves without moving the camera
@export var dead_height := ${camera.dead_height} # px
@export var look_ahead := ${camera.look_ahead} # s of level velocity by which the camera leads
@export var camera_is_rigid := ${camera_is_rigid}
@export var camera_stiffness := ${camera.stiffness} # how quickly it catches up, unless it is rigid
@export var camera_vertical_stiffness := ${camera.vertical_stiffness} # 0 is the same

const LEAD_RATE := 3.0 # how quickly the lead follows the velocity

var _camera: Camera2D
var _ahead := ZERO # the lead that the last step's velocity asked for
var _lead := ZERO
var _anchor := ZERO # the middle of the dead zone
var _trailer := ZERO # what follows the anchor
{{- end -}}

func _place_camera() -> void:
	if camera_span == 0.0:
		return
	_camera = Camera2D.new()
	_camera.top_level = true
	_camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	var view := get_viewport_rect().size
	_camera.zoom = Vector2.ONE * minf(view.x, view.y) / camera_span
	add_child(_camera)
	_camera.make_current()
	cut_camera()


## Puts the camera straight onto the character. Call it after a teleport.
func cut_camera() -> void:
	_lead = ZERO
	_anchor = _eye()
	_trailer = _anchor
	_aim_camera()


func _eye() -> Vector2:
	return global_position + UP * (body_height - 0.35 * body_radius)


# The eye and its lead drag the dead zone, and the camera trails that zone's middle.
func _follow_with_camera(delta: float) -> void:
	var ahead := _flat(velocity + _carried) * look_ahead
	_lead = _ease(_lead, _ahead, ahead, LEAD_RATE * delta)
	_ahead = ahead

	var target := _eye() + _lead
	var before := _anchor
	_anchor.x = clampf(_anchor.x, target.x - dead_width / 2.0, target.x + dead_width / 2.0)
	_anchor.y = clampf(_anchor.y, target.y - dead_height / 2.0, target.y + dead_height / 2.0)

	var vertical_stiffness := camera_vertical_stiffness if camera_vertical_stiffness > 0.0 else camera_stiffness
	var across := _ease(_trailer, before, _anchor, camera_stiffness * delta)
	var along := _ease(_trailer, before, _anchor, vertical_stiffness * delta)
	var most_lag := 0.0 if camera_is_rigid else 0.33 * camera_span # so that the character stays in the picture
	_trailer = _anchor.move_toward(Vector2(across.x, along.y), most_lag)
	_aim_camera()


func _aim_camera() -> void:
	if _camera != null:
		_camera.global_position = _trailer + UP * camera_height


# Eases a point after a goal that moves evenly through the step. It is exact, and so the same at any tick rate.
func _ease(point: Vector2, from: Vector2, to: Vector2, exponent: float) -> Vector2:
	var left := exp(-exponent)
	return to + (point - from) * left - (to - from) * (1.0 - left) / exponent
