package movement

// The crouch slide's mode, tag and event.
const (
	Sliding    Mode      = 5 // a variant of Walking
	TagSliding Tags      = 1 << 8
	Slid       EventKind = 10 // Amount is the speed at its start
)

// SlideSettings is the slide that comes of crouching at speed.
type SlideSettings struct {
	Braking float64 `toml:"braking" unit:"m/s²" range:"0,10000" slider:"0,40" help:"How quickly a slide loses speed. Crouching above stance.crouch_speed starts one. 0 turns it off."`
}

func (set *SlideSettings) setDefaults() { *set = SlideSettings{} }

type slide struct{ set *SlideSettings }

//nolint:unparam // every ability is declared alike, and others may run out of room for their state
func (set *SlideSettings) declare(*Controller) (Ability, error) {
	return Ability{
		Name:     "slide",
		Title:    "Slide",
		Mode:     ModeRules{Number: Sliding, Name: "sliding", Tag: TagSliding, Variant: true, Crouches: true},
		Events:   []EventRule{{Kind: Slid, Name: "slid", Cue: Cue{Name: "slide", Tag: "GameplayCue.Movement.Slide", Answers: Crouch}}},
		Sense:    slide{set},
		Switches: []*float64{&set.Braking},
	}, nil
}

// slideMargin keeps a crouched walk at full speed from being taken for a slide.
const slideMargin = 1e-3 // m/s

func (m slide) Move(b *Body) {
	s := b.State()
	until := b.Settings().Stance.CrouchSpeed
	slides := m.set.Braking > 0 && s.BaseMode() == Walking && b.WantsToCrouch() &&
		s.OwnVelocity().Len() > until+slideMargin && !s.Tags().Has(TagDashing)
	if slides {
		if s.Mode() != Sliding {
			b.Raise(Slid, s.OwnVelocity().Len())
		}
		b.Skid(m.set.Braking, until)
		b.TurnToward(s.StickToward(s.OwnVelocity().Unit()))
	}
	b.SetVariant(Sliding, slides)
}
