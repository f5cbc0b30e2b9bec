package cues

import (
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"path"
	"strings"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

var (
	durations = tomlfile.Range{Min: 0.005, Max: 30, Unit: "s"}
	shares    = tomlfile.Range{Max: 1}
	hertz     = tomlfile.Range{Min: 10, Max: 20000, Unit: "Hz"}
)

func (f *File) parse() (*tomlfile.Doc, error) { return tomlfile.OpenIn(f.FS, f.Path, f.String()) }

// maxEffects bounds each kind of effect in a cue, since every sound may be a large file.
const maxEffects = 16

func effects(t *tomlfile.Table, key string) []*tomlfile.Table {
	return t.TablesUpTo(key, maxEffects, "keep those that matter most")
}

func readCue(t *tomlfile.Table, fsys fs.FS, handlers []string) *Cue {
	t.Need("handler", `"twin_jets"`)
	cue := &Cue{Handler: t.Choice("handler", "", handlers...), Exhaust: readExhaust(t.Table("exhaust"))}
	for _, s := range effects(t, "sound") {
		cue.Sounds = append(cue.Sounds, readSound(s, fsys))
		s.Done()
	}
	for _, s := range effects(t, "shake") {
		cue.Shakes = append(cue.Shakes, Shake{
			Metres:  s.Number("metres", 0, tomlfile.Range{Max: 1, Unit: "m"}),
			Kick:    s.Number("kick", 0, tomlfile.Range{Min: -30, Max: 30, Unit: "°"}),
			Seconds: s.Number("seconds", 0.2, durations),
		})
		s.Done()
	}
	for _, r := range effects(t, "rumble") {
		cue.Rumbles = append(cue.Rumbles, Rumble{
			Strong:  r.Number("strong", 0, shares),
			Weak:    r.Number("weak", 0, shares),
			Seconds: r.Number("seconds", 0.1, durations),
		})
		r.Done()
	}
	for _, d := range effects(t, "decal") {
		cue.Decals = append(cue.Decals, Decal{
			Radius:   d.Number("radius", 0.5, tomlfile.Range{Min: 0.05, Max: 10, Unit: "m"}),
			Darkness: d.Number("darkness", 0.4, shares),
			Seconds:  d.Number("seconds", 3, durations),
		})
		d.Done()
	}
	return cue
}

func readExhaust(t *tomlfile.Table) Exhaust {
	defer t.Done()
	white := color.RGBA{255, 255, 255, 255}
	offsets := tomlfile.Range{Min: -5, Max: 5, Unit: "m"}
	return Exhaust{
		Color:    tomlfile.Get(t, "color", color.RGBA{255, 140, 40, 255}, (*tomlfile.Node).Color),
		Core:     tomlfile.Get(t, "core", white, (*tomlfile.Node).Color),
		Scale:    t.Number("scale", 1, tomlfile.Range{Min: 0.05, Max: 5}),
		Seconds:  t.Number("seconds", 0.2, durations),
		Socket:   t.Text("socket", "mobility_module"),
		Vertical: t.Bool("vertical", false),
		Nozzles:  [2]geom.Vec{t.Vec("left", geom.Vec{Z: -0.075}, offsets), t.Vec("right", geom.Vec{Z: 0.075}, offsets)},
	}
}

func readSound(t *tomlfile.Table, fsys fs.FS) Sound {
	s := Sound{Volume: t.Number("volume", 0.5, tomlfile.Range{Max: 4})}
	if t.Has("file") {
		name := t.Text("file", "")
		file := path.Clean(strings.ReplaceAll(strings.TrimSpace(name), `\`, "/"))
		data, err := tomlfile.ReadIn(fsys, tomlfile.Respell(file, func(name string) (fs.FileInfo, error) { return fs.Stat(fsys, name) }))
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
			err = errors.New("the sound is missing; put it in this cue's folder, or in one within that")
		}
		if err == nil {
			s.Samples, s.Rate, err = decodeWAV(data)
		}
		if err != nil {
			t.Fail("file", fmt.Errorf("%q: %w", name, err))
		}
		return s
	}
	s.Wave = Wave(t.Choice("wave", string(Noise), string(Noise), string(Sine), string(Saw), string(Square)))
	s.Pitch = tomlfile.Get(t, "pitch", [2]float64{220, 220}, readSweep)
	s.Cutoff = tomlfile.Get(t, "cutoff", [2]float64{12000, 12000}, readSweep)
	s.Attack = t.Number("attack", 0.004, tomlfile.Range{Max: 30, Unit: "s"})
	s.Seconds = t.Number("seconds", 0.2, durations)
	return s
}

// readSweep takes one frequency, or two to sweep between.
func readSweep(n *tomlfile.Node) ([2]float64, error) {
	if _, notList := n.List(); notList != nil {
		x, err := n.Number(hertz)
		return [2]float64{x, x}, err
	}
	ends, err := n.Numbers(2, hertz, "[from, to]")
	if err != nil {
		return [2]float64{}, err
	}
	return [2]float64(ends), nil
}
