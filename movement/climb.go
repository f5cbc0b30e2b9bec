package movement

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// Climbing's mode, tag and event.
const (
	Climbing     Mode      = 6
	TagClimbing  Tags      = 1 << 9
	LadderCaught EventKind = 11
)

// ClimbSettings governs ladders.
type ClimbSettings struct {
	Speed float64 `toml:"speed" unit:"m/s" range:"0.1,50" slider:"0.5,8" help:"Speed on a ladder."`
}

func (set *ClimbSettings) setDefaults() { *set = ClimbSettings{Speed: 3} }

type climbState struct {
	toward Stick `column:"climb.toward"` // the way that it faces, in the frame
	pull   Pull  `column:"climb"`        // over the top
}

type climb struct {
	set   *ClimbSettings
	state Slot[climbState]
}

func (set *ClimbSettings) declare(c *Controller) (Ability, error) {
	state, err := Reserve[climbState](c)
	m := &climb{set: set, state: state}
	return Ability{
		Name:    "climb",
		Title:   "Ladders",
		Mode:    ModeRules{Number: Climbing, Name: "climbing", Tag: TagClimbing, Mover: m, InChords: true, Suspended: true},
		Events:  []EventRule{{Kind: LadderCaught, Name: "ladder caught", Cue: Cue{Name: "climb", Tag: "GameplayCue.Movement.Climb"}}},
		Sense:   MoverFunc(m.sense),
		InZones: true,
	}, err
}

// ladder is the zones that a character can reach, taken as one.
type ladder struct {
	top, bottom float64  // above the feet
	along       geom.Vec // the way up it, of unit length
	toMiddle    geom.Vec // from the feet, on the level
	sides       [4]geom.Vec
	width       float64
}

// rungReach is the gap across which a ladder can be held.
const rungReach = 0.02 // m

// findLadder returns the ladder in reach.
func findLadder(b *Body) (ladder, bool) {
	s := b.State()
	if zones := b.ZonesNear(collision.Ladder, geom.Vec{}, rungReach); len(zones) > 0 {
		return ladderOf(s, zones), true
	}
	// The round foot curves away from a ladder's top before the soles have reached it.
	// To go down from a ledge, it reaches further still.
	radius := s.Capsule().Radius
	fromLedge := b.Command().Rise < 0 && (s.BaseMode() == Walking || s.BaseMode() == Climbing)
	reach := rungReach
	if fromLedge {
		reach = radius
	}
	l := ladderOf(s, b.ZonesNear(collision.Ladder, s.Up().Scale(-radius), reach))
	return l, l.bottom < 0 && (fromLedge || l.top > -rungReach)
}

func ladderOf(s *State, zones []*collision.Zone) (l ladder) {
	up := s.Up()
	l.top, l.bottom = math.Inf(-1), math.Inf(1)
	for _, zone := range zones {
		foot := zone.Floor(up).Sub(s.Feet())
		head := zone.Floor(up.Neg()).Sub(s.Feet())
		l.bottom = min(l.bottom, foot.Dot(up))
		if head.Dot(up) <= l.top {
			continue
		}
		l.top = head.Dot(up)
		l.along = head.Sub(foot).Unit()
		l.toMiddle = foot.AddScaled(l.along, -foot.Dot(up)/l.along.Dot(up))
		one, other := zone.Sides(up)
		l.width = max(one.Len(), other.Len())
		one, other = one.Flatten(up).Unit(), other.Flatten(up).Unit()
		l.sides = [...]geom.Vec{one, one.Neg(), other, other.Neg()}
	}
	return l
}

func hasFloorAt(b *Body, offset geom.Vec) bool {
	_, found := b.Ray(b.Underfoot(offset))
	return found
}

func hasSolidFloorAt(b *Body, offset geom.Vec) bool {
	_, found := b.SolidRay(b.Underfoot(offset))
	return found
}

// leadsDown reports whether the ladder goes on below the feet, with nothing in its way but one-way platforms.
func (l *ladder) leadsDown(b *Body) bool {
	return l.bottom < -b.State().Capsule().Radius && !hasSolidFloorAt(b, l.toMiddle)
}

// nearsTop reports whether the ladder ends too soon above the feet to lead anywhere else.
func (l *ladder) nearsTop(s *State) bool { return l.top < s.Height()+s.Capsule().Radius }

func (m *climb) sense(b *Body) {
	s := b.State()
	switch mode := s.BaseMode(); {
	case mode == Climbing && s.HoldsLedge():
		now := m.state.Get(s)
		b.KeepLow(&now.pull)
	case mode == Climbing:
		m.letGo(b)
	case b.Command().Rise != 0 && (mode == Walking || mode == Falling || mode == Swimming):
		m.catch(b)
	}
}

func (m *climb) catch(b *Body) {
	s := b.State()
	l, found := findLadder(b)
	if !found || !m.wants(b, &l) || b.JumpBuffer() > 0 && b.CanJump() || s.Tags().Has(TagDashing) {
		return
	}
	toward := s.Ahead()
	nearest := math.Inf(1)
	for _, side := range l.sides {
		if wall, ok := b.Cast(geom.Vec{}, side.Scale(l.width)); ok && wall.Fraction < nearest {
			toward = side
			nearest = wall.Fraction
		}
	}
	if b.Command().Rise < 0 && s.BaseMode() == Walking && hasSolidFloorAt(b, geom.Vec{}) { // it backs over the edge
		toward = l.toMiddle.Neg().UnitOr(toward)
	}
	b.TakeHold(Climbing)
	m.state.Set(s, climbState{toward: s.StickToward(toward)})
	b.Raise(LadderCaught, 0)
}

// wants reports whether the stick leads anywhere on a ladder.
func (m *climb) wants(b *Body, l *ladder) bool {
	s := b.State()
	rising := b.Command().Rise > 0
	switch {
	case s.BaseMode() != Walking: // a jump from the ladder must get clear of it
		jumping := s.BaseMode() == Falling && s.OwnVelocity().Dot(s.Up()) > 0
		return !jumping && (!rising || l.top > 0)
	case rising:
		arrived := l.nearsTop(s) && l.leadsDown(b)
		return l.top > b.Settings().Walk.StepHeight && !arrived
	}
	return l.leadsDown(b)
}

func (m *climb) letGo(b *Body) {
	s := b.State()
	if b.JumpBuffer() > 0 {
		b.SetVelocity(b.Wish().Scale(b.Settings().Walk.Speed))
		b.Raise(Jumped, b.Jump(b.Settings().Jump.Height))
		return
	}
	if _, found := findLadder(b); !found || s.Tags().Has(TagDashing) {
		b.SetMode(Falling)
	}
}

func (m *climb) Move(b *Body) {
	s := b.State()
	now := m.state.Get(s)
	l, found := findLadder(b)
	if found && !s.HoldsLedge() && b.Command().Rise > 0 && l.nearsTop(s) {
		if ledge, ok := l.findLedge(b, s.Along(now.toward)); ok {
			now.pull = b.Grab(&ledge, Climbing)
		}
	}
	if s.HoldsLedge() {
		b.PullUp(&now.pull, m.set.Speed)
		m.state.Set(s, now)
		return
	}
	b.TurnToward(now.toward)
	m.moveAlong(b, &l)
}

func (l *ladder) atTop() bool { return l.top < rungReach/2 }

// findLedge looks all round the top of the ladder for somewhere to step off, and first the way that the character faces.
func (l *ladder) findLedge(b *Body, facing geom.Vec) (Ledge, bool) {
	radius := b.State().Capsule().Radius
	highest := radius
	if l.atTop() {
		highest += b.Settings().Walk.StepHeight
	}
	for _, way := range [...]geom.Vec{b.Wish().Unit(), facing, l.sides[0], l.sides[1], l.sides[2], l.sides[3]} {
		if ledge, ok := b.FindLedge(way, l.width+radius, highest); ok && !ledge.IsStep {
			return ledge, true
		}
	}
	return Ledge{}, false
}

func (m *climb) moveAlong(b *Body, l *ladder) {
	s := b.State()
	rise := b.Command().Rise
	speed := float64(rise * m.set.Speed)
	if rise > 0 {
		speed = geom.Clamp(l.top/l.along.Dot(s.Up())/b.Seconds(), 0, speed)
	}
	velocity := l.along.Scale(speed)

	// While it climbs, the stick moves it over the ladder but not off it.
	aside := b.Wish().Scale(m.set.Speed)
	if rise == 0 || l.atTop() || len(b.ZonesNear(collision.Ladder, aside.Scale(b.Seconds()), 0)) > 0 {
		velocity = velocity.Add(aside)
	}
	descends := rise < 0 && l.leadsDown(b)
	if descends {
		b.PassOneWays()
		if hasSolidFloorAt(b, geom.Vec{}) { // it is still on the ledge at the top
			velocity = l.toMiddle.Unit().Scale(-speed)
		}
	}
	b.SteerAndSlide(velocity, math.Inf(1))

	switch {
	case rise > 0 && l.atTop():
		b.Settle(b.Settings().Walk.StepHeight)
	case rise <= 0 && !descends && hasFloorAt(b, geom.Vec{}):
		b.Settle(rungReach)
	}
}
