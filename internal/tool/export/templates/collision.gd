func _fly(travel: Vector${D}, delta: float) -> void:
	var start := global_position
	var after := velocity
	velocity = travel / delta
	if not is_on_floor(): # else move_and_slide() adds the platform's velocity itself
		velocity += _carried
	move_and_slide()
	velocity = after
	if is_on_wall():
		_stop_at_wall(get_wall_normal())
	if is_on_ceiling():
		_set_vertical(minf(velocity.dot(UP), 0.0))
	if is_on_floor() and travel.dot(get_floor_normal()) < 0.0: # even rising, it lands on a slope that rises faster
		_set_vertical(0.0)
		_grounded = true
		_floor = UP
		_footing = 0.0
		if not is_on_wall() and _carried == ZERO:
			_walk(_flat(start + travel - global_position)) # what sliding on the floor took from the move
		_carried = get_platform_velocity()


# With no velocity, move_and_slide() only follows the platform and brings is_on_floor() up to date.
func _ride() -> void:
	var own := velocity
	velocity = ZERO
	move_and_slide()
	apply_floor_snap()
	velocity = own
	_carried = get_platform_velocity()


# move_and_slide() would slow on a slope and stop at a step, so the ground is walked here, in
# strides short enough not to pass over a tread.
func _walk(travel: Vector${D}) -> void:
	var strides := int(maxf(1.0, ceil(travel.length() / (body_radius / 2.0))))
	for _i in strides:
		if _grounded:
			_grounded = _stride(travel / strides)
		else:
			_slide(travel / strides, UP)


# Takes one short level move, and returns whether it ends on the ground.
func _stride(move: Vector${D}) -> bool:
	var start := global_position
	var before := velocity
	var slope_drop := move.length() * tan(floor_max_angle) + SLACK
	if _slide(move, _floor):
		var blocked := global_position
		var slowed := velocity
		global_position = start
		velocity = before
		if _step_up(move):
			return true
		global_position = blocked
		velocity = slowed
	return _land(snap + slope_drop, INF)


# Takes the move again from a step higher, and returns whether that ends on a tread.
func _step_up(move: Vector${D}) -> bool:
	var feet := global_position.dot(UP)
	var highest := feet + _footing + step_height + SLACK
	move_and_collide(UP * (highest - feet))
	_slide(move, UP)
	return _land(global_position.dot(UP) - feet + SLACK, highest)


# Takes a level move over a floor, up slopes and along walls. Returns whether it met a wall.
func _slide(move: Vector${D}, over: Vector${D}) -> bool:
	var met_wall := false
	var left := move
	for _i in MAX_SLIDES:
		var hit := move_and_collide(left + UP * _climb(left, over))
		if hit == null:
			break
		left = _flat(hit.get_remainder())
		if _walkable(hit.get_normal()):
			over = hit.get_normal()
			continue
		met_wall = true
		_stop_at_wall(hit.get_normal())
		left = _along_wall(left, hit.get_normal())
		if left.dot(move) <= 0.0: # a corner has turned it back
			break
	return met_wall


# Comes down on ground that is within a depth and no higher than a limit, or stays where it is.
func _land(depth: float, highest: float) -> bool:
	var aloft := global_position
	var hit := move_and_collide(-UP * depth)
	var feet := global_position.dot(UP)
	global_position = aloft # which also undoes any push to the side, so that it rests on a slope
	if hit == null or hit.get_position().dot(UP) > highest or not _stand_on(hit.get_position(), hit.get_normal()):
		return false
	global_position = _flat(aloft) + UP * feet
	_footing = hit.get_position().dot(UP) - feet
	return true


# Returns whether a contact is ground. The round foot rests on the edge of a step, but leaves a real ledge.
func _stand_on(point: Vector${D}, normal: Vector${D}) -> bool:
	var outward := _flat(normal).normalized()
	var below := _face_under(point + outward * PAST_EDGE, maxf(step_height, snap))
	_floor = below if _walkable(below) else UP
	if _walkable(normal):
		return _walkable(below) or velocity.dot(outward) <= sqrt(gravity * body_radius)
	return _walkable(below) and _walkable(_face_under(point - outward * PAST_EDGE, 0.0))


# The normal of the face at a point, or within a depth under it. It is zero if there is none.
func _face_under(point: Vector${D}, depth: float) -> Vector${D}:
	var reach := UP * (PAST_EDGE * tan(floor_max_angle) + SLACK)
	var ray := PhysicsRayQueryParameters${D}D.create(point + reach, point - reach - UP * depth, collision_mask, [get_rid()])
	return get_world_${D}d().direct_space_state.intersect_ray(ray).get("normal", ZERO)


func _stop_at_wall(normal: Vector${D}) -> void:
	velocity = _along_wall(velocity, normal)
	_carried = _along_wall(_carried, normal)


func _along_wall(motion: Vector${D}, normal: Vector${D}) -> Vector${D}:
	var away := _flat(normal).normalized()
	return motion - away * minf(0.0, motion.dot(away))


func _walkable(normal: Vector${D}) -> bool:
	return normal.dot(UP) >= cos(floor_max_angle) - 0.001


# The rise that goes with a level move over a floor.
func _climb(move: Vector${D}, over: Vector${D}) -> float:
	return -_flat(move).dot(over) / over.dot(UP)
