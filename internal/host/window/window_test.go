package window

import (
	"image"
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/vmhost"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/app"
	"example.com/footfall/internal/ui/panel"
	"example.com/footfall/internal/ui/widget"
)

func TestEveryKeyNameIsAKey(t *testing.T) {
	if got, want := len(keys()), len(config.KeyNames); got != want {
		t.Errorf("Ebitengine knows %d of %d names", got, want)
	}
}

func TestAWindowOfSizeZeroStillHasAPixel(t *testing.T) {
	if got := pixelSize(0, 0, 1.5); got != image.Pt(1, 1) {
		t.Errorf("got %v", got)
	}
	if got := pixelSize(1001, 500, 1.5); got != image.Pt(1502, 750) {
		t.Errorf("got %v", got)
	}
}

// A device holds some of "right", "crouch", "policy" and "ik", and lets go of the rest.
type device func(s *sandbox, held string)

func keyboard(s *sandbox, held string) {
	for action, key := range map[string]ebiten.Key{"right": ebiten.KeyD, "crouch": ebiten.KeyC, "policy": ebiten.KeyT, "ik": ebiten.KeyI} {
		if action == held {
			s.PressKey(key)
		} else {
			s.ReleaseKey(key)
		}
	}
}

func gamepad(s *sandbox, held string) {
	pad := vmhost.GamepadState{
		Name:            "Test pad",
		StandardAxes:    map[ebiten.StandardGamepadAxis]float64{ebiten.StandardGamepadAxisLeftStickHorizontal: 0},
		StandardButtons: map[ebiten.StandardGamepadButton]vmhost.GamepadStandardButtonState{},
	}
	if held == "right" {
		pad.StandardAxes[ebiten.StandardGamepadAxisLeftStickHorizontal] = 1
	}
	for action, button := range map[string]ebiten.StandardGamepadButton{
		"crouch": ebiten.StandardGamepadButtonRightRight, "policy": ebiten.StandardGamepadButtonLeftTop, "ik": ebiten.StandardGamepadButtonLeftBottom,
	} {
		if action == held {
			pad.StandardButtons[button] = vmhost.GamepadStandardButtonState{Pressed: true, Value: 1}
		}
	}
	s.UpdateGamepads([]vmhost.GamepadState{pad})
}

// layout returns where the one pane of a level is, by laying the same screen out here.
func layout(t *testing.T) panel.Card {
	l, err := lab.Open("underpass")
	must(t, err)
	a, err := app.New(workspace.Of(config.Sources{}, l, 0))
	must(t, err)
	a.Draw(screenSize, 1)
	return a.Screen.Grid.Cards[0]
}

// alarmed reports whether the figure of one of the five meters has turned amber.
func alarmed(picture *image.RGBA, meters image.Rectangle, meter int) bool {
	width := meters.Dx() / 5
	return count(image.Rect(meters.Min.X+meter*width, meters.Min.Y, meters.Min.X+(meter+1)*width, meters.Max.Y), func(x, y int) bool {
		return picture.RGBAAt(x, y) == color.RGBA(widget.Warning)
	}) > 0
}

func count(area image.Rectangle, test func(x, y int) bool) (n int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if test(x, y) {
				n++
			}
		}
	}
	return n
}

func TestPlayingInTheWindow(t *testing.T) {
	if !underXvfb(t) {
		return
	}
	const judder, soleGap = 0, 2
	view := layout(t)
	for name, use := range map[string]device{"keyboard": keyboard, "gamepad": gamepad} {
		s := launch(t, "underpass", "--set", "tick.rate=20", "--set", "tick.smoothing=none", "--set", "faults.late_teleport=true",
			"--set", "walk.speed=1.5", "--set", "render.scale=0.5")
		hold := func(action string, frames int) *image.RGBA {
			use(s, action)
			return s.after(frames)
		}
		changed := func(a, b *image.RGBA) int {
			return count(view.Picture, func(x, y int) bool { return a.RGBAAt(x, y) != b.RGBAAt(x, y) })
		}
		start := hold("", 200)
		still := hold("", 20)
		walked := hold("right", 45)
		if changed(start, still) != 0 || changed(still, walked) < view.Picture.Dx()*view.Picture.Dy()/20 {
			t.Errorf("%s: %d pixels changed at rest, and %d by walking", name, changed(start, still), changed(still, walked))
		}
		if alarmed(still, view.Meters, judder) || !alarmed(walked, view.Meters, judder) {
			t.Errorf("%s: unsmoothed ticks should judder only while walking", name)
		}
		hold("policy", 1)
		if alarmed(hold("right", 150), view.Meters, judder) {
			t.Errorf("%s: it still judders under Independent", name)
		}
		hold("", 20)
		if alarmed(hold("crouch", 20), view.Meters, soleGap) {
			t.Errorf("%s: IK should hide the late drop", name)
		}
		hold("ik", 1)
		if !alarmed(hold("crouch", 20), view.Meters, soleGap) {
			t.Errorf("%s: with no IK the late drop should show", name)
		}
		must(t, s.Close())
	}
}
