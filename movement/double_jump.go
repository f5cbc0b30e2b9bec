package movement

// The double jump's event and tag.
const (
	DoubleJumped     EventKind = 6      // Amount is the launch speed
	TagDoubleJumping Tags      = 1 << 5 // rising from a double jump
)

// DoubleJumpSettings is jumping again in the air.
type DoubleJumpSettings struct {
	Height float64 `toml:"height" unit:"m" range:"0,100" slider:"0,5" help:"How far a held double jump rises from where it starts."`
	Count  int64   `toml:"count" range:"0,16" slider:"0,4" help:"Jumps in the air, restored on landing. 0 turns them off."`
}

func (set *DoubleJumpSettings) setDefaults() { *set = DoubleJumpSettings{Height: 1.2} }

type doubleJumpState struct {
	spent    int32 `column:"jump.doubled"`  // since it last stood
	boosted  bool  `column:"jump.boosted"`  // this arc began with a double jump
	withheld bool  `column:"jump.withheld"` // a press is being kept for a landing
}

type doubleJump struct {
	set   *DoubleJumpSettings
	state Slot[doubleJumpState]
}

func (set *DoubleJumpSettings) declare(c *Controller) (Ability, error) {
	state, err := Reserve[doubleJumpState](c)
	d := &doubleJump{set: set, state: state}
	cue := Cue{Name: "double_jump", Tag: "GameplayCue.Mobility.DoubleJump", Answers: Jump}
	return Ability{
		Name:         "double_jump",
		Title:        "Double jump",
		Tags:         []TagRule{{Tag: TagDoubleJumping, Name: "double jumping", Holds: d.rising}},
		Events:       []EventRule{{Kind: DoubleJumped, Name: "double jumped", Cue: cue}},
		Layer:        d,
		WakesOn:      Jump,
		Reset:        d.reset,
		Charges:      d.charges,
		ModuleSwitch: "count",
	}, err
}

func (d *doubleJump) rising(s *State) bool {
	return s.BaseMode() == Falling && d.state.Get(s).boosted && s.OwnVelocity().Dot(s.Gravity().Up()) > 0
}

func (d *doubleJump) charges(s *State) (ready float64, count int64) {
	return float64(max(0, d.set.Count-int64(d.state.Get(s).spent))), d.set.Count
}

func (d *doubleJump) reset(s *State, _ Interruption) { d.state.Set(s, doubleJumpState{}) }

func (d *doubleJump) Move(b *Body) {
	s := b.State()
	now := d.state.Get(s)
	pressed := b.Pressed(Jump) && b.JumpBuffer() > 0 // an earlier move may have used the press
	if !pressed && now == (doubleJumpState{}) {
		return
	}
	switch s.BaseMode() {
	case Walking:
		now = doubleJumpState{}
	case Falling:
		possible := (pressed || now.withheld) && !b.CanJump() && int64(now.spent) < d.set.Count
		// The landing is judged again in every step, since steering or a lift can take it away.
		now.withheld = possible && d.meantForGround(b)
		if possible && !now.withheld {
			now.spent++
			now.boosted = true
			b.Raise(DoubleJumped, b.Jump(d.set.Height))
		}
	default:
		now = doubleJumpState{spent: now.spent}
	}
	d.state.Set(s, now)
}

// meantForGround reports whether the fall meets ground while the press is still buffered.
// Such a press must not spend the double jump.
func (*doubleJump) meantForGround(b *Body) bool {
	return !b.State().Tags().Has(TagDashing) && b.LandsWithin(b.JumpBuffer())
}
