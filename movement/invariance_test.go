package movement_test

import (
	"flag"
	"slices"
	"testing"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/movement"
)

var courses = flag.Int("courses", 150, "how many random courses each invariance is tried on")

// beat is how long each command of a course is held. It is a whole number of ticks at every rate tried.
const beat = 0.1 // s

// A course is a random level under a random up, a random character, and a run through it.
type course struct {
	place    geom.Transform
	solids   []collision.Solid
	settings movement.Settings
	commands []movement.Command
}

func randomCourse(seed, beats int) course {
	r := testbed.Seeded(seed)
	c := course{place: geom.Transform{At: r.Vec(-50, 50), Rotation: r.Rotation()}}
	c.add(collision.Box(v(200, 1, 200)), v(0, -0.5, 0), geom.Rotation{})
	for range 4 + r.IntN(12) {
		shape := r.Shape()
		turn := geom.Turn(v(0, 1, 0), r.Between(0, 360))
		if r.IntN(3) == 0 {
			turn = r.Rotation()
		}
		clearOfSpawn := shape.Bounds().Center().Len() + shape.Bounds().Size().Len()/2 + 1
		at := geom.Turn(v(0, 1, 0), r.Between(0, 360)).Apply(v(clearOfSpawn+r.Between(0, 4), r.Between(-0.5, 1), 0))
		c.add(shape, at, turn)
	}
	c.settings = randomSettings(r)
	c.settings.Gravity.Direction = c.place.Rotation.Apply(v(0, -1, 0))
	var command movement.Command
	for i := range beats {
		if i == 0 || r.IntN(3) == 0 {
			command = r.Command()
			command.Buttons &^= movement.Fly // flight is in the world's frame
		}
		c.commands = append(c.commands, command)
	}
	return c
}

func (c *course) add(shape *collision.Shape, at geom.Vec, turn geom.Rotation) {
	place := geom.Transform{At: c.place.ToWorld(at), Rotation: turn.Then(c.place.Rotation)}
	c.solids = append(c.solids, collision.Solid{Shape: shape, Place: place})
}

func randomSettings(r testbed.Random) movement.Settings {
	s := movement.DefaultSettings()
	s.Body.Radius = r.Between(0.2, 0.7)
	s.Jump.FallGravity = r.Between(1, 3)
	s.Jump.ApexGravity = r.Between(0.5, 1)
	s.Air.TerminalSpeed = r.Between(5, 55)
	s.Stance.AirCrouch = r.IntN(2) == 0
	s.Dash.Charges = int64(r.IntN(3))
	s.DoubleJump.Count = int64(r.IntN(3))
	if r.IntN(3) == 0 {
		s.Gravity.Mode = gravity.Probes
		s.Gravity.Predictive = r.IntN(2) == 0
	}
	return s
}

// run plays the course from a start, with the whole level moving at a velocity. It returns
// where the centre of the round foot is in the level after each beat.
func (c *course) run(rate float64, start, velocity geom.Vec) (path []geom.Vec) {
	var solids []collision.Solid
	for _, s := range c.solids {
		solids = append(solids, moving(s, velocity))
	}
	b := testbed.New(solids...)
	b.Rate = rate
	b.Settings = c.settings
	b.At(c.place.ToWorld(start))
	for _, command := range c.commands {
		b.Run(beat, command)
		path = append(path, c.place.ToLocal(b.Capsule().A.AddScaled(velocity, -b.Time())))
	}
	return path
}

// farthest returns the greatest distance between two paths at any one beat.
func farthest(a, b []geom.Vec) (distance float64) {
	for i := range a {
		distance = max(distance, a[i].Dist(b[i]))
	}
	return distance
}

// sensitivity returns how far the run strays from a path if it starts a little to any side.
// A run that grazes an edge may go either way round it, and then no bound can hold.
func (c *course) sensitivity(rate, aside float64, path []geom.Vec) (distance float64) {
	for degrees := 0.0; degrees < 360; degrees += 30 {
		start := geom.Turn(v(0, 1, 0), degrees).Apply(v(aside, 0, 0))
		distance = max(distance, farthest(path, c.run(rate, start, geom.Vec{})))
	}
	return distance
}

func TestARunOnASteadyBaseIsTheRunOnStillGround(t *testing.T) {
	const bound = 0.001          // m
	const slop = 1e-6            // m: collision's own tolerance
	const stepBesideAWall = 1082 // it meets both at once, and rounding decides which is first
	sensitive := 0
	for _, seed := range append(seedsUpTo(*courses), stepBesideAWall) {
		c, r := randomCourse(seed, 30), testbed.Seeded(-1-seed)
		rate := []float64{10, 30, 60, 60, 240}[r.IntN(5)]
		velocity := r.Direction().Scale(r.Between(0.5, 30))
		still := c.run(rate, geom.Vec{}, geom.Vec{})
		off := farthest(still, c.run(rate, geom.Vec{}, velocity))
		switch {
		case off <= bound:
		case c.sensitivity(rate, slop, still) > bound:
			sensitive++
		default:
			t.Errorf("seed %d, at %v Hz and %.1f m/s: %.4f m off", seed, rate, velocity.Len(), off)
		}
	}
	t.Logf("%d of %d courses turn on a micrometre", sensitive, *courses)
	if sensitive > *courses/100 {
		t.Error("that is too many")
	}
}

// rateBound is how far from the true end a run may finish: two ticks' travel at its greatest speed.
// A wall or a floor is noticed within 1/60 s at any rate, but the probes look only once a tick.
func (c *course) rateBound(rate float64) float64 {
	if c.settings.Gravity.Mode != gravity.Probes {
		rate = max(rate, 60)
	}
	return 2 * c.settings.Dash.Speed / rate
}

func TestARunEndsInTheSamePlaceAtAnyTickRate(t *testing.T) {
	const reference = 1000 // Hz
	var misses []float64
	sensitive := 0
	for seed := range *courses {
		c := randomCourse(seed, 15)
		want := c.run(reference, geom.Vec{}, geom.Vec{})
		for _, rate := range []float64{10, 30, 60, 120, 240} {
			got, bound := c.run(rate, geom.Vec{}, geom.Vec{}), c.rateBound(rate)
			off := got[len(got)-1].Dist(want[len(want)-1])
			misses = append(misses, off)
			switch {
			case off <= bound:
			case c.sensitivity(reference, bound/2, want) > bound:
				sensitive++
			default:
				t.Errorf("seed %d, at %v Hz: %.3f m off, and the bound is %.3f", seed, rate, off, bound)
			}
		}
	}
	slices.Sort(misses)
	median := misses[len(misses)/2]
	t.Logf("the median run is %.4f m off, and %d of %d turn on a graze", median, sensitive, len(misses))
	if median > 0.005 || sensitive > len(misses)*3/100 {
		t.Error("that is too much")
	}
}
