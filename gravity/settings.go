// Package gravity describes which way is down: a level's fields and zones, and the
// settings of the probes that take it from the surfaces near by instead. Package
// movement follows them, and turns a character's up to match.
package gravity

import "example.com/footfall/geom"

// Mode says where gravity's direction comes from.
type Mode string

// The modes.
const (
	Fields Mode = "fields" // the level's fields
	Probes Mode = "probes" // casts at the surfaces near by
)

// Constraint limits how up may turn, within the frame of the character's stick.
type Constraint string

// The constraints.
const (
	AnyTurn      Constraint = "any"
	ForwardTurn  Constraint = "forward"  // only forward and back
	SidewaysTurn Constraint = "sideways" // only left and right
)

// Settings is the pull on a character, and how it is chosen.
type Settings struct {
	Strength          float64    `toml:"strength" unit:"m/s²" range:"0,1000" slider:"1,60" help:"Strength of gravity, wherever no field has its own."`
	Direction         geom.Vec   `toml:"direction" direction:"true" help:"The way gravity pulls where no field or probe decides."`
	Mode              Mode       `toml:"mode" choices:"fields,probes" help:"Take gravity from the level's fields, or align it with the surfaces near by."`
	Constraint        Constraint `toml:"constraint" choices:"any,forward,sideways" help:"Let up turn any way, only forward and back, or only left and right."`
	Predictive        bool       `toml:"predictive" help:"Probe ahead too: lean into a wall before meeting it, and walk round outer edges."`
	TurnRate          float64    `toml:"turn_rate" unit:"°/s" range:"1,36000" slider:"45,1440" help:"How quickly up turns on passing from one field to another."`
	RotateWhileFlying bool       `toml:"rotate_while_flying" help:"Turn the body to gravity in free flight too."`
	HighPrecision     bool       `toml:"high_precision" help:"Off rounds the probes to single precision, which jitters far from the origin."`
}

// ProbeSettings shapes the probes. Lengths are for a capsule 1.76 m high and
// 0.34 m in radius, and scale with it.
type ProbeSettings struct {
	LatchDistance float64 `toml:"latch_distance" unit:"m" range:"0.1,10000" slider:"0,30" zero:"unlimited" help:"How far below the feet look for an anchor. It does not scale with the capsule."`
	FloorDistance float64 `toml:"floor_distance" unit:"m" range:"0,20" slider:"0,4" help:"With no hit, gravity holds while the last floor is this near."`
	FeetOrigin    float64 `toml:"feet_origin" unit:"m" range:"0,0.54" help:"How far below the capsule's centre the feet's casts start."`
	FeetRadius    float64 `toml:"feet_radius" unit:"m" range:"0.01,0.33" help:"Radius of the sphere that finds an anchor. A large one meets only the edges of stairs."`
	HeadOrigin    float64 `toml:"head_origin" unit:"m" range:"0,0.54" help:"How far above the capsule's centre the head's cast starts."`
	HeadRadius    float64 `toml:"head_radius" unit:"m" range:"0.01,0.33" help:"Radius of the sphere that looks for a ceiling."`
	HeadReach     float64 `toml:"head_reach" unit:"m" range:"0,5" slider:"0,1.5" help:"How far that sphere goes."`
	MoveRadius    float64 `toml:"move_radius" unit:"m" range:"0.01,0.33" help:"Radius of the four spheres that look for a wall in the air."`
	MoveReach     float64 `toml:"move_reach" unit:"m" range:"0,5" slider:"0,1.5" help:"How far those spheres go."`
	MoveSlant     float64 `toml:"move_slant" unit:"°" range:"0,60" help:"How far upward they aim."`
	WallReach     float64 `toml:"wall_reach" unit:"m" range:"0.4,5" slider:"0.4,2" help:"How far ahead the predictive wall casts reach."`
	LedgeAhead    float64 `toml:"ledge_ahead" unit:"m" range:"0.1,5" slider:"0.1,2" help:"How far ahead the predictive ledge cast starts."`
	LedgeDepth    float64 `toml:"ledge_depth" unit:"m" range:"0.05,5" slider:"0.05,2" help:"How far below the feet it looks."`
	HeadingHold   float64 `toml:"heading_hold" unit:"s" range:"0,2" help:"How long the predictive casts keep their heading after a stop."`
	Hysteresis    float64 `toml:"hysteresis" unit:"×" range:"1,2" help:"How much further, and flatter, a wall ahead must become to be dropped."`
	CatchTime     float64 `toml:"catch_time" unit:"s" range:"0.05,10" slider:"0.1,3" help:"A catch that has not touched its surface by then is given up."`
	CatchRate     float64 `toml:"catch_rate" unit:"°/s" range:"1,36000" slider:"45,1080" help:"How quickly up turns to a caught ceiling."`
	Aligned       float64 `toml:"aligned" range:"0.5,1" slider:"0.9,1" help:"A turn holds its goal, and the feet rest, until the cosine between up and that goal reaches this."`
	SurfaceEase   float64 `toml:"surface_ease" unit:"/s" range:"1,1000" slider:"2,50" help:"How quickly up follows the surface underfoot."`
	CornerEase    float64 `toml:"corner_ease" unit:"/s" range:"1,1000" slider:"2,50" help:"How quickly it turns onto a wall or over a ledge."`
	TickTurn      float64 `toml:"tick_turn" unit:"°" range:"1,180" slider:"5,90" help:"The most that easing turns up in 1/60 s."`
	SnapAngle     float64 `toml:"snap_angle" unit:"°" range:"0,10" slider:"0,3" help:"Within this of its goal, up closes the rest in 1/60 s."`
	TwoStage      bool    `toml:"two_stage" help:"Smooth the surface's direction before up follows it, to absorb the facets of a mesh."`
	FirstEase     float64 `toml:"first_ease" unit:"/s" range:"1,1000" slider:"2,50" help:"The rate of that first stage."`
}

// DefaultSettings returns ordinary downward gravity, which a level's fields override.
func DefaultSettings() Settings {
	return Settings{Strength: 20, Direction: geom.Vec{Y: -1}, Mode: Fields, Constraint: AnyTurn, TurnRate: 360, HighPrecision: true}
}

// DefaultProbeSettings returns probes for a human-sized character.
func DefaultProbeSettings() ProbeSettings {
	return ProbeSettings{
		FloorDistance: 1, FeetOrigin: 0.4, FeetRadius: 0.1,
		HeadOrigin: 0.5, HeadRadius: 0.2, HeadReach: 0.3, MoveRadius: 0.25, MoveReach: 0.25, MoveSlant: 20,
		WallReach: 0.75, LedgeAhead: 0.75, LedgeDepth: 0.55, HeadingHold: 0.25, Hysteresis: 1.25,
		CatchTime: 1, CatchRate: 180, Aligned: 0.985,
		SurfaceEase: 15, CornerEase: 25, TickTurn: 30, SnapAngle: 0.1, FirstEase: 10,
	}
}
