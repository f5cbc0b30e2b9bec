package anim_test

import (
	"math"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/movement"
)

var v = geom.V

func solid(kind engine.ShapeKind, at, size geom.Vec) engine.Solid {
	return engine.Solid{
		Shape: &engine.Shape{Kind: kind, Size: size, Steps: 20},
		Body:  collision.Solid{Place: geom.Transform{At: at}},
	}
}

func floor() engine.Solid { return solid(engine.Box, v(0, -0.5, 0), v(400, 1, 400)) }

// staircase has twenty steps that start at x = 2, and a landing at the top.
func staircase(tread, riser float64) []engine.Solid {
	size := v(20*tread, 20*riser, 200)
	return []engine.Solid{
		floor(),
		solid(engine.Stairs, v(2+size.X/2, size.Y/2, 0), size),
		solid(engine.Box, v(52+size.X, size.Y/2, 0), v(100, size.Y, 200)),
	}
}

// A course is a level, and the body and the display that it is played with.
type course struct {
	level engine.Level
	scale float64 // of the body; 0 means 1
	rate  float64 // frames a second; 0 means 60
	tune  func(*movement.Settings)
	noIK  bool
	build anim.Build
}

func on(spawn geom.Vec, solids ...engine.Solid) course {
	return course{level: engine.Level{Spawn: spawn, Facing: v(1, 0, 0), Solids: solids}}
}

// A walker animates a character on a course.
type walker struct {
	anim.Animator
	course
	settings movement.Settings
	world    *engine.World
	player   *engine.Character
	log      engine.Log
	frames   int
	query    collision.Query

	// The frame before.
	before     anim.Skeleton
	poseBefore engine.Pose
}

func (c course) start() *walker {
	w := &walker{course: c, settings: movement.DefaultSettings()}
	if w.scale == 0 {
		w.scale = 1
	}
	if w.rate == 0 {
		w.rate = 60
	}
	w.settings.Body.Height *= w.scale
	w.settings.Body.Radius *= w.scale
	w.settings.Stance.CrouchHeight *= w.scale
	if c.tune != nil {
		c.tune(&w.settings)
	}
	w.world = engine.NewWorld(&w.level, movement.NewController(w.settings), engine.DefaultTicking())
	w.player = w.world.Spawn(w.log.Reader())
	w.draw(0)
	return w
}

func (w *walker) time() float64 { return float64(w.frames) / w.rate }

func (w *walker) draw(seconds float64) {
	w.Update(anim.Input{
		Pose:     w.player.Drawn(),
		Seconds:  seconds,
		Solids:   w.world.Solids(),
		Settings: &w.settings,
		IK:       !w.noIK,
		Build:    w.build,
	})
	w.query.Begin(w.world.Solids(), w.player.Drawn().Time)
}

func (w *walker) step() {
	w.before = w.Skeleton
	w.poseBefore = w.player.Drawn()
	w.frames++
	w.world.Frame(w.time())
	w.draw(1 / w.rate)
}

// play holds a move, and calls each after every frame.
func (w *walker) play(seconds float64, move geom.Vec, buttons movement.Buttons, each ...func()) {
	w.log.Add(engine.Sample{At: w.time(), Move: move, Command: movement.Command{Buttons: buttons}})
	for range int(seconds * w.rate) {
		w.step()
		for _, check := range each {
			check()
		}
	}
}

func (w *walker) ball(side int) geom.Vec { return w.Skeleton.Toes[side].At }

// clearance returns how far a point is from the nearest solid, up to a limit. It is negative inside one.
func (w *walker) clearance(point geom.Vec) (distance float64, nearest collision.Handle) {
	const radius, limit = 0.001, 0.5
	distance = limit
	for _, c := range w.query.Contacts(nil, collision.Capsule{A: point, B: point, Radius: radius}, limit) {
		if d := radius - c.Depth; d < distance {
			distance, nearest = d, c.Solid
		}
	}
	return distance, nearest
}

// touches reports, from the level's geometry alone, whether the ball of a foot is on the ground.
func (w *walker) touches(side int) bool {
	distance, _ := w.clearance(w.ball(side))
	return math.Abs(distance) < 0.005*w.scale
}

// deepest returns how far the deepest of some joints is within a solid. Each is a ball of some radius, at nominal height.
func (w *walker) deepest(radius float64, joints ...geom.Vec) float64 {
	depth := math.Inf(-1)
	for _, joint := range joints {
		distance, _ := w.clearance(joint)
		depth = max(depth, radius-distance/w.scale)
	}
	return depth
}

// limbsSunk returns how far the deepest knee, shin or hand is within a solid.
func (w *walker) limbsSunk() (depth float64) {
	const radius = 0.045 // m
	for side, leg := range w.Skeleton.Legs {
		depth = max(depth, w.deepest(radius, leg.Joint, leg.Joint.Lerp(leg.End, 0.5), w.Skeleton.Arms[side].End))
	}
	return depth
}
