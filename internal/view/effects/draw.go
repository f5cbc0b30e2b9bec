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
	for i := range s.particles.items {
		s.particles.items[i].draw(scene)
	}
	for i := range s.jets.items {
		s.jets.items[i].draw(scene, intense)
	}
	for i := range s.decals.items {
		s.decals.items[i].draw(scene)
	}
	if !intense {
		return
	}
	for i := range s.shakes.items {
		k := &s.shakes.items[i]
		k.jolt(&scene.Camera, s.clock)
		if firstPerson && k.Kick != 0 {
			k.kick(scene)
		}
	}
}

// addGlow adds a soft stroke, unless it is so near the camera that it would blot out the picture.
func addGlow(scene *render.Scene, from, to geom.Vec, width float64, c color.NRGBA) {
	if scene.Camera.FOV == 0 || from.Dist(scene.Camera.At) > 0.6+2*width {
		scene.Strokes = append(scene.Strokes, render.Stroke{From: from, To: to, Metres: width, Color: c, Occluded: true, Soft: true})
	}
}

func (p *particle) draw(scene *render.Scene) {
	t := p.share()
	c := blend(p.core, p.color, 5*t, 0.8*(1-t))
	if p.dust {
		c.A = c.A * 2 / 3
	} else if t > 0.45 {
		c = blend(p.color, smoke, (t-0.45)*2, 0.8*(1-t))
	}
	addGlow(scene, p.at, p.at.AddScaled(p.velocity, 0.012), p.size*(1+1.6*t), c)
}

// A flame is a few glows, each longer and thinner than the last, under a bright core.
var flame = [...]struct{ length, width, heat float64 }{
	{0.3, 0.3, 0},
	{0.6, 0.21, 0},
	{0.9, 0.12, 0},
	{0.25, 0.16, 1},
	{0.55, 0.085, 1},
}

func (j *jet) draw(scene *render.Scene, intense bool) {
	size := j.Scale * j.skeleton.Scale * j.power()
	if flash := 1 - j.age/0.09; intense && flash > 0 {
		addGlow(scene, j.nozzle, j.nozzle, 1.1*size, blend(j.Core, j.Color, 0.3, 0.6*flash))
	}
	base := j.nozzle.AddScaled(j.Direction, 0.06*size)
	for _, part := range flame {
		tip := j.nozzle.AddScaled(j.Direction, part.length*size)
		addGlow(scene, base, tip, part.width*size, blend(j.Color, j.Core, part.heat, 0.95))
	}
}

func (d *decal) draw(scene *render.Scene) {
	solid := scene.World.Solids().Solid(d.solid)
	if solid == nil { // it has been unloaded
		return
	}
	pose := solid.PoseAt(scene.Time)
	down := pose.Rotation.Apply(d.down)
	scene.Shadows = append(scene.Shadows, render.Shadow{
		At:       pose.ToWorld(d.at).AddScaled(down, -0.1),
		Down:     down,
		Depth:    0.2,
		Radius:   d.Radius,
		Darkness: d.Darkness * (1 - d.share()*d.share()),
	})
}

func screenAxes(camera *render.Camera) (right, up geom.Vec) {
	right = camera.Forward.Cross(camera.Up).Unit()
	return right, right.Cross(camera.Forward)
}

// jolt moves the camera across its own picture.
func (k *shake) jolt(camera *render.Camera, clock float64) {
	right, up := screenAxes(camera)
	fade := 1 - k.share()
	offset := right.Scale(math.Sin(91*clock)).AddScaled(up, math.Sin(117*clock+1)).Scale(k.Metres * fade * fade)
	if camera.FOV > 0 {
		offset = offset.Limit(0.05) // a perspective camera is kept only a little way from walls
	}
	camera.At = camera.At.Add(offset)
}

// kick widens the view and adds speed lines. In first person these stand in for the jets, which are behind the eye.
func (k *shake) kick(scene *render.Scene) {
	const streaks = 28
	camera := &scene.Camera
	right, up := screenAxes(camera)
	power := min(1, k.age/0.05) * (1 - k.share())
	camera.FOV += k.Kick * power
	edge := math.Tan(camera.FOV * geom.Radians / 2)
	middle := camera.At.Add(camera.Forward)
	for i := range streaks {
		sin, cos := geom.SinCos(137.5 * float64(i)) // the golden angle spreads them evenly
		out := right.Scale(1.7*cos).AddScaled(up, sin).Scale(edge)
		slide := math.Mod(0.37*float64(i)+5*k.age, 1)
		scene.Strokes = append(scene.Strokes, render.Stroke{
			From:   middle.AddScaled(out, 0.55+0.5*slide),
			To:     middle.AddScaled(out, 0.72+0.75*slide),
			Points: 2.2,
			Color:  color.NRGBA{255, 255, 255, uint8(220 * power * min(1, math.Abs(k.Kick)/10))},
		})
	}
}
