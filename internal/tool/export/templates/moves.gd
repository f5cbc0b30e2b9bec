# Slides down a wall that the stick leads into, or jumps off one that is in reach or just was.
func _use_walls(wish: Vector${D}) -> void:
	_fall_limit = INF
	if _grounded or wall_slide_speed == 0.0 and wall_jump_height == 0.0:
		_wall_grace_left = 0.0
		_wall_lock_left = 0.0
		_wall_slid = 0.0
		return
	var gap := _find_wall()
	if gap < INF:
		_wall_grace_left = coyote_time + ROUNDING
	var pressing := gap <= WALL_TOUCH and wish.dot(_wall_away) <= -0.25
	if wall_jump_height > 0.0 and _wall_grace_left > 0.0 and _buffer_left > 0.0 and _coyote_left <= 0.0:
		velocity = velocity.slide(_wall_away) + _wall_away * wall_jump_speed
		_facing = _wall_away
		_launch(wall_jump_height)
		_withheld = false
		_wall_grace_left = 0.0
		_wall_lock_left = wall_jump_lock
		_wall_slid = 0.0
	elif wall_slide_speed > 0.0 and pressing and velocity.dot(UP) <= 0.0 and _dash_left <= 0.0:
		var slid := _wall_slid + get_physics_process_delta_time() / 2.0
		var faded := minf(1.0, slid / wall_slide_fade) if wall_slide_fade > 0.0 else 0.0
		_fall_limit = lerpf(wall_slide_speed, terminal_speed, faded)


# Returns the gap to the nearest wall in reach, or INF, and notes which way that wall faces.
func _find_wall() -> float:
	var reach := maxf(wall_reach, WALL_TOUCH)
	var just_left := _wall_away if _wall_lock_left > 0.0 else ZERO
	var nearest := INF
	for way in AROUND:
		var probe: Vector${D} = way * reach * 1.5 # enough for a wall that is met at 45 degrees
		var hit := move_and_collide(probe, true)
		if hit == null or absf(hit.get_normal().dot(UP)) > 0.45 or hit.get_normal().dot(just_left) > 0.5:
			continue
		var gap := (hit.get_remainder() - probe).dot(hit.get_normal())
		if gap <= reach and gap < nearest:
			nearest = gap
			_wall_away = _flat(hit.get_normal()).normalized()
	return nearest


func _start_dash(wish: Vector${D}, delta: float) -> void:
	if dash_refills_on_landing and _grounded:
		_dashes_used = 0
	var asked := Input.is_action_just_pressed("dash") or _dash_chained
	_dash_chained = asked and _dash_left > 0.0 and _dash_left <= buffer_time / 2.0 + ROUNDING
	if asked and _dash_left <= 0.0 and _dashes_used < dash_charges:
		_dash_left = dash_pause + dash_time
		_dashes_used += 1
		if wish != ZERO:
			_facing = wish.normalized()
		_dash_way = _aim(wish)
		if _dash_way != _facing or dash_pause > 0.0 or not _just_jumped():
			_set_vertical(0.0)
			_end_arc()
	_recharged = _recharged + delta if _dashes_used > 0 and not dash_refills_on_landing else 0.0
	if _recharged > 0.0 and _recharged >= dash_recharge - ROUNDING:
		_recharged -= dash_recharge
		_dashes_used -= 1


# The nearest to the stick of the ways that are a multiple of 45 degrees above the level.
func _aim(wish: Vector${D}) -> Vector${D}:
	var rise := Input.get_axis("aim_down", "aim_up")
	if not dash_aimed or rise == 0.0 or rise < 0.0 and _grounded:
		return _facing
	var angle := snappedf(atan2(rise, wish.length()), PI / 4.0)
	return _facing * cos(angle) + UP * sin(angle)


# Spends whatever part of a step belongs to a dash, and returns the move.
func _dash(wish: Vector${D}, delta: float) -> Vector${D}:
	if _dash_left <= 0.0:
		return ZERO
	var moving := minf(_dash_left, delta) - clampf(_dash_left - dash_time, 0.0, delta)
	var ends := _dash_left <= delta + ROUNDING
	_dash_left = 0.0 if ends else _dash_left - delta
	var after := _dash_way * dash_speed if moving > ROUNDING else ZERO
	if ends:
		after = _exit_velocity(wish)
	if _dash_way.dot(UP) > 0.0:
		_grounded = false
		_coyote_left = 0.0
	_set_level(_flat(after))
	if not _grounded and (_dash_way.dot(UP) != 0.0 or velocity.dot(UP) <= 0.0):
		_set_vertical(after.dot(UP))
	if ends and dash_hangs and not _grounded:
		_hanging = true
	return _dash_way * dash_speed * moving


func _exit_velocity(wish: Vector${D}) -> Vector${D}:
	var speed := dash_exit_speed if dash_exit_speed > 0.0 else minf(dash_speed, _top_speed(wish))
	var rise := _dash_way.dot(UP) * speed
	var level := _flat(_dash_way) * speed
	if dash_exit_speed == 0.0:
		level = ZERO.move_toward(_flat(_dash_way) * dash_speed, speed)
	return level + UP * (rise * dash_exit_rise if rise > 0.0 else rise)
