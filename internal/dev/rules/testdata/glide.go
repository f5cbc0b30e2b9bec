package movement

// The glide of examples/glide, as one of the library's own abilities. It takes
// numbers from a game's range, so that they never clash with a real ability's.
const (
	Glide       = GameButton
	Gliding     = GameMode
	WingsOpened = GameEvent
	TagGliding  = GameTag
)

// GlideSettings is a slow, steady descent while a button is held.
type GlideSettings struct {
	Speed   float64 `toml:"speed" unit:"m/s" range:"0,200" slider:"0,20" help:"Level speed of a glide."`
	Sink    float64 `toml:"sink" unit:"m/s" range:"0,50" slider:"0,5" help:"How quickly a glide loses height."`
	Stamina float64 `toml:"stamina" unit:"s" range:"0.1,60" slider:"0.1,5" help:"Gliding allowed for each time in the air."`
}

func (set *GlideSettings) setDefaults() { *set = GlideSettings{Speed: 8, Sink: 1.5, Stamina: 2} }

type glideState struct {
	flown float64 `column:"glide.flown"` // seconds since it last stood
}

type glide struct {
	set   *GlideSettings
	state Slot[glideState]
}

func (set *GlideSettings) declare(c *Controller) (Ability, error) {
	state, err := Reserve[glideState](c)
	g := &glide{set: set, state: state}
	cue := Cue{Name: "glide", Tag: "GameplayCue.Mobility.DoubleJump.Ion", Answers: Glide}
	return Ability{
		Name:    "glide",
		Title:   "Glide",
		Button:  Button{Bit: Glide, Name: "glide", Key: "Numpad9", Label: "Glide", Help: "Glide while held."},
		Mode:    ModeRules{Number: Gliding, Name: "gliding", Transition: MoverFunc(g.open), Mover: g},
		Tags:    []TagRule{{Tag: TagGliding, Name: "gliding", Holds: func(s *State) bool { return s.Mode() == Gliding }}},
		Events:  []EventRule{{Kind: WingsOpened, Name: "wings opened", Cue: cue}},
		Reset:   func(s *State, _ Interruption) { g.state.Set(s, glideState{}) },
		Charges: func(s *State) (float64, int64) { return g.staminaLeft(s) / set.Stamina, 1 },
	}, err
}

func (g *glide) staminaLeft(s *State) float64 { return max(0, g.set.Stamina-g.state.Get(s).flown) }

func (g *glide) open(b *Body) {
	if s := b.State(); s.Mode() == Falling && b.Pressed(Glide) && g.staminaLeft(s) > 0 {
		b.SetMode(Gliding)
		b.Raise(WingsOpened, 1)
	}
}

func (g *glide) Move(b *Body) {
	s := b.State()
	g.state.Set(s, glideState{flown: g.state.Get(s).flown + b.Seconds()})
	b.SetVelocity(b.Wish().UnitOr(s.Facing()).Scale(g.set.Speed).AddScaled(s.Up(), -g.set.Sink))
	b.MoveAndSlide()
	if s.Mode() == Gliding && (!b.Command().Buttons.Has(Glide) || g.staminaLeft(s) == 0) {
		b.SetMode(Falling)
	}
}
