package export

import (
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/movement"
)

// frame is the length of Unreal's steps in the fit. It steps once a frame, so its curves vary a little with the rate.
const frame = 1.0 / 60 // s

// A curve is what our controller does when the stick changes, at the end of each frame.
type curve struct {
	name       string
	from, wish geom.Vec // the velocity before, and the stick's new direction
	velocities []geom.Vec
	travel     geom.Vec
}

func measureCurves(s *config.Settings) []curve {
	var (
		rest   movement.Command
		walk   = movement.Command{Stick: movement.Stick{Forward: 1}}
		sprint = movement.Command{Stick: walk.Stick, Buttons: movement.Sprint}
	)
	return []curve{
		measureCurve(s, "start", rest, movement.Stick{Forward: 1}),
		measureCurve(s, "stop", walk, movement.Stick{}),
		measureCurve(s, "stop from sprint", sprint, movement.Stick{}),
		measureCurve(s, "quarter turn", walk, movement.Stick{Right: 1}),
		measureCurve(s, "reversal", walk, movement.Stick{Forward: -1}),
	}
}

// measureCurve goes on for as long again as the velocity took to settle, since Unreal's may settle later.
func measureCurve(s *config.Settings, name string, before movement.Command, stick movement.Stick) curve {
	const mostFrames = 600
	r := outcome.NewRig(s)
	r.RunUp(before)
	start := r.Feet()
	c := curve{name: name, from: r.Velocity(), wish: geom.V(stick.Forward, 0, stick.Right)}
	for frames := 2; len(c.velocities) < min(frames, mostFrames); {
		was := r.Velocity()
		r.Step(movement.Command{Stick: stick}, frame)
		c.velocities = append(c.velocities, r.Velocity())
		if was.Dist(r.Velocity()) > 1e-9 {
			frames = 2 * len(c.velocities)
		}
	}
	c.travel = r.Feet().Sub(start)
	return c
}

// unrealGround is how a CharacterMovementComponent walks, in metres, with separate
// braking friction and a BrakingFrictionFactor of 1.
type unrealGround struct {
	speed, acceleration, friction float64
	brakingFriction, braking      float64
}

// next returns the velocity a frame later.
func (u unrealGround) next(v, wish geom.Vec) geom.Vec {
	if wish != (geom.Vec{}) {
		// Friction swings the velocity toward the stick, and so does nothing in a straight line.
		swung := v.Lerp(wish.Scale(v.Len()), min(u.friction*frame, 1))
		return swung.AddScaled(wish, u.acceleration*frame).Limit(u.speed)
	}
	const crawl = 0.1 // m/s, under which braking stops dead
	speed := v.Len() - (u.brakingFriction*v.Len()+u.braking)*frame
	if speed <= 0 || u.braking > 0 && speed <= crawl {
		return geom.Vec{}
	}
	return v.Limit(speed)
}

// curveError is how far Unreal's velocity strays from ours, and how far apart the two characters end.
type curveError struct{ squares, worst, apart float64 }

func (u unrealGround) errorOn(c *curve) (e curveError) {
	v := c.from
	var travel geom.Vec
	for _, ours := range c.velocities {
		v = u.next(v, c.wish)
		travel = travel.AddScaled(v, frame) // it moves by the velocity at the frame's end
		gap := v.Dist(ours)
		e.squares += gap * gap
		e.worst = max(e.worst, gap)
	}
	e.apart = travel.Dist(c.travel)
	return e
}

// fitGround finds the friction and braking with the least squared error in velocity.
// Speed and acceleration mean the same in both, and so are kept.
func fitGround(speed float64, rates steadyRates, curves []curve) unrealGround {
	u := unrealGround{speed: speed, acceleration: rates.acceleration}
	squares := func(stopping bool) (sum float64) {
		for i := range curves {
			if (curves[i].wish == geom.Vec{}) == stopping {
				sum += u.errorOn(&curves[i]).squares
			}
		}
		return sum
	}
	const mostFriction = 1 / frame // which already takes all of the velocity in a frame
	minimise(&u.friction, 0, mostFriction, func() float64 { return squares(false) })
	bestBraking := func() float64 {
		return minimise(&u.braking, rates.braking, 2*rates.braking, func() float64 { return squares(true) })
	}
	minimise(&u.brakingFriction, 0, mostFriction, bestBraking)
	bestBraking()
	return u
}

// minimise sets x to where a cost is least, from 0 to a limit, and returns that cost. The cost has kinks,
// so it searches an ever finer grid, of numbers with two decimals. It keeps the guess unless another is really better.
func minimise(x *float64, guess, limit float64, cost func() float64) float64 {
	const points, rounds = 8, 6
	*x = guess
	best, least := guess, cost()
	low, high := 0.0, limit
	for range rounds {
		step := (high - low) / points
		for i := range points + 1 {
			*x = math.Round(100*(low+step*float64(i))) / 100
			if c := cost(); c < least-math.Max(1e-12, least*1e-6) {
				best, least = *x, c
			}
		}
		low, high = max(0, best-step), min(limit, best+step)
	}
	*x = best
	return least
}
