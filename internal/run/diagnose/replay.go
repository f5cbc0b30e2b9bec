package diagnose

import (
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/capture"
)

// AsSeen returns the run as its player saw it, from time zero and the right way up.
// Where the display kept a beat, each frame is at its beat and not at the time that the game measured.
func (r *Report) AsSeen() *capture.Capture {
	seen := *r.capture
	seen.Time = slices.Clone(r.pacing.grid)
	seen.Body = slices.Clone(seen.Body)
	seen.Camera = slices.Clone(seen.Camera)
	if seen.Body == nil { // the camera stands for the body
		seen.Body, seen.Camera = seen.Camera, nil
	}
	return r.upright(&seen)
}

// Teleport returns the least step that is a respawn, and no motion.
func (r *Report) Teleport() float64 { return r.body.teleport }

// Remedied returns the run with every finding mended. It is a reconstruction from the
// samples, and not what the game would compute. It is nil if the log has no positions.
func (r *Report) Remedied() *capture.Capture {
	c := r.capture
	if r.body.point == nil {
		return nil
	}
	if len(r.Findings) == 0 {
		return r.AsSeen()
	}
	mended := &capture.Capture{Name: c.Name, Engine: c.Engine, Scale: c.Scale, Planar: c.Planar}
	grid := r.pacing.grid
	// The game's own clock may drift from the display's, so it is followed, but only slowly.
	lead := r.clock[0] - grid[0]
	var offsets []geom.Vec
	for i := range grid {
		beats := 1
		if i > 0 && grid[i]-grid[i-1] < pause && len(mended.Time) < capture.MaxFrames {
			beats = int(r.pacing.beats[i])
		}
		lead += (r.clock[i] - grid[i] - lead) / 100
		for missed := beats - 1; missed >= 0; missed-- {
			time := grid[i] - (grid[i]-grid[max(0, i-1)])*float64(missed)/float64(beats)
			body := r.body.at(time + lead)
			mended.Time = append(mended.Time, time)
			mended.Body = append(mended.Body, body)
			if r.camera.point != nil {
				offsets = append(offsets, r.camera.at(time+lead).Sub(body))
			}
		}
	}
	mended.Camera = r.mendCamera(mended, offsets)
	return r.upright(mended)
}

// mendCamera returns a smooth camera for a mended body, from its offsets in each frame.
// One that is rigid, or followed a correction, must go with the body. Any other eases, and is smoothed where it is.
func (r *Report) mendCamera(mended *capture.Capture, offsets []geom.Vec) (camera []geom.Vec) {
	path := track{time: mended.Time, point: offsets, teleport: r.body.teleport}
	sway := quantileOf(len(offsets), 0.75, func(i int) float64 { return offsets[i].Dist(offsets[0]) })
	goesWithBody := sway < 0.03*r.pace || r.Finding(Corrections) != nil
	if !goesWithBody {
		for i := range offsets {
			path.point[i] = mended.Body[i].Add(offsets[i])
		}
	}
	reach := min(path.samplesIn(0.1), 12)
	for i := range offsets {
		at := path.smoothed(i, reach)
		if goesWithBody {
			at = at.Add(mended.Body[i])
		}
		camera = append(camera, at)
	}
	return camera
}

func (r *Report) upright(c *capture.Capture) *capture.Capture {
	start := c.Time[0]
	for i := range c.Time {
		c.Time[i] -= start
	}
	if r.Feel.upsideDown {
		for _, points := range [][]geom.Vec{c.Body, c.Camera} {
			for i := range points {
				points[i].Y = -points[i].Y
			}
		}
	}
	return c
}
