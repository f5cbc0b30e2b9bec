package sweep_test

import (
	"image"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/tool/sweep"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/ui/widget"
)

const gap = `
seconds = 2.5
solid = [{ shape = "box", at = [0, -0.5, 0], size = [10, 1, 4] }, { shape = "box", at = [17.5, -0.5, 0], size = [20, 1, 4] }]
input = [{ at = 1, jump = true }, { at = 2.2, jump = false, crouch = true, stick = [0, 1] }, { at = 0, move = [1, 0, 0] }]
expect = [{ of = "y", take = "last", between = [0, 0.01] }]
set = { mobility.module = "none" }
`

func plan(t *testing.T, pairs ...string) (s *sweep.Sweep, file string) {
	file = filepath.Join(t.TempDir(), "gap.toml")
	if err := os.WriteFile(file, []byte(gap), 0o644); err != nil {
		t.Fatal(err)
	}
	var axes []sweep.Axis
	for _, pair := range pairs {
		a, err := sweep.ParseAxis(pair)
		if err != nil {
			t.Fatal(err)
		}
		axes = append(axes, a)
	}
	s, err := sweep.New(file, config.Sources{}, axes)
	if err != nil {
		t.Fatal(err)
	}
	return s, file
}

func TestListsAndRanges(t *testing.T) {
	for pair, want := range map[string]string{
		"frame.rate=30..240:8":                   "30 60 90 120 150 180 210 240",
		"Jump.Coyote = 0.5, 0.3..0:4,":           "0.5 0.3 0.2 0.1 0",
		"dash.charges=1..3:5":                    "1 2 3",
		"tick.smoothing=none,Partial":            `"none" "partial"`,
		"gravity.direction=[0,-1,0],[1, 0, 0.5]": "[0, -1, 0] [1, 0, 0.5]",
	} {
		a, err := sweep.ParseAxis(pair)
		var got []string
		for _, v := range a.Values {
			got = append(got, a.Field.Format(v))
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: %v, %v; want %s", pair, got, err, want)
		}
	}
	for _, pair := range []string{"frame.rate=0..10:6", "seed=1..5:1", "seed=1..5:99999999999", "seed=..5:2", "seed=1..nan:3", "seed=,"} {
		if _, err := sweep.ParseAxis(pair); err == nil {
			t.Errorf("%s was accepted", pair)
		}
	}
}

func TestEachRowIsWhatARunOnItsOwnGives(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	s, file := plan(t, "net.role=offline,client", "tick.rate=120,20,60", "walk.speed=4..6:3")
	var ran atomic.Int64
	rows := s.Run(func() { ran.Add(1) })
	if len(rows) != 18 || ran.Load() != 18 {
		t.Fatalf("%d rows from %d runs", len(rows), ran.Load())
	}
	for i, row := range rows {
		l, err := lab.Open(file)
		if err != nil {
			t.Fatal(err)
		}
		settings := config.Resolve(l.Pages[0].Set)
		settings.Net.Role = []config.Role{"offline", "client"}[i/9]
		settings.Tick.Rate = []float64{120, 20, 60}[i/3%3]
		settings.Walk.Speed = float64(4 + i%3)
		if diff := cmp.Diff(l.Pages[0].Run(settings).Summary, row.Summary); diff != "" {
			t.Errorf("row %d: %s", i, diff)
		}
	}
}

func TestEntriesAddUpToTheScriptsOwnInput(t *testing.T) {
	doc, err := tomlfile.Parse("gap", []byte(gap))
	if err != nil {
		t.Fatal(err)
	}
	samples, _ := script.Samples(script.ReadEntries(doc.Root()))
	if diff := cmp.Diff(script.Read(doc.Root(), script.NewLoader(levelfile.Options{})).Input, samples); diff != "" {
		t.Error(diff)
	}
}

func TestCoyoteTimeAddsItselfToTheEndOfAWindow(t *testing.T) {
	s, _ := plan(t, "tick.policy=fixed,independent", "jump.coyote=0,0.1")
	if err := s.Shift(1); err != nil {
		t.Fatal(err)
	}
	var steps atomic.Int64
	rows := s.Run(func() { steps.Add(1) })
	if s.Steps() != 4 || steps.Load() != 4 {
		t.Errorf("the bar has %d steps and took %d, for 4 combinations", s.Steps(), steps.Load())
	}
	for i := 0; i < len(rows); i += 2 {
		without, with := rows[i].Window, rows[i+1].Window
		// The ledge is at 5 m, which it reaches in 1.05 s; the round foot goes on a little.
		testbed.Near(t, "the end with no grace", without.To, 1.05, 0.05)
		testbed.Near(t, "the grace", with.To-without.To, 0.1, 1e-9)
		testbed.Near(t, "the start", with.From, without.From, 1e-9)
	}
}

// The first row is at the bottom. Only the high jump from 5 m/s crosses the gap, and the rest are marked.
func TestAHeatMapPutsEachRowInItsPlace(t *testing.T) {
	s, _ := plan(t, "walk.speed=3.4,5", "jump.height=0.1,1.2")
	picture := s.Plot(s.Run(func() {}), "passed").(*image.RGBA)
	for _, cell := range []struct {
		area   image.Rectangle
		failed bool
	}{
		{image.Rect(150, 230, 830, 530), true}, {image.Rect(835, 230, 1550, 530), false},
		{image.Rect(150, 545, 830, 850), true}, {image.Rect(835, 545, 1550, 850), true},
	} {
		marked := false
		for y := cell.area.Min.Y; y < cell.area.Max.Y; y++ {
			for x := cell.area.Min.X; x < cell.area.Max.X; x++ {
				pixel := picture.RGBAAt(x, y)
				marked = marked || pixel.R == widget.Danger.R && pixel.G == widget.Danger.G
			}
		}
		if marked != cell.failed {
			t.Errorf("the cell at %v is marked: %v", cell.area, marked)
		}
	}
}
