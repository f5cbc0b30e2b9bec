package movement

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
)

// The wall moves' mode, tag and events.
const (
	WallSliding    Mode      = 3 // a variant of Falling
	TagWallSliding Tags      = 1 << 6
	WallJumped     EventKind = 7 // Amount is the launch speed, and Facing leads away from the wall
	WallCaught     EventKind = 8 // a wall slide began; Amount is the speed of the fall until then
)

// WallSettings is sliding down walls and jumping off them.
type WallSettings struct {
	SlideSpeed float64 `toml:"slide_speed" unit:"m/s" range:"0,200" slider:"0,10" help:"Fastest fall while steering into a wall. 0 turns the wall slide off."`
	SlideFade  float64 `toml:"slide_fade" unit:"s" range:"0,60" slider:"0,3" help:"Time on walls over which that limit grows to the terminal speed. 0 keeps it as it is."`
	JumpHeight float64 `toml:"jump_height" unit:"m" range:"0,100" slider:"0,5" help:"Rise of a held jump off a wall that it touches, or just did. 0 turns the wall jump off."`
	JumpSpeed  float64 `toml:"jump_speed" unit:"m/s" range:"0,200" slider:"0,25" help:"Speed of a wall jump away from the wall."`
	JumpLock   float64 `toml:"jump_lock" unit:"s" range:"0,5" slider:"0,0.5" help:"Time after a wall jump in which neither steering nor braking acts."`
	Reach      float64 `toml:"reach" unit:"m" range:"0,2" slider:"0,0.5" help:"Widest gap across which a wall can be jumped off."`
}

func (set *WallSettings) setDefaults() {
	*set = WallSettings{JumpSpeed: 5, JumpLock: 0.15, Reach: 0.05}
}

type wallState struct {
	away  Stick            `column:"wall.away"` // from the last wall; in the frame, so that it follows up
	solid collision.Handle `column:"wall.solid"`
	grace float64          `column:"wall.grace"` // seconds in which a press still jumps off that wall
	lock  float64          `column:"wall.lock"`  // seconds until steering acts again
	slid  float64          `column:"wall.slid"`  // seconds of sliding since it last stood or jumped
}

type wallMoves struct {
	set   *WallSettings
	state Slot[wallState]
}

func (set *WallSettings) declare(c *Controller) (Ability, error) {
	state, err := Reserve[wallState](c)
	w := &wallMoves{set: set, state: state}
	return Ability{
		Name:  "wall",
		Title: "Walls",
		Mode:  ModeRules{Number: WallSliding, Name: "wall_sliding", Tag: TagWallSliding, Variant: true},
		Events: []EventRule{
			{Kind: WallJumped, Name: "wall jumped", Cue: Cue{Name: "wall_jump", Tag: "GameplayCue.Movement.WallJump", Answers: Jump}},
			{Kind: WallCaught, Name: "wall caught", Cue: Cue{Name: "wall_slide", Tag: "GameplayCue.Movement.WallSlide"}},
		},
		Sense:    w,
		Switches: []*float64{&set.SlideSpeed, &set.JumpHeight},
		Reset:    w.reset,
	}, err
}

func (w *wallMoves) reset(s *State, _ Interruption) { w.state.Set(s, wallState{}) }

func (w *wallMoves) Move(b *Body) {
	s := b.State()
	if s.BaseMode() != Falling {
		return
	}
	if w.set.SlideSpeed == 0 && w.set.JumpHeight == 0 {
		b.SetVariant(WallSliding, false)
		return
	}
	now := w.state.Get(s)
	wall, found := w.findWall(b, &now)
	if found {
		now.away = s.StickToward(wall.Normal.Flatten(s.Up()).Unit())
		now.solid = wall.Solid
		now.grace = b.Settings().Jump.Coyote + TimeSlack
	}
	jumps := w.set.JumpHeight > 0 && now.grace > 0 && b.JumpBuffer() > 0 && !b.CanJump()
	if jumps {
		w.jump(b, &now)
	}
	slides := found && !jumps && w.slidesOn(b, wall)
	if slides {
		w.slide(b, wall, &now)
	}
	b.SetVariant(WallSliding, slides)
	if now.lock > TimeSlack {
		b.Coast(now.lock)
		b.TurnToward(now.away)
	}
	now.grace = max(0, now.grace-b.Seconds())
	now.lock = max(0, now.lock-b.Seconds())
	w.state.Set(s, now)
}

// How far a surface may lean from upright and be a wall, as sines. An edge must be beside the
// body and not under its round foot, or every kerb could be jumped off.
const (
	mostFaceLean = 0.45
	mostEdgeLean = 0.05
)

// wallTouch is the gap within which a wall can be slid down.
const wallTouch = 0.02 // m

// findWall returns the nearest wall in reach. Of two that are both touched, it prefers the one that is steered into.
func (w *wallMoves) findWall(b *Body, now *wallState) (wall collision.Contact, found bool) {
	s := b.State()
	best := math.Inf(-1)
	for c := range b.Contacts(max(w.set.Reach, wallTouch)) {
		lean := math.Abs(c.Normal.Dot(s.Up()))
		if lean > mostFaceLean || c.Edge && lean > mostEdgeLean || b.Walkable(c.Normal) {
			continue
		}
		justLeft := now.lock > 0 && c.Normal.Dot(s.Along(now.away)) > 0.5
		// The slight preference is too small to favour a seam's edge over the face beside it.
		const preference = 1e-6 // m
		score := c.Depth - float64(preference*b.Wish().Dot(c.Normal))
		if !justLeft && score > best {
			wall = c
			best = score
			found = true
		}
	}
	return wall, found
}

// leastPress is how far the stick must lead into a wall to slide on it.
const leastPress = 0.25

func (w *wallMoves) slidesOn(b *Body, wall collision.Contact) bool {
	s := b.State()
	if w.set.SlideSpeed == 0 || wall.Depth < -wallTouch || b.Wish().Dot(wall.Normal) > -leastPress {
		return false
	}
	return s.Velocity().Sub(b.SurfaceVelocity(wall)).Dot(s.Gravity().Up()) <= 0 && !s.Tags().Has(TagDashing)
}

func (w *wallMoves) slide(b *Body, wall collision.Contact, now *wallState) {
	s := b.State()
	b.MoveWith(b.SurfaceVelocity(wall))
	if s.Mode() != WallSliding {
		b.Raise(WallCaught, -s.OwnVelocity().Dot(s.Gravity().Up()))
	}
	limit := w.set.SlideSpeed
	if w.set.SlideFade > 0 {
		midChord := now.slid + float64(b.Seconds()/2)
		limit = geom.Lerp(limit, b.Settings().Air.TerminalSpeed, min(1, midChord/w.set.SlideFade))
	}
	b.LimitFall(limit)
	now.slid += b.Seconds()
}

// jump leaves the last wall, in that wall's frame, and keeps the speed along it.
func (w *wallMoves) jump(b *Body, now *wallState) {
	s := b.State()
	away := s.Along(now.away)
	b.MoveWith(b.SurfaceVelocity(collision.Contact{Solid: now.solid, Point: s.Center()}))
	b.SetVelocity(s.OwnVelocity().Flatten(away).AddScaled(away, w.set.JumpSpeed))
	b.SetFacing(away)
	b.Raise(WallJumped, b.Jump(w.set.JumpHeight))
	*now = wallState{away: now.away, lock: w.set.JumpLock}
}
