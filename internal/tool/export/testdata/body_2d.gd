# What the exported script uses of Godot 4's CharacterBody2D. Godot moves a body by the same rules in 2D
# as in 3D, so this one asks a twin in the 3D level, whose forward is the screen's right.
extends Node2D

const PLATFORM_ON_LEAVE_DO_NOTHING = 2


class Hit:
	var point: Vector2
	var normal: Vector2
	var remainder: Vector2

	func get_position() -> Vector2:
		return point

	func get_normal() -> Vector2:
		return normal

	func get_remainder() -> Vector2:
		return remainder


var twin = load("res://body.gd").new()
var pixels := 1.0 # in a metre
var velocity := Vector2.ZERO
var floor_max_angle := 0.0
var floor_snap_length := 0.0
var platform_on_leave := 0
var safe_margin := 0.08
var collision_mask := 1


func _init() -> void:
	var collider := CollisionShape.new()
	collider.shape = CapsuleShape.new()
	collider.rotation.x = PI / 2.0
	twin.add_child(collider)
	twin.set_physics_process(false)


func in_level(v: Vector2) -> Vector3:
	return Vector3(0.0, -v.y, -v.x) / pixels


func on_screen(v: Vector3) -> Vector2:
	return direction_on_screen(v) * pixels


func direction_on_screen(v: Vector3) -> Vector2:
	return Vector2(-v.z, -v.y)


# Returns the twin, with this body's place, size and velocity.
func posed():
	var own: CollisionShape2D = get_child(0)
	var collider: CollisionShape = twin.get_child(0)
	collider.translation = in_level(own.position)
	collider.shape.radius = own.shape.radius / pixels
	collider.shape.height = own.shape.height / pixels
	twin.translation = in_level(position)
	twin.velocity = in_level(velocity)
	twin.floor_max_angle = floor_max_angle
	twin.floor_snap_length = floor_snap_length / pixels
	twin.safe_margin = safe_margin / pixels
	return twin


func collide(motion: Vector2, test_only := false) -> Hit:
	var found = posed().collide(in_level(motion), test_only)
	position = on_screen(twin.translation)
	if found == null:
		return null
	var hit := Hit.new()
	hit.point = on_screen(found.point)
	hit.normal = direction_on_screen(found.normal)
	hit.remainder = on_screen(found.remainder)
	return hit


func test_move(_from: Transform2D, motion: Vector2) -> bool:
	return collide(motion, true) != null


func slide() -> void:
	posed().slide()
	position = on_screen(twin.translation)


func apply_floor_snap() -> void:
	posed().apply_floor_snap()
	position = on_screen(twin.translation)


func on_floor() -> bool:
	return twin.on_floor()


func on_wall() -> bool:
	return twin.on_wall()


func on_ceiling() -> bool:
	return twin.on_ceiling()


func get_floor_normal() -> Vector2:
	return direction_on_screen(twin.floor_normal)


func get_wall_normal() -> Vector2:
	return direction_on_screen(twin.wall_normal)


func get_platform_velocity() -> Vector2:
	return Vector2.ZERO


func get_rid() -> RID:
	return twin.get_rid()


func ray_query(from: Vector2, to: Vector2, mask: int, exclude: Array) -> Array:
	return twin.ray_query(in_level(from), in_level(to), mask, exclude)


func intersect_ray(query: Array) -> Dictionary:
	var hit: Dictionary = twin.intersect_ray(query)
	return {} if hit.empty() else {"normal": direction_on_screen(hit.normal)}


func get_axis(negative, positive) -> float:
	return twin.get_axis(negative, positive)
