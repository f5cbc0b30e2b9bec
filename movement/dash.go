package movement

import (
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/core/fault"
)

// The dash's button, event and tag.
const (
	Dash       Buttons   = 1 << 3
	Dashed     EventKind = 5 // Amount is the speed, and Facing the direction
	TagDashing Tags      = 1 << 4
)

// DashSettings is a timed burst of speed, along the stick or else the facing.
type DashSettings struct {
	Speed     float64    `toml:"speed" unit:"m/s" range:"0,200" slider:"5,60" help:"Speed of a dash."`
	Time      float64    `toml:"time" unit:"s" range:"0.01,5" slider:"0.05,1" help:"How long a dash lasts, blocked or not."`
	Pause     float64    `toml:"pause" unit:"s" range:"0,1" slider:"0,0.2" help:"Stillness before it moves, on top of that time."`
	ExitSpeed float64    `toml:"exit_speed" unit:"m/s" range:"0.01,200" slider:"0,40" zero:"walking" help:"Speed at which a dash ends. 0 is no more than the ordinary top speed."`
	ExitRise  float64    `toml:"exit_rise" unit:"×" range:"0,2" help:"Multiplies the upward part of that speed."`
	Hang      bool       `toml:"hang" help:"After a dash in the air, jump.apex_gravity applies as it does to a held jump."`
	Charges   int64      `toml:"charges" range:"0,16" slider:"0,6" help:"Dashes that can be held ready. 0 turns the dash off."`
	Recharge  float64    `toml:"recharge" unit:"s" range:"0,600" slider:"0,5" help:"Time for one charge to come back. They come one after the other."`
	Aim       DashAim    `toml:"aim" choices:"level,stick" help:"With stick, a dash also goes up, down and diagonally, by the stick's rise."`
	Refill    DashRefill `toml:"refill" choices:"timer,landing" help:"With landing, all charges come back on the ground, and none by time."`
}

// DashAim says which ways a dash can go.
type DashAim string

// The ways to aim a dash.
const (
	AimLevel DashAim = "level"
	AimStick DashAim = "stick" // in steps of 45° above and below the level
)

// DashRefill says what gives a dash's charges back.
type DashRefill string

// The ways to refill a dash.
const (
	RefillByTimer   DashRefill = "timer"
	RefillOnLanding DashRefill = "landing"
)

func (set *DashSettings) setDefaults() {
	*set = DashSettings{Speed: 20, Time: 0.2, ExitRise: 1, Recharge: 1.5, Aim: AimLevel, Refill: RefillByTimer}
}

type dashState struct {
	left     float64 `column:"dash.left"`     // seconds of the move
	way      Stick   `column:"dash.way"`      // in the frame, so that it follows up
	recharge float64 `column:"dash.recharge"` // seconds that the next charge has had
	spent    int32   `column:"dash.spent"`    // charges

	// Only the fault that waits for arrival uses these two.
	waiting int32    `column:"dash.waiting"` // charges held by dashes that have not arrived
	target  geom.Vec `column:"dash.target"`

	chained bool  `column:"dash.chained"` // pressed again just before its end
	eighths int32 `column:"dash.eighths"` // how many steps of 45° it is aimed above the level
}

type dash struct {
	set    *DashSettings
	faults *fault.Set
	state  Slot[dashState]
}

func (set *DashSettings) declare(c *Controller) (Ability, error) {
	state, err := Reserve[dashState](c)
	d := &dash{set: set, faults: fault.Of(c), state: state}
	cue := Cue{Name: "dash", Tag: "GameplayCue.Mobility.Dash", Answers: Dash}
	return Ability{
		Name:         "dash",
		Title:        "Dash",
		Button:       Button{Bit: Dash, Name: "dash", Key: "X", Gamepad: "X", Label: "Dash", Help: "Dash."},
		Tags:         []TagRule{{Tag: TagDashing, Name: "dashing", Holds: d.underWay}},
		Events:       []EventRule{{Kind: Dashed, Name: "dashed", Cue: cue}},
		Layer:        d,
		WakesOn:      Dash,
		Reset:        d.reset,
		Charges:      d.charges,
		ModuleSwitch: "charges",
	}, err
}

func (d *dash) underWay(s *State) bool { return d.state.Get(s).left > 0 }

func (d *dash) charges(s *State) (ready float64, count int64) {
	now := d.state.Get(s)
	recharged := min(now.recharge/max(d.set.Recharge, TimeSlack), 1)
	return max(0, float64(d.set.Charges-int64(now.spent))+recharged), d.set.Charges
}

// reset ends the move at a teleport, and gives the charges back only at a respawn.
func (d *dash) reset(s *State, by Interruption) {
	switch by {
	case ByRespawn:
		d.state.Set(s, dashState{})
	case ByTeleport:
		now := d.state.Get(s)
		now.left = 0
		d.state.Set(s, now)
	case ByLanding:
		now := d.state.Get(s)
		d.refillOnGround(&now)
		d.state.Set(s, now)
	}
}

func (d *dash) refillOnGround(now *dashState) {
	if d.set.Refill == RefillOnLanding {
		now.spent = now.waiting
	}
}

func (d *dash) Move(b *Body) {
	s := b.State()
	now := d.state.Get(s)
	asked := b.Pressed(Dash) || now.chained
	if !asked && now.left <= 0 && now.spent == 0 && now.waiting == 0 {
		return
	}
	if s.BaseMode() == Walking {
		d.refillOnGround(&now)
	}
	now.chained = asked && now.left > 0 && now.left <= float64(b.Settings().Jump.Buffer/2)+TimeSlack
	if asked && now.left <= 0 && int64(now.spent) < d.set.Charges {
		d.start(b, &now)
	}
	d.awaitArrival(s, &now)
	d.recharge(&now, b.Seconds())
	if now.left > 0 {
		d.drive(b, &now)
	}
	d.state.Set(s, now)
}

func (d *dash) start(b *Body, now *dashState) {
	s := b.State()
	way := b.Wish().UnitOr(s.Ahead())
	now.left = d.set.Pause + d.set.Time
	now.way = s.StickToward(way)
	now.eighths = d.aim(b)
	now.target = s.Center().AddScaled(tilted(way, s.Up(), now.eighths), float64(d.set.Speed*d.set.Time))
	now.spent++
	if d.faults.DashWaitsForArrival {
		now.waiting++
	}
	// A dash that was pressed together with a jump from the ground rises with it.
	withJump := d.set.Pause == 0 && b.JustJumped() && !s.Tags().Has(TagDoubleJumping)
	if s.BaseMode() == Falling && (!withJump || now.eighths != 0) {
		b.LevelOff()
	}
	b.SetFacing(way)
	b.Raise(Dashed, d.set.Speed)
}

// aim returns the nearest of the eight ways to the stick, in steps of 45° above the level.
func (d *dash) aim(b *Body) int32 {
	rise := b.Command().Rise
	intoGround := rise < 0 && b.State().BaseMode() == Walking
	if d.set.Aim != AimStick || rise == 0 || intoGround {
		return 0
	}
	return int32(math.Round(geom.Atan2(rise, b.Wish().Len()) / 45))
}

// tilted returns a level direction, raised by some steps of 45°.
func tilted(way, up geom.Vec, eighths int32) geom.Vec {
	if eighths == 0 {
		return way
	}
	sin, cos := geom.SinCos(45 * float64(eighths))
	return way.Scale(cos).AddScaled(up, sin)
}

func (now *dashState) direction(s *State) geom.Vec {
	return tilted(s.Along(now.way), s.Up(), now.eighths)
}

func (d *dash) drive(b *Body, now *dashState) {
	b.Drive(now.direction(b.State()).Scale(d.set.Speed), now.left)
	b.ShapeDrive(DriveShape{
		Pause:     now.left - d.set.Time,
		ExitSpeed: d.set.ExitSpeed,
		ExitRise:  d.set.ExitRise,
		Hangs:     d.set.Hang,
	})
	now.left -= b.Seconds()
	if now.left < TimeSlack {
		now.left = 0
		return
	}
	b.TurnToward(now.way)
}

// awaitArrival is the fault: the ability, which holds a charge, ends at a place and not at a time.
func (d *dash) awaitArrival(s *State, now *dashState) {
	const nearEnough = 0.1 // m
	switch {
	case !d.faults.DashWaitsForArrival:
		now.waiting = 0
	case now.waiting > 0 && now.target != geom.Vec{} && now.target.Sub(s.Center()).Dot(now.direction(s)) < nearEnough:
		now.waiting--
		now.target = geom.Vec{}
	}
}

// recharge brings the charges back one after the other.
func (d *dash) recharge(now *dashState, seconds float64) {
	now.spent = int32(min(int64(now.spent), d.set.Charges))
	if d.set.Refill == RefillOnLanding {
		now.recharge = 0
		return
	}
	now.recharge += seconds
	for now.spent > now.waiting && now.recharge >= d.set.Recharge-TimeSlack {
		now.recharge = max(0, now.recharge-d.set.Recharge)
		now.spent--
	}
	if now.spent <= now.waiting {
		now.recharge = 0
	}
}
