package overlay

import (
	"image/color"

	"example.com/footfall/internal/view/anim"
	"example.com/footfall/internal/view/footprint"
	"example.com/footfall/render"
)

var smearColor = color.NRGBA{0xe5, 0x34, 0x3d, 0xff}

// footprints marks the latest footfalls, fainter with age. One that slid is drawn out in red.
func (p *Painter) footprints(ink color.NRGBA) {
	const (
		lifetime   = 5     // s
		leastSmear = 0.005 // m
	)
	for mark := range p.pane.Stage.Player.Footprints.Prints() {
		strength := min(1, 2*(1-(p.pose.Time-mark.Time)/lifetime))
		if strength <= 0 {
			continue
		}
		mark = mark.Moved(p.World.Solids(), p.pose.Time)
		if mark.Smear.Len() > leastSmear {
			red := smearColor
			red.A = uint8(170 * strength)
			p.sole(mark, red, true)
		}
		ink.A = uint8(210 * strength)
		p.sole(mark, ink, false)
	}
}

// sole draws a print's forefoot and heel, or else the tracks that they left as they slid.
func (p *Painter) sole(mark footprint.Print, ink color.NRGBA, smeared bool) {
	const lift = 0.012 // m above the ground, which would otherwise hide it
	scale := p.skeleton.Scale
	ball := mark.At.AddScaled(mark.Normal, lift)
	heel := ball.AddScaled(mark.Forward, (0.03-anim.BallLength-anim.HeelLength)*scale)
	style := render.Stroke{Metres: 0.075 * scale, Color: ink, Occluded: true, Behind: true}
	if smeared {
		p.lines(style, ball, ball.Add(mark.Smear), heel, heel.Add(mark.Smear))
		return
	}
	p.lines(style, ball.AddScaled(mark.Forward, -0.045*scale), ball.AddScaled(mark.Forward, 0.02*scale))
	style.Metres *= 0.8
	p.dot(style, heel)
}
