package diagnose

import "example.com/footfall/internal/file/capture"

// Remedy says what to change, in the terms of an engine if one is known.
func (c Cause) Remedy(engine capture.Engine) string {
	a := advice[c]
	var specific string
	switch engine {
	case capture.Godot:
		specific = a.godot
	case capture.Unity:
		specific = a.unity
	case capture.Unreal:
		specific = a.unreal
	case capture.Ebitengine:
		specific = a.ebitengine
	}
	if specific == "" {
		return a.general
	}
	return a.general + " " + specific
}

var advice = map[Cause]struct{ title, general, godot, unity, unreal, ebitengine string }{
	UnsmoothedTicks: {
		title:      "Ticks are drawn without smoothing",
		general:    "Interpolate: draw the body between its last two ticks, by the share of a tick that has passed.",
		godot:      "In Godot, turn on physics/common/physics_interpolation in Project Settings (2D since 4.3, 3D since 4.4), and move the body only in _physics_process.",
		unity:      "In Unity, set Rigidbody.interpolation to Interpolate and move it with MovePosition or its velocity, or call CharacterController.Move from Update instead of FixedUpdate.",
		unreal:     "In Unreal, set the movement component's tick interval to 0, and for a remote character set Network Smoothing Mode to Exponential.",
		ebitengine: "In Ebitengine, keep the previous position in Update and blend in Draw, or call ebiten.SetTPS(ebiten.SyncWithFPS) and move by the time that has passed.",
	},
	CameraOnTicks: {
		title:      "The camera moves in ticks",
		general:    "Move the camera once a frame, towards the body as it is drawn.",
		godot:      "In Godot, move the camera in _process instead of _physics_process, and follow get_global_transform_interpolated(). With physics interpolation off, set Camera2D.process_callback to Idle.",
		unity:      "In Unity, move the camera's code from FixedUpdate to LateUpdate, or set the CinemachineBrain's Update Method to Late Update.",
		unreal:     "In Unreal, move the camera in Tick with an interval of 0, or on a SpringArmComponent, and not from a timer or the async physics tick.",
		ebitengine: "In Ebitengine, work out the camera in Draw, from the blended position, instead of in Update.",
	},
	LateCamera: {
		title:      "The camera is a frame late",
		general:    "Move the camera after the body, in the same frame.",
		godot:      "In Godot, give the camera a higher process_priority than the body, so that its _process runs later.",
		unity:      "In Unity, move the camera's code from Update to LateUpdate.",
		unreal:     "In Unreal, call AddTickPrerequisiteComponent with the movement component, or put the camera in the tick group TG_PostPhysics.",
		ebitengine: "In Ebitengine, set the camera in Draw after the body's position has been blended.",
	},
	NoisyFrameTime: {
		title:      "The frame time is noisy",
		general:    "The display keeps a steady beat, so move by that: round each measured frame time to a whole number of refreshes.",
		godot:      "In Godot, turn on application/run/delta_smoothing with V-Sync enabled, and move by the delta that _process is given.",
		unity:      "In Unity, move by Time.deltaTime (steady since 2020.2) and not by Time.realtimeSinceStartup, and pace frames with QualitySettings.vSyncCount instead of Application.targetFrameRate.",
		unreal:     "In Unreal, turn on Smooth Frame Rate or Use Fixed Frame Rate in Project Settings, with r.VSync 1.",
		ebitengine: "In Ebitengine, do not move by time.Since in Draw as it comes; round it to the refresh period first.",
	},
	DroppedFrames: {
		title:      "Frames are dropped",
		general:    "Profile the long frames, at the times given, or cap the rate at one that the game can hold.",
		godot:      "In Godot, use the debugger's Profiler and Visual Profiler, and cap with Engine.max_fps.",
		unity:      "In Unity, look in the Profiler for GC.Collect and shader compilation, and cap with QualitySettings.vSyncCount = 2.",
		unreal:     "In Unreal, use stat unit and Unreal Insights, and cap with t.MaxFPS.",
		ebitengine: "In Ebitengine, profile Update and Draw with pprof, and create no images in them.",
	},
	PixelSnapping: {
		title:      "The body is snapped to a grid",
		general:    "Draw the body unrounded, or round its offset from the camera and snap the camera to the same grid.",
		godot:      "In Godot, remove round() from the position, and turn off rendering/2d/snap/snap_2d_transforms_to_pixel unless the camera is snapped too.",
		unity:      "In Unity, remove Mathf.Round from the position, and let a PixelPerfectCamera snap the sprites and the view together.",
		unreal:     "In Unreal, remove GridSnap from the location, and raise Location Quantization Level under Replicated Movement.",
		ebitengine: "In Ebitengine, pass GeoM.Translate the unrounded position less the camera's.",
	},
	FloatPrecision: {
		title:      "Positions run out of precision",
		general:    "Shift the world so that the player stays near the origin, or keep positions in 64 bits.",
		godot:      "In Godot, large world coordinates need a build with precision=double.",
		unity:      "In Unity, a Transform has only 32 bits, so move every root object back when the player passes a kilometre or so.",
		unreal:     "In Unreal 5, keep locations in FVector and double, not FVector3f or float. In Unreal 4, turn on Enable World Origin Rebasing.",
		ebitengine: "In Ebitengine, keep positions in float64, and subtract the camera before they become a Vertex's float32.",
	},
	OneTickPop: {
		title:      "The body pops out of place for a tick",
		general:    "Find what happens at those times, often a crouch. Change the shape and the position in the same tick, so that the feet stay put.",
		godot:      "In Godot, set the CollisionShape's height and position together in _physics_process, before move_and_slide, and call reset_physics_interpolation after moving the origin.",
		unity:      "In Unity, set CharacterController.height and CharacterController.center together, before Move.",
		unreal:     "In Unreal, use Crouch and UnCrouch instead of SetCapsuleHalfHeight, and offset whatever is attached in OnStartCrouch and OnEndCrouch.",
		ebitengine: "In Ebitengine, make both changes in one Update, and shift the previous position that Draw blends from as well.",
	},
	Corrections: {
		title:      "The body is pulled back",
		general:    "Predict with the server's own movement code, replay the unconfirmed input after each correction, and ease out what is left.",
		godot:      "In Godot, do not let a MultiplayerSynchronizer write the local player's position; sync a separate property, and reconcile in _physics_process.",
		unity:      "In Unity, do not let a server-authoritative NetworkTransform move the owner; use AnticipatedNetworkTransform, or reconcile in FixedUpdate.",
		unreal:     "In Unreal, watch with p.NetShowCorrections 1, and carry each change of speed in your FSavedMove_Character.",
		ebitengine: "In Ebitengine, replay in Update, and let the error decay in an offset that only Draw adds.",
	},
	GroundChatter: {
		title:      "The body fights the floor",
		general:    "While it is on the ground, snap the body to the floor, instead of letting gravity pull it in and the collision push it out.",
		godot:      "In Godot, add gravity only when is_on_floor() is false, and set floor_snap_length above 0.",
		unity:      "In Unity, call CharacterController.Move once a step with a small downward speed while isGrounded, and keep skinWidth near a tenth of the radius.",
		unreal:     "In Unreal, leave the height to the CharacterMovementComponent while walking, and turn off Simulate Physics on the capsule.",
		ebitengine: "In Ebitengine, set the height to the floor's and the falling speed to 0 in Update, and probe a little below the feet to stay grounded.",
	},
	Step:       {title: "A step"},
	CameraJolt: {title: "The camera"},
	Unexplained: {
		title:   "Jitter that fits no known cause",
		general: "Log `delta` and `tick` too, and then the position before and after each script that moves it, to find which one adds the shake.",
	},
}
