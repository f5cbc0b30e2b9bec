// Package figure turns a posed skeleton into things to draw: the mannequin, and
// the outlines that stand for it in overlays.
package figure

import (
	"image/color"

	"example.com/footfall/geom"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/render"
)

var (
	shell = color.RGBA{0xf4, 0xf5, 0xf7, 0xff}
	joint = color.RGBA{0x39, 0x41, 0x50, 0xff}
	visor = color.RGBA{0x12, 0x16, 0x1f, 0xff}
)

type builder struct {
	models []render.Model
	scale  float64
}

// part adds a mesh at a place in a frame. Both vectors are forward, up and right, in metres at nominal size.
func (b *builder) part(mesh *render.Mesh, f anim.Frame, at, half geom.Vec, c color.RGBA) {
	at, half = at.Scale(b.scale), half.Scale(b.scale)
	b.models = append(b.models, render.Model{
		Mesh: mesh, At: f.Point(at.X, at.Y, at.Z), Color: c,
		X: f.Forward.Scale(half.X), Y: f.Up.Scale(half.Y), Z: f.Right().Scale(half.Z),
	})
}

func (b *builder) ball(at geom.Vec, radius float64, c color.RGBA) {
	b.part(ballMesh, anim.Frame{At: at, Forward: geom.Vec{X: 1}, Up: geom.Vec{Y: 1}}, geom.Vec{}, geom.V(radius, radius, radius), c)
}

// bone adds a limb's segment, which stops a little short so that the joints show.
func (b *builder) bone(from, to, side geom.Vec, radius float64, c color.RGBA) {
	along, gap := to.Sub(from).Unit(), 0.022*b.scale
	x := along.Cross(side).UnitOr(along.Perpendicular())
	b.models = append(b.models, render.Model{
		Mesh: boneMesh, At: from.AddScaled(along, gap), Color: c,
		X: x.Scale(radius * b.scale), Y: along.Scale(to.Dist(from) - 2*gap), Z: x.Cross(along).Scale(radius * b.scale),
	})
}

// Mannequin appends the jointed body, in a pane's accent colour. From inside its
// own head only the legs are wanted.
func Mannequin(models []render.Model, s *anim.Skeleton, accent color.RGBA, legsOnly bool) []render.Model {
	b, v := builder{models, s.Scale}, geom.V
	for side, leg := range s.Legs {
		right := s.Feet[side].Right()
		b.bone(leg.Root, leg.Joint, right, 0.078, accent)
		b.ball(leg.Joint, 0.053, joint)
		b.bone(leg.Joint, leg.End, right, 0.058, shell)
		b.ball(leg.End, 0.04, joint)
		length := (anim.ToeLength + anim.HeelLength) / 2
		b.part(blockMesh, s.Feet[side], v(anim.ToeLength-length, 0.037-anim.AnkleHeight, 0), v(length+0.005, 0.037, 0.05), joint)
	}
	if legsOnly {
		return b.models
	}
	b.part(blockMesh, s.Pelvis, v(0, 0.025, 0), v(0.1, 0.095, 0.15), joint)
	b.part(ballMesh, s.Chest, v(0, 0.01, 0), v(0.092, 0.12, 0.12), shell)
	b.part(blockMesh, s.Chest, v(0.005, 0.21, 0), v(0.118, 0.155, 0.168), accent)
	b.part(ballMesh, s.Chest, v(0, 0.39, 0), v(0.048, 0.07, 0.048), joint)
	b.part(headMesh, s.Head, v(0.008, 0, 0), v(0.113, 0.118, 0.1), shell)
	b.part(blockMesh, s.Head, v(0.056, 0.012, 0), v(0.074, 0.042, 0.096), visor)
	b.part(blockMesh, s.Chest, v(-0.155, 0.22, 0), v(0.06, 0.125, 0.125), shell)
	for side, arm := range s.Arms {
		right, out := s.Chest.Right(), float64(2*side-1)
		b.bone(s.Chest.Point(-0.19*s.Scale, 0, out*0.075*s.Scale), s.Chest.Point(-0.17*s.Scale, 0.2*s.Scale, out*0.075*s.Scale), right, 0.043, joint)
		b.ball(arm.Root, 0.062, joint)
		b.bone(arm.Root, arm.Joint, right, 0.052, shell)
		b.ball(arm.Joint, 0.039, joint)
		b.bone(arm.Joint, arm.End, right, 0.044, shell)
		b.ball(arm.End.AddScaled(arm.End.Sub(arm.Joint), 0.08), 0.047, joint)
	}
	return b.models
}

// Silhouette appends the body as one flat outline, moved by shift.
func Silhouette(strokes []render.Stroke, s *anim.Skeleton, shift geom.Vec, c color.NRGBA) []render.Stroke {
	first := len(strokes)
	line := func(from, to geom.Vec, width float64) {
		strokes = append(strokes, render.Stroke{
			From: from.Add(shift), To: to.Add(shift), Metres: width * s.Scale, Color: c,
			Outline: true, Occluded: true, Behind: true, Joined: len(strokes) > first,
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
