# Plays input.txt through character.gd, beside a wall, and prints where the feet are after each tick.
extends SceneTree

const ACTIONS = ["move_right", "move_left", "move_forward", "move_back", "jump", "sprint", "crouch", "dash"]
var input := File.new()
var character = load("res://character.gd").new()


func _initialize() -> void:
	input.open("res://input.txt", File.READ)
	add_box(Vector3(0, -1, 0), Vector3(100, 1, 100))
	add_box(Vector3(-3, 0, 0), Vector3(1, 20, 100))
	root.add_child(character)


func add_box(at: Vector3, extents: Vector3) -> void:
	var collider := CollisionShape.new()
	collider.shape = BoxShape.new()
	collider.shape.extents = extents
	var body := StaticBody.new()
	body.translation = at
	body.add_child(collider)
	root.add_child(body)


func _iteration(_delta: float) -> bool:
	var feet: Vector3 = character.translation
	print("at ", feet.x, " ", feet.y, " ", -feet.z)
	var line := input.get_line()
	for i in line.length():
		if line[i] == "0":
			Input.action_release(ACTIONS[i])
		elif not Input.is_action_pressed(ACTIONS[i]):
			Input.action_press(ACTIONS[i])
	if line == "":
		quit()
	return false
