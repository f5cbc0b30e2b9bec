package puppet_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/courier"
	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/scenario"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/view/anim"
	"example.com/footfall/internal/view/figure"
	"example.com/footfall/internal/view/puppet"
	"example.com/footfall/render"
)

func saved(t testing.TB, export courier.Export, corrections string) string {
	path := filepath.Join(t.TempDir(), "hero.glb")
	for name, data := range map[string][]byte{path: export.GLB(), rigfile.CorrectionsPath(path): []byte("format = 1\n" + corrections)} {
		if err := os.WriteFile(name, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return path
}

// A walker moves a character along a slope at a steady speed, with no controller.
type walker struct {
	puppet   puppet.Puppet
	poser    puppet.Poser
	animator anim.Animator
	in       puppet.Input
	skins    []render.Skin
}

func newWalker(t testing.TB, path string, speed, degrees float64, matched bool) *walker {
	model, err := rigfile.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	sin, cos := geom.SinCos(degrees)
	page := pageOf(t, fmt.Sprintf("solid = [{ shape = 'box', at = [%v, %v, 0], size = [900, 2, 20], rotate = [0, 0, %v] }]", sin, -cos, degrees))
	settings := config.Defaults()
	forward, up := geom.Vec{X: 1}, geom.Vec{Y: 1}
	pose := engine.Pose{Up: up, Forward: forward, Facing: forward, Floor: geom.V(-sin, cos, 0), Grounded: true}
	pose.Velocity = geom.V(cos, sin, 0).Scale(speed)
	pose.Radius = settings.Body.Radius
	pose.Height = settings.Body.Height
	pose.EyeHeight = pose.Height - 0.35*pose.Radius
	solids := engine.NewWorld(page.Level, settings.NewController(), settings.Tick).Solids()
	in := anim.Input{Pose: pose, Seconds: 1.0 / 120, Solids: solids, Settings: &settings.Settings, IK: true}
	return &walker{in: puppet.Input{Input: in, Model: model, MatchStride: matched}}
}

func pageOf(t testing.TB, text string) *lab.Page {
	doc, err := tomlfile.Parse("test.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	l, err := lab.FromDoc(doc)
	if err != nil {
		t.Fatal(err)
	}
	return l.Pages[0]
}

func (w *walker) step() {
	w.in.Pose.Time += w.in.Seconds
	w.in.Pose.Feet = w.in.Pose.Velocity.Scale(w.in.Pose.Time)
	w.poser.Update(&w.puppet, &w.animator, w.in)
	w.skins = w.poser.Skins(w.skins[:0], &w.puppet)
}

// watch goes by the drawn vertices and the slope alone. It returns how deep any sank, for what share
// of the frames one touched the ground, and the median speed of the slowest that did.
func (w *walker) watch() (sunk, touching, sliding float64) {
	const settling, frames = 120, 240
	var before []geom.Vec
	var speeds []float64
	for frame := range settling + frames {
		w.step()
		skin := &w.skins[0]
		now := make([]geom.Vec, len(skin.Vertices))
		slowest := math.Inf(1)
		for i, v := range skin.Vertices {
			now[i] = skin.At.Add(geom.V(float64(v.At[0]), float64(v.At[1]), float64(v.At[2])))
			if height := now[i].Dot(w.in.Pose.Floor); frame >= settling && !(height > 0.01) {
				sunk = max(sunk, -height)
				slowest = min(slowest, now[i].Dist(before[i])/w.in.Seconds)
			}
		}
		if !math.IsInf(slowest, 1) {
			speeds = append(speeds, slowest)
		}
		before = now
	}
	if len(speeds) == 0 {
		return sunk, 0, math.NaN()
	}
	slices.Sort(speeds)
	return sunk, float64(len(speeds)) / frames, speeds[len(speeds)/2]
}

func TestAMatchedStrideHoldsTheGroundAtAnySpeed(t *testing.T) {
	noClips := strings.NewReplacer("idle", "", "walk", "", "run", "", "jump", "", "fall", "").Replace
	for name, path := range map[string]string{
		"plain":         saved(t, courier.Export{Sides: 8}, ""),
		"awkward":       saved(t, courier.Export{Sides: 8, Turn: geom.V(90, 180, 0), Scale: 0.01, RootMotion: true}, ""),
		"with no clips": saved(t, courier.Export{Sides: 8, Rename: noClips}, ""),
	} {
		for _, speed := range []float64{0, 0.7, 2, 5} {
			for _, slope := range []float64{0, 20, -20} {
				sunk, touching, sliding := newWalker(t, path, speed, slope, true).watch()
				if !(sunk < 0.02 && touching > 0.3 && sliding < 0.05) {
					t.Errorf("%s, at %v m/s on %v°: it sinks %.3f m, touches for %.2f of the time, and slides at %.2f m/s", name, speed, slope, sunk, touching, sliding)
				}
			}
		}
	}
}

func TestAnUnmatchedStrideSlidesByTheDifferenceInSpeed(t *testing.T) {
	for speed, madeFor := range map[float64]float64{0.6: courier.WalkSpeed, courier.WalkSpeed: courier.WalkSpeed, courier.RunSpeed: courier.RunSpeed, 6: courier.RunSpeed} {
		_, _, sliding := newWalker(t, rigfile.Courier, speed, 0, false).watch()
		if want := math.Abs(speed - madeFor); !(math.Abs(sliding-want) < 0.1+0.1*want) {
			t.Errorf("at %v m/s it slides at %.2f, want %.2f", speed, sliding, want)
		}
	}
}

func TestACharacterThatLacksBonesIsStillPosed(t *testing.T) {
	for _, lacking := range []string{"foot", "shin", "thigh"} {
		w := newWalker(t, saved(t, courier.Export{Sides: 4}, fmt.Sprintf("bones = { left_%s = '', right_%[1]s = '' }", lacking)), 1.5, 0, true)
		if sunk, touching, _ := w.watch(); !(sunk < 0.15 && touching > 0.3) || !strings.Contains(strings.Join(w.in.Model.Rig().Notes, ""), "no ") {
			t.Errorf("with no %s it sinks %.3f m and touches for %.2f of the time, and the notes are %q", lacking, sunk, touching, w.in.Model.Rig().Notes)
		}
	}
}

func TestACharacterChangesTheFeetAndNotTheHash(t *testing.T) {
	run := func(model string) scenario.Summary {
		page := pageOf(t, "level = 'flat'\nseconds = 2\ninput = [{ at = 0, move = [1, 0, 0] }]\nset.figure = { match_stride = false, model = '"+model+"' }")
		return page.Run(config.Resolve(page.Set)).Summary
	}
	plain, worn := run(rigfile.Mannequin), run(rigfile.Courier)
	if plain.Hash != worn.Hash || worn.FootSlideMM < plain.FootSlideMM+100 {
		t.Errorf("the mannequin gives %+v, and the courier %+v", plain, worn)
	}
}

// frameOf returns a function that poses and draws a character, or else the mannequin, about half as tall as a pane.
func frameOf(t testing.TB, path string, worn bool) func() {
	w := newWalker(t, path, 3, 0, true)
	var renderer render.Renderer
	var scene render.Scene
	picture := image.NewRGBA(image.Rect(0, 0, 640, 480))
	return func() {
		if worn {
			w.step()
		} else {
			w.animator.Update(w.in.Input)
			scene.Models = figure.Mannequin(scene.Models[:0], &w.animator.Skeleton, color.RGBA{A: 0xff}, false)
		}
		scene.Skins = w.skins
		scene.Camera = render.Camera{At: w.in.Pose.Feet.Add(geom.V(0, 1, 5)), Span: 4}
		renderer.Draw(picture, &scene)
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	frame := frameOf(t, saved(t, courier.Export{Sides: 6}, ""), true)
	for range 200 {
		frame()
	}
	if allocations := testing.AllocsPerRun(50, frame); allocations > 0 {
		t.Errorf("a frame allocates %v times", allocations)
	}
}

func BenchmarkPosingAndSkinning15000TrianglesAnd60Bones(b *testing.B) {
	w := newWalker(b, saved(b, courier.Export{Sides: 26, Spares: 42}, ""), 3, 0, true)
	w.step()
	b.Run("posing", func(b *testing.B) {
		for b.Loop() {
			w.poser.Update(&w.puppet, &w.animator, w.in)
		}
	})
	b.Run("posing again and skinning", func(b *testing.B) {
		for b.Loop() {
			w.skins = w.poser.Skins(w.skins[:0], &w.puppet)
		}
	})
}

func BenchmarkAFrameOf15000TrianglesAnd60Bones(b *testing.B) {
	path := saved(b, courier.Export{Sides: 26, Spares: 42}, "")
	for _, worn := range []bool{false, true} {
		b.Run(fmt.Sprint("character=", worn), func(b *testing.B) {
			frame := frameOf(b, path, worn)
			for range 100 { // until its memory has grown
				frame()
			}
			b.ReportAllocs()
			for b.Loop() {
				frame()
			}
		})
	}
}

func TestACharactersKneesGiveAsItLands(t *testing.T) {
	w := newWalker(t, rigfile.Courier, 0, 0, true)
	w.step()
	standing := w.puppet.Skeleton.Pelvis.At.Y
	w.in.Pose.Grounded = false
	w.in.Pose.Velocity = geom.Vec{Y: -7}
	for range 30 {
		w.poser.Update(&w.puppet, &w.animator, w.in)
	}
	w.in.Pose.Grounded = true
	w.in.Pose.Velocity = geom.Vec{}
	lowest := standing
	for range 60 {
		w.step()
		lowest = min(lowest, w.puppet.Skeleton.Pelvis.At.Y)
	}
	if !(lowest < standing-0.1) {
		t.Errorf("its hips stand %.3f m high, and sank to %.3f m", standing, lowest)
	}
}

func TestACharacterStandsOnABeamWhateverItLacks(t *testing.T) {
	for _, corrections := range []string{"", "bones = { left_foot = '', right_foot = '' }", "bones = { left_shin = '', right_shin = '' }"} {
		page := pageOf(t, fmt.Sprintf(`seconds = 2
solid = [{ shape = "box", at = [0, -0.5, 0], size = [40, 1, 0.06] }]
input = [{ at = 0.3, move = [0.3, 0, 0] }, { at = 1.2, move = [0, 0, 0] }]
expect = [{ of = "frames.left_z", from = 1.9, between = [-0.03, 0.03] }, { of = "frames.right_z", from = 1.9, between = [-0.03, 0.03] }]
set.figure.model = '%s'`, saved(t, courier.Export{Sides: 4}, corrections)))
		if summary := page.Run(config.Resolve(page.Set)).Summary; !summary.Passed || summary.FootSlideMM > 20 {
			t.Errorf("with %q: %+v", corrections, summary)
		}
	}
}
