package overlay

import (
	"image/color"

	"example.com/footfall/internal/tuning/config"
)

// The colours of a correction's two capsules.
var (
	predictedColor = color.NRGBA{0xe5, 0x34, 0x3d, 0xff}
	trueColor      = color.NRGBA{0x12, 0x9c, 0x5a, 0xff}
)

// corrections outlines where the client had the body and where the server did, for the latest two.
func (p *Painter) corrections() {
	const lifetime = 0.9 // s
	f := p.pane.Frame()
	if !p.settings.Overlay.Net || f.Network.Screen != config.OnClient {
		return
	}
	latest := p.pane.NetMeters.Corrections
	for _, c := range latest[max(0, len(latest)-2):] {
		if left := 1 - (f.Time-c.Time)/lifetime; left > 0 {
			p.capsuleOutline(c.Predicted, withAlpha(predictedColor, left))
			p.capsuleOutline(c.True, withAlpha(trueColor, left))
		}
	}
}

// withAlpha returns a colour at a share of its strength.
func withAlpha(c color.NRGBA, share float64) color.NRGBA {
	c.A = uint8(float64(c.A) * share)
	return c
}
