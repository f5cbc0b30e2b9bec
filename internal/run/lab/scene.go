package lab

import (
	"image/color"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/net/wire"
	"example.com/footfall/internal/run/meter"
	"example.com/footfall/internal/run/pane"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/internal/view/camera"
	"example.com/footfall/internal/view/figure"
	"example.com/footfall/movement"
	"example.com/footfall/render"
)

// onionSkins is how many past frames are outlined. More only smears.
const onionSkins = 6

// A trail is the skeletons of the last few frames, oldest first.
type trail struct {
	skins []anim.Skeleton
	cuts  uint32
	frame int64
}

func (t *trail) add(p *pane.Pane) {
	if t.frame++; p.Pose.Cuts != t.cuts || p.FrameCount() != t.frame {
		t.skins, t.cuts, t.frame = t.skins[:0], p.Pose.Cuts, p.FrameCount()
	}
	t.skins = append(append(t.skins[:0], t.skins[max(0, len(t.skins)-onionSkins):]...), p.Animator.Skeleton)
}

var (
	capsuleColor   = color.NRGBA{0x1d, 0x27, 0x3a, 0xd0}
	contactColor   = color.NRGBA{0xe5, 0x34, 0x3d, 0xff}
	simulatedColor = color.NRGBA{0xf0, 0x82, 0x0a, 0xff}
	otherColor     = color.RGBA{0xf2, 0xb0, 0x3d, 0xff}
	companionColor = color.RGBA{0x8f, 0x5c, 0xf0, 0xff}
)

// Scene fills scene with the pane's latest frame, and reuses its memory.
func (p *Pane) Scene(scene *render.Scene, look camera.Look, accent color.RGBA) {
	pose, set, skeleton := &p.Pose, p.Settings(), &p.Animator.Skeleton
	view := p.Rig.View(&set.Camera, look, pose, p.World.Solids())
	*scene = render.Scene{
		World: p.World, Time: pose.Time, Camera: view,
		Models: scene.Models[:0], Shadows: scene.Shadows[:0], Strokes: scene.Strokes[:0],
	}
	scene.Survey = p.survey()
	inside := view.FOV > 0 && view.At.Dist(skeleton.Head.At) < 0.55*skeleton.Scale
	scene.Models = figure.Mannequin(scene.Models, skeleton, accent, inside)
	scene.Shadows = append(scene.Shadows, p.shadow(pose))
	for _, other := range p.Others {
		paint := otherColor
		if other.Player == wire.Companion {
			paint = companionColor
		}
		scene.Models = figure.Mannequin(scene.Models, &other.Animator.Skeleton, paint, false)
		scene.Shadows = append(scene.Shadows, p.shadow(&other.Pose))
		p.halo(scene, &other.Pose, paint)
	}
	p.halo(scene, pose, accent)
	p.drawCrowd(scene)
	p.drawStreaming(sketch{scene})
	if p.drawTrial(sketch{scene}); p.Film.Linked {
		p.drawNet(scene)
	}
	if p.ArcShown() {
		p.drawArc(sketch{scene})
	}
	p.Effects.Draw(scene, set.Camera.View == config.First, set.Cues.ShakeAndFlashes)
	ink := color.NRGBA{accent.R / 5 * 2, accent.G / 2, accent.B / 5 * 3, 0xff}
	if set.Overlay.Onion && !inside {
		past := p.trail.skins[:len(p.trail.skins)-1]
		for i := range past {
			faded := ink
			faded.A = uint8(150 - 20*(len(past)-i))
			scene.Strokes = figure.Silhouette(scene.Strokes, &past[i], geom.Vec{}, faded)
		}
	}
	if set.Overlay.Fields {
		p.drawFields(sketch{scene})
	}
	if set.Overlay.Probes {
		p.drawProbes(sketch{scene})
	}
	if set.Overlay.Dots {
		scene.Strokes = p.dots(scene.Strokes, ink)
	}
	if simulated := p.Player.Simulated(); set.Overlay.Simulated && !inside {
		scene.Strokes = figure.Silhouette(scene.Strokes, skeleton, simulated.Feet.Sub(pose.Feet), simulatedColor)
		scene.Strokes = append(scene.Strokes, render.Stroke{From: simulated.Feet, To: simulated.Feet, Points: 7, Color: simulatedColor})
	}
	if set.Overlay.Capsule {
		if c := pose.Capsule(); !inside {
			scene.Strokes = append(scene.Strokes, render.Stroke{From: c.A, To: c.B, Metres: 2 * c.Radius, Color: capsuleColor, Outline: true})
		}
		for _, c := range p.Player.Last.Contacts {
			scene.Strokes = append(scene.Strokes,
				render.Stroke{From: c.Point, To: c.Point.AddScaled(c.Normal, 0.3), Points: 2, Color: contactColor},
				render.Stroke{From: c.Point, To: c.Point, Points: 7, Color: contactColor, Joined: true})
		}
	}
}

// halo rings a character whom a wide view from above leaves a speck.
func (p *Pane) halo(scene *render.Scene, pose *engine.Pose, paint color.RGBA) {
	if set := &p.Settings().Camera; set.View == config.Top && set.Span > 35*pose.Radius {
		ring := render.Stroke{From: pose.Feet, To: pose.Feet, Points: 24, Color: color.NRGBA{paint.R, paint.G, paint.B, 0x90}, Behind: true}
		scene.Strokes = append(scene.Strokes, ring)
	}
}

// survey judges surfaces by the pane's settings, and by the character's up as it is now.
func (p *Pane) survey() render.Survey {
	set := p.Settings()
	if !set.Overlay.Surfaces {
		return render.Survey{}
	}
	return render.Survey{Up: p.Pose.Up, MaxSlope: set.Walk.MaxSlope, Height: set.Body.Height, CrouchHeight: min(set.Stance.CrouchHeight, set.Body.Height)}
}

// shadow falls straight down, so that it shows where a jump will land.
func (p *Pane) shadow(pose *engine.Pose) render.Shadow {
	const reach = 30 // m
	from, down := pose.Feet.AddScaled(pose.Up, 1.5*pose.Radius), pose.Up.Neg()
	p.query.Begin(p.World.Solids(), pose.Time)
	var hit collision.Hit
	depth := 0.0
	for _, depth = range [...]float64{2, reach} {
		var ok bool
		if hit, ok = p.query.Ray(from, down.Scale(depth), nil); ok {
			break
		}
	}
	depth *= hit.Fraction
	height := max(0, depth-1.5*pose.Radius)
	return render.Shadow{
		At: from, Down: down, Depth: depth + 1.6*pose.Radius,
		Radius: pose.Radius * (1.7 + 0.12*min(height, 6)), Darkness: 0.42 / (1 + 0.15*height),
	}
}

// dotSeconds is how long a frame's dot lasts.
const dotSeconds = 1.2

// dots marks each frame. Frames that showed the same place stack up, so a judder
// of two frames, then three, can be counted.
func (p *Pane) dots(strokes []render.Stroke, ink color.NRGBA) []render.Stroke {
	const tallest = 6
	frames := sinceTeleport(p.Meters.Paths.Frames)
	now := p.FrameTime()
	stack := 0
	spacing := 0.015 * p.Settings().Camera.Span
	for i, f := range frames {
		if stack++; i == 0 || f.Feet.Dist(frames[i-1].Feet) > 1e-9 {
			stack = 0
		}
		if age := (now - f.Time) / dotSeconds; age < 1 && stack < tallest {
			at := f.Feet.AddScaled(p.Pose.Up, (0.4+float64(stack))*spacing)
			ink.A = uint8(255 * min(1, 3*(1-age)))
			strokes = append(strokes, render.Stroke{From: at, To: at, Points: 4.2, Color: ink, Occluded: true, Behind: true})
		}
	}
	return strokes
}

// sinceTeleport returns the frames from the latest teleport on.
func sinceTeleport(frames []meter.Frame) []meter.Frame {
	for i := len(frames) - 1; i > 0; i-- {
		if frames[i].Cuts != frames[i-1].Cuts {
			return frames[i:]
		}
	}
	return frames
}

// PictureKey is all that a pane's scene depends on.
type PictureKey struct {
	pane    *pane.Pane
	frame   int64
	tick    int
	ghost   int64 // its frame
	redraws int   // of a trial
	rules   movement.Settings
	camera  config.Camera
	overlay config.Overlay
	look    camera.Look
}

// PictureKey lets a pane whose frame rate is below the display's hold its picture.
func (s *Session) PictureKey(p *Pane) PictureKey {
	key := PictureKey{
		pane: p.Pane, frame: p.FrameCount(), tick: p.TickShown(), redraws: p.trial.redraws,
		rules: p.Settings().Settings, camera: p.Settings().Camera, overlay: p.Settings().Overlay,
	}
	if ghost := s.GhostOf(p); ghost != nil {
		key.ghost = ghost.FrameCount()
	}
	if s.Clock.Paused || s.Clock.Speed() < 1 { // the user may look round a frame that is held
		key.look = s.Look
	}
	return key
}
