package cues_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"example.com/footfall/assets"
	"example.com/footfall/cues"
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/fault"
)

func Example() {
	files, _ := cues.List("built-in", assets.Cues(), true)
	scanner := cues.Scanner{Handlers: cues.Handlers()}
	registry := scanner.Scan(files)

	effects, _, err := registry.Play(cues.Event{Tag: "GameplayCue.Mobility.Dash", Direction: geom.V(1, 0, 0), Strength: 1})
	fmt.Println(len(effects.Bursts), "jets along x =", effects.Bursts[0].Direction.X, err)
	// Output: 2 jets along x = -1 <nil>
}

const (
	dash = cues.Tag("GameplayCue.Mobility.Dash")
	jets = `handler = "twin_jets"` + "\n"
)

// A folder is names and contents, in turn.
type folder []string

func withFolders(folders ...folder) []cues.File {
	files, _ := cues.List("built-in", assets.Cues(), true)
	for i, f := range folders {
		fsys := fstest.MapFS{}
		for pair := range slices.Chunk(f, 2) {
			fsys[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
		}
		more, _ := cues.List(fmt.Sprint("mine", i+1), fsys, false)
		files = append(files, more...)
	}
	return files
}

func scan(folders ...folder) *cues.Registry {
	return (&cues.Scanner{Handlers: cues.Handlers()}).Scan(withFolders(folders...))
}

func TestEachProblemIsNamedWithItsRemedy(t *testing.T) {
	for want, folders := range map[string][]folder{
		"mine1/GC_My_Mobility_Dash.toml: its name gives GameplayCue.My.Mobility.Dash, which is not declared; rename it GC_Mobility_Dash.toml": {{"GC_My_Mobility_Dash.toml", ""}},
		"a cue's name ends with .toml; rename it GC_Mobility_Dash.toml":                                                                       {{"GC_Mobility_Dash.toml.txt", jets}},
		"mine1/old/GC_Mobility_Dash.toml: it is a duplicate of mine1/":                                                                        {{"GC_Mobility_Dash.toml", jets, "old/GC_Mobility_Dash.toml", jets}},
		"rename it GC_Mobility_DoubleJump.toml":                                                                                               {{"GC_Mobility_DubleJump.toml", jets}},
		"a cue's name starts with GC_; rename it GC_Mobility_Dash.toml":                                                                       {{"Mobility_Dash.toml", jets}},
		"mine1/GC_Mobility_Dash.toml:2: tag: GameplayCue.Movement.Jump disagrees":                                                             {{"GC_Mobility_Dash.toml", jets + `tag = "GameplayCue.Movement.Jump"`}},
		"mine2/gc_mobility_dash.toml: it is a duplicate of mine1/":                                                                            {{"GC_Mobility_Dash.toml", jets}, {"gc_mobility_dash.toml", jets}},
		`sound 1: file: "whoosh.wav": the sound is missing`:                                                                                   {{"GC_Mobility_Dash.toml", jets + `sound = [{ file = "whoosh.wav" }]`}},
		"export it as 16-bit PCM":                                    {{"GC_Mobility_Dash.toml", jets + `sound = [{ file = "a.wav" }]`, "a.wav", "ID3"}},
		`no file uses the handler "dust"`:                            {everyMovementCueAs(jets)},
		`mine1/tags.toml:1: tags: no file's name could give "Glide"`: {{"tags.toml", `tags = ["Glide"]`}},
	} {
		if err := scan(folders...).Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
	if err := scan(folder{"config.toml", "seed = 2"}).Err(); err != nil {
		t.Error(err)
	}
}

func TestAUsersFileReplacesAndATagFallsBackToItsParent(t *testing.T) {
	r := scan(folder{"GC_Mobility_Dash.toml", jets + "exhaust.scale = 3\nrumble = [{ weak = 0.5 }]", "tags.toml", `tags = ["GameplayCue.Mobility.Dash.Long.Loud"]`})
	effects, cue, err := r.Play(cues.Event{Tag: dash + ".Long.Loud", Strength: 1})
	// The file's own list plays beside the handler's jets, and does not switch them off.
	if err != nil || r.Err() != nil || cue.Tag != dash || len(effects.Bursts) != 2 || effects.Bursts[0].Scale != 3 || len(effects.Rumbles) != 1 {
		t.Errorf("%+v from %+v; %v, %v", effects, cue, err, r.Err())
	}
	if r.Entries()[0].State != cues.Replaced {
		t.Errorf("the built-in file is %s", r.Entries()[0].State)
	}
}

func TestAReloadIsAColdScanUnlessItTrustsTheTagKey(t *testing.T) {
	files := withFolders()
	files[0].Name = "GC_My_Mobility_Dash.toml"
	for _, hot := range []bool{false, true} {
		scanner := cues.Scanner{Handlers: cues.Handlers()}
		fault.Of(&scanner).HotRegisteredCue = hot
		_, reloaded := scanner.Reload(files).Find(dash)
		_, cold := scanner.Scan(files).Find(dash)
		if (reloaded == nil) != hot || cold == nil || !strings.Contains(cold.Error(), "likely file is GC_My_Mobility_Dash.toml") {
			t.Errorf("fault %v: after a reload %v; after a restart %v", hot, reloaded, cold)
		}
	}
}

func TestAGameAddsAHandlerAndAListener(t *testing.T) {
	scanner := cues.Scanner{Handlers: cues.Handlers()}
	scanner.Handlers["quake"] = func(*cues.Cue, cues.Event) cues.Effects { return cues.Effects{Shakes: []cues.Shake{{Metres: 0.1}}} }
	r := scanner.Scan(withFolders(folder{"GC_Movement_Land.toml", `handler = "quake"`}))
	heard := 0
	r.Listen("GameplayCue.Movement", func(cues.Event) { heard++ })
	effects, _, err := r.Play(cues.Event{Tag: "GameplayCue.Movement.Land", Strength: 2})
	_, _, _ = r.Play(cues.Event{Tag: dash}) // which the listener must not hear
	if err != nil || heard != 1 || effects.Shakes[0].Metres != 0.2 {
		t.Errorf("%+v, heard %d times; %v", effects, heard, err)
	}
}

func TestTheDoubleJumpsJetsPointDownAndAreLarger(t *testing.T) {
	r := scan()
	e := cues.Event{Tag: dash, Up: geom.V(0, 0, 1), Direction: geom.V(1, 0, 0)}
	dashed, _, _ := r.Play(e)
	e.Tag = "GameplayCue.Mobility.DoubleJump"
	jumped, _, _ := r.Play(e)
	if a, b := dashed.Bursts[0], jumped.Bursts[0]; b.Direction.Dot(e.Up) != -1 || b.Scale <= a.Scale || b.Seconds <= a.Seconds {
		t.Errorf("dash %+v, double jump %+v", a, b)
	}
}

func wav(kind, bits uint16, samples ...byte) string {
	le := binary.LittleEndian
	format := le.AppendUint32(le.AppendUint16(le.AppendUint16(nil, kind), 2), 8000)
	format = le.AppendUint16(append(format, 0, 0, 0, 0, 0, 0), bits)
	return "RIFF\x00\x00\x00\x00WAVELIST\x01\x00\x00\x00x\x00fmt \x10\x00\x00\x00" + string(format) + "data\xff\xff\xff\xff" + string(samples)
}

func soundOf(file string) (*cues.Cue, error) {
	return scan(folder{"GC_Mobility_Dash.toml", jets + `sound = [{ file = 'sfx\a.wav' }]`, "sfx/a.wav", file}).Find(dash)
}

func TestWAVsOfEveryWidth(t *testing.T) {
	// Each is one stereo sample of 0.5 and -1.
	for _, file := range []string{
		wav(1, 8, 0xc0, 0), wav(1, 16, 0, 0x40, 0, 0x80), wav(1, 24, 0, 0, 0x40, 0, 0, 0x80),
		wav(1, 32, 0, 0, 0, 0x40, 0, 0, 0, 0x80), wav(3, 32, 0, 0, 0, 0x3f, 0, 0, 0x80, 0xbf),
		wav(3, 64, 0, 0, 0, 0, 0, 0, 0xe0, 0x3f, 0, 0, 0, 0, 0, 0, 0xf0, 0xbf),
	} {
		if cue, err := soundOf(file); err != nil || cue.Sounds[0].Rate != 8000 || !slices.Equal(cue.Sounds[0].Samples, []float32{-0.25}) {
			t.Errorf("%q: %+v, %v", file, cue, err)
		}
	}
}

func TestAHalfWrittenWAVIsRefused(t *testing.T) {
	file := strings.Replace(wav(1, 16, 0, 0x40, 0, 0x80), "\xff\xff\xff\xff", "\x08\x00\x00\x00", 1)
	if _, err := soundOf(file); err == nil {
		t.Error("four bytes of eight were taken as the whole sound")
	}
	if _, err := soundOf(file + "more"); err != nil {
		t.Error(err)
	}
}

func FuzzWAV(f *testing.F) {
	f.Add(wav(1, 16, 0, 0x40, 0, 0x80))
	f.Add(wav(3, 32, 0, 0, 0xc0, 0x7f, 0, 0, 0x80, 0x7f))
	f.Fuzz(func(t *testing.T, file string) {
		if cue, err := soundOf(file); err == nil && slices.ContainsFunc(cue.Sounds[0].Samples, func(x float32) bool { return !(math.Abs(float64(x)) <= 8) }) {
			t.Error("a sample is out of range")
		}
	})
}

// everyMovementCueAs returns a folder that replaces each built-in cue of movement with a text.
func everyMovementCueAs(text string) (replacements folder) {
	paths, _ := filepath.Glob("../assets/cues/GC_Movement_*.toml")
	for _, path := range paths {
		replacements = append(replacements, filepath.Base(path), text)
	}
	return replacements
}
