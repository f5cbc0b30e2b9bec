package movement

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// Ledge is somewhere that a character can pull itself onto.
type Ledge struct {
	Height float64 // of its top, above the feet
	IsStep bool    // there is ground within a step below it

	hold collision.Contact // on its top, with a level normal that leads away from it
	pull Pull
}

// Pull is the way onto a ledge, and how far along it a character is. It goes up, round the edge and
// across, in the frame of the ledge's solid. An ability keeps one in its [Slot].
type Pull struct {
	lift   float64 `column:"lift"`
	back   float64 `column:"back"` // how far an overhang makes it lean out on the way up
	across float64 `column:"across"`
	done   float64 `column:"done"`
	ducked bool    `column:"ducked"` // there is room only to crouch
}

// maxLedgeRays bounds the search up a wall, whatever the size of the body.
const maxLedgeRays = 48

// FindLedge returns the lowest ledge that the character fits on, standing or crouched, up to a
// height above its feet. Its wall must be within a distance along a level way, and face that way.
func (b *Body) FindLedge(way geom.Vec, distance, highest float64) (Ledge, bool) {
	s := b.s
	wall, ok := b.query.Cast(b.shell(), way.Scale(distance), nil)
	inward := wall.Normal.Flatten(s.up).Unit().Neg()
	const cos60 = 0.5
	if !ok || wall.Solid == collision.BodyHandle || inward.Dot(way) < cos60 || !wall.Edge && b.Walkable(wall.Normal) {
		return Ledge{}, false
	}
	// Level rays go up the wall, close enough together to find any opening that would hold a crouched body.
	spacing := max(b.set.height(&b.set.Stance)/2, highest/maxLedgeRays)
	face := wall.Point.Sub(s.center).Dot(inward)
	for below := 0.0; below < highest; below += spacing {
		eye := min(below+spacing, highest) + skin
		from := s.Feet().AddScaled(s.up, eye)
		reach := face + s.radius + pastEdge
		hit, blocked := b.query.Ray(from, inward.Scale(reach), nil)
		open := float64(reach * hit.Fraction)
		for _, depth := range [...]float64{s.radius, s.radius / 2, s.radius / 8} {
			if face+depth >= open {
				continue
			}
			var top collision.Hit
			found := b.feelDown(from.AddScaled(inward, face+depth), s.up.Scale(-eye), inward, &top)
			if !found || top.Solid == collision.BodyHandle {
				continue
			}
			if ledge, fits := b.planPull(&wall.Contact, &top.Contact, depth); fits && ledge.Height <= highest+limitSlack {
				return ledge, true
			}
		}
		if blocked && !b.Walkable(hit.Normal) { // the wall may lean
			face = open
		}
	}
	return Ledge{}, false
}

// planPull finds the way to a point that is some depth in from the top of a wall, if there is room all along it.
func (b *Body) planPull(wall, top *collision.Contact, depth float64) (ledge Ledge, fits bool) {
	s := b.s
	outward := wall.Normal.Flatten(s.up).Unit()
	level := top.Normal.Dot(s.up)
	overEdge := max(0, climbOver(top.Normal, s.up, outward.Scale(depth))) // on a top that falls away inward
	ledge.Height = b.elevation(top.Point) - b.elevation(s.Feet())
	pull := &ledge.pull
	pull.lift = ledge.Height + overEdge + float64(s.radius*(1/level-1)) + 2*skin
	if lean := wall.Normal.Dot(s.up); !wall.Edge && lean < -limitSlack {
		pull.back = -float64(pull.lift*lean) / wall.Normal.Dot(outward)
	}
	pull.across = s.center.Sub(top.Point).Dot(outward) + pull.back
	if !b.hasRoomFor(pull, outward, b.set.height(nil)) {
		pull.ducked = true
		if !b.hasRoomFor(pull, outward, b.set.height(&b.set.Stance)) {
			return Ledge{}, false
		}
	}
	ledge.hold = collision.Contact{Point: top.Point, Normal: outward, Solid: top.Solid}
	edge := collision.Contact{Point: top.Point.AddScaled(outward, depth), Normal: outward}
	_, ledge.IsStep = b.groundBeside(edge, b.set.Walk.StepHeight)
	return ledge, true
}

func (b *Body) hasRoomFor(pull *Pull, outward geom.Vec, height float64) bool {
	s := b.s
	body := b.shell()
	body.B = body.A.AddScaled(s.up, height-s.radius-s.radius)
	rise := s.up.Scale(pull.lift).AddScaled(outward, pull.back)
	if _, blocked := b.query.Cast(body, rise, nil); blocked {
		return false
	}
	_, blocked := b.query.Cast(body.Shift(rise), outward.Scale(-pull.across), nil)
	return !blocked
}

// Grab takes hold of a ledge and enters a mode, whose Mover then calls [Body.PullUp]. The character rides the ledge's solid meanwhile.
func (b *Body) Grab(ledge *Ledge, mode Mode) Pull {
	s := b.s
	b.TakeHold(mode)
	s.ground.set(&ledge.hold, false)
	s.velocity = geom.Vec{}
	s.carried = b.SurfaceVelocity(ledge.hold)
	return ledge.pull
}

// HoldsLedge reports whether the character is part way through a pull.
func (s *State) HoldsLedge() bool { return s.mode != Walking && s.ground.Solid != collision.Handle{} }

// rideLedge is ride for a character that hangs from its base.
func (b *Body) rideLedge() {
	s := b.s
	base := b.world.Solid(s.ground.Solid)
	if base == nil {
		b.SetMode(Falling)
		return
	}
	b.rode = true
	if !base.Moves() {
		return
	}
	foot := s.Capsule().A
	if !base.Spin.IsZero() {
		turn := geom.Turn(base.Spin.Unit(), float64(base.Spin.Len()*b.dt))
		s.ground.Normal = turn.Apply(s.ground.Normal)
	}
	b.nearBase = true
	b.shove(base.Carry(foot, b.start, b.end).Sub(foot), geom.Vec{})
	s.carried = base.VelocityAt(s.Capsule().A, b.end)
}

// KeepLow holds the crouch that a pull needs. Call it from the ability's Sense, which comes before the stance changes.
func (b *Body) KeepLow(pull *Pull) {
	if pull.ducked && b.s.HoldsLedge() {
		b.ducking = true
		b.changeStance()
	}
}

// PullUp takes the character along a pull at a speed, for one chord. At the end it is Walking.
// It lets go if something gets in its way, or if another move drives it.
func (b *Body) PullUp(pull *Pull, speed float64) {
	s := b.s
	if b.drivenFor > 0 || !s.HoldsLedge() {
		b.SetMode(Falling)
		b.walkOrFall()
		return
	}
	b.KeepLow(pull)
	inward := s.ground.Normal.Flatten(s.up).Unit().Neg()
	b.TurnToward(s.StickToward(inward))
	s.jump.spendAirTime(b.span)
	start, carried := s.center, s.carried
	length := pull.length(s.radius)
	for goal := min(pull.done+float64(speed*b.span), length); pull.done < goal; {
		next := min(pull.done+float64(s.radius/4), goal) // short enough to go round the edge
		step := pull.at(next, s.radius).Sub(pull.at(pull.done, s.radius))
		move := inward.Scale(step.X).AddScaled(s.up, step.Y)
		want := s.center.Add(move)
		b.slideThroughAir(move)
		s.carried = carried
		if s.center.Dist(want) > float64(move.Len()/2)+restingDepth {
			s.velocity = geom.Vec{}
			b.SetMode(Falling)
			return
		}
		pull.done = next
	}
	s.velocity = s.center.Sub(start).Scale(1 / b.span)
	if pull.done < length {
		return
	}
	s.velocity = inward.Scale(min(speed, b.topSpeed()) * max(0, b.Wish().Dot(inward)))
	if !b.Settle(s.radius) {
		b.SetMode(Falling)
	}
}

// corner returns the radius of the bend, which the round foot allows up to its own.
func (p *Pull) corner(radius float64) float64 { return max(min(radius, p.lift, p.across), skin) }

func (p *Pull) length(radius float64) float64 {
	return p.lift + p.across - float64((2-math.Pi/2)*p.corner(radius))
}

// at returns the offset after some distance along the pull: X inward and Y up.
func (p *Pull) at(distance, radius float64) geom.Vec {
	corner := p.corner(radius)
	up := min(distance, p.lift-corner)
	round := min(distance-up, float64(corner*(math.Pi/2)))
	sin, cos := geom.SinCos(round / corner / geom.Radians)
	y := up + float64(corner*sin)
	x := float64(corner*(1-cos)) + (distance - up - round) - float64(p.back*y)/p.lift
	return geom.V(x, y, 0)
}
