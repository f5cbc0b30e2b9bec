package reach

import (
	"math"
	"slices"

	"example.com/footfall/internal/ai/traverse"
	"example.com/footfall/movement"
)

// A technique is the moves that a leap may use, and how. With none but sprint, it only runs off an edge.
type technique struct {
	moves Moves
	style style
}

// A style is a way of using some moves.
type style uint8

const (
	// plain holds jump, makes each further press at the top of the arc, and steers back to a wall that it has jumped off.
	plain style = iota
	// short lets go of jump at once, to keep under a ceiling.
	short
	// paced runs up no faster than the jump needs, for a character that can hardly brake in the air.
	paced
	// late keeps the double jump until the character is about to fall too low, which goes furthest.
	late
	// zigzag goes from wall to wall.
	zigzag
	// zigzagFromNearest starts a zigzag at the nearest wall, which may lie away from the goal.
	zigzagFromNearest
)

func (t technique) has(m Moves) bool { return t.moves.hasAny(m) }

func (t technique) hasPress() bool { return t.has(^Sprint) }

func (t technique) zigzags() bool { return t.style == zigzag || t.style == zigzagFromNearest }

// outdoes reports whether a technique is another with more moves to call on. It uses those only when it
// would fall short, so it goes wherever the other does, or very near.
func (t technique) outdoes(other technique) bool {
	const manner = Jump | Slide
	alike := t.style == other.style && t.moves&manner == other.moves&manner && t.hasPress() == other.hasPress()
	return alike && t.moves != other.moves && t.moves&other.moves == other.moves
}

// brakesWeaklyInAir reports whether a runner might be unable to stop within one jump.
func brakesWeaklyInAir(settings *movement.Settings) bool {
	shed := settings.Air.Acceleration * traverse.JumpTime(settings, 0)
	return settings.Walk.Model != movement.DirectModel || shed < settings.Walk.Speed
}

// techniquesOf lists those that some settings allow, the simplest first.
func techniquesOf(settings *movement.Settings) (all []technique) {
	kinds := []technique{{}}
	if settings.Slide.Braking > 0 {
		kinds = append(kinds, technique{moves: Slide | Crouch})
	}
	kinds = append(kinds, technique{Jump, plain}, technique{Jump, short})
	if brakesWeaklyInAir(settings) {
		kinds = append(kinds, technique{Jump, paced})
	}
	var extras Moves
	if settings.DoubleJump.Count > 0 {
		extras |= DoubleJump
		kinds = append(kinds, technique{Jump | DoubleJump, plain}, technique{Jump | DoubleJump, late})
	}
	if settings.Dash.Charges > 0 {
		extras |= Dash
		kinds = append(kinds, technique{Dash, plain}, technique{Jump | Dash, plain})
	}
	if extras == DoubleJump|Dash {
		kinds = append(kinds, technique{Jump | extras, plain}, technique{Jump | extras, late})
	}
	if settings.Wall.JumpHeight > 0 {
		for _, with := range slices.Compact([]Moves{0, extras}) {
			moves := Jump | WallJump | with
			kinds = append(kinds, technique{moves, plain}, technique{moves, zigzagFromNearest}, technique{moves, zigzag})
		}
	}
	for _, kind := range kinds {
		all = append(all, kind)
		if settings.Walk.SprintSpeed > settings.Walk.Speed && kind.style != short {
			kind.moves |= Sprint
			all = append(all, kind)
		}
	}
	return all
}

// strongest returns a technique with every move that goes high or far.
func (t *terrain) strongest() (all technique) {
	for _, with := range t.techniques {
		all.moves |= with.moves
	}
	return all
}

// A launch is what a character's state adds to a leap, or takes from it. The zero value stands on still ground.
type launch struct {
	mode    movement.Mode
	rising  float64 // m/s
	carried float64 // m/s
	gravity float64 // m/s², or 0 if that is not known
}

func launchFrom(m *moment) launch {
	return launch{
		mode:    m.BaseMode(),
		rising:  max(m.Velocity().Dot(m.Up()), 0),
		carried: m.Velocity().Dist(m.OwnVelocity()),
		gravity: max(m.Gravity().Strength(), 1),
	}
}

// A leapRange bounds where a technique can get to. It only rules out hopeless trials, so it errs on the generous side.
type leapRange struct {
	height float64 // m, of the highest ledge
	lift   float64 // m, that the feet rise, with nothing to spare

	apex        float64 // m, of the first jump
	speed       float64 // m/s
	seconds     float64 // in the air, apart from the last fall
	fallGravity float64 // m/s²
	extra       float64 // m, from dashes and slides
	margin      float64 // m
}

// span returns how far it can go to a goal at some height.
func (r *leapRange) span(rise float64) float64 {
	const generous = 1.15
	fall := r.apex - min(rise, 0)
	seconds := r.seconds + math.Sqrt(2*fall/r.fallGravity)
	return float64(generous*(r.extra+float64(r.speed*seconds))) + r.margin
}

func (r *leapRange) covers(span, rise float64) bool { return rise <= r.height && span <= r.span(rise) }

func (t *terrain) rangeOf(with technique, from launch) (r leapRange) {
	set := &t.settings
	g := set.Gravity.Strength
	if !t.uniform { // a field on the way may be weaker
		g = min(g, from.gravity) / 2
	}
	g = max(g, 0.1)
	lightness := set.Gravity.Strength / g

	rising := from.rising
	switch {
	case from.mode == movement.Swimming:
		rising = math.Sqrt(float64(2 * g * (set.Swim.LeapHeight + set.Body.Height)))
	case with.has(Jump) && from.mode != movement.Falling:
		rising += traverse.LaunchSpeed(set)
	}
	r.apex = float64(rising*rising) / (2 * g)
	r.lift = r.apex
	r.speed = t.topSpeed(with.has(Sprint)) + set.Jump.Boost + from.carried
	r.seconds = set.Jump.Coyote + set.Jump.HoldTime + rising/g
	r.fallGravity = float64(g * min(set.Jump.FallGravity, 1) * set.Jump.ApexGravity)
	r.margin = float64(3 * t.cellSize)

	if with.has(DoubleJump) {
		count, each := float64(set.DoubleJump.Count), float64(set.DoubleJump.Height*lightness)
		r.lift += float64(count * each)
		r.seconds += float64(count * 2 * math.Sqrt(2*each/g))
	}
	if with.has(Dash) {
		count := float64(set.Dash.Charges)
		r.extra = float64(count * (float64(set.Dash.Speed*set.Dash.Time) + float64(set.Dash.ExitSpeed/2)))
		r.seconds += float64(count * rising / g)
		if set.Dash.Aim == movement.AimStick {
			r.lift += r.extra
		}
	}
	if with.has(WallJump) {
		const mostWallJumps = 12
		r.lift += float64(mostWallJumps * set.Wall.JumpHeight)
		r.seconds++
	}
	if with.has(Slide) {
		r.extra += float64(r.speed*r.speed) / (2 * set.Slide.Braking)
	}
	r.height = float64(1.1*r.lift) + set.Mantle.Height + set.Body.Radius + set.Walk.StepHeight
	return r
}
