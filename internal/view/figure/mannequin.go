// Package figure turns a posed skeleton into things to draw: the mannequin, and
// the outlines that stand for it in overlays.
package figure

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/footfall/geom"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/render"
)

var (
	shell = color.RGBA{0xf4, 0xf5, 0xf7, 0xff}
	joint = color.RGBA{0x39, 0x41, 0x50, 0xff}
	visor = color.RGBA{0x12, 0x16, 0x1f, 0xff}
)

// A builder gathers a figure's parts. Sizes are given in metres for a figure of nominal height, and it scales them.
type builder struct {
	models []render.Model
	scale  float64
}

// add appends a mesh, with its three axes turned and stretched to x, y and z.
func (b *builder) add(mesh *render.Mesh, at, x, y, z geom.Vec, c color.RGBA) {
	b.models = append(b.models, render.Model{Mesh: mesh, At: at, Basis: mgl64.Mat3FromCols(x.Vec3(), y.Vec3(), z.Vec3()), Color: c})
}

// part adds a mesh at an offset in a frame. The offset and the half size are forward, up and right.
func (b *builder) part(mesh *render.Mesh, f anim.Frame, offset, half geom.Vec, c color.RGBA) {
	offset = offset.Scale(b.scale)
	half = half.Scale(b.scale)
	b.add(mesh, f.Point(offset.X, offset.Y, offset.Z), f.Forward.Scale(half.X), f.Up.Scale(half.Y), f.Right().Scale(half.Z), c)
}

func (b *builder) ball(at geom.Vec, radius float64, c color.RGBA) {
	radius *= b.scale
	b.add(ballMesh, at, geom.Vec{X: radius}, geom.Vec{Y: radius}, geom.Vec{Z: radius}, c)
}

// bone adds a limb's segment, which stops a little short so that the joints show.
func (b *builder) bone(from, to, side geom.Vec, radius float64, c color.RGBA) {
	along := to.Sub(from).Unit()
	across := along.Cross(side).UnitOr(along.Perpendicular())
	gap := 0.022 * b.scale
	radius *= b.scale
	b.add(boneMesh, from.AddScaled(along, gap), across.Scale(radius), along.Scale(to.Dist(from)-2*gap), across.Cross(along).Scale(radius), c)
}

// Mannequin appends the jointed body, in a pane's accent colour. From inside its
// own head only the legs are wanted.
func Mannequin(models []render.Model, s *anim.Skeleton, accent color.RGBA, legsOnly bool) []render.Model {
	b := builder{models, s.Scale}
	v := geom.V
	for side, leg := range s.Legs {
		right := s.Feet[side].Right()
		b.bone(leg.Root, leg.Joint, right, 0.078, accent)
		b.ball(leg.Joint, 0.053, joint)
		b.bone(leg.Joint, leg.End, right, 0.058, shell)
		b.ball(leg.End, 0.04, joint)
		const (
			halfFoot = (anim.BallLength + anim.HeelLength) / 2
			halfToes = (anim.ToeLength - anim.BallLength) / 2
			overlap  = 0.014 // so that no gap opens where the foot bends
		)
		b.part(blockMesh, s.Feet[side], v(anim.BallLength-halfFoot, 0.037-anim.AnkleHeight, 0), v(halfFoot+0.005, 0.037, 0.05), joint)
		b.part(blockMesh, s.Toes[side], v(halfToes-overlap, 0.025, 0), v(halfToes+overlap, 0.025, 0.049), joint)
	}
	if legsOnly {
		return b.models
	}
	b.part(blockMesh, s.Pelvis, v(0, 0.025, 0), v(0.1, 0.095, 0.15), joint)
	b.part(ballMesh, s.Chest, v(0, 0.01, 0), v(0.092, 0.12, 0.12), shell)
	b.part(blockMesh, s.Chest, v(0.005, 0.21, 0), v(0.118, 0.155, 0.168), accent)
	b.part(ballMesh, s.Chest, v(0, 0.39, 0), v(0.048, 0.07, 0.048), joint)
	b.part(headMesh, s.Head, v(0.008, 0, 0), v(0.113, 0.118, 0.1), shell)
	b.part(visorMesh, s.Head, v(0.056, 0.012, 0), v(0.074, 0.042, 0.096), visor)
	b.part(blockMesh, s.Chest, v(-0.155, 0.22, 0), v(0.06, 0.125, 0.125), shell)
	for side, arm := range s.Arms {
		right := s.Chest.Right()
		out := float64(2*side-1) * 0.075 * s.Scale
		nozzle := s.Chest.Point(-0.19*s.Scale, 0, out)
		b.bone(nozzle, s.Chest.Point(-0.17*s.Scale, 0.2*s.Scale, out), right, 0.043, joint)
		b.ball(arm.Root, 0.062, joint)
		b.bone(arm.Root, arm.Joint, right, 0.052, shell)
		b.ball(arm.Joint, 0.039, joint)
		b.bone(arm.Joint, arm.End, right, 0.044, shell)
		b.ball(arm.End.AddScaled(arm.End.Sub(arm.Joint), 0.08), 0.047, joint)
	}
	return b.models
}

// Contour appends a shape a little larger than the mannequin, which shows behind it as a line round it.
func Contour(strokes []render.Stroke, s *anim.Skeleton, c color.NRGBA) []render.Stroke {
	first := len(strokes)
	line := func(from, to geom.Vec, width float64) {
		strokes = append(strokes, render.Stroke{
			From:   from,
			To:     to,
			Metres: width * s.Scale,
			Points: 2.6,
			Color:  c,
			Behind: true,
			Joined: len(strokes) > first,
		})
	}
	line(s.Head.At, s.Head.At, 0.24)
	line(s.Pelvis.At, s.Chest.Point(0, 0.27*s.Scale, 0), 0.21)
	line(s.Chest.Point(-0.16*s.Scale, 0.05*s.Scale, 0), s.Chest.Point(-0.15*s.Scale, 0.29*s.Scale, 0), 0.11)
	for side, leg := range s.Legs {
		arm := &s.Arms[side]
		line(leg.Root, leg.Joint, 0.13)
		line(leg.Joint, leg.End, 0.095)
		line(s.Feet[side].Point(-0.025*s.Scale, -0.045*s.Scale, 0), s.Feet[side].Point(0.135*s.Scale, -0.045*s.Scale, 0), 0.06)
		line(arm.Root, arm.Joint, 0.09)
		line(arm.Joint, arm.End, 0.08)
	}
	return strokes
}

// Silhouette appends the body as one flat outline, moved by shift.
func Silhouette(strokes []render.Stroke, s *anim.Skeleton, shift geom.Vec, c color.NRGBA) []render.Stroke {
	first := len(strokes)
	line := func(from, to geom.Vec, width float64) {
		strokes = append(strokes, render.Stroke{
			From:     from.Add(shift),
			To:       to.Add(shift),
			Metres:   width * s.Scale,
			Color:    c,
			Outline:  true,
			Occluded: true,
			Behind:   true,
			Joined:   len(strokes) > first,
		})
	}
	line(s.Head.At, s.Head.At, 0.23)
	line(s.Pelvis.At, s.Chest.Point(0, 0.25*s.Scale, 0), 0.22)
	for side, leg := range s.Legs {
		line(leg.Root, leg.Joint, 0.13)
		line(leg.Joint, leg.End, 0.095)
		line(s.Feet[side].Point(-0.025*s.Scale, -0.045*s.Scale, 0), s.Feet[side].Point(0.135*s.Scale, -0.045*s.Scale, 0), 0.07)
	}
	return strokes
}
