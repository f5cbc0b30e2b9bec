package lab

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/capture"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/diagnose"
	"example.com/footfall/internal/run/scenario"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/run/toygame"
	"example.com/footfall/internal/tuning/config"
)

// openCapture returns a capture as a lab of one page. The loader's options convert it, and name any level to show it on.
func openCapture(path string, loader *levelfile.Loader) (*Lab, error) {
	loader.Uses(path)
	c, err := capture.Open(path, capture.Options{Scale: loader.Scale, ZUp: loader.ZUp})
	if err != nil {
		return nil, err
	}
	s, err := captureScript(c, loader)
	if err != nil {
		return nil, err
	}
	l := single(&scenario.Scenario{Script: s, File: c.Name})
	l.Sections = []string{"overlay", "camera"}
	report := s.Capture.Report
	for _, note := range report.Notes {
		l.Notes = append(l.Notes, tomlfile.Printable(filepath.Base(c.Name)+": "+note))
	}
	page := l.Pages[0]
	page.Panes = capturePanes
	page.Caption = "The capture is smooth, so the two panes agree."
	if len(report.Findings) > 0 {
		page.Caption = "A is what the game drew. B is rebuilt from the same samples, as it would look once mended. {spike} goes back to a jolt, and {slow} slows time."
	}
	return l, nil
}

var capturePanes = []PaneSpec{{Title: "As captured"}, {Title: "With the remedy: a reconstruction", Remedied: true}}

// readExample makes a page show the toy game with one cause of jitter built in.
func readExample(t *tomlfile.Table, page *Page) {
	var names []string
	for _, cause := range diagnose.Causes {
		names = append(names, string(cause))
	}
	game := toygame.ExampleOf(diagnose.Cause(t.Choice("example", names[0], names...)))
	s, err := captureScript(game.Play(), script.NewLoader(Options{}))
	if err != nil {
		t.Fail("example", err)
		return
	}
	s.Set = slices.Concat(s.Set, page.Set)
	page.Script = s
	page.Panes = capturePanes
}

// captureScript diagnoses a capture, and sets it on the level that the loader names, or else on a grid.
func captureScript(c *capture.Capture, loader *levelfile.Loader) (*script.Script, error) {
	report, err := diagnose.Analyse(c)
	if err != nil {
		return nil, err
	}
	shown := &script.Capture{Report: report, AsSeen: report.AsSeen(), Remedied: report.Remedied(), Jolts: map[int]script.Jolt{}}
	if shown.Remedied == nil {
		return nil, errors.New(c.Name + ": has only frame times, so there is nothing to show; `sandbox diagnose` reads it, and --plot draws it")
	}
	for i := range slices.Backward(report.Findings) {
		for _, jolt := range report.Findings[i].Jolts {
			shown.Jolts[jolt.Frame] = script.Jolt{Finding: &report.Findings[i], Size: jolt.Size}
		}
	}
	keepCameraJitter(shown.AsSeen)
	keepCameraJitter(shown.Remedied)

	var s *script.Script
	if loader.CaptureLevel != "" {
		// The scale and the up axis were given for the capture, and not for its level.
		loader.Scale = 0
		loader.ZUp = false
		s, err = script.OfLevel(loader.CaptureLevel, loader)
	} else {
		s, err = onGrid(shown, loader)
	}
	if err != nil {
		return nil, err
	}
	s.Capture = shown
	s.Seconds = shown.AsSeen.Time[len(shown.AsSeen.Time)-1]
	s.Set = slices.Concat(s.Set, config.Layer{
		{Field: config.Lookup("camera.span"), Value: config.Value{Number: 5.6}}, // which leaves room for the verdict overhead
		{Field: config.Lookup("overlay.dots"), Value: config.Value{On: true}},
		{Field: config.Lookup("tick.policy"), Value: config.Value{Choice: "independent"}}, // a log has one step to a frame
	})
	return s, nil
}

// keepCameraJitter replaces a log's camera with how far it strays from its usual place beside the body.
// Our own view then shakes as the game's did, from whichever side it looks.
func keepCameraJitter(c *capture.Capture) {
	const (
		settling = 0.7 // s
		farthest = 1.5 // m, which keeps the body in the picture
	)
	var usual geom.Vec
	for i := range c.Camera {
		offset := c.Camera[i].Sub(c.Body[i])
		if i == 0 {
			usual = offset
		} else {
			usual = usual.Lerp(offset, 1-math.Exp(-(c.Time[i]-c.Time[i-1])/settling))
		}
		c.Camera[i] = offset.Sub(usual).Limit(farthest)
		usual = offset.Sub(c.Camera[i])
	}
}

// onGrid turns a capture so that it runs across the side view, stands it on the ground, and returns a level for that.
func onGrid(shown *script.Capture, loader *levelfile.Loader) (*script.Script, error) {
	path := shown.Remedied.Body
	var xx, xz, zz float64
	heights := make([]float64, 0, len(path))
	for i := 1; i < len(path); i++ {
		step := path[i].Sub(path[i-1]).Limit(0.1) // so that a respawn does not count
		xx += step.X * step.X
		xz += step.X * step.Z
		zz += step.Z * step.Z
		heights = append(heights, path[i].Y)
	}
	slices.Sort(heights)
	origin := geom.V(path[0].X, stat.Quantile(0.05, stat.Empirical, heights, nil), path[0].Z)
	sin, cos := math.Sincos(math.Atan2(2*xz, xx-zz) / 2)
	turn := func(v geom.Vec) geom.Vec { return geom.V(cos*v.X+sin*v.Z, v.Y, cos*v.Z-sin*v.X) }

	var bounds geom.Bounds
	for _, c := range []*capture.Capture{shown.AsSeen, shown.Remedied} {
		for i := range c.Body {
			c.Body[i] = turn(c.Body[i].Sub(origin))
			bounds = bounds.Union(geom.Bounds{Min: c.Body[i], Max: c.Body[i]})
		}
		for i := range c.Camera {
			c.Camera[i] = turn(c.Camera[i])
		}
	}
	doc, err := tomlfile.Parse("grid", gridText(bounds))
	if err != nil {
		return nil, err
	}
	s := script.Read(doc.Root(), loader)
	return s, doc.Problems.Err()
}

// gridText returns a level of flat ground under some bounds, with posts behind them to judge motion against.
func gridText(b geom.Bounds) []byte {
	const (
		margin    = 20.0 // m
		farthest  = 2000.0
		mostPosts = 500
	)
	left, right := math.Floor(max(b.Min.X, -farthest))-margin, min(b.Max.X, farthest)+margin
	back, front := max(b.Min.Z, -farthest)-2, min(b.Max.Z, farthest)
	spacing := max(2, math.Ceil((right-left)/mostPosts))
	return fmt.Appendf(nil, `name = "Grid"
solid = [
  { shape = "box", at = [%.3f, -3, %.3f], size = [%.3f, 6, %.3f] },
  { shape = "cylinder", at = [%.3f, 0.75, %.3f], radius = 0.08, height = 1.5, repeat = [%.0f, 1, 1], spacing = [%.0f, 0, 0], color = "#f4f1ea" },
]`, (left+right)/2, (back+front)/2, right-left+10*margin, front-back+6*margin, left, back, (right-left)/spacing, spacing)
}
