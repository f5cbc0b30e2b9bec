package lab

import (
	"image/color"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/tuning/config"
)

func TestDotsShowTheFramesSinceEachTeleportAndNoOthers(t *testing.T) {
	l, _, err := Find("playground")
	if err != nil {
		t.Fatal(err)
	}
	s := Start(l.Pages[0], config.Sources{})
	p := s.Panes[0]
	// They come quickly, so that one whose count has wrapped round is still young enough to show.
	for teleport := range 20 {
		to := geom.V(0, 4+float64(teleport), 0)
		p.Player.State.Teleport(to)
		for range 5 {
			s.Pass(1.0 / 60)
		}
		dots := p.dots(nil, color.NRGBA{})
		if len(dots) == 0 {
			t.Fatalf("no dots after teleport %d", teleport+1)
		}
		for _, dot := range dots {
			if dot.From.Dist(to) > 0.5 {
				t.Fatalf("after teleport %d to %v there is a dot at %v", teleport+1, to, dot.From)
			}
		}
	}
}
