package movement

import (
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/fault"
	"example.com/footfall/internal/core/tracker"
)

// skin is the gap left between the capsule and a surface. At zero, rounding
// starts the next sweep inside the floor; past a centimetre, feet visibly hover.
const skin = 0.002 // m

// Body is a character in the middle of a step, as a [Mover] sees it. The world
// around it is already as it will be at the step's end.
type Body struct {
	c      *Controller
	s      *State
	set    *Settings
	faults *fault.Set
	out    *Output

	world      *collision.World
	others     []collision.Capsule
	command    Command
	start, end float64
	dt         float64
	span       float64 // the seconds that a Mover has: the step, or one chord of it
	chords     chords
	room       room

	progress

	slopeLimit slopeLimit
	query      collision.Query
	gravity    tracker.Tracker
	seen       tracker.Body // see asSeenByGravity
	touching   []collision.Contact
	zones      []*collision.Zone
	// crossedTo is how far along its way the centre has met hazards and checkpoints.
	crossedTo geom.Vec
	// lastBlocked is what stopped the last step's move. It is kept only near a moving base.
	lastBlocked collision.Contact

	// These are kept between calls, since clearing them in each would take a twentieth of a plain step.
	planes struct{ overlaps, walls, level, below, recent, inAir planes }
}

// progress is what has happened to a body so far in a step.
type progress struct {
	placed   bool     // it was teleported, so solids have not moved past it
	rode     bool     // its base has already carried it through the step
	nearBase bool     // a solid that carries riders may be in reach
	pushed   geom.Vec // how far moving solids shoved it

	groundGrip float64 // see grip
	bounce     float64 // the height of a spring that it has touched, and that has yet to throw it

	stanceShift geom.Vec // how far a change of stance moved its centre

	driven     geom.Vec // a layer's velocity, in place of steering
	drivenFor  float64  // seconds of it that are left
	drivenRise float64  // its part along up
	driveShape DriveShape
	turningTo  Stick // a layer's facing, in place of the stick's

	limits
}

// limits are what abilities have asked of one chord.
type limits struct {
	coastFor    float64 // seconds with no steering
	fallLimit   float64 // m/s
	fallLimited bool
	ducking     bool    // it crouches whatever the button and the mode
	skidRate    float64 // m/s², or 0 for no skid
	skidUntil   float64 // m/s
}

func (out *Output) begin(c *Controller, s *State, in *Input) *Body {
	out.Events = out.Events[:0]
	out.Contacts = out.Contacts[:0]
	out.Casts = nil

	b := &out.body
	if b.c != c || b.out != out {
		b.attach(c, out)
	}
	b.s = s
	b.world = in.World
	b.others = in.Others
	b.gravity.Map = in.Gravity
	b.gravity.World = in.World
	b.gravity.Planar = in.World.Arena().Planar
	b.command.set(&in.Command)
	b.progress = progress{}
	b.setSpan(in.Start, in.End)
	b.describeWalker()
	b.slopeLimit.set(c.Settings.Walk.MaxSlope)
	return b
}

// attach sets the pointers that stay the same from step to step.
func (b *Body) attach(c *Controller, out *Output) {
	b.c = c
	b.set = &c.Settings
	b.faults = fault.Of(&c.faults)
	b.out = out
	b.gravity.Settings = &b.set.Gravity
	b.gravity.Probes = &b.set.Probes
	b.gravity.Query = &b.query
}

// setSpan sets the time that the body moves through, and puts the world at its end.
func (b *Body) setSpan(start, end float64) {
	b.start, b.end = start, end
	b.dt = end - start
	b.span = b.dt
	b.room.known = false
	b.gravity.Time = end
	b.query.Begin(b.world, end)
	b.query.Block(b.others)
}

// free reports whether the mode is one like flight.
func (b *Body) free() bool { return b.c.rules(b.s.mode).Free }

// suspended reports whether the mode holds the character up, so that it never lands.
func (b *Body) suspended() bool {
	rules := b.c.rules(b.s.mode)
	return rules.Free || rules.Suspended
}

// shell returns the capsule with its skin, which is what every query uses.
func (b *Body) shell() collision.Capsule {
	low, high := b.s.ends()
	return collision.Capsule{A: low, B: high, Radius: b.s.radius + skin}
}

// touch lists in b.touching what is within a margin of the shell, after a shift.
func (b *Body) touch(shift geom.Vec, margin float64) {
	s := b.s
	half := s.halfSpine()
	low, high := s.center.Sub(half).Add(shift), s.center.Add(half).Add(shift)
	b.touching = b.query.Contacts(b.touching[:0], collision.Capsule{A: low, B: high, Radius: s.radius + skin}, margin)
}

// advance moves the capsule until it meets something, which it leaves in hit.
//
// Here and in the other inner parts of a step, contacts go by pointer. The compiler
// copies them in wider pieces than it wrote, which stalls the processor.
func (b *Body) advance(move geom.Vec, filter collision.Filter, hit *collision.Hit) bool {
	s := b.s
	to := s.center.Add(move)
	if b.room.holds(s.center) && b.room.holds(to) && len(b.others) == 0 && !s.planar() {
		hit.Fraction = 1
		s.center = to
		return false
	}
	return b.sweep(move, filter, hit)
}

// sweep is advance with no short cut, for a move that is likely to meet something.
func (b *Body) sweep(move geom.Vec, filter collision.Filter, hit *collision.Hit) bool {
	s := b.s
	if s.planar() {
		move = move.Flatten(s.across)
	}
	half := s.halfSpine()
	var shell collision.Capsule
	shell.A, shell.B = s.center.Sub(half), s.center.Add(half)
	shell.Radius = s.radius + skin
	if !b.query.CastInto(hit, &shell, move, filter) {
		s.center = s.center.Add(move)
		return false
	}
	s.center = s.center.AddScaled(move, hit.Fraction)
	if hit.Depth > 0 && hit.Depth < skin { // a curve has cut into the skin
		b.backOff(&hit.Contact, filter)
	}
	return true
}

// rayRadius gives a ray enough body to have a normal where it lands.
const rayRadius = 1e-4 // m

// ray reports whether a point meets anything along a move, and leaves the first thing in hit.
func (b *Body) ray(from, move geom.Vec, hit *collision.Hit) bool {
	var point collision.Capsule
	point.A, point.B = from, from
	point.Radius = rayRadius
	return b.query.CastInto(hit, &point, move, nil)
}

// backOff takes the capsule out of a shallow cut, along any other surface that is in the
// way. Straight out would be a little way into that surface, and a slide repeats it often.
func (b *Body) backOff(cut *collision.Contact, filter collision.Filter) {
	shift := cut.Normal.Scale(cut.Depth)
	if other, blocked := b.query.Cast(b.shell(), shift, filter); blocked {
		var limits planes
		limits.add(cut.Normal, cut.Depth)
		limits.add(other.Normal, 0)
		shift, _ = limits.nearest(geom.Vec{})
		other, _ = b.query.Cast(b.shell(), shift, filter)
		shift = shift.Scale(other.Fraction)
	}
	b.s.center = b.s.center.Add(shift)
}

// elevation returns how far a point lies along up. Only differences mean anything.
func (b *Body) elevation(p geom.Vec) float64 { return p.Dot(b.s.up) }

// atElevation returns p, moved along up to an elevation.
func (b *Body) atElevation(p geom.Vec, elevation float64) geom.Vec {
	return p.AddScaled(b.s.up, elevation-b.elevation(p))
}

// blockedBy notes an obstacle. Of several, the one that most opposes the stick is kept.
func (b *Body) blockedBy(c collision.Contact) {
	if old := b.s.blocked.Normal; old.IsZero() || c.Normal.Sub(old).Dot(b.Wish()) <= 0 {
		b.s.blocked = c
	}
	b.report(&c)
}

func (b *Body) report(c *collision.Contact) {
	contacts := slices.Grow(b.out.Contacts, 1)
	contacts = contacts[:len(contacts)+1]
	copyContact(&contacts[len(contacts)-1], c)
	b.out.Contacts = contacts
}

// copyContact goes field by field, which is faster than assigning a contact that has just been written.
func copyContact(to, from *collision.Contact) {
	to.Point = from.Point
	to.Normal = from.Normal
	to.Depth = from.Depth
	to.Solid = from.Solid
	to.Edge = from.Edge
}
