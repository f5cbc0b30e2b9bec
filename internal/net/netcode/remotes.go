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
	stale := max(0, len(r.snapshots)-snapshotRate) // about a second of them is kept
	r.snapshots = append(slices.Delete(r.snapshots, 0, stale), snapshot{time, players})
}

// advance moves the shown moment on, a little fast or slow so as to stay remoteDelay behind.
func (r *remotes) advance(elapsed float64) {
	if len(r.snapshots) == 0 {
		return
	}
	off := r.snapshots[len(r.snapshots)-1].time - remoteDelay - r.time
	r.time += elapsed * (1 + geom.Clamp(2*off, -1, 0.3))
	if math.Abs(off) > 0.5 {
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
	share := geom.Clamp((r.time-from.time)/max(to.time-from.time, 1e-9), 0, 1)
	for _, later := range to.players {
		pose := c.poseOf(&later, to.time, moment, r.baseRotation)
		i := slices.IndexFunc(from.players, func(earlier wire.Remote) bool {
			return earlier.Player == later.Player && earlier.Visit == later.Visit && earlier.Cuts == later.Cuts
		})
		if i >= 0 {
			pose = blend(c.poseOf(&from.players[i], from.time, moment, r.baseRotation), pose, share)
		}
		// The wire does not carry these three, so they are made up from the rest.
		pose.Floor = pose.Up
		pose.GravityUp = pose.Up
		tilt := geom.Between(geom.Vec{Y: 1}, pose.Up, geom.Vec{Z: 1})
		pose.Forward = tilt.Apply(c.World.Level().Facing).Flatten(pose.Up).UnitOr(pose.Facing)
		each(int(later.Player), pose)
	}
}

// blend returns the pose that is a share of the way from a to b.
func blend(a, b engine.Pose, share float64) engine.Pose {
	pose := b
	pose.Feet = a.Feet.Lerp(b.Feet, share)
	pose.Velocity = a.Velocity.Lerp(b.Velocity, share)
	pose.Up = a.Up.Lerp(b.Up, share).UnitOr(b.Up)
	pose.Facing = a.Facing.Lerp(b.Facing, share).Flatten(pose.Up).UnitOr(pose.Up.Perpendicular())
	pose.EyeHeight = geom.Lerp(a.EyeHeight, b.EyeHeight, share)
	pose.Grounded = a.Grounded && b.Grounded
	return pose
}

// poseOf puts a player, from a snapshot taken at one time, in the world as it is at another moment.
// A rider goes with its base. Without baseRotation, it keeps the angle that the base had in the snapshot.
func (c *Client) poseOf(r *wire.Remote, taken, moment float64, baseRotation bool) engine.Pose {
	var frame geom.Transform
	if solids := c.World.Level().Solids; r.Relative && uint64(r.Frame) < uint64(len(solids)) {
		base := &solids[r.Frame].Body
		frame = base.PoseAt(moment)
		if !baseRotation {
			frame.Rotation = base.PoseAt(taken).Rotation
		}
	}
	up := frame.Rotation.Apply(r.Up)
	radius := c.Rules().BodyRadius
	return engine.Pose{
		Time:      moment,
		Feet:      frame.ToWorld(r.Feet),
		Up:        up,
		Facing:    frame.Rotation.Apply(r.Facing).Flatten(up).UnitOr(up.Perpendicular()),
		Velocity:  frame.Rotation.Apply(r.Velocity),
		Radius:    radius,
		Height:    max(r.Height, 2*radius),
		EyeHeight: r.EyeHeight,
		Mode:      r.Mode,
		Tags:      r.Tags,
		Cuts:      uint32(r.Cuts) | uint32(r.Visit)<<3, // so that a new player with an old number is a cut too
		Grounded:  r.Grounded,
		Base:      r.Base,
	}
}

// appendOthers appends the other players' capsules from the newest snapshot, for prediction to collide with.
func (c *Client) appendOthers(capsules []collision.Capsule) []collision.Capsule {
	if len(c.remotes.snapshots) == 0 {
		return capsules
	}
	newest := &c.remotes.snapshots[len(c.remotes.snapshots)-1]
	for _, p := range newest.players {
		if p.Player != wire.Companion {
			pose := c.poseOf(&p, newest.time, c.World.Time(), true)
			capsules = append(capsules, pose.Capsule())
		}
	}
	return capsules
}
