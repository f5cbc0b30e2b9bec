package effects

import (
	"image/color"
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/render"
)

func blend(a, b color.RGBA, t, alpha float64) color.NRGBA {
	mix := func(x, y uint8) uint8 { return uint8(geom.Lerp(float64(x), float64(y), geom.Clamp(t, 0, 1))) }
	return color.NRGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), uint8(255 * geom.Clamp(alpha, 0, 1))}
}

var smoke = color.RGBA{0x8d, 0x96, 0xa8, 0xff}

// Draw adds the effects to a scene. Without intense ones there is no shake, kick or flash.
func (s *System) Draw(scene *render.Scene, firstPerson, intense bool) {
	glow := func(from, to geom.Vec, width float64, c color.NRGBA) {
		// Near the lens a particle would blot out the picture.
		if scene.Camera.FOV == 0 || from.Dist(scene.Camera.At) > 0.6+2*width {
			scene.Strokes = append(scene.Strokes, render.Stroke{From: from, To: to, Metres: width, Color: c, Occluded: true, Soft: true})
		}
	}
	for i := range s.particles.items {
		p := &s.particles.items[i]
		t, c := p.share(), blend(p.core, p.color, 5*p.share(), 0.8*(1-p.share()))
		if p.dust {
			c.A = c.A * 2 / 3
		} else if t > 0.45 {
			c = blend(p.color, smoke, (t-0.45)*2, 0.8*(1-t))
		}
		glow(p.at, p.at.AddScaled(p.velocity, 0.012), p.size*(1+1.6*t), c)
	}
	for i := range s.jets.items {
		j := &s.jets.items[i]
		size := j.Scale * j.on.Scale * j.power()
		if flash := 1 - j.age/0.09; intense && flash > 0 {
			glow(j.nozzle, j.nozzle, 1.1*size, blend(j.Core, j.Color, 0.3, 0.6*flash))
		}
		// A flame is a few glows, each longer and thinner than the last, under a bright core.
		for _, part := range [...]struct{ length, width, heat float64 }{{0.3, 0.3, 0}, {0.6, 0.21, 0}, {0.9, 0.12, 0}, {0.25, 0.16, 1}, {0.55, 0.085, 1}} {
			glow(j.nozzle.AddScaled(j.Direction, 0.06*size), j.nozzle.AddScaled(j.Direction, part.length*size), part.width*size, blend(j.Color, j.Core, part.heat, 0.95))
		}
	}
	for i := range s.decals.items {
		d := &s.decals.items[i]
		if solid := scene.World.Solids().Solid(d.solid); solid != nil {
			pose := solid.PoseAt(scene.Time)
			down := pose.Rotation.Apply(d.down)
			scene.Shadows = append(scene.Shadows, render.Shadow{
				At: pose.ToWorld(d.at).AddScaled(down, -0.1), Down: down, Depth: 0.2, Radius: d.Radius, Darkness: d.Darkness * (1 - d.share()*d.share()),
			})
		}
	}
	for i := range s.shakes.items {
		if intense {
			s.shake(scene, &s.shakes.items[i], firstPerson)
		}
	}
}

func (s *System) shake(scene *render.Scene, k *shake, firstPerson bool) {
	camera, fade := &scene.Camera, 1-k.share()
	right := camera.Forward.Cross(camera.Up).Unit()
	up := right.Cross(camera.Forward)
	// The lens keeps a ball of room round it, and must stay within that.
	offset := right.Scale(math.Sin(91*s.clock)).AddScaled(up, math.Sin(117*s.clock+1)).Scale(k.Metres * fade * fade)
	if camera.FOV > 0 {
		offset = offset.Limit(0.05)
	}
	if camera.At = camera.At.Add(offset); !firstPerson || k.Kick == 0 {
		return
	}
	// The jets are behind the eye, so first person gets a kick and streaks instead.
	power := min(1, k.age/0.05) * fade
	camera.FOV += k.Kick * power
	const streaks = 28
	edge := math.Tan(camera.FOV * geom.Radians / 2)
	for i := range streaks {
		sin, cos := geom.SinCos(137.5 * float64(i))
		out, slide := right.Scale(1.7*cos).AddScaled(up, sin).Scale(edge), math.Mod(0.37*float64(i)+5*k.age, 1)
		at := func(share float64) geom.Vec { return camera.At.Add(camera.Forward).AddScaled(out, share) }
		scene.Strokes = append(scene.Strokes, render.Stroke{
			From: at(0.55 + 0.5*slide), To: at(0.72 + 0.75*slide), Points: 2.2,
			Color: color.NRGBA{255, 255, 255, uint8(220 * power * min(1, math.Abs(k.Kick)/10))},
		})
	}
}
