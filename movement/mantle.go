package movement

// The mantle's mode, tag and event.
const (
	Mantling    Mode      = 4
	TagMantling Tags      = 1 << 7
	Mantled     EventKind = 9 // Amount is the ledge's height above the feet
)

// MantleSettings is pulling oneself onto a ledge.
type MantleSettings struct {
	Height float64 `toml:"height" unit:"m" range:"0,20" slider:"0,3" help:"Highest ledge above its feet that it pulls itself onto, when it steers into one in the air. 0 turns mantling off."`
	Speed  float64 `toml:"speed" unit:"m/s" range:"0.1,50" slider:"1,10" help:"Speed of that pull."`
}

func (set *MantleSettings) setDefaults() { *set = MantleSettings{Speed: 4} }

type mantleState struct {
	pull Pull `column:"mantle"`
}

type mantle struct {
	set   *MantleSettings
	state Slot[mantleState]
}

func (set *MantleSettings) declare(c *Controller) (Ability, error) {
	state, err := Reserve[mantleState](c)
	m := &mantle{set: set, state: state}
	return Ability{
		Name:     "mantle",
		Title:    "Mantle",
		Mode:     ModeRules{Number: Mantling, Name: "mantling", Tag: TagMantling, Mover: m, InChords: true, Suspended: true},
		Events:   []EventRule{{Kind: Mantled, Name: "mantled", Cue: Cue{Name: "mantle", Tag: "GameplayCue.Movement.Mantle"}}},
		Sense:    MoverFunc(m.sense),
		Switches: []*float64{&set.Height},
	}, err
}

func (m *mantle) sense(b *Body) {
	switch mode := b.State().BaseMode(); {
	case mode == Mantling:
		now := m.state.Get(b.State())
		b.KeepLow(&now.pull)
	case m.set.Height > 0 && (mode == Falling || mode == Swimming):
		m.reach(b)
	}
}

// leastPush is how far the stick must be pushed to reach for a ledge.
const leastPush = 0.25

func (m *mantle) reach(b *Body) {
	s := b.State()
	wish := b.Wish()
	if wish.Dot(wish) < leastPush*leastPush {
		return
	}
	radius := s.Capsule().Radius
	ledge, found := b.FindLedge(wish.Unit(), radius/4, m.set.Height)
	// The round foot gets onto a step, or a ledge just above the soles, by itself.
	if !found || ledge.IsStep || ledge.Height < radius/4 || clears(s, ledge.Height) || s.Tags().Has(TagDashing) {
		return
	}
	m.state.Set(s, mantleState{b.Grab(&ledge, Mantling)})
	b.Raise(Mantled, ledge.Height)
}

// clears reports whether the character is rising fast enough to pass a height with no help.
func clears(s *State, height float64) bool {
	rise := s.OwnVelocity().Dot(s.Gravity().Up())
	return rise > 0 && float64(rise*rise) > float64(2*s.Gravity().Strength()*height)
}

func (m *mantle) Move(b *Body) {
	now := m.state.Get(b.State())
	b.PullUp(&now.pull, m.set.Speed)
	m.state.Set(b.State(), now)
}
