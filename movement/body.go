package movement

import (
	"math"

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
	b.c = c
	b.s = s
	b.set = &c.Settings
	b.faults = fault.Of(&c.faults)
	b.out = out
	b.world = in.World
	b.others = in.Others
	b.command = in.Command.sane()
	b.progress = progress{}
	b.setSpan(in.Start, in.End)
	b.describeWalker()
	b.slopeLimit.set(c.Settings.Walk.MaxSlope)

	b.gravity.Settings = &b.set.Gravity
	b.gravity.Probes = &b.set.Probes
	b.gravity.Map = in.Gravity
	b.gravity.World = in.World
	b.gravity.Planar = in.World.Arena().Planar
	b.gravity.Query = &b.query
	return b
}

// setSpan sets the time that the body moves through, and puts the world at its end.
func (b *Body) setSpan(start, end float64) {
	b.start, b.end = start, end
	b.dt = end - start
	b.span = b.dt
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
	low, high := b.s.ends()
	b.touching = b.query.Contacts(b.touching[:0], collision.Capsule{A: low.Add(shift), B: high.Add(shift), Radius: b.s.radius + skin}, margin)
}

// expectStep has the query gather what a plain step will meet: the way ahead, and on
// foot the ground below it. Any other question only costs a second search. It
// reports whether a moving base may be among that.
func (b *Body) expectStep() bool {
	s := b.s
	const steering = 0.03 // m: about what a step's acceleration adds to its move
	v := abs(s.Velocity())
	move := geom.Clamp(float64((v.X+v.Y+v.Z)*b.dt), 0, 2) + steering // at least its length, with no root to wait for
	spine, below := float64(s.height/2)-s.radius, 0.0
	if s.mode == Walking {
		below = float64((b.set.Walk.Snap + move) / 2)
	}
	middle, margin := s.center.AddScaled(s.up, -below), s.radius+skin+move
	half := abs(s.up).Scale(spine + below).Add(geom.V(margin, margin, margin))
	return b.query.Expect(geom.Bounds{Min: middle.Sub(half), Max: middle.Add(half)})
}

func abs(v geom.Vec) geom.Vec { return geom.V(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) }

// advance moves the capsule until it meets something, which it leaves in hit.
//
// Here and in the other inner parts of a step, contacts go by pointer. The compiler
// copies them in wider pieces than it wrote, which stalls the processor.
func (b *Body) advance(move geom.Vec, filter collision.Filter, hit *collision.Hit) bool {
	s := b.s
	if s.planar() {
		move = move.Flatten(s.across)
	}
	low, high := s.ends()
	ok := b.query.CastInto(hit, &collision.Capsule{A: low, B: high, Radius: s.radius + skin}, move, filter)
	s.center = s.center.AddScaled(move, hit.Fraction)
	if ok && hit.Depth > 0 && hit.Depth < skin { // a curve has cut into the skin
		b.backOff(&hit.Contact, filter)
	}
	return ok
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
	if old := b.s.blocked.Normal; old == (geom.Vec{}) || c.Normal.Sub(old).Dot(b.Wish()) <= 0 {
		b.s.blocked = c
	}
	b.report(&c)
}

func (b *Body) report(c *collision.Contact) {
	b.out.Contacts = append(b.out.Contacts, collision.Contact{})
	to := &b.out.Contacts[len(b.out.Contacts)-1]
	to.Point = c.Point
	to.Normal = c.Normal
	to.Depth = c.Depth
	to.Solid = c.Solid
	to.Edge = c.Edge
}
