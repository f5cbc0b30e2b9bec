package netcode

import (
	"math"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/net/wire"
)

// remotes is the other players' latest snapshots, and the moment of them that is shown.
type remotes struct {
	snapshots    []snapshot
	time         float64
	baseRotation bool
}

type snapshot struct {
	time    float64
	players []wire.Remote
}

// remoteDelay is how far behind the newest snapshot the picture runs: enough to lose two.
const remoteDelay = 3.5 / snapshotRate

func (r *remotes) add(time float64, players []wire.Remote) {
	r.snapshots = append(slices.Delete(r.snapshots, 0, max(0, len(r.snapshots)-snapshotRate)), snapshot{time, players})
}

func (r *remotes) pass(elapsed float64) {
	if len(r.snapshots) == 0 {
		return
	}
	off := r.snapshots[len(r.snapshots)-1].time - remoteDelay - r.time
	if r.time += elapsed * (1 + geom.Clamp(2*off, -1, 0.3)); math.Abs(off) > 0.5 {
		r.time += off
	}
}

// OthersTick returns the server's tick that the other players are shown at.
func (c *Client) OthersTick() int64 { return int64(c.remotes.time * c.rate) }

// EachOther reports the other players. moment is the time at which the viewer draws moving solids.
func (c *Client) EachOther(moment float64, each func(player int, pose engine.Pose)) {
	r := &c.remotes
	if len(r.snapshots) == 0 {
		return
	}
	next := slices.IndexFunc(r.snapshots, func(s snapshot) bool { return s.time > r.time })
	if next < 0 {
		next = len(r.snapshots) - 1
	}
	from, to := &r.snapshots[max(next-1, 0)], &r.snapshots[next]
	share, radius := geom.Clamp((r.time-from.time)/max(to.time-from.time, 1e-9), 0, 1), c.Settings().Body.Radius
	for _, b := range to.players {
		pose := place(&b, to.time, moment, c.World, radius, r.baseRotation)
		if i := slices.IndexFunc(from.players, func(a wire.Remote) bool { return a.Player == b.Player && a.Visit == b.Visit && a.Cuts == b.Cuts }); i >= 0 {
			a := place(&from.players[i], from.time, moment, c.World, radius, r.baseRotation)
			pose.Feet, pose.Velocity = a.Feet.Lerp(pose.Feet, share), a.Velocity.Lerp(pose.Velocity, share)
			pose.Up = a.Up.Lerp(pose.Up, share).UnitOr(pose.Up)
			pose.Facing = a.Facing.Lerp(pose.Facing, share).Flatten(pose.Up).UnitOr(pose.Up.Perpendicular())
			pose.EyeHeight, pose.Grounded = geom.Lerp(a.EyeHeight, pose.EyeHeight, share), a.Grounded && pose.Grounded
		}
		pose.Floor, pose.GravityUp = pose.Up, pose.Up
		pose.Forward = geom.Between(geom.Vec{Y: 1}, pose.Up, geom.Vec{Z: 1}).Apply(c.World.Level().Facing).Flatten(pose.Up).UnitOr(pose.Facing)
		each(int(b.Player), pose)
	}
}

// place puts a snapshot of a player in the world as it is at another moment. A rider
// goes with its base, and without rotation, keeps the angle that the base had then.
func place(r *wire.Remote, taken, moment float64, w *engine.World, radius float64, rotation bool) engine.Pose {
	var frame geom.Transform
	if solids := w.Level().Solids; r.Relative && uint64(r.Frame) < uint64(len(solids)) {
		base := &solids[r.Frame].Body
		if frame = base.PoseAt(moment); !rotation {
			frame.Rotation = base.PoseAt(taken).Rotation
		}
	}
	turn := frame.Rotation.Apply
	return engine.Pose{
		Time: moment, Feet: frame.ToWorld(r.Feet), Up: turn(r.Up), Facing: turn(r.Facing).Flatten(turn(r.Up)).UnitOr(turn(r.Up).Perpendicular()),
		Velocity: turn(r.Velocity), Radius: radius, Height: max(r.Height, 2*radius), EyeHeight: r.EyeHeight,
		Tags: r.Tags, Cuts: uint32(r.Cuts) | uint32(r.Visit)<<3, Grounded: r.Grounded, Base: r.Base,
	}
}

// capsules appends the newest word of where the others are, for prediction to collide with.
func (r *remotes) capsules(all []collision.Capsule, w *engine.World, radius float64) []collision.Capsule {
	if n := len(r.snapshots); n > 0 {
		for _, p := range r.snapshots[n-1].players {
			if pose := place(&p, r.snapshots[n-1].time, w.Time(), w, radius, true); p.Player != wire.Companion {
				all = append(all, pose.Capsule())
			}
		}
	}
	return all
}
