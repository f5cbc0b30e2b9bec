package window

import (
	"image"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"example.com/footfall/cues"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/input"
)

type namedKey struct {
	name string
	key  ebiten.Key
}

// keys finds Ebitengine's key for each name that can be bound.
var keys = sync.OnceValue(func() (all []namedKey) {
	for _, name := range config.KeyNames {
		var key ebiten.Key
		if key.UnmarshalText([]byte(name)) == nil {
			all = append(all, namedKey{name, key})
		}
	}
	return all
})

// keyboardEvery is how often the layout is read again. The user can switch it at any time
// and no event says so, but each key costs a call to the main thread.
const keyboardEvery = 2 * time.Second

func readKeyboard() input.Layout {
	layout := input.Layout{}
	for _, k := range keys() {
		if input.Varies(k.name) {
			layout.Set(k.name, ebiten.KeyName(k.key))
		}
	}
	return layout
}

type devices struct {
	raw        input.Raw
	ids        []ebiten.GamepadID
	captured   bool
	down, owed [ebiten.KeyMax + 1]bool
}

func (d *devices) poll() input.Raw {
	_, wheel := ebiten.Wheel()
	d.raw = input.Raw{
		Focused: ebiten.IsFocused(), Keys: d.raw.Keys[:0], Typed: ebiten.AppendInputChars(d.raw.Typed[:0]),
		Cursor: image.Pt(ebiten.CursorPosition()), Captured: ebiten.CursorMode() == ebiten.CursorModeCaptured,
		Mouse: [2]bool{ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft), ebiten.IsMouseButtonPressed(ebiten.MouseButtonRight)},
		Wheel: wheel, Pads: d.raw.Pads[:0],
	}
	d.raw.Meta = ebiten.IsKeyPressed(ebiten.KeyMeta)
	for _, k := range keys() {
		// A key let go and pressed again within one frame is up for that frame and down for the next.
		again := d.down[k.key] && inpututil.IsKeyJustPressed(k.key)
		d.down[k.key] = !again && (d.owed[k.key] || ebiten.IsKeyPressed(k.key))
		d.owed[k.key] = again
		if d.down[k.key] {
			d.raw.Keys = append(d.raw.Keys, k.name)
		}
	}
	d.ids = ebiten.AppendGamepadIDs(d.ids[:0])
	for _, id := range d.ids {
		d.raw.Pads = append(d.raw.Pads, readPad(id))
	}
	return d.raw
}

func readPad(id ebiten.GamepadID) input.Pad {
	pad := input.Pad{ID: int(id), Standard: ebiten.IsStandardGamepadLayoutAvailable(id)}
	if pad.Standard {
		for axis := range ebiten.StandardGamepadAxisMax + 1 {
			pad.Axes = append(pad.Axes, ebiten.StandardGamepadAxisValue(id, axis))
		}
		for button := range ebiten.StandardGamepadButtonMax + 1 {
			pad.Buttons = append(pad.Buttons, ebiten.IsStandardGamepadButtonPressed(id, button))
		}
		return pad
	}
	for axis := range ebiten.GamepadAxisCount(id) {
		pad.Axes = append(pad.Axes, ebiten.GamepadAxisValue(id, axis))
	}
	for button := range ebiten.GamepadButtonCount(id) {
		pad.Buttons = append(pad.Buttons, ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton(button)))
	}
	return pad
}

func (d *devices) rumble(rumbles []cues.Rumble) {
	for _, r := range rumbles {
		for _, id := range d.ids {
			ebiten.VibrateGamepad(id, &ebiten.VibrateGamepadOptions{
				Duration: time.Duration(r.Seconds * float64(time.Second)), StrongMagnitude: r.Strong, WeakMagnitude: r.Weak,
			})
		}
	}
}

func (d *devices) capture(wanted bool) {
	if wanted == d.captured {
		return
	}
	d.captured = wanted
	if wanted {
		ebiten.SetCursorMode(ebiten.CursorModeCaptured)
	} else {
		ebiten.SetCursorMode(ebiten.CursorModeVisible)
	}
}
