package lab

import (
	"image/color"
	"math"

	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/internal/view/figure"
	"example.com/footfall/movement"
	"example.com/footfall/render"
)

// Ticked steps the crowd. The meters read the film.
func (p *Pane) Ticked(from *pane.Pane) {
	if count := int(from.Settings().Crowd.Count); count > 0 || len(p.Crowd.Runners) > 0 {
		p.Crowd.Tick(from.World, from.Controller, count, from.Player.State.Feet())
	}
}

var crowdColors = [...]color.RGBA{{0xf2, 0xb0, 0x3d, 0xff}, {0xef, 0x7d, 0x57, 0xff}, {0x6c, 0xc5, 0x9a, 0xff}, {0xb1, 0x8c, 0xf0, 0xff}, {0xe8, 0x86, 0xb4, 0xff}}

// drawCrowd leaves it out of the past, of which it has no record.
func (p *Pane) drawCrowd(scene *render.Scene) {
	const stride, armsShowWithin = 2.6, 22 // m
	for i := 0; i < len(p.Crowd.Runners) && !p.InPast(); i++ {
		r := &p.Crowd.Runners[i]
		feet, swing := p.Crowd.FeetAt(r, p.Pose.Time), 0.8
		offset := feet.Sub(scene.Camera.At)
		// One behind the camera cannot be seen, and one at its lens would hide all the rest.
		if scene.Camera.FOV > 0 && (offset.Dot(scene.Camera.Forward) < 0 || offset.AddScaled(r.Up(), r.Height()).Len() < 1.5) {
			continue
		}
		if r.Mode() == movement.Walking {
			swing = math.Sin(2*math.Pi*r.Run/stride) * min(1, r.OwnVelocity().Len()/3)
		}
		frame := anim.Frame{At: feet, Forward: r.Facing(), Up: r.Up()}
		scene.Models = figure.Runner(scene.Models, frame, r.Height(), swing, crowdColors[i%len(crowdColors)], offset.Len() > armsShowWithin)
	}
}
