# Plays input.txt through character.gd, among the boxes of level.txt, and prints where the feet are after each tick.
extends SceneTree

const ACTIONS = ["move_right", "move_left", "move_forward", "move_back", "jump", "sprint", "crouch", "dash"]
var input := File.new()
var character = load("res://character.gd").new()


func _initialize() -> void:
	input.open("res://input.txt", File.READ)
	var level := File.new()
	level.open("res://level.txt", File.READ)
	for line in level.get_as_text().split("\n", false):
		var n: PoolRealArray = line.split_floats(" ")
		add_box(Vector3(n[0], n[1], -n[2]), Vector3(n[3], n[4], n[5]), n[6])
	character.translation.y = 0.001 # its margin
	root.add_child(character)


func add_box(at: Vector3, size: Vector3, pitch: float) -> void:
	var collider := CollisionShape.new()
	collider.shape = BoxShape.new()
	collider.shape.extents = size / 2.0
	var body := StaticBody.new()
	body.translation = at
	body.rotation_degrees.x = pitch
	body.add_child(collider)
	root.add_child(body)
	var box = load("res://box.gd").new()
	box.place = body.transform
	box.half = size / 2.0
	character.boxes.append(box)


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
