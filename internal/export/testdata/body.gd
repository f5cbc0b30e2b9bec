# What the exported script uses of Godot 4's CharacterBody3D, on Godot 3's physics.
extends KinematicBody

const PLATFORM_ON_LEAVE_DO_NOTHING = 2
var velocity := Vector3.ZERO
var floor_max_angle := 0.0
var floor_snap_length := 0.0
var floor_constant_speed := false
var platform_on_leave := 0


func slide() -> void:
	var reach := Vector3.DOWN * floor_snap_length if velocity.y <= 0.0 else Vector3.ZERO
	velocity = move_and_slide_with_snap(velocity, reach, Vector3.UP, true, 6, floor_max_angle)


func get_wall_normal() -> Vector3:
	for i in get_slide_count():
		if abs(get_slide_collision(i).normal.y) < 0.5:
			return get_slide_collision(i).normal
	return Vector3.ZERO


func get_vector(left, right, up, down) -> Vector2:
	var x := Input.get_action_strength(right) - Input.get_action_strength(left)
	return Vector2(x, Input.get_action_strength(down) - Input.get_action_strength(up)).clamped(1.0)
