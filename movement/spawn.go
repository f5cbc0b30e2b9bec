package movement

import "example.com/footfall/geom"

// Spawn returns a character with its feet at a place, or as near as it fits.
// Within the snap distance of ground, it stands there. Of in, it reads the world,
// the gravity, and End as the time.
func Spawn(c *Controller, in Input, feet, facing geom.Vec) State {
	var s State
	var out Output
	b := out.begin(c, &s, &in)
	b.choosePlane()
	feet = b.inPlane(feet)
	b.orient(feet, facing)
	b.place(feet)
	return s
}

// applyRequests does what the outside has asked for since the last step.
func (b *Body) applyRequests() {
	s := b.s
	asked := s.queued
	s.queued = requests{}
	s.center = s.center.Add(asked.shift)
	if asked.teleport {
		b.teleport(asked.feet, asked.facing)
	}
	if asked.launch {
		b.startFall(asked.velocity)
		b.interrupt(ByLaunch)
	}
}

// teleport puts the feet at a place. With a facing, the character starts afresh there.
func (b *Body) teleport(feet, facing geom.Vec) {
	feet = b.inPlane(feet)
	if !facing.IsZero() {
		b.orient(feet, facing)
	}
	b.place(feet)
	b.s.cuts++
	b.Raise(Teleported, 0)
}

// startFall puts the character in the air with a velocity, and with nothing left of its base or its jump.
func (b *Body) startFall(velocity geom.Vec) {
	b.SetMode(Falling)
	b.s.velocity = velocity
	b.s.carried = geom.Vec{}
	b.s.jump = jumpState{}
}

// orient stands the character upright in the gravity at a place, at full height, with a facing.
func (b *Body) orient(feet, facing geom.Vec) {
	s := b.s
	b.room.known = false
	s.gravity = b.gravity.Start(feet)
	b.describeWalker()
	s.radius, s.height = b.set.Body.Radius, b.set.height(nil)
	// Feet placed on a floor in a reversed field mean a body above that floor, not in it.
	plainUp := b.set.Gravity.Direction.Neg().UnitOr(s.gravity.Up())
	if b.tryUp(feet, plainUp)+s.radius < b.tryUp(feet, s.gravity.Up()) {
		s.up = plainUp
	}
	s.forward = facing.Flatten(s.up).UnitOr(s.up.Perpendicular())
	if s.planar() {
		b.keepToPlane()
	}
	s.facing = s.forward
	s.spun = 0
	s.crouched = false
	s.eye, s.eyeRate = b.restingEye(), 0
	b.interrupt(ByRespawn)
}

// tryUp stands the body on its feet along an up, and returns how deeply that buries it.
func (b *Body) tryUp(feet, up geom.Vec) float64 {
	b.s.up = up
	b.s.center = feet.AddScaled(up, b.s.height/2)
	if c := b.deepest(geom.Vec{}); c != nil {
		return c.Depth
	}
	return 0
}

// place puts the character at rest in the world as it is at the step's end.
func (b *Body) place(feet geom.Vec) {
	s := b.s
	b.startFall(geom.Vec{})
	s.center = feet.AddScaled(s.up, s.height/2)
	s.crushed = false
	b.interrupt(ByTeleport)
	b.placed = true
	b.nearBase = true
	b.bounce = 0
	s.dropping = dropping{}
	b.describeWalker()
	b.query.Walker.Give = s.radius / 2 // feet that are put on a one-way slope sink the round foot into it
	b.separate()
	b.describeWalker()
	var g ground
	if b.findGround(b.set.Walk.Snap+skin, 0, &g) {
		b.stand(&g)
		b.gravity.Update(&s.gravity, b.asSeenByGravity(&g.Contact), 0) // to latch on from the start
	}
}
