package movement

import "example.com/footfall/gravity"

// Settings is the whole feel of a character. Start from [DefaultSettings]. Each
// field's tag gives its name in a settings file, its unit, range and meaning.
//
// The line for an ability's section is all that adds that ability to the library. Abilities run in the order of those lines.
type Settings struct {
	Body       BodySettings          `toml:"body"`
	Walk       WalkSettings          `toml:"walk"`
	Air        AirSettings           `toml:"air"`
	Quake      QuakeSettings         `toml:"quake"`
	Unreal     UnrealSettings        `toml:"unreal"`
	Jump       JumpSettings          `toml:"jump"`
	Stance     StanceSettings        `toml:"stance"`
	Climb      ClimbSettings         `toml:"climb"`
	Swim       SwimSettings          `toml:"swim"`
	Mantle     MantleSettings        `toml:"mantle"`
	Wall       WallSettings          `toml:"wall"`
	Slide      SlideSettings         `toml:"slide"`
	Dash       DashSettings          `toml:"dash"`
	DoubleJump DoubleJumpSettings    `toml:"double_jump"`
	Fly        FlySettings           `toml:"fly"`
	Gravity    gravity.Settings      `toml:"gravity"`
	Probes     gravity.ProbeSettings `toml:"probes"`
	Movement   BaseSettings          `toml:"movement"`
}

// BodySettings is the size of the capsule.
type BodySettings struct {
	Radius float64 `toml:"radius" unit:"m" range:"0.05,5" slider:"0.1,0.55" help:"Radius of the capsule."`
	Height float64 `toml:"height" unit:"m" range:"0.1,20" slider:"1.1,3" help:"Height of the standing capsule, never less than twice its radius."`
}

// WalkSettings governs movement on the ground.
type WalkSettings struct {
	Model        WalkModel `toml:"model" choices:"direct,quake,unreal" help:"How the stick changes the velocity. Quake's and Unreal's rules take their rates from their own sections, on the ground and in the air."`
	Speed        float64   `toml:"speed" unit:"m/s" range:"0,200" slider:"0,15" help:"Level speed with the stick fully pushed."`
	SprintSpeed  float64   `toml:"sprint_speed" unit:"m/s" range:"0,200" slider:"0,30" help:"The same, with sprint held."`
	Acceleration float64   `toml:"acceleration" unit:"m/s²" range:"0,10000" slider:"1,200" help:"How quickly it gains speed."`
	Braking      float64   `toml:"braking" unit:"m/s²" range:"0,10000" slider:"1,200" help:"How quickly it loses speed when asked for less."`
	Turning      float64   `toml:"turning" unit:"×" range:"0.01,100" slider:"0.1,4" help:"Multiplies acceleration when the stick points across or against the velocity."`
	Overspeed    float64   `toml:"overspeed" unit:"×" range:"0,100" slider:"0,2" help:"Multiplies how quickly speed above the stick's is lost while the stick still points that way, in the air too."`
	TurnRate     float64   `toml:"turn_rate" unit:"°/s" range:"0,36000" slider:"90,2160" help:"How quickly the body turns to face the stick."`
	MaxSlope     float64   `toml:"max_slope" unit:"°" range:"0,89" help:"Steepest slope that counts as ground."`
	StepHeight   float64   `toml:"step_height" unit:"m" range:"0,5" slider:"0,1" help:"Tallest step it walks up, measured at the contact point."`
	Snap         float64   `toml:"snap" unit:"m" range:"0,5" slider:"0,1" help:"Deepest drop it walks down without leaving the ground."`
}

// AirSettings governs movement in the air.
type AirSettings struct {
	Acceleration  float64 `toml:"acceleration" unit:"m/s²" range:"0,10000" slider:"0,200" help:"Steering in the air."`
	Braking       float64 `toml:"braking" unit:"×" range:"0,1" help:"Share of that steering which slows the character when the stick is let go."`
	TerminalSpeed float64 `toml:"terminal_speed" unit:"m/s" range:"0.1,1000" slider:"2,100" help:"Fastest fall."`
}

// JumpSettings shapes a jump, and forgives its timing.
type JumpSettings struct {
	Height         float64 `toml:"height" unit:"m" range:"0,100" slider:"0,5" help:"Apex of a held jump at gravity.strength. It is higher in a weaker field."`
	HoldTime       float64 `toml:"hold_time" unit:"s" range:"0,2" slider:"0,0.5" help:"How long a held jump keeps its launch speed before gravity acts. It keeps its height."`
	Boost          float64 `toml:"boost" unit:"m/s" range:"0,200" slider:"0,10" help:"Speed that a jump from the ground adds along the stick."`
	ReleaseGravity float64 `toml:"release_gravity" unit:"×" range:"1,20" slider:"1,6" help:"Gravity while rising with jump let go. 1 makes every jump full height."`
	FallGravity    float64 `toml:"fall_gravity" unit:"×" range:"0.1,20" slider:"0.5,4" help:"Gravity while coming down. 1 is off."`
	ApexGravity    float64 `toml:"apex_gravity" unit:"×" range:"0.05,1" help:"Gravity near the top of a held jump, which keeps its height. 1 is off."`
	ApexSpeed      float64 `toml:"apex_speed" unit:"m/s" range:"0,20" slider:"0,5" help:"Vertical speed under which a jump counts as near its top."`
	Coyote         float64 `toml:"coyote" unit:"s" range:"0,0.5" help:"Grace after leaving a ledge."`
	Buffer         float64 `toml:"buffer" unit:"s" range:"0,0.5" help:"How long before landing a press still counts."`
	CornerNudge    float64 `toml:"corner_nudge" unit:"m" range:"0,1" slider:"0,0.34" help:"How far a rising character is moved aside to clear a ceiling's corner."`
}

// StanceSettings governs crouching.
type StanceSettings struct {
	CrouchHeight float64 `toml:"crouch_height" unit:"m" range:"0.1,20" slider:"0.7,1.76" help:"Height of the crouched capsule, never more than the standing one."`
	CrouchSpeed  float64 `toml:"crouch_speed" unit:"m/s" range:"0,200" slider:"0,10" help:"Level speed while crouched."`
	AirCrouch    bool    `toml:"air_crouch" help:"Allow crouching in the air."`
	EyeEase      float64 `toml:"eye_ease" unit:"/s" range:"1,1000" slider:"4,60" help:"How quickly the eye follows a change of stance."`
}

// BaseSettings governs riding on moving solids.
type BaseSettings struct {
	IgnoreBaseRotation bool `toml:"ignore_base_rotation" help:"Keep a rider's facing from turning with its platform."`
}

// DefaultSettings returns a responsive, human-sized character, with no dash charges or double jumps.
func DefaultSettings() Settings {
	s := Settings{
		Body: BodySettings{Radius: 0.34, Height: 1.76},
		Walk: WalkSettings{
			Speed: 5, SprintSpeed: 10, Acceleration: 50, Braking: 50, Turning: 1, TurnRate: 900,
			Model: DirectModel, Overspeed: 1,
			MaxSlope: 45, StepHeight: 0.45, Snap: 0.5,
		},
		Air:    AirSettings{Acceleration: 50, Braking: 1, TerminalSpeed: 55},
		Quake:  defaultQuakeSettings(),
		Unreal: defaultUnrealSettings(),
		Jump: JumpSettings{
			Height: 1.2, ReleaseGravity: 2.5, FallGravity: 1, ApexGravity: 1, ApexSpeed: 2,
			Coyote: 0.1, Buffer: 0.1, CornerNudge: 0.15,
		},
		Stance:  StanceSettings{CrouchHeight: 1.1, CrouchSpeed: 2.5, EyeEase: 22},
		Gravity: gravity.DefaultSettings(),
		Probes:  gravity.DefaultProbeSettings(),
	}
	for _, section := range s.abilitySections() {
		section.setDefaults()
	}
	return s
}

// height returns the capsule's height when it crouches by some stance settings, or with none when it stands.
func (s *Settings) height(crouch *StanceSettings) float64 {
	h := s.Body.Height
	if crouch != nil {
		h = min(h, crouch.CrouchHeight)
	}
	return max(h, s.Body.Radius+s.Body.Radius)
}
