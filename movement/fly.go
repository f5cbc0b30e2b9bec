package movement

import "example.com/footfall/geom"

// toggleFlight is a layer, the same as any that a game adds.
func toggleFlight(b *Body) {
	switch {
	case !b.Pressed(Fly):
	case b.s.mode == Flying:
		b.SetMode(Falling)
	default:
		b.SetMode(Flying)
	}
}

// fly is the Flying mode. Jump rises and crouch sinks.
func (b *Body) fly() {
	s, set, buttons := b.s, &b.set.Fly, b.command.Buttons
	wish, speed := b.Wish(), set.Speed
	if buttons.Has(Jump) {
		wish = wish.Add(s.up)
	}
	if buttons.Has(Crouch) {
		wish = wish.Sub(s.up)
	}
	if s.sprinting = buttons.Has(Sprint) && wish != (geom.Vec{}); s.sprinting {
		speed = set.SprintSpeed
	}
	if !b.rode { // a base's velocity is now its own, to brake
		s.velocity, s.carried = s.velocity.Add(s.carried), geom.Vec{}
	}
	var move geom.Vec
	s.velocity, move = b.steer(s.velocity, wish.Limit(1).Scale(speed), set.Acceleration, b.dt)
	s.jump = jumpState{doubled: s.jump.doubled}
	b.slideThroughAir(b.lessPush(move))
}
