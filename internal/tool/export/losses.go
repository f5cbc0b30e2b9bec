package export

import (
	"slices"
	"strings"

	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// A loss is something that does not carry over.
type loss struct {
	keys string // the settings, with spaces between; section.* is the rest of a section
	why  string
}

var everywhere = []loss{
	{"mantle.* climb.* swim.*", "there is no mantling, climbing or swimming."},
	{"jump.corner_nudge", "a rising head is not moved round a ceiling's corner."},
	{"stance.eye_ease", "no eye eases down into a crouch."},
	{"gravity.* probes.*", "but for its strength, gravity is the engine's own: straight down, with no fields or probes."},
	{"", "One-way platforms, grip, springs, hazards and checkpoints belong to a level, and are not exported."},
	{"", "Ticking, smoothing, IK, cues, networking and faults are the sandbox's own."},
}

var inScripts = []loss{
	{"fly.*", "there is no free flight."},
	{"", "A wall slide or a wall jump takes no speed from a wall that moves."},
	{"", "A jump that grazes an edge or a steep face slides along it in the engine's own way."},
}

func godotLosses(*config.Settings) []loss {
	return slices.Concat([]loss{
		{"movement.ignore_base_rotation", "the model never turns with a platform."},
	}, inScripts, everywhere)
}

func godot2DLosses(s *config.Settings) []loss {
	return slices.Concat([]loss{
		{"walk.turn_rate", "the model is mirrored at once."},
		{"", "The camera has no bounds, and follows a platform's rider no closer than anyone else. Camera2D's limits can bound it."},
	}, godotLosses(s))
}

func unityLosses(*config.Settings) []loss {
	return slices.Concat([]loss{
		{"movement.ignore_base_rotation", "a CharacterController does not ride moving platforms at all."},
	}, inScripts, everywhere)
}

func unrealLosses(s *config.Settings) []loss {
	return slices.Concat(unrealSteeringLosses[s.Walk.Model], []loss{
		{"walk.sprint_speed", "there is no sprint; raise MaxWalkSpeed while it is held, as a saved move if networked."},
		{"walk.snap", "MaxStepHeight also limits how far the character steps down."},
		{"jump.release_gravity", "every jump is full height. JumpMaxHoldTime adds height, rather than cutting it."},
		{"jump.hold_time jump.fall_gravity jump.apex_gravity jump.apex_speed", "the arc is one parabola, with the same height and air time."},
		{"jump.boost", "a jump adds no speed along the stick."},
		{"jump.coyote jump.buffer", "a jump is not forgiven for being late or early."},
		{"", "A crouched character cannot jump. To let it, take the test of crouching out of both the character's " +
			"CanJumpInternal_Implementation and its movement component's CanAttemptJump."},
		{"double_jump.height", "each jump in the air starts at JumpZVelocity."},
		{"air.terminal_speed", "this is TerminalVelocity of the level's physics volume, in cm/s."},
		{"stance.air_crouch", "crouching in the air is allowed unless CanCrouchInCurrentState is overridden."},
		{"dash.speed dash.time dash.charges dash.*", "there is no dash; make it a root motion source."},
		{"wall.* slide.*", "there are no wall moves and no slide."},
		{"fly.sprint_speed", "there is one flying speed, and flight gains it at MaxAcceleration."},
	}, everywhere)
}

var unrealSteeringLosses = map[movement.WalkModel][]loss{
	movement.DirectModel: {
		{"walk.overspeed", "speed above MaxWalkSpeed is lost by braking, as in a stop."},
		{"", "AirControl stops at 1, so steering in the air is never stronger than on the ground."},
	},
	movement.QuakeModel: {
		{"", "Unreal limits the whole speed, and not its part along the stick, so strafing gains nothing."},
	},
}

func describeLosses(s *config.Settings, losses []loss) (lines []string) {
	for _, l := range losses {
		keys := strings.Fields(l.keys)
		for i, key := range keys {
			if f := config.Lookup(key); f != nil {
				keys[i] += " = " + f.Format(f.Get(s))
			}
		}
		text := l.why
		if len(keys) > 0 {
			text = strings.Join(keys, ", ") + ": " + text
		}
		lines = append(lines, hang(text)...)
	}
	return lines
}

// hang wraps an item of a list, and indents its later lines.
func hang(text string) []string {
	const width = 94
	lines := []string{"-"}
	for word := range strings.FieldsSeq(text) {
		if len(lines[len(lines)-1])+len(word) >= width {
			lines = append(lines, " ")
		}
		lines[len(lines)-1] += " " + word
	}
	return lines
}
