package overlay

import (
	"image/color"
	"iter"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/tuning/outcome"
	"example.com/footfall/render"
)

// ArcColor is that of the jump's arc and its handles.
var ArcColor = color.NRGBA{0x6a, 0x3d, 0xe8, 0xff}

// ArcShown reports whether a pane draws a jump's arc.
func ArcShown(p *pane.Pane) bool {
	return p.Settings().Overlay.Arc && p.Stage.Player.Pose.Grounded && len(p.Outcomes().Arc) > 0
}

// ArcHeading returns the way that a character's arc goes. In a side view that is always
// along the plane of play, as the jump itself would be, even if the body has only half turned.
func ArcHeading(pose *engine.Pose, camera *render.Camera) geom.Vec {
	if !isSideView(camera) {
		return pose.Facing
	}
	along := pose.Up.Cross(camera.Cut).UnitOr(pose.Facing)
	if along.Dot(pose.Facing) < 0 {
		return along.Neg()
	}
	return along
}

// Jump yields each stretch of a jump's arc from some feet, until it meets a solid.
func Jump(world *engine.World, time float64, arc []outcome.Point, feet, facing, up geom.Vec) iter.Seq2[geom.Vec, geom.Vec] {
	return func(yield func(from, to geom.Vec) bool) {
		followJump(new(collision.Query), world, time, arc, feet, facing, up, yield)
	}
}

func followJump(query *collision.Query, world *engine.World, time float64, arc []outcome.Point, feet, facing, up geom.Vec, yield func(from, to geom.Vec) bool) {
	const clearance = 0.02 // m, so that the ground under the take-off is not in the way
	query.Begin(world.Solids(), time)
	from := feet.AddScaled(up, clearance)
	for _, point := range arc[min(1, len(arc)):] {
		to := feet.AddScaled(facing, point.Distance).AddScaled(up, point.Height+clearance)
		hit, stopped := query.Ray(from, to.Sub(from), nil)
		if stopped {
			to = hit.Point
		}
		if !yield(from, to) || stopped {
			return
		}
		from = to
	}
}

func (p *Painter) jumpArc() {
	heading := ArcHeading(p.pose, &p.Camera)
	followJump(&p.query, p.World, p.Time, p.pane.Outcomes().Arc, p.pose.Feet, heading, p.pose.Up, func(from, to geom.Vec) bool {
		p.lines(render.Stroke{Points: 2, Color: ArcColor, Behind: true}, from, to)
		return true
	})
}
