package meter_test

import (
	"math"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/run/meter"
)

// paths runs at 5 m/s on 60 ticks, and draws 144 frames a second at the times that shown gives.
func paths(shown func(time float64) float64) *meter.Paths {
	p := &meter.Paths{}
	for tick := range 601 {
		p.Ticks = append(p.Ticks, meter.Tick{Time: float64(tick) / 60, Feet: geom.Vec{X: 5 * float64(tick) / 60}})
	}
	for frame := 12; frame <= 1440; frame++ {
		time := float64(frame) / 144
		p.Frames = append(p.Frames, meter.Frame{Tick: meter.Tick{Time: time, Feet: geom.Vec{X: 5 * shown(time)}}, Standing: true})
	}
	return p
}

func TestAPureDelayIsAllLatency(t *testing.T) {
	for _, delay := range []float64{-0.004, 0, 0.0123, 0.04} {
		r := paths(func(time float64) float64 { return time - delay }).Read()
		testbed.Near(t, "latency", r.Latency, delay, 1e-6)
		testbed.Near(t, "judder", r.Judder, 0, 1e-9)
	}
}

func TestWholeTicksJudderAsArithmeticSays(t *testing.T) {
	// Five frames in twelve step a whole tick, and the rest step nothing.
	r := paths(func(time float64) float64 { return math.Floor(time*60+1e-9) / 60 }).Read()
	testbed.Near(t, "judder", r.Judder, 5.0/60*math.Sqrt(5.0/12*7/12), 1e-4)
	testbed.Near(t, "latency", r.Latency, 11.0/24/60, 1e-4)
}

func TestShakeAndSoleGapCountOnlyWhileStanding(t *testing.T) {
	p := paths(func(time float64) float64 { return time })
	p.Frames[100].Camera.Y, p.Frames[200].SoleGap = 0.33, -0.2
	p.Frames[300].Camera.Y = 9
	p.Frames[300].SoleGap = 9
	p.Frames[300].Standing = false
	r := p.Read()
	testbed.Near(t, "shake", r.CameraShake, 0.33, 1e-9)
	testbed.Near(t, "sole gap", r.SoleGap, 0.2, 0)
}

func TestFramesThatMoveBeforeAnyTickHaveNoLatency(t *testing.T) {
	paths := meter.Paths{Ticks: []meter.Tick{{}}, Frames: []meter.Frame{{}, {Tick: meter.Tick{Time: 0.01, Feet: geom.Vec{X: 0.05}}}}}
	if r := paths.Read(); r.Moving || r.Latency != 0 {
		t.Errorf("got %+v", r)
	}
}
