package movement

// Flight's button, mode and tag.
const (
	Fly       Buttons = 1 << 4 // a press starts or stops it
	Flying    Mode    = 2
	TagFlying Tags    = 1 << 3
)

// FlySettings governs free flight.
type FlySettings struct {
	Speed        float64 `toml:"speed" unit:"m/s" range:"0,200" slider:"0,30" help:"Speed in free flight. Jump rises, and crouch sinks."`
	SprintSpeed  float64 `toml:"sprint_speed" unit:"m/s" range:"0,200" slider:"0,60" help:"The same, with sprint held."`
	Acceleration float64 `toml:"acceleration" unit:"m/s²" range:"0,10000" slider:"1,200" help:"How quickly flight gains and loses speed."`
}

func (set *FlySettings) setDefaults() {
	*set = FlySettings{Speed: 8, SprintSpeed: 20, Acceleration: 40}
}

type flight struct{ set *FlySettings }

//nolint:unparam // every ability has this signature, and flight has no state to reserve
func (set *FlySettings) declare(*Controller) (Ability, error) {
	return Ability{
		Name:    "fly",
		Title:   "Flight",
		Button:  Button{Bit: Fly, Name: "fly", Key: "F", Gamepad: "LT", Label: "Fly, or stop flying", Help: "Start or stop flying."},
		WakesOn: Fly,
		Mode:    ModeRules{Number: Flying, Name: "flying", Tag: TagFlying, Transition: MoverFunc(toggleFlight), Mover: flight{set}, Free: true},
	}, nil
}

func toggleFlight(b *Body) {
	if !b.Pressed(Fly) {
		return
	}
	if b.State().Mode() == Flying {
		b.SetMode(Falling)
	} else {
		b.SetMode(Flying)
	}
}

func (f flight) Move(b *Body) {
	wish := b.Wish()
	buttons := b.Command().Buttons
	if buttons.Has(Jump) {
		wish = wish.Add(b.State().Up())
	}
	if buttons.Has(Crouch) {
		wish = wish.Sub(b.State().Up())
	}
	speed := f.set.Speed
	sprinting := buttons.Has(Sprint) && !wish.IsZero()
	if sprinting {
		speed = f.set.SprintSpeed
	}
	b.SetSprinting(sprinting)
	b.SteerAndSlide(wish.Limit(1).Scale(speed), f.set.Acceleration)
}
