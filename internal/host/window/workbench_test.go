package window

import (
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/footfall/internal/ui/widget"
	"example.com/footfall/internal/view/overlay"
)

// spread returns the rectangle that holds all of an area's pixels of one colour.
func spread(picture *image.RGBA, area image.Rectangle, ink color.NRGBA) (found image.Rectangle) {
	count(area, func(x, y int) bool {
		if picture.RGBAAt(x, y) == color.RGBA(ink) {
			found = found.Union(image.Rect(x, y, x+1, y+1))
		}
		return false
	})
	return found
}

func (s *sandbox) hold(key ebiten.Key, frames int) *image.RGBA {
	s.PressKey(key)
	s.AdvanceTicks(frames)
	s.ReleaseKey(key)
	return s.after(2)
}

func write(t *testing.T, path, text string) {
	must(t, os.WriteFile(path+"~", []byte(text), 0o600))
	must(t, os.Rename(path+"~", path))
}

func TestRewindingAndDraggingASettingRedrawsThePath(t *testing.T) {
	if !underXvfb(t) {
		return
	}
	file := filepath.Join(t.TempDir(), "lab.toml")
	write(t, file, "sections = ['walk']\n[[page]]\nlevel = 'flat'\nseconds = 9\ninput = [{ at = 0, move = [1, 0, 0] }]\nset.camera.span = 24")
	s, view := launch(t, file, "--set", "render.scale=1"), layout(t).Picture
	s.after(240)
	if path := spread(s.hold(ebiten.KeyZ, 70), view, overlay.TriedPathColor); !path.Empty() {
		t.Fatal("there is a new path before any edit")
	}
	// The first slider is walk.speed, from 0 to 15 m/s.
	s.MoveCursor(836, 154)
	s.after(2)
	s.PressMouseButton(ebiten.MouseButtonLeft)
	picture := s.after(3)
	slow, played := spread(picture, view, overlay.TriedPathColor), spread(picture, view, overlay.PlayedPathColor)
	s.MoveCursor(856, 154)
	fast := spread(s.after(3), view, overlay.TriedPathColor)
	if slow.Empty() || slow.Max.X >= played.Max.X || fast.Max.X <= played.Max.X+20 || slow.Min.X != fast.Min.X {
		t.Errorf("the path was %v; it became %v, and then %v", played, slow, fast)
	}
	// Four seconds less the rewind, which speeds up, is about 2.3 s at 5 m/s.
	if metres := float64(played.Max.X-fast.Min.X) * 24 / float64(view.Dy()); metres < 10 || metres > 13 {
		t.Errorf("it was rewound to %.1f m", metres)
	}
}

func TestALevelIsEditedBrokenAndMendedUnderTheWindow(t *testing.T) {
	if !underXvfb(t) {
		return
	}
	file := filepath.Join(t.TempDir(), "yard.toml")
	level := func(color string) string {
		return "[[solid]]\nshape = 'box'\nat = [0, -2, 0]\nsize = [90, 4, 90]\ncolor = '" + color + "'\n"
	}
	write(t, file, level("#ff0000"))
	s, view := launch(t, file, "--set", "camera.view=top"), layout(t).Picture
	until := func(what string, red, banner bool) *image.RGBA {
		for deadline := time.Now().Add(30 * time.Second); ; {
			picture := s.after(3)
			floor := picture.RGBAAt(view.Max.X-40, view.Max.Y-50)
			if floor.R > floor.B == red && spread(picture, view, widget.Danger).Empty() != banner {
				return picture
			} else if time.Now().After(deadline) {
				t.Fatalf("never saw %s", what)
			}
		}
	}
	s.hold(ebiten.KeyD, 40)
	s.after(120)
	// The badge in the corner gives the character's place.
	badge := image.Rect(view.Min.X+8, view.Max.Y-42, view.Min.X+110, view.Max.Y-6)
	before := until("the red floor", true, false)
	write(t, file, level("#0000ff"))
	until("the blue floor", false, false)
	write(t, file, level("#ff0000")[:30])
	until("the mistake, over the blue floor", false, true)
	write(t, file, level("#ff0000"))
	after := until("the red floor again", true, false)
	if count(badge, func(x, y int) bool { return before.RGBAAt(x, y) != after.RGBAAt(x, y) }) > 0 {
		t.Error("the character has moved")
	}
}
