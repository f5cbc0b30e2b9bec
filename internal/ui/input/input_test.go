package input_test

import (
	"image"
	"math"
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/input"
)

var jump = input.Control{Keys: config.Binding{"Space"}, Buttons: config.Binding{"A"}}

func poll(d *input.Devices, raw input.Raw) { d.Poll(raw, 1.0/60, 0.2) }

func withPad(standard bool, axes []float64, buttons ...bool) input.Raw {
	return input.Raw{Focused: true, Pads: []input.Pad{{ID: 3, Standard: standard, Axes: axes, Buttons: buttons}}}
}

func TestAGamepadComesAndGoes(t *testing.T) {
	var d input.Devices
	poll(&d, input.Raw{Focused: true})
	poll(&d, withPad(true, []float64{1, 0, 0, 0}, true))
	if move, _ := d.Sticks(); !d.Pressed(jump) || move.Right != 1 {
		t.Errorf("plugged in: jump %v, stick %v", d.Pressed(jump), move)
	}
	poll(&d, input.Raw{Focused: true})
	if move, _ := d.Sticks(); d.Down(jump) || move != (input.Stick{}) {
		t.Errorf("pulled out: jump %v, stick %v", d.Down(jump), move)
	}
}

func TestRestingTriggersMoveNothing(t *testing.T) {
	for name, frames := range map[string][][]float64{
		"between the sticks":   {{0, 0, -1, 0, 0, -1}},
		"first":                {{-1, -1, 0, 0}},
		"zero until touched":   {{0, 0, 0, 0, 0, 0}, {0, 0, -1, 0, 0, -1}},
		"pulled, and let go":   {{0, 0, -1, 0}, {0, 0, 0.1, 0}, {0, 0, 1, 0}, {0, 0, -1, 0}},
		"resting at the other": {{0, 0, 1, 1}},
	} {
		var d input.Devices
		for _, axes := range frames {
			for range 30 {
				poll(&d, withPad(false, axes))
				if move, look := d.Sticks(); move != (input.Stick{}) || look != (input.Stick{}) {
					t.Fatalf("%s: %v gives %v and %v", name, axes, move, look)
				}
			}
		}
	}
}

func TestAnUnknownPadsSticksStillWork(t *testing.T) {
	var d input.Devices
	poll(&d, withPad(false, []float64{0, 0, -1, 0, 0, -1}))
	poll(&d, withPad(false, []float64{0, -1, -1, 0.6, 0, -1}, true))
	move, look := d.Sticks()
	testbed.Near(t, "move", move.Up, 1, 1e-12)
	testbed.Near(t, "look", look.Right, 0.5, 1e-12)
}

func TestTheDeadZoneIsRoundAndRescaled(t *testing.T) {
	for angle := 0.0; angle < 6.3; angle += 0.37 {
		for push, want := range map[float64]float64{0.19: 0, 0.21: 0.0125, 0.6: 0.5, 1: 1, 1.3: 1} {
			var d input.Devices
			sin, cos := math.Sincos(angle)
			poll(&d, withPad(true, []float64{push * cos, -push * sin}))
			move, _ := d.Sticks()
			testbed.Near(t, "miss", math.Hypot(move.Right-want*cos, move.Up-want*sin), 0, 1e-9)
		}
	}
}

func TestLosingFocusReleasesEverything(t *testing.T) {
	var d input.Devices
	raw := withPad(true, []float64{1, 0}, true)
	raw.Keys, raw.Mouse[0] = []string{"Space"}, true
	poll(&d, raw)
	raw.Focused = false
	poll(&d, raw)
	if move, _ := d.Sticks(); d.Down(jump) || d.Mouse[0] || move != (input.Stick{}) {
		t.Error("something is still held")
	}
}

func TestCapturingTheCursorIsNotMotion(t *testing.T) {
	var d input.Devices
	at := func(x int, captured bool) int {
		poll(&d, input.Raw{Focused: true, Cursor: image.Pt(x, 0), Captured: captured})
		return d.Motion.X
	}
	for range 5 {
		at(100, false)
	}
	// The system moves the cursor to the middle, and says so a frame late.
	if jerk := at(100, true) + at(640, true) + at(640, true); jerk != 0 || at(647, true) != 7 {
		t.Errorf("the camera would turn by %d pixels", jerk)
	}
}

func TestWhatTheInterfaceTakesStaysHiddenUntilLetGo(t *testing.T) {
	var d input.Devices
	for frame, keys := range [][]string{{"Space"}, {"Space"}, nil, {"Space"}} {
		poll(&d, input.Raw{Focused: true, Keys: keys})
		if frame == 0 && !d.TakeOnce(jump) || d.Down(jump) != (frame == 3) {
			t.Errorf("frame %d: down is %v", frame, d.Down(jump))
		}
	}
}
