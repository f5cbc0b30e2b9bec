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

// A pool is a bounded set. When it is full, the oldest place is used again.
type pool[T particle | jet | shake | decal] struct {
	items []T
	next  int
}

func (p *pool[T]) add(item T, limit int) {
	if p.items == nil {
		p.items = make([]T, 0, limit)
	}
	if len(p.items) < limit {
		p.items = append(p.items, item)
		return
	}
	p.items[p.next], p.next = item, (p.next+1)%limit
}

func (p *pool[T]) clone() pool[T] { return pool[T]{append([]T(nil), p.items...), p.next} }

// keep steps every item, and frees those that have ended.
func (p *pool[T]) keep(alive func(*T) bool) {
	kept := p.items[:0]
	for i := range p.items {
		if alive(&p.items[i]) {
			kept = append(kept, p.items[i])
		}
	}
	p.items = kept
}

// The sizes of the pools.
const (
	MaxParticles = 512
	maxJets      = 32
	maxShakes    = 8
	maxDecals    = 5 // each costs the renderer a little at every point that it shades
)

// A life is how far through its time something is.
type life struct{ age, seconds float64 }

func (l *life) pass(dt float64) (alive bool) {
	l.age += dt
	return l.age < l.seconds
}

func (l *life) share() float64 { return l.age / l.seconds }

type particle struct {
	life
	at, velocity geom.Vec
	size         float64
	color, core  color.RGBA
	dust         bool
}

type jet struct {
	life
	cues.Burst
	on     *anim.Skeleton
	nozzle geom.Vec
	owed   float64 // particles
}

type shake struct {
	life
	cues.Shake
	toward geom.Vec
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

// Clone returns a stage that plays on from here by itself.
func (s *System) Clone() System {
	return System{
		particles: s.particles.clone(), jets: s.jets.clone(), shakes: s.shakes.clone(), decals: s.decals.clone(),
		random: s.random, clock: s.clock,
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
		j := jet{life: life{seconds: b.Seconds}, Burst: b, on: at.Skeleton}
		j.nozzle = j.place()
		s.jets.add(j, maxJets)
	}
	for _, k := range effects.Shakes {
		if at.Own {
			s.shakes.add(shake{life{seconds: k.Seconds}, k, at.Event.Direction}, maxShakes)
		}
	}
	for _, d := range effects.Decals {
		const reach = 2.5 // m
		e := &at.Event
		s.query.Begin(at.Solids, at.Time)
		if hit, ok := s.query.Ray(e.At.AddScaled(e.Up, 0.3), e.Up.Scale(-reach), nil); ok {
			pose := at.Solids.Solid(hit.Solid).PoseAt(at.Time)
			s.decals.add(decal{life{seconds: d.Seconds}, d, hit.Solid, pose.ToLocal(hit.Point), pose.Rotation.Inverse().Apply(hit.Normal.Neg())}, maxDecals)
		}
	}
}

// spread returns a number from -1 to 1.
func (s *System) spread() float64 { return float64(s.random.Uint64()>>11)/(1<<52) - 1 }

func (s *System) scatter() geom.Vec { return geom.V(s.spread(), s.spread(), s.spread()) }

func (s *System) puff(b *cues.Burst, at geom.Vec, scale float64) {
	scale *= b.Scale
	for range int(2 + 8*min(b.Scale, 2)) {
		out := s.scatter().Flatten(b.Direction).Unit()
		s.particles.add(particle{
			life: life{seconds: b.Seconds * (1 + 0.3*s.spread())}, at: at.AddScaled(out, 0.15*scale).AddScaled(b.Direction, 0.05*scale),
			velocity: out.Scale(2.2*scale).AddScaled(b.Direction, 0.7*scale), size: 0.2 * scale, color: b.Color, core: b.Color, dust: true,
		}, MaxParticles)
	}
}

func (j *jet) place() geom.Vec {
	offset := j.Offset.Scale(j.on.Scale)
	return j.on.Socket(j.Socket).Point(offset.X, offset.Y, offset.Z)
}

// power is how hard a jet burns: at once, and then dying away.
func (j *jet) power() float64 { return math.Sqrt(max(0, 1-j.share()*j.share())) }

// Pass lets some seconds go by. Call it after the skeletons are posed.
func (s *System) Pass(dt float64) {
	const (
		drag             = 7   // 1/s
		particlesASecond = 260 // from each jet
	)
	s.clock += dt
	slowed := math.Exp(-drag * dt)
	s.particles.keep(func(p *particle) bool {
		p.at, p.velocity = p.at.AddScaled(p.velocity, (1-slowed)/drag), p.velocity.Scale(slowed)
		return p.pass(dt)
	})
	s.jets.keep(func(j *jet) bool {
		from, scale := j.nozzle, j.Scale*j.on.Scale
		if j.nozzle = j.place(); from.Dist(j.nozzle) > 200*dt+1 { // a teleport leaves no trail
			from = j.nozzle
		}
		// They are spread along the nozzle's path, so a slow frame leaves a trail and not a clump.
		count := math.Floor(j.owed + particlesASecond*dt)
		j.owed += particlesASecond*dt - count
		for i := range int(count) {
			early := 1 - (float64(i)+0.5)/count
			velocity := j.Direction.Scale(7+2*s.spread()).AddScaled(s.scatter(), 0.9).Scale(scale * j.power())
			s.particles.add(particle{
				life: life{early * dt, 0.26 + 0.1*s.spread()}, at: j.nozzle.Lerp(from, early).AddScaled(velocity, early*dt), velocity: velocity,
				size: 0.15 * scale * (0.5 + 0.5*j.power()), color: j.Color, core: j.Core,
			}, MaxParticles)
		}
		return j.pass(dt)
	})
	s.shakes.keep(func(k *shake) bool { return k.pass(dt) })
	s.decals.keep(func(d *decal) bool { return d.pass(dt) })
}
