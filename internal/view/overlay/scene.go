// Package overlay turns what a pane shows into a scene for the renderer: the
// scenery and the characters, and over them whichever overlays are on.
package overlay

import (
	"image/color"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/run/frame"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/internal/view/figure"
	"example.com/footfall/internal/view/puppet"
	"example.com/footfall/render"
)

// Painter fills scenes. It keeps only scratch memory, so one serves any pane, one at a time. The zero value is ready.
type Painter struct {
	sketch
	pane     *pane.Pane
	settings *config.Settings
	pose     *engine.Pose
	skeleton *anim.Skeleton
	query    collision.Query
	poser    puppet.Poser
	leaps    []geom.Vec // the middles of those of the graph that are drawn
}

var (
	otherColor     = color.RGBA{0xf2, 0xb0, 0x3d, 0xff}
	companionColor = color.RGBA{0x8f, 0x5c, 0xf0, 0xff}
)

// Paint fills a scene with a pane's frame, and reuses the scene's memory.
func (p *Painter) Paint(scene *render.Scene, from *pane.Pane, look camera.Look, accent color.RGBA) {
	stage := from.Stage
	p.sketch = sketch{scene}
	p.pane = from
	p.settings = from.Settings()
	p.pose = &stage.Player.Pose
	p.skeleton = stage.Player.Skeleton()
	*scene = render.Scene{
		World:   from.Scenery(),
		Time:    p.pose.Time,
		Camera:  stage.Camera(&p.settings.Camera, look),
		Survey:  p.survey(),
		Models:  scene.Models[:0],
		Skins:   scene.Skins[:0],
		Shadows: scene.Shadows[:0],
		Strokes: scene.Strokes[:0],
	}
	insideHead := scene.Camera.FOV > 0 && scene.Camera.At.Dist(p.skeleton.Head.At) < 0.55*p.skeleton.Scale

	p.characters(accent, insideHead)
	p.crowd()
	p.streaming()
	p.trial()
	p.corrections()
	if ArcShown(from) {
		p.jumpArc()
	}
	stage.Effects.Draw(scene, p.settings.Camera.View == config.First, p.settings.Cues.ShakeAndFlashes)

	on := &p.settings.Overlay
	ink := color.NRGBA{accent.R / 5 * 2, accent.G / 2, accent.B / 5 * 3, 0xff}
	if on.Onion && !insideHead {
		p.onionSkins(ink)
	}
	if on.Footprints {
		p.footprints(ink)
	}
	if on.Fields {
		p.fields()
	}
	if on.Probes {
		p.probes()
	}
	if on.Dots {
		p.dots(ink)
	}
	if on.Simulated && !insideHead {
		p.simulatedPose()
	}
	if on.Camera {
		p.cameraRig()
	}
	if on.Capsule {
		p.capsule(insideHead)
	}
}

func (p *Painter) characters(accent color.RGBA, insideHead bool) {
	if worn := &p.pane.Stage.Player.Puppet; worn.Model == nil {
		p.Models = figure.Mannequin(p.Models, p.skeleton, accent, insideHead)
		p.contour(p.skeleton)
	} else if !insideHead {
		p.Skins = p.poser.Skins(p.Skins, worn)
	}
	for _, other := range p.pane.Stage.Others {
		paint := otherColor
		if other.Number == frame.Companion {
			paint = companionColor
		}
		p.Models = figure.Mannequin(p.Models, &other.Animator.Skeleton, paint, false)
		p.contour(&other.Animator.Skeleton)
		p.ground(&other.Pose, paint)
	}
	p.ground(p.pose, accent)
}

// survey judges surfaces by the pane's settings, and by the character's up as it is now.
func (p *Painter) survey() render.Survey {
	s := p.settings
	if !s.Overlay.Surfaces {
		return render.Survey{}
	}
	return render.Survey{
		Up:           p.pose.Up,
		MaxSlope:     s.Walk.MaxSlope,
		Height:       s.Body.Height,
		CrouchHeight: min(s.Stance.CrouchHeight, s.Body.Height),
	}
}
