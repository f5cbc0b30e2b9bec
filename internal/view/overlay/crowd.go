package overlay

import (
	"image/color"
	"math"

	"example.com/footfall/internal/view/anim"
	"example.com/footfall/internal/view/figure"
	"example.com/footfall/movement"
)

var crowdColors = [...]color.RGBA{
	{0xf2, 0xb0, 0x3d, 0xff},
	{0xef, 0x7d, 0x57, 0xff},
	{0x6c, 0xc5, 0x9a, 0xff},
	{0xb1, 0x8c, 0xf0, 0xff},
	{0xe8, 0x86, 0xb4, 0xff},
}

// crowd draws the bots, but not in the past, which has no record of them.
func (p *Painter) crowd() {
	const (
		stride        = 2.6 // m
		airborneSwing = 0.8
		deepest       = 7 // m behind a side view's cut, past which the ground has faded and a bot would stand on the sky
	)
	if p.pane.InPast() {
		return
	}
	bots := &p.pane.Crowd
	for i := range bots.Runners {
		r := &bots.Runners[i]
		feet := bots.FeetAt(r, p.pose.Time)
		offset := feet.Sub(p.Camera.At)
		// One behind the camera cannot be seen, and one at its lens would hide all the rest.
		if p.Camera.FOV > 0 && (offset.Dot(p.Camera.Forward) < 0 || offset.AddScaled(r.Up(), r.Height()).Len() < 1.5) {
			continue
		}
		// One in front of a side view's cut has no ground under it, and would hide the character.
		behind := p.Camera.CutAt.Sub(feet).Dot(p.Camera.Cut)
		if isSideView(&p.Camera) && (behind < 0 || behind > deepest) {
			continue
		}
		swing := airborneSwing
		if r.BaseMode() == movement.Walking {
			swing = math.Sin(2*math.Pi*r.Run/stride) * min(1, r.OwnVelocity().Len()/3)
		}
		toCamera := offset.Neg()
		if p.Camera.FOV == 0 { // as far off as a lens would be that showed the same span
			toCamera = p.Camera.Forward.Scale(-p.Camera.Span)
		}
		place := anim.Frame{At: feet, Forward: r.Facing(), Up: r.Up()}
		p.Models = figure.Runner(p.Models, place, r.Height(), swing, crowdColors[i%len(crowdColors)], toCamera)
	}
}
