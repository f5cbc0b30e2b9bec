package movement

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// Swimming's mode, tag and events.
const (
	Swimming    Mode      = 7
	TagSwimming Tags      = 1 << 10
	Splashed    EventKind = 12 // Amount is the speed of the fall, and Feet is at the surface
	Leapt       EventKind = 13 // out of the water; Amount is the launch speed, and Feet is at the surface
)

// SwimSettings governs movement in water.
type SwimSettings struct {
	Speed        float64 `toml:"speed" unit:"m/s" range:"0.1,50" slider:"0.5,8" help:"Speed in water. Rise, or jump and crouch, swim up and down."`
	Acceleration float64 `toml:"acceleration" unit:"m/s²" range:"1,10000" slider:"5,100" help:"How quickly it gains and loses speed there, which sets how deep a plunge goes."`
	FloatSpeed   float64 `toml:"float_speed" unit:"m/s" range:"0,50" slider:"0,5" help:"How quickly it floats up at rest."`
	LeapHeight   float64 `toml:"leap_height" unit:"m" range:"0,100" slider:"0,3" help:"How far above the surface a press of jump there lifts its feet."`
}

func (set *SwimSettings) setDefaults() {
	*set = SwimSettings{Speed: 3, Acceleration: 30, FloatSpeed: 2, LeapHeight: 1}
}

// How much of the standing body is under water. The gap between the first two keeps a wade from flickering into a swim.
const (
	wadeShare  = 0.62 // with less, it stops swimming
	swimShare  = 0.68 // with more, it starts
	floatShare = 0.72 // at rest, with its head and shoulders out
	leapShare  = 0.9  // with less, it can leap out
)

type swimState struct {
	wantsOut bool `column:"swim.wants_out"` // jump was pressed under water, and is still held
	leaping  bool `column:"swim.leaping"`   // it is rising out of the water, which must not catch it again
}

type swim struct {
	set   *SwimSettings
	state Slot[swimState]
}

func (set *SwimSettings) declare(c *Controller) (Ability, error) {
	state, err := Reserve[swimState](c)
	m := &swim{set: set, state: state}
	return Ability{
		Name:  "swim",
		Title: "Swimming",
		Mode:  ModeRules{Number: Swimming, Name: "swimming", Tag: TagSwimming, Mover: m, InChords: true, Suspended: true},
		Events: []EventRule{
			{Kind: Splashed, Name: "splashed", Cue: Cue{Name: "splash", Tag: "GameplayCue.Movement.Splash"}},
			{Kind: Leapt, Name: "leapt", Cue: Cue{Name: "leap", Tag: "GameplayCue.Movement.Leap"}},
		},
		Sense:   MoverFunc(m.sense),
		InZones: true,
		Reset:   m.reset,
	}, err
}

func (m *swim) reset(s *State, _ Interruption) { m.state.Set(s, swimState{}) }

func standingHeight(b *Body) float64 {
	body := &b.Settings().Body
	return max(body.Height, body.Radius+body.Radius)
}

// depth returns how far the feet are under the surface, or 0 if the chest is out of the water.
// It follows the water up through zones that lie on each other.
func (m *swim) depth(b *Body) float64 {
	s := b.State()
	height := standingHeight(b)
	zones := b.ZonesNear(collision.Water, geom.Vec{}, height+m.set.Speed)
	const seam = 0.01 // m: the widest gap between two zones that is no surface
	probe := float64(wadeShare * height)
	depth := 0.0
	for range zones {
		point := s.Feet().AddScaled(s.Up(), probe)
		before := depth
		for _, zone := range zones {
			if zone.Touches(collision.Capsule{A: point, B: point, Radius: seam / 2}) {
				depth = max(depth, probe+zone.Exit(point, s.Up()))
			}
		}
		if depth == before {
			break
		}
		probe = depth + seam
	}
	return depth
}

func (m *swim) sense(b *Body) {
	s := b.State()
	mode := s.BaseMode()
	if mode != Walking && mode != Falling && mode != Swimming {
		return
	}
	depth := m.depth(b)
	switch {
	case depth == 0 && mode == Swimming:
		b.SetMode(Falling)
	case mode == Swimming:
		m.tryLeap(b, depth)
	case depth > float64(swimShare*standingHeight(b)):
		rise := s.Velocity().Dot(s.Up())
		if m.state.Get(s).leaping && rise > 0 {
			return
		}
		b.TakeHold(Swimming)
		b.RaiseAt(Splashed, max(0, -rise), surfaceAt(b, depth))
	}
}

// surfaceAt returns the place for a splash. One that enters from the side or below makes it at its head.
func surfaceAt(b *Body, depth float64) geom.Vec {
	return b.State().Feet().AddScaled(b.State().Up(), min(depth, standingHeight(b)))
}

func (m *swim) tryLeap(b *Body, depth float64) {
	s := b.State()
	now := m.state.Get(s)
	now.wantsOut = b.JumpBuffer() > 0 || now.wantsOut && b.Command().Buttons.Has(Jump)
	if now.wantsOut && depth < float64(leapShare*standingHeight(b)) {
		now = swimState{leaping: true}
		b.RaiseAt(Leapt, b.Throw(depth+m.set.LeapHeight), surfaceAt(b, depth))
	}
	m.state.Set(s, now)
}

// surfaceEase is how quickly the last of the way to the surface is closed. Much faster, and a slow chord would overshoot.
const surfaceEase = 6 // /s

func (m *swim) Move(b *Body) {
	s := b.State()
	rise := m.stroke(b)
	goal := b.Wish().AddScaled(s.Up(), rise).Limit(1).Scale(m.set.Speed)
	vertical := goal.Dot(s.Up())
	if rise == 0 {
		vertical = m.set.FloatSpeed
	}
	// It nears the surface no faster than it can stop there, so it never bobs.
	gap := m.depth(b) - float64(floatShare*standingHeight(b))
	stoppable := math.Sqrt(float64(m.set.Acceleration * math.Abs(gap)))
	vertical = min(vertical, geom.Clamp(float64(gap*surfaceEase), -stoppable, stoppable))
	if m.meetsStep(b) {
		vertical = m.set.Speed
	}
	b.SetSprinting(false)
	b.SteerAndSlide(goal.Flatten(s.Up()).AddScaled(s.Up(), vertical), m.set.Acceleration)
}

// stroke returns how hard it swims up, from -1 to 1.
func (*swim) stroke(b *Body) float64 {
	command := b.Command()
	rise := command.Rise
	if command.Buttons.Has(Jump) {
		rise++
	}
	if command.Buttons.Has(Crouch) {
		rise--
	}
	return geom.Clamp(rise, -1, 1)
}

// meetsStep reports whether it is swimming into something that it would step onto if it were wading.
func (*swim) meetsStep(b *Body) bool {
	way := b.Wish().Unit()
	if way.IsZero() {
		return false
	}
	_, found := b.FindLedge(way, b.State().Capsule().Radius/8, b.Settings().Walk.StepHeight)
	return found
}
