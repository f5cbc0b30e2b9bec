package app

import (
	"flag"
	"image"
	"math/rand/v2"
	"runtime"
	"testing"

	"example.com/footfall/internal/run/history"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/ui/input"
)

var minutes = flag.Float64("minutes", 0.1, "of random input for each lab")

var (
	movingKeys = []string{"W", "A", "S", "D", "D", "Space", "Space", "C", "Shift", "X", "Q", "E"}
	otherKeys  = []string{
		"F", "T", "I", "V", "P", "P", "Period", "Comma", "M", "R", "N", "B", "Z", "Z", "BracketRight", "J", "G", "Y", "F2", "F3", "F5",
		"Tab", "Up", "Down", "Down", "Left", "Right", "Enter", "Escape", "Escape", "Delete",
	}
	smallScreen = image.Pt(240, 135)
)

// mash holds random keys for some frames, and if it is let, uses the mouse too.
func (u user) mash(random *rand.Rand, frames int, keys []string, mouse bool) {
	raw := input.Raw{Focused: true}
	for frame := range frames {
		if random.IntN(8) == 0 {
			raw.Keys = nil
			for range random.IntN(4) {
				raw.Keys = append(raw.Keys, keys[random.IntN(len(keys))])
			}
		}
		raw.Wheel = 0
		if mouse && random.IntN(6) == 0 {
			const topBar = 12 // whose tabs would leave the lab
			raw.Cursor = image.Pt(random.IntN(smallScreen.X), topBar+random.IntN(smallScreen.Y-topBar))
			raw.Mouse[0], raw.Wheel = random.IntN(3) == 0, float64(random.IntN(3)-1)
		}
		u.Update(raw, (0.5+random.Float64())/60)
		if frame%30 == 0 || mouse && frame%3 == 0 {
			u.Draw(smallScreen, 1)
		}
	}
}

func heap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestRandomPlayLeavesMemoryFlat(t *testing.T) {
	const filled = 1.2 * history.Seconds
	if 60**minutes <= filled {
		t.Skip("the history is still filling; try -minutes 10")
	}
	for i, name := range lab.Names {
		u, random := open(t, name), rand.New(rand.NewPCG(uint64(i), 1))
		u.mash(random, 60*filled, movingKeys, false)
		full := heap()
		u.mash(random, int(60*(60**minutes-filled)), movingKeys, false)
		end := heap()
		t.Logf("%s: %d MB once the history is full, and %d MB at the end", name, full>>20, end>>20)
		if end > full+full/5 {
			t.Errorf("%s: the heap grew", name)
		}
		runtime.KeepAlive(u)
	}
}

func TestRandomUseOfEverythingLeavesARunThatReplays(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	for i, name := range lab.Names {
		u, random := open(t, name), rand.New(rand.NewPCG(uint64(i), 2))
		u.Editor.Store = func(string, string, []byte) (string, error) { return "", nil }
		for left := int(3600 * *minutes); left > 0; left -= 360 {
			u.mash(random, 360, append(movingKeys, otherKeys...), true)
			for index, p := range u.session().Panes {
				if u.session().Page().Capture != nil { // which is another game's, and was never simulated
					break
				}
				if d := history.Verify(u.session().Page().Level, p.History, history.Leeway{}); d != nil {
					t.Fatalf("%s, %s, pane %d, with %d frames left: %+v", name, u.session().Page().Title, index, left, d)
				}
			}
		}
	}
}
