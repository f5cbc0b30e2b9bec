# What the exported script uses of Godot 4's CharacterBody3D, in a level that is still. Godot 3 treats floors,
# walls and margins in other ways, so slide() and collide() behave as move_and_slide and move_and_collide do in 4.
extends KinematicBody

const PLATFORM_ON_LEAVE_DO_NOTHING = 2
const ANGLE_SLACK = 0.01 # radians
const MARGIN = 0.001 # m
const FRACTIONS = 256.0 # Godot finds a contact by halving the motion eight times


class Hit:
	var point: Vector3
	var normal: Vector3
	var remainder: Vector3

	func get_position() -> Vector3:
		return point

	func get_normal() -> Vector3:
		return normal

	func get_remainder() -> Vector3:
		return remainder


var boxes := []
var velocity := Vector3.ZERO
var floor_max_angle := 0.0
var floor_snap_length := 0.0
var floor_constant_speed := false
var platform_on_leave := 0
var safe_margin := MARGIN

var floor_normal := Vector3.ZERO
var wall_normal := Vector3.ZERO
var hit_ceiling := false


func collide(motion: Vector3, test_only := false) -> Hit:
	var collider: CollisionShape = get_child(0)
	var middle := translation + collider.translation
	var half: Vector3 = Vector3.UP * collider.shape.height / 2.0
	var reach := motion.length()
	var hit: Hit = null
	for box in boxes:
		var contact: Dictionary = box.sweep(middle - half, middle + half, collider.shape.radius + safe_margin, motion.normalized(), reach)
		if not contact.empty():
			reach = contact.distance
			hit = Hit.new()
			hit.point = contact.point
			hit.normal = contact.normal
	var taken := motion
	if hit != null:
		taken *= floor(FRACTIONS * reach / motion.length()) / FRACTIONS
		hit.remainder = motion - taken
	if not test_only:
		translation += taken
	return hit


func slide() -> void:
	var motion := velocity * get_physics_process_delta_time()
	var keeps_to_floor := on_floor() and velocity.y <= 0.0
	if keeps_to_floor and floor_constant_speed: # the speed is along the slope, and not level
		motion = along_floor(motion) * motion.length()
	floor_normal = Vector3.ZERO
	wall_normal = Vector3.ZERO
	hit_ceiling = false
	for _i in 6:
		var hit := collide(motion)
		if hit == null:
			break
		motion = deflect(hit.remainder, hit.normal, keeps_to_floor)
		if motion.dot(velocity) <= 0.0:
			break
	if keeps_to_floor:
		apply_floor_snap()


# Notes a contact, and returns what it leaves of a motion.
func deflect(motion: Vector3, normal: Vector3, keeps_to_floor: bool) -> Vector3:
	if is_floor(normal):
		floor_normal = normal
		var whole := keeps_to_floor and floor_constant_speed
		return along_floor(motion) * (motion if whole else motion.slide(normal)).length()
	if is_floor(-normal):
		hit_ceiling = true
		return motion.slide(normal)
	# A wall never turns level motion into a climb, but a fall slides down it.
	wall_normal = normal
	var away := normal.slide(Vector3.UP).normalized()
	motion -= away * min(0.0, motion.dot(away))
	return motion.slide(normal) if motion.y < 0.0 and not on_floor() else motion


# The direction on the floor that has a motion's heading.
func along_floor(motion: Vector3) -> Vector3:
	return Vector3.UP.cross(motion).cross(floor_normal).normalized()


func is_floor(normal: Vector3) -> bool:
	return normal.angle_to(Vector3.UP) <= floor_max_angle + ANGLE_SLACK


func apply_floor_snap() -> void:
	if on_floor():
		return
	var aloft := translation
	var hit := collide(Vector3.DOWN * floor_snap_length)
	if hit != null and is_floor(hit.normal):
		floor_normal = hit.normal
	else:
		translation = aloft


func on_floor() -> bool:
	return floor_normal != Vector3.ZERO


func on_wall() -> bool:
	return wall_normal != Vector3.ZERO


func on_ceiling() -> bool:
	return hit_ceiling


func get_floor_normal() -> Vector3:
	return floor_normal


func get_wall_normal() -> Vector3:
	return wall_normal


func get_platform_velocity() -> Vector3:
	return Vector3.ZERO


func ray_query(from: Vector3, to: Vector3, mask: int, exclude: Array) -> Array:
	return [from, to, exclude, mask]


func intersect_ray(query: Array) -> Dictionary:
	return get_world().direct_space_state.callv("intersect_ray", query)


func get_axis(negative, positive) -> float:
	return Input.get_action_strength(positive) - Input.get_action_strength(negative)


func get_vector(left, right, up, down) -> Vector2:
	return Vector2(get_axis(left, right), get_axis(up, down)).clamped(1.0)
