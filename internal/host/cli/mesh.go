package cli

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
)

// meshFlags converts a bare mesh.
type meshFlags struct {
	Scale *float64 `help:"Multiply the size of a map, a bare mesh or a capture: 0.01 for one made in centimetres." placeholder:"FACTOR"`
	ZUp   bool     `name:"z-up" help:"Turn a bare mesh or a capture that was made with Z up."`
	// Level is not of meshes, but goes wherever a file is opened.
	Level string `help:"The level to show a capture on, in place of a grid." placeholder:"LEVEL"`
}

var errNoMesh = errors.New("--scale and --z-up convert a mesh; name its file")

// String returns the flags as they follow a file on a command line.
func (f meshFlags) String() (flags string) {
	if f.Scale != nil {
		flags = " --scale " + tomlfile.FormatNumber(*f.Scale)
	}
	if f.ZUp {
		flags += " --z-up"
	}
	return flags
}

// open reads a file of any kind that plays, and prints its notes.
func (f meshFlags) open(env *environment, file string) (*lab.Lab, error) {
	l, err := f.load(env, file)
	if err != nil {
		return nil, err
	}
	for _, note := range l.Notes {
		env.warn("note: " + note)
	}
	return l, nil
}

func (f meshFlags) options() (lab.Options, error) {
	options := lab.Options{ZUp: f.ZUp, CaptureLevel: f.Level}
	if f.Scale != nil {
		options.Scale = *f.Scale
		if err := checkScale(options.Scale); err != nil {
			return options, err
		}
	}
	return options, nil
}

func (f meshFlags) load(env *environment, file string) (*lab.Lab, error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	if env.loading != nil {
		return env.loading.Wait()
	}
	if terminal, ok := env.stderr.(*os.File); ok && term.IsTerminal(int(terminal.Fd())) {
		bar := &loadingBar{terminal: terminal, start: time.Now()}
		options.Progress = bar.show
		defer bar.clear()
	}
	l, _, err := lab.Load(file, options)
	return l, err
}

// A loadingBar appears only once a load has gone on long enough to be noticed.
type loadingBar struct {
	terminal *os.File
	start    time.Time
	bar      *progressbar.ProgressBar
}

func (b *loadingBar) show(file string, share float64) {
	if time.Since(b.start) < 200*time.Millisecond {
		return
	}
	if b.bar == nil {
		b.bar = progressbar.NewOptions(100, progressbar.OptionSetWriter(b.terminal), progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	}
	b.bar.Describe("Loading " + tomlfile.Printable(filepath.Base(file)))
	_ = b.bar.Set(min(int(100*share), 99)) // a full bar draws no more, and another mesh may follow
}

func (b *loadingBar) clear() {
	if b.bar != nil {
		_ = b.bar.Clear() // there is nowhere else to say that the terminal has gone
	}
}

// describeMeshes gives the triangles of a level's meshes, and the box that holds them as they start.
func describeMeshes(level *engine.Level) string {
	var all geom.Bounds
	triangles, own := 0, map[*engine.Shape]geom.Bounds{}
	for i := range level.Solids {
		s := &level.Solids[i]
		if len(s.Shape.Triangles) == 0 {
			continue
		}
		if _, known := own[s.Shape]; !known {
			own[s.Shape] = levelfile.Bounds(s.Shape)
		}
		placed := own[s.Shape].Transformed(s.Body.Place)
		if triangles == 0 {
			all = placed
		}
		all, triangles = all.Union(placed), triangles+len(s.Shape.Triangles)
	}
	if triangles == 0 {
		return ""
	}
	return fmt.Sprintf(", %s\n      bounds %s to %s; spawn at %s", count(triangles, "triangle"), toMillimetres(all.Min), toMillimetres(all.Max), toMillimetres(level.Spawn))
}

func toMillimetres(v geom.Vec) string {
	round := func(x float64) float64 { return math.Round(1000*x) / 1000 }
	return tomlfile.FormatVec(geom.V(round(v.X), round(v.Y), round(v.Z)))
}
