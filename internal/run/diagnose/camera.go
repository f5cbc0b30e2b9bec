package diagnose

import (
	"fmt"

	"example.com/footfall/geom"
)

func (r *Report) judgeCamera() {
	r.camera = r.trackOf(r.capture.Camera)
	camera := &r.camera
	camera.grain = r.floatGrain(camera)
	if cell := r.body.grain.X; cell > 0 && shareOnGrid(camera, cell, cell/20) > 0.97 {
		camera.grain = r.body.grain
	}
	if r.judgeLateCamera() {
		camera.point = append(camera.point[1:], camera.point[len(camera.point)-1])
	}
	fit, found := r.fitTicks(camera)
	if !found {
		return
	}
	if r.Finding(UnsmoothedTicks) == nil { // or else the camera only follows the body
		r.addTicks(CameraOnTicks, &fit, "The body is smooth, but the camera's")
	}
	camera.retime(&fit)
}

// judgeLateCamera looks at the frames whose step differs from the one before. A late camera takes that earlier step.
func (r *Report) judgeLateCamera() bool {
	body := track{time: r.clock, point: r.capture.Body}
	camera := r.striderOf(&r.camera)
	// It may follow the body as drawn, or a smooth one behind that, whose steps go by the frames' lengths.
	asDrawn := func(i int, _ geom.Vec) geom.Vec { return camera.project(body.step(i)) }
	byTime := func(i int, mean geom.Vec) geom.Vec { return mean.Scale(body.lasted(i)) }
	for _, stepOf := range []func(int, geom.Vec) geom.Vec{asDrawn, byTime} {
		f := Finding{Cause: LateCamera}
		tried := 0
		for i := 3; i+1 < len(body.point); i++ {
			if body.step(i) == body.step(i-1) {
				continue
			}
			st := camera.stride(i)
			if !st.steady {
				continue
			}
			now, before := stepOf(i, st.mean), stepOf(i-1, st.mean)
			// Speeding up makes steps differ too, but smoothly, and a late camera then shows no jitter.
			jolt := min(now.Dist(before), max(
				Miss(now, before, stepOf(i+1, st.mean), 1).Len(),
				Miss(before, stepOf(i-2, st.mean), now, 1).Len()))
			if jolt < max(r.length(0.003), 0.03*now.Len(), 1.5*camera.grain.Len()) {
				continue
			}
			tried++
			if st.step.Dist(before) < 0.4*st.step.Dist(now) {
				f.Jolts = append(f.Jolts, r.jolt(i, now.Dist(before)))
			}
		}
		if len(f.Jolts) >= 2 && float64(len(f.Jolts)) >= 0.7*float64(tried) {
			f.Size = largest(f.Jolts)
			f.Evidence = fmt.Sprintf("In %d of the %d frames whose step changed, the camera took the step of the frame before, so the body shifts on the screen.", len(f.Jolts), tried)
			r.add(f)
			return true
		}
	}
	return false
}
