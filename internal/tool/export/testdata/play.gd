# Plays input.txt through character.gd, among the boxes of level.txt, and prints where the feet, and any camera, are after each tick.
extends SceneTree

const ACTIONS = ["move_right", "move_left", "move_forward", "move_back", "jump", "sprint", "crouch", "dash", "aim_up", "aim_down"]
const ACTIONS_IN_2D = ["", "", "move_right", "move_left", "jump", "sprint", "crouch", "dash", "aim_up", "aim_down"]
var input := File.new()
var character = load("res://character.gd").new()
var planar: bool = character is Node2D
var body = character.twin if planar else character


func _initialize() -> void:
	input.open("res://input.txt", File.READ)
	var level := File.new()
	level.open("res://level.txt", File.READ)
	for line in level.get_as_text().split("\n", false):
		var n: PoolRealArray = line.split_floats(" ")
		add_box(Vector3(n[0], n[1], -n[2]), Vector3(n[3], n[4], n[5]), n[6])
	body.translation.y = 0.001 # its margin
	if planar:
		character.pixels = character.METRE
		character.position = character.on_screen(body.translation)
		root.add_child(body)
	root.add_child(character)


func add_box(at: Vector3, size: Vector3, pitch: float) -> void:
	var collider := CollisionShape.new()
	collider.shape = BoxShape.new()
	collider.shape.extents = size / 2.0
	var solid := StaticBody.new()
	solid.translation = at
	solid.rotation_degrees.x = pitch
	solid.add_child(collider)
	root.add_child(solid)
	var box = load("res://box.gd").new()
	box.place = solid.transform
	box.half = size / 2.0
	body.boxes.append(box)


func report(what: String, place: Vector3) -> void:
	print(what, " ", place.x, " ", place.y, " ", -place.z)


func _iteration(_delta: float) -> bool:
	if planar:
		report("at", character.in_level(character.position))
		report("camera", character.in_level(character._camera.global_position))
	else:
		report("at", character.translation)
	var actions := ACTIONS_IN_2D if planar else ACTIONS
	var line := input.get_line()
	for i in line.length():
		if line[i] == "0":
			Input.action_release(actions[i])
		elif not Input.is_action_pressed(actions[i]):
			Input.action_press(actions[i])
	if line == "":
		quit()
	return false
