package companion

import (
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/nav"
	"example.com/footfall/movement"
)

// A crumb is one moment of the leader's run. In the air, the companion replays what the leader pressed.
type crumb struct {
	place    nav.Based
	up       geom.Vec
	wish     geom.Vec // the stick, as a direction in the world
	rise     float64
	time     float64
	speed    float64
	buttons  movement.Buttons
	airborne bool // or in any other move that steering alone would not repeat: climbing, swimming, sliding or dashing
	upright  bool // it is on the ground, in the gravity that the graph is made for
}

// trail is the leader's latest crumbs, in a ring.
type trail struct {
	crumbs [192]crumb
	count  int32  // of all crumbs so far
	latest crumb  // of the last tick, in case that turns out to be a take-off
	cuts   uint32 // the leader's count of teleports, each of which ends the trail

	joined    bool    // the companion is following it
	replaying bool    // and is in one of the leader's jumps
	next      int32   // the crumb that it heads for
	delay     float64 // seconds by which the replay is behind the leader
}

func (t *trail) leave() {
	t.joined = false
	t.replaying = false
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
		each(c.positionOf(&c.trail.crumb(i).place, trailKept))
	}
}

// layTrail adds a crumb, if the leader has done anything new.
func (c *Companion) layTrail() {
	t := &c.trail
	leader := &c.Leader.State
	if leader.Cuts() != t.cuts || leader.Mode() == movement.Flying {
		t.count = 0
		t.cuts = leader.Cuts()
		t.leave()
		return
	}
	now := c.leaderCrumb()
	last := t.crumb(max(t.count-1, 0))
	switch {
	case t.count == 0:
		t.add(now)
	case now.airborne && !last.airborne:
		t.add(t.latest) // the take-off
		t.add(now)
	case now.differsFrom(last, 2*c.rules.Body.Radius):
		t.add(now)
	}
	t.latest = now
}

// leaderCrumb returns a crumb of the leader as it is now.
func (c *Companion) leaderCrumb() crumb {
	s := &c.Leader.State
	command := c.Leader.Command
	airborne := s.Mode() != movement.Walking || s.Tags().Has(movement.TagDashing)
	place := nav.Fixed(s.Feet())
	if c.onDeck(s) {
		place = c.basedFeet(c.Leader)
	}
	return crumb{
		place:    place,
		up:       s.Up(),
		wish:     s.Forward().Scale(command.Stick.Forward).AddScaled(s.Forward().Cross(s.Up()), command.Stick.Right),
		rise:     command.Rise,
		time:     c.now + c.dt,
		speed:    s.OwnVelocity().Len(),
		buttons:  command.Buttons &^ (movement.Fly | movement.Aim),
		airborne: airborne,
		upright:  !airborne && c.isUpright(s),
	}
}

// differsFrom reports whether a crumb is worth keeping after another. On the ground, crumbs are a spacing apart.
func (c *crumb) differsFrom(last *crumb, spacing float64) bool {
	const airInterval = 0.08 // s
	const sharpTurn = 0.97   // the cosine of a turn in the leader's up
	switch {
	case c.airborne != last.airborne:
		return true
	case c.airborne:
		return c.buttons != last.buttons || math.Abs(c.rise-last.rise) > 0.25 || c.wish.Dist(last.wish) > 0.5 || c.time-last.time > airInterval
	case c.up.Dot(last.up) < sharpTurn || c.place.Base != last.place.Base:
		return true
	case c.place.Base.Generation != 0:
		return c.place.Local.Dist(last.place.Local) > spacing
	}
	return c.place.World.Dist(last.place.World) > spacing
}

// joinTrail picks the crumb to head for: the newest that is close by. Where the
// graph does not reach, it takes the nearest, however far that is.
func (c *Companion) joinTrail(s *movement.State) bool {
	t := &c.trail
	if t.joined && t.next >= t.first() {
		return true
	}
	t.joined = false
	nearest := 0.0
	for i := t.count - 1; i >= t.first(); i-- {
		crumb := t.crumb(i)
		d := c.positionOf(&crumb.place, trailKept).Dist(s.Feet())
		if crumb.airborne {
			continue
		}
		if d < c.strayLimit() && crumb.up.Dot(s.Up()) > 0.7 {
			t.joined = true
			t.next = i
			break
		}
		if !c.isUpright(s) && (!t.joined || d < nearest) {
			t.joined = true
			t.next, nearest = i, d
		}
	}
	return t.joined
}

// followTrail walks from crumb to crumb, and starts a replay where the leader left the ground.
func (c *Companion) followTrail(s *movement.State) movement.Command {
	t := &c.trail
	c.Doing = OnTrail
	c.Counts.TrailSeconds += c.dt
	toNext := func() geom.Vec { return c.positionOf(&t.crumb(t.next).place, trailKept).Sub(s.Feet()) }
	reach := c.rules.Body.Radius + float64(s.OwnVelocity().Len()*c.dt)
	for ; t.next < t.count; t.next++ {
		crumb := t.crumb(t.next)
		takeOff := t.next+1 < t.count && t.crumb(t.next+1).airborne && !crumb.airborne
		if takeOff && s.BaseMode() == movement.Walking && (toNext().Len() < reach/2 || toNext().Len() < reach && toNext().Dot(s.OwnVelocity()) < 0) {
			t.replaying = true
			t.delay = c.now - crumb.time
			return c.replay(s)
		}
		if takeOff || !crumb.airborne && (toNext().Flatten(s.Up()).Len() > reach || toNext().Len() > 3*reach) {
			break
		}
	}
	if t.next >= t.count {
		toLeader := c.Leader.State.Feet().Sub(s.Feet())
		return nav.Toward(c.settings(), s, toLeader.Flatten(s.Up()).Unit().Scale(c.followSpeed(s, toLeader.Len())))
	}
	speed := c.trailSpeed(s)
	command := nav.Toward(c.settings(), s, toNext().Flatten(s.Up()).Unit().Scale(speed))
	command.Buttons |= t.crumb(t.next).buttons & movement.Crouch
	return command
}

// trailSpeed returns how fast to head for the next crumb.
func (c *Companion) trailSpeed(s *movement.State) float64 {
	const farEnough = 30 // m; any longer trail calls for the top speed too
	t := &c.trail
	length := 0.0
	from := s.Feet()
	for i := t.next; i < t.count && length < farEnough; i++ {
		at := c.positionOf(&t.crumb(i).place, trailKept)
		length += at.Dist(from)
		from = at
	}
	speed := c.followSpeed(s, length+from.Dist(c.Leader.State.Feet()))
	// A jump, or a turn on to another face of the world, may work only at the speed that the leader had.
	for i := t.next; i < min(t.next+4, t.count); i++ {
		crumb := t.crumb(i)
		if crumb.airborne {
			return max(t.crumb(max(i-1, t.first())).speed, c.rules.Walk.Speed/4)
		}
		if crumb.up.Dot(s.Up()) < 0.7 {
			speed = min(speed, max(crumb.speed, c.rules.Walk.Speed))
		}
	}
	return speed
}

// replay presses what the leader did, and steers back toward where that took it.
func (c *Companion) replay(s *movement.State) movement.Command {
	const correction = 0.8 // of the stick, for each metre off
	t := &c.trail
	c.Doing = OnTrail
	c.Counts.TrailSeconds += c.dt
	leaderTime := c.now + c.dt - t.delay + 1e-9
	for t.next+1 < t.count && t.crumb(t.next+1).time <= leaderTime {
		t.next++
		if !t.crumb(t.next).airborne {
			t.replaying = false
			break
		}
	}
	if t.next < t.first() {
		t.leave()
		return movement.Command{}
	}
	crumb, after := t.crumb(t.next), t.crumb(min(t.next+1, t.count-1))
	share := geom.Clamp((leaderTime-c.dt-crumb.time)/max(after.time-crumb.time, 1e-9), -1, 1)
	off := c.positionOf(&crumb.place, trailKept).Lerp(c.positionOf(&after.place, trailKept), share).Sub(s.Feet())
	wish := crumb.wish.AddScaled(off.Flatten(s.Up()), correction)
	if crumb.buttons.Has(movement.Dash) && !s.Tags().Has(movement.TagDashing) { // the stick aims it
		wish = crumb.wish
	}
	return movement.Command{Stick: s.StickToward(wish), Rise: crumb.rise, Buttons: crumb.buttons}
}
