package figure

import (
	"image/color"

	"example.com/footfall/geom"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/render"
)

// A crowd's meshes have as few triangles as still read as a person.
var (
	coarseBall  = rounded(1, 5, 3)
	coarseBlock = rounded(0.7, 5, 3)
	coarseLimb  = rounded(0.6, 3, 3)
)

// Runner appends a plain figure for one of a crowd. swing is its stride, from -1 to 1. One that is far off has no arms.
func Runner(models []render.Model, feet anim.Frame, height, swing float64, paint color.RGBA, far bool) []render.Model {
	b := builder{models, height / anim.NominalHeight}
	v := geom.V
	limb := func(up, right, length, radius, swing float64, paint color.RGBA) {
		sin, cos := geom.SinCos(38 * swing)
		along := feet.Up.Scale(cos).AddScaled(feet.Forward, sin)
		f := anim.Frame{At: feet.Point(0, up*b.scale, right*b.scale), Forward: along.Cross(feet.Right()), Up: along}
		b.part(coarseLimb, f, v(0, -length/2, 0), v(radius, 0.6*length, radius), paint)
	}
	b.part(coarseBlock, feet, v(0.02, 1.17, 0), v(0.17, 0.4, 0.23), paint)
	b.part(coarseBall, feet, v(0.05, 1.63, 0), v(0.135, 0.15, 0.135), shell)
	for _, side := range [...]float64{-1, 1} {
		limb(0.88, 0.1*side, 0.8, 0.11, swing*side, joint)
		if !far {
			limb(1.42, 0.25*side, 0.54, 0.07, -swing*side, shell)
		}
	}
	return b.models
}
