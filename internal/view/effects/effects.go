// Package effects plays what cues return: particles, shake and marks on the ground.
// It runs on a pane's own frames, so it follows pause and slow motion, and all its
// memory is fixed, so it cannot grow however much is played.
package effects

import (
	"image/color"
	"math"
	"math/rand/v2"

	"example.com/footfall/collision"
	"example.com/footfall/cues"
	"example.com/footfall/geom"
	"example.com/footfall/internal/view/anim"
)

// The sizes of the pools.
const (
	MaxParticles = 512
	maxJets      = 32
	maxShakes    = 8
	maxDecals    = 5 // each costs the renderer a little at every point that it shades
)

// A life is how far through its time something is.
type life struct{ age, seconds float64 }

// pass ages it by some seconds.
func (l *life) pass(dt float64) (alive bool) {
	l.age += dt
	return l.age < l.seconds
}

// share returns how much of its time has gone, from 0 to 1.
func (l *life) share() float64 { return l.age / l.seconds }

type particle struct {
	life
	at, velocity geom.Vec
	size         float64
	color, core  color.RGBA
	dust         bool
}

// A jet is a burst that follows a socket of a skeleton, and emits particles as it goes.
type jet struct {
	life
	cues.Burst
	skeleton *anim.Skeleton
	nozzle   geom.Vec // where the socket was in the last frame
	owed     float64  // the fraction of a particle that was due, and not yet emitted
}

type shake struct {
	life
	cues.Shake
}

type decal struct {
	life
	cues.Decal
	solid    collision.Handle
	at, down geom.Vec // in the solid's frame
}

// System is one pane's effects. The zero value is ready.
type System struct {
	particles pool[particle]
	jets      pool[jet]
	shakes    pool[shake]
	decals    pool[decal]
	random    rand.PCG
	query     collision.Query
	clock     float64
}

// Clone returns a copy that plays on from here by itself.
func (s *System) Clone() System {
	return System{
		particles: s.particles.clone(),
		jets:      s.jets.clone(),
		shakes:    s.shakes.clone(),
		decals:    s.decals.clone(),
		random:    s.random,
		clock:     s.clock,
	}
}

// Live returns how many particles and jets are in use.
func (s *System) Live() int { return len(s.particles.items) + len(s.jets.items) }

// Place is where an event's effects go.
type Place struct {
	Event    cues.Event
	Skeleton *anim.Skeleton
	Own      bool // it is the character that the camera follows
	Solids   *collision.World
	Time     float64
}

// Play starts the effects that are seen. Sound and rumble are the caller's.
func (s *System) Play(effects *cues.Effects, at Place) {
	for _, b := range effects.Bursts {
		if b.Socket == "" {
			s.puff(&b, at.Event.At, at.Skeleton.Scale)
			continue
		}
		j := jet{life: life{seconds: b.Seconds}, Burst: b, skeleton: at.Skeleton}
		j.nozzle = j.place()
		s.jets.add(j, maxJets)
	}
	for _, k := range effects.Shakes {
		if at.Own {
			s.shakes.add(shake{life{seconds: k.Seconds}, k}, maxShakes)
		}
	}
	for _, d := range effects.Decals {
		s.markGround(d, &at)
	}
}

// markGround puts a decal on the solid under an event, if there is one within reach.
func (s *System) markGround(d cues.Decal, at *Place) {
	const reach = 2.5 // m
	e := &at.Event
	s.query.Begin(at.Solids, at.Time)
	hit, ok := s.query.Ray(e.At.AddScaled(e.Up, 0.3), e.Up.Scale(-reach), nil)
	if !ok {
		return
	}
	pose := at.Solids.Solid(hit.Solid).PoseAt(at.Time)
	s.decals.add(decal{
		life:  life{seconds: d.Seconds},
		Decal: d,
		solid: hit.Solid,
		at:    pose.ToLocal(hit.Point),
		down:  pose.Rotation.Inverse().Apply(hit.Normal.Neg()),
	}, maxDecals)
}

// spread returns a number from -1 to 1.
func (s *System) spread() float64 { return float64(s.random.Uint64()>>11)/(1<<52) - 1 }

func (s *System) scatter() geom.Vec { return geom.V(s.spread(), s.spread(), s.spread()) }

// puff throws a ring of dust outward from a point.
func (s *System) puff(b *cues.Burst, at geom.Vec, scale float64) {
	scale *= b.Scale
	for range int(2 + 8*min(b.Scale, 2)) {
		out := s.scatter().Flatten(b.Direction).Unit()
		s.particles.add(particle{
			life:     life{seconds: b.Seconds * (1 + 0.3*s.spread())},
			at:       at.AddScaled(out, 0.15*scale).AddScaled(b.Direction, 0.05*scale),
			velocity: out.Scale(2.2*scale).AddScaled(b.Direction, 0.7*scale),
			size:     0.2 * scale,
			color:    b.Color,
			core:     b.Color,
			dust:     true,
		}, MaxParticles)
	}
}

// place returns where the nozzle is on the skeleton as it is posed now.
func (j *jet) place() geom.Vec {
	offset := j.Offset.Scale(j.skeleton.Scale)
	return j.skeleton.Socket(j.Socket).Point(offset.X, offset.Y, offset.Z)
}

// power is how hard a jet burns. It starts at 1, and dies away to 0.
func (j *jet) power() float64 { return math.Sqrt(max(0, 1-j.share()*j.share())) }

// Pass lets some seconds go by. Call it after the skeletons are posed.
func (s *System) Pass(dt float64) {
	const drag = 7 // 1/s
	s.clock += dt
	slowed := math.Exp(-drag * dt)
	s.particles.update(func(p *particle) bool {
		p.at = p.at.AddScaled(p.velocity, (1-slowed)/drag)
		p.velocity = p.velocity.Scale(slowed)
		return p.pass(dt)
	})
	s.jets.update(func(j *jet) bool {
		s.emit(j, dt)
		return j.pass(dt)
	})
	s.shakes.update(func(k *shake) bool { return k.pass(dt) })
	s.decals.update(func(d *decal) bool { return d.pass(dt) })
}

// emit moves a jet's nozzle, and adds the particles of some seconds. They are
// spread along the nozzle's path, so a slow frame leaves a trail and not a clump.
func (s *System) emit(j *jet, dt float64) {
	const particlesASecond = 260
	from := j.nozzle
	j.nozzle = j.place()
	if teleported := from.Dist(j.nozzle) > 200*dt+1; teleported {
		from = j.nozzle
	}
	scale := j.Scale * j.skeleton.Scale
	count := math.Floor(j.owed + particlesASecond*dt)
	j.owed += particlesASecond*dt - count
	for i := range int(count) {
		early := 1 - (float64(i)+0.5)/count // the share of the frame since it was emitted
		velocity := j.Direction.Scale(7+2*s.spread()).AddScaled(s.scatter(), 0.9).Scale(scale * j.power())
		s.particles.add(particle{
			life:     life{early * dt, 0.26 + 0.1*s.spread()},
			at:       j.nozzle.Lerp(from, early).AddScaled(velocity, early*dt),
			velocity: velocity,
			size:     0.15 * scale * (0.5 + 0.5*j.power()),
			color:    j.Color,
			core:     j.Core,
		}, MaxParticles)
	}
}
