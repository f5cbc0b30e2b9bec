package companion

import (
	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/movement"
)

// A crumb is a moment of the leader's. In the air, the companion replays what the leader pressed.
type crumb struct {
	place             nav.Based
	up, wish          geom.Vec
	time, speed       float64
	buttons           movement.Buttons
	airborne, upright bool
}

// trail is the leader's latest crumbs, in a ring.
type trail struct {
	crumbs [192]crumb
	count  int32
	latest crumb // of the last tick, in case that turns out to be a take-off
	cuts   uint32

	joined, replaying bool
	next              int32
	delay             float64 // of a replay
}

func (t *trail) crumb(i int32) *crumb { return &t.crumbs[int(i)%len(t.crumbs)] }

func (t *trail) first() int32 { return max(0, t.count-int32(len(t.crumbs))) }

func (t *trail) add(c crumb) {
	*t.crumb(t.count) = c
	t.count++
}

func (t *trail) lastUpright() (int32, bool) {
	for i := t.count - 1; i >= t.first(); i-- {
		if t.crumb(i).upright {
			return i, true
		}
	}
	return 0, false
}

// Trail reports the crumbs that it has still to follow, if it is on the trail.
func (c *Companion) Trail(each func(geom.Vec)) {
	for i := c.trail.next; c.trail.joined && i < c.trail.count; i++ {
		each(c.at(&c.trail.crumb(i).place, "trail"))
	}
}

func (c *Companion) layTrail() {
	const airInterval, sharpTurn = 0.08, 0.97 // s; cosine
	t, s, command := &c.trail, &c.Leader.State, c.Leader.Command
	if s.Cuts() != t.cuts || s.Mode() == movement.Flying {
		t.count, t.cuts, t.joined, t.replaying = 0, s.Cuts(), false, false
		return
	}
	now := crumb{
		place: nav.Fixed(s.Feet()), up: s.Up(), time: c.now + c.dt, speed: s.OwnVelocity().Len(),
		wish:    s.Forward().Scale(command.Stick.Forward).AddScaled(s.Forward().Cross(s.Up()), command.Stick.Right),
		buttons: command.Buttons &^ (movement.Fly | movement.Aim), airborne: s.Mode() != movement.Walking,
	}
	if now.upright = !now.airborne && c.upright(s); c.deckOf(s).Generation != 0 {
		now.place = c.note(c.Leader)
	}
	switch last := t.crumb(max(t.count-1, 0)); {
	case t.count == 0:
		t.add(now)
	case now.airborne && !last.airborne:
		t.add(t.latest)
		t.add(now)
	case now.airborne != last.airborne, now.airborne && (now.buttons != last.buttons || now.time-last.time > airInterval),
		!now.airborne && (now.up.Dot(last.up) < sharpTurn || now.place.Base != last.place.Base || now.place.Local.Dist(last.place.Local) > 2*c.rules.Body.Radius),
		!now.airborne && now.place.Base.Generation == 0 && now.place.World.Dist(last.place.World) > 2*c.rules.Body.Radius:
		t.add(now)
	}
	t.latest = now
}

// joinTrail picks the crumb to head for: the newest that is at hand, or off the graph's floors, the nearest.
func (c *Companion) joinTrail(s *movement.State) bool {
	t := &c.trail
	if t.joined && t.next >= t.first() {
		return true
	}
	t.joined = false
	nearest := 0.0
	for i := t.count - 1; i >= t.first(); i-- {
		crumb := t.crumb(i)
		d := c.at(&crumb.place, "trail").Dist(s.Feet())
		if crumb.airborne {
			continue
		}
		if d < c.strayed() && crumb.up.Dot(s.Up()) > 0.7 {
			t.joined, t.next = true, i
			break
		}
		if !c.upright(s) && (!t.joined || d < nearest) {
			t.joined, t.next, nearest = true, i, d
		}
	}
	return t.joined
}

func (c *Companion) followTrail(s *movement.State) movement.Command {
	t := &c.trail
	c.Doing, c.Counts.TrailSeconds = OnTrail, c.Counts.TrailSeconds+c.dt
	left := func() geom.Vec { return c.at(&t.crumb(t.next).place, "trail").Sub(s.Feet()) }
	for ; t.next < t.count; t.next++ {
		crumb, reach := t.crumb(t.next), c.rules.Body.Radius+float64(s.OwnVelocity().Len()*c.dt)
		takeOff := t.next+1 < t.count && t.crumb(t.next+1).airborne && !crumb.airborne
		if takeOff && s.Mode() == movement.Walking && (left().Len() < reach/2 || left().Len() < reach && left().Dot(s.OwnVelocity()) < 0) {
			t.replaying, t.delay = true, c.now-crumb.time
			return c.replay(s)
		}
		if takeOff || !crumb.airborne && (left().Flatten(s.Up()).Len() > reach || left().Len() > 3*reach) {
			break
		}
	}
	if t.next >= t.count {
		toLeader := c.Leader.State.Feet().Sub(s.Feet())
		return nav.Toward(c.settings(), s, toLeader.Flatten(s.Up()).Unit().Scale(c.pace(s, toLeader.Len())))
	}
	length, from := 0.0, s.Feet()
	for i := t.next; i < t.count && length < 30; i++ {
		at := c.at(&t.crumb(i).place, "trail")
		length, from = length+at.Dist(from), at
	}
	speed := c.pace(s, length+from.Dist(c.Leader.State.Feet()))
	// Where the leader turned a corner of the world or left the ground, its speed was part of the way.
	for i := t.next; i < min(t.next+4, t.count); i++ {
		if crumb := t.crumb(i); crumb.airborne {
			speed = max(t.crumb(max(i-1, t.first())).speed, c.rules.Walk.Speed/4)
			break
		} else if crumb.up.Dot(s.Up()) < 0.7 {
			speed = min(speed, max(crumb.speed, c.rules.Walk.Speed))
		}
	}
	command := nav.Toward(c.settings(), s, left().Flatten(s.Up()).Unit().Scale(speed))
	command.Buttons |= t.crumb(t.next).buttons & movement.Crouch
	return command
}

// replay presses what the leader did, and steers back toward where that took it.
func (c *Companion) replay(s *movement.State) movement.Command {
	const correction = 0.8 // of the stick, for each metre off
	t := &c.trail
	c.Doing, c.Counts.TrailSeconds = OnTrail, c.Counts.TrailSeconds+c.dt
	then := c.now + c.dt - t.delay + 1e-9
	for t.next+1 < t.count && t.crumb(t.next+1).time <= then {
		if t.next++; !t.crumb(t.next).airborne {
			t.replaying = false
			break
		}
	}
	if t.next < t.first() {
		t.replaying, t.joined = false, false
		return movement.Command{}
	}
	crumb, after := t.crumb(t.next), t.crumb(min(t.next+1, t.count-1))
	share := geom.Clamp((then-c.dt-crumb.time)/max(after.time-crumb.time, 1e-9), -1, 1)
	off := c.at(&crumb.place, "trail").Lerp(c.at(&after.place, "trail"), share).Sub(s.Feet())
	return movement.Command{Stick: s.StickToward(crumb.wish.AddScaled(off.Flatten(s.Up()), correction)), Buttons: crumb.buttons}
}
