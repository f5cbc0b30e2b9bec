package lab_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/scenario"
	"example.com/footfall/internal/tuning/config"
)

func page(t *testing.T, name string) *lab.Page {
	t.Helper()
	l, index, err := lab.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return l.Pages[index]
}

func runPage(p *lab.Page) (results []*scenario.Result) {
	for i := range p.Panes {
		results = append(results, p.Run(config.Resolve(p.Set, p.Panes[i].Set)))
	}
	return results
}

func TestEveryPageMeetsItsOwnExpectations(t *testing.T) {
	for _, name := range lab.Names {
		l, err := lab.BuiltIn(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range l.Pages {
			for _, r := range runPage(p) {
				if meant := p.Title == "Poisoned" && r.Summary.Stopped != ""; !r.Summary.Passed && !meant || p.Caption == "" {
					t.Errorf("%s: %v; caption %q", p.File, r.Summary.Failures, p.Caption)
				}
			}
		}
	}
}

func TestTheTickLabShowsItsPoint(t *testing.T) {
	r := runPage(page(t, "tick"))
	// Two frames in five take a whole tick of 208 mm, for most of the run.
	testbed.Near(t, "unsmoothed judder", r[0].Summary.JudderMM, 5000.0/24*math.Sqrt(0.4*0.6), 3)
	testbed.Near(t, "interpolated latency", r[1].Summary.LatencyMS, 1000.0/24, 0.01)
	testbed.Near(t, "the rest", r[1].Summary.JudderMM+r[2].Summary.JudderMM+math.Abs(r[2].Summary.LatencyMS), 0, 0.01)
}

func TestIndependentEndsInThreePlacesAndFixedInOne(t *testing.T) {
	independent, fixed := runPage(page(t, "tick:3")), runPage(page(t, "tick:4"))
	for i := range 2 {
		if gap := independent[i+1].Summary.End[0] - independent[i].Summary.End[0]; math.Abs(gap) < 0.2 {
			t.Errorf("Independent panes %d and %d end %.3f m apart", i, i+1, gap)
		}
		if fixed[i].Summary.Hash != fixed[i+1].Summary.Hash {
			t.Errorf("Fixed panes %d and %d differ", i, i+1)
		}
	}
}

func TestThePatchIsRightFloatsOrSinks(t *testing.T) {
	for i, r := range runPage(page(t, "crouch:3")) {
		worst := 0.0
		for _, f := range r.Paths.Frames {
			if f.Time < 1.3 && math.Abs(f.SoleGap) > math.Abs(worst) { // the first crouch
				worst = f.SoleGap
			}
		}
		testbed.Near(t, "sole gap", worst, []float64{0, 0.33, -0.33}[i], 0.003)
	}
}

func TestTheSummitsScriptFallsShortWithoutAnyOneMove(t *testing.T) {
	p := page(t, "moves")
	for _, off := range []string{"slide.braking=0", "mantle.height=0", "wall.jump_height=0", "dash.charges=0"} {
		flags, err := config.FromFlags([]string{off})
		if err != nil {
			t.Fatal(err)
		}
		if end := p.Run(config.Resolve(p.Set, flags)).Summary.End; end[1] > 12 {
			t.Errorf("with %s it still ends at %v", off, end)
		}
	}
}

// FuzzFiles covers levels, scenarios and labs: whatever loads must also play.
func FuzzFiles(f *testing.F) {
	for _, pattern := range []string{"labs/*.toml", "../../../levels/*.toml", "../../run/scenario/testdata/gauntlet/*/*.toml"} {
		files, _ := filepath.Glob(pattern)
		for _, file := range files {
			data, _ := os.ReadFile(file)
			f.Add(data)
		}
	}
	dir := f.TempDir()
	for name, text := range map[string]string{"a.obj": "v -9 0 -9\nv -9 0 9\nv 9 1 0\nf 1 2 3", "b.toml": "level = 'a.obj'\nset.walk.speed = 3"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			f.Fatal(err)
		}
	}
	f.Add([]byte("level = 'b.toml'\nseconds = 1\nsolid = [{ shape = 'mesh', file = 'a.obj', scale = [1, 2, 3], z_up = true, spin = [0, 9, 0] }]"))
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, err := tomlfile.Parse(filepath.Join(dir, "fuzz.toml"), data)
		if err != nil {
			return
		}
		l, err := lab.FromDoc(doc)
		if err != nil || len(l.Pages[0].Level.Solids) > 2000 {
			return
		}
		l.Pages[0].Seconds = min(l.Pages[0].Seconds, 0.7)
		for _, r := range runPage(l.Pages[0]) {
			if end := r.Summary.End; math.IsNaN(end[0] + end[1] + end[2] + r.Summary.JudderMM + r.Summary.SoleGapMM + r.Summary.CameraShakeMM) {
				t.Errorf("NaN in %+v", r.Summary)
			}
		}
	})
}
