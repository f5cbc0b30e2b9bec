package frame

import (
	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/movement"
)

// Tick is what one step left behind. Recordings store each field under the name in its column tag.
type Tick struct {
	meter.Tick
	Number int64 `column:"number"`
	// Start and End are in the world's time, where Time is End on the pane's clock.
	Start float64 `column:"start"`
	End   float64 `column:"end"`
	// Origin is when, on the pane's clock, the tick's loop began. The world's time starts again with each loop.
	Origin float64 `column:"origin"`

	// These repeat the player's state, so that a recording can be shown by a release that cannot step it.
	Velocity geom.Vec      `column:"velocity"`
	Up       geom.Vec      `column:"up"`
	Height   float64       `column:"height"`
	Tags     movement.Tags `column:"tags"`
	// Rise is how far the feet left the plane of the ground, between two ticks on it.
	Rise float64 `column:"rise"`

	Player          Move           `column:"player"`
	Companion       Move           `column:"companion"`
	SecondPlayer    movement.State `column:"second_player"`
	HasSecondPlayer bool           `column:"has_second_player"`
}

// Skew returns the world's time less the pane's clock. A server steers its clients' time.
func (t *Tick) Skew() float64 { return t.End - t.Time }

// Move is the command that a character was given in a step, and its state after.
type Move struct {
	Command movement.Command `column:"command"`
	State   movement.State   `column:"state"`
}

// Step is a tick, with all that is needed to take it again.
type Step struct {
	Tick
	// Rules is the settings that it ran under, which over a link may lag the frame's.
	Rules  *config.Settings
	Layout engine.Layout
	// Blockers is the other players, as the player collided with them.
	Blockers []collision.Capsule

	// The states that it began from. They differ from the last tick's after a teleport or a correction.
	PlayerBefore    movement.State
	CompanionBefore movement.State
	// Teleport is where a script's event sent the player just before it, if one did.
	Teleport *geom.Vec

	// Mode names the player's movement mode after it.
	Mode string
	// FeetOnBase is the feet in the frame of the moving solid that they stand on, or else in the world.
	FeetOnBase geom.Vec
}
