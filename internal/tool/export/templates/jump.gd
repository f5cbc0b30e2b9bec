func _read_jump() -> void:
	if _grounded:
		_coyote_left = coyote_time + ROUNDING
		_double_jumps_used = 0
		_aloft = 0.0
		_end_arc()
	if Input.is_action_just_pressed("jump"):
		_buffer_left = buffer_time + ROUNDING
	if not Input.is_action_pressed("jump"):
		_hold_left = 0.0


func _jump(wish: Vector${D}) -> void:
	var asked := _withheld or Input.is_action_just_pressed("jump") and _buffer_left > 0.0
	_withheld = false
	if _buffer_left > 0.0 and _coyote_left > 0.0 and jump_height > 0.0:
		var climb := _climb(velocity, _floor) if _grounded else 0.0
		_launch(jump_height)
		# Running uphill, the slope could rise as fast as the jump and swallow it.
		_set_vertical(maxf(velocity.dot(UP), climb + velocity.dot(UP) / 2.0))
		velocity += wish * jump_boost
		_aloft = 0.0
	elif asked and _coyote_left <= 0.0 and _double_jumps_used < double_jumps:
		_withheld = _about_to_land()
		if not _withheld:
			_launch(double_jump_height)
			_double_jumps_used += 1


func _launch(height: float) -> void:
	_set_vertical(_launch_speed(height))
	_grounded = false
	_jumping = true
	_hanging = false
	_hold_left = hold_time
	_buffer_left = 0.0
	_coyote_left = 0.0


func _end_arc() -> void:
	_jumping = false
	_hanging = false
	_hold_left = 0.0


# Returns whether a jump is so new that its press and one of dash were meant together.
func _just_jumped() -> bool:
	if not _jumping or _double_jumps_used > 0:
		return false
	var age := _aloft if hold_time > 0.0 else (_launch_speed(jump_height) - velocity.dot(UP)) / gravity
	return age <= buffer_time / 2.0 + ROUNDING


# Returns whether the fall meets ground within the jump buffer, so that a press is meant for that ground.
func _about_to_land() -> bool:
	if _dash_left > 0.0 or _buffer_left <= 0.0:
		return false
	var before := velocity
	var hit := move_and_collide(_flat(velocity + _carried) * _buffer_left + UP * _fall(_buffer_left), true)
	velocity = before
	return hit != null and _walkable(hit.get_normal())


# The speed that takes a held jump to a height, with its hold and the hang at its top allowed for.
func _launch_speed(height: float) -> float:
	var energy := 2.0 * gravity * height
	var spared := gravity * hold_time # the speed that gravity would have taken during the hold
	var all_in_hang := sqrt(energy * apex_gravity + pow(spared * apex_gravity, 2.0)) - spared * apex_gravity
	if all_in_hang < apex_speed:
		return all_in_hang
	return sqrt(energy - apex_speed * apex_speed * (1.0 / apex_gravity - 1.0) + spared * spared) - spared


# Changes the vertical velocity, and returns the rise. The step is cut wherever gravity changes.
func _fall(seconds: float) -> float:
	if seconds <= 0.0:
		return 0.0
	var held := _jumping and Input.is_action_pressed("jump")
	var hangs := (held or _hanging) and apex_gravity != 1.0
	var fastest := -minf(terminal_speed, _fall_limit)
	var speed := maxf(velocity.dot(UP), fastest)
	var kept := clampf(_hold_left, 0.0, seconds) if held and speed > 0.0 else 0.0
	var rise := speed * kept
	seconds -= kept
	while seconds > 0.0 and speed > fastest:
		var pull := gravity
		var until := 0.0
		if hangs and speed > apex_speed:
			until = apex_speed
		elif hangs and speed > -apex_speed:
			pull *= apex_gravity
			until = maxf(-apex_speed, fastest)
		elif speed <= 0.0:
			pull *= fall_gravity
			until = fastest
		elif _jumping and not held:
			pull *= release_gravity
		var span := seconds
		var next := speed - pull * seconds
		if next < until:
			span = (speed - until) / pull
			next = until
		rise += (speed + next) / 2.0 * span
		speed = next
		seconds -= span
	_set_vertical(speed)
	return rise + speed * seconds
