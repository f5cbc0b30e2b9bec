# A small game for Godot 3: a KinematicBody runs and jumps on a floor. $FAULT builds one fault into it.
extends SceneTree

var fault := OS.get_environment("FAULT")
var is_2d := OS.get_environment("SPACE") == "2d"


class Player:
	extends Node
	var fault: String
	var unit: float # of length, in a metre
	var up: Vector3
	var body: Node
	var shape: Node
	var drawn: Node
	var camera: Node
	var velocity := Vector3.ZERO
	var previous := Vector3.ZERO
	var latest := Vector3.ZERO
	var shown := Vector3.ZERO
	var ticks := 0

	func where(node) -> Vector3:
		return Vector3(node.position.x, node.position.y, 0) if node is Node2D else node.translation

	func put(node, at: Vector3) -> void:
		if node is Node2D:
			node.position = Vector2(at.x, at.y)
		else:
			node.translation = at

	func slide() -> void:
		if body is Node2D:
			var left: Vector2 = body.move_and_slide(Vector2(velocity.x, velocity.y), Vector2.UP)
			velocity = Vector3(left.x, left.y, 0)
		else:
			velocity = body.move_and_slide(velocity, up)

	func follow(at: Vector3) -> void:
		if body is Node2D:
			get_viewport().canvas_transform = Transform2D(0, -Vector2(at.x, at.y))
		else:
			put(camera, at + Vector3(0, 1.5, 8))

	func _physics_process(delta: float) -> void:
		ticks += 1
		velocity.x = move_toward(velocity.x, 5 * unit if ticks > 8 and ticks < 110 else 0, 25 * unit * delta)
		velocity -= up * 20 * unit * delta
		if ticks == 60:
			velocity += up * 7 * unit
		if fault == "ground_chatter" and body.is_on_floor() and ticks != 60:
			put(body, where(body) + up * 0.05 * unit) # a floor snap that overshoots, so that it falls again
		if fault == "corrections" and ticks % 25 == 0 and ticks < 110:
			put(body, where(body) - Vector3(0.7 * unit, 0, 0)) # the server's word
		slide()
		previous = latest
		latest = where(body)
		if fault == "one_tick_pop" and ticks in [30, 95]:
			latest += up * 0.4 * unit # the mesh's offset follows the shape a tick late
		if fault == "camera_on_ticks":
			follow(latest)
		if ticks == 130:
			get_tree().quit()

	func _process(_delta: float) -> void:
		if fault in ["dropped_frames", "late_camera"] and Engine.get_idle_frames() % 17 == 0:
			OS.delay_msec(35)
		if fault == "late_camera":
			follow(shown)
		shown = latest if fault == "unsmoothed_ticks" else previous.linear_interpolate(latest, Engine.get_physics_interpolation_fraction())
		put(drawn, shown.snapped(Vector3.ONE * unit / 16) if fault == "pixel_snapping" else shown)
		if not fault in ["late_camera", "camera_on_ticks"]:
			follow(shown)


func add_box(body: Node, half: Vector3) -> void:
	var shape = CollisionShape2D.new() if is_2d else CollisionShape.new()
	shape.shape = RectangleShape2D.new() if is_2d else BoxShape.new()
	shape.shape.extents = Vector2(half.x, half.y) if is_2d else half
	body.add_child(shape)


func _initialize() -> void:
	Engine.target_fps = 60
	var player := Player.new()
	player.fault = fault
	player.unit = 32.0 if is_2d else 1.0
	player.up = Vector3.DOWN if is_2d else Vector3.UP
	player.body = KinematicBody2D.new() if is_2d else KinematicBody.new()
	player.drawn = Node2D.new() if is_2d else Spatial.new()
	player.camera = Node2D.new() if is_2d else Camera.new()
	var start := Vector3(200000 * player.unit if fault == "float_precision" else 0, 0, 0)
	var ground = StaticBody2D.new() if is_2d else StaticBody.new()
	add_box(ground, Vector3(40, 1, 5) * player.unit)
	add_box(player.body, Vector3(0.3, 0.9, 0.3) * player.unit)
	player.put(ground, start - player.up * 1.9 * player.unit)
	player.put(player.body, start)
	player.put(player.drawn, start)
	player.previous = start
	player.latest = start
	player.shown = start
	var logger = load("res://footfall_logger.gd").new()
	logger.target = player.drawn
	for node in [ground, player.body, player.drawn, player.camera, logger, player]:
		root.add_child(node)
