package cuepack

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"example.com/footfall/assets"
	"example.com/footfall/cues"
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/fault"
)

// FuzzFolder covers cues, lists of tags and modules: whatever registers must also play.
func FuzzFolder(f *testing.F) {
	text := func(fsys fs.FS, name string) []byte {
		data, err := fs.ReadFile(fsys, name)
		if err != nil {
			f.Fatal(err)
		}
		return data
	}
	for _, name := range []string{"GC_Mobility_Dash.toml", "GC_Movement_Land.toml"} {
		f.Add(text(assets.Cues(), name), text(assets.Cues(), "tags.toml"), text(assets.Modules(), "mma4.toml"))
	}
	f.Fuzz(func(t *testing.T, cue, tags, module []byte) {
		l := &Library{}
		l.files, _ = cues.List("mine", fstest.MapFS{"GC_Mobility_Dash.toml": {Data: cue}, "tags.toml": {Data: tags}}, false)
		l.readModules(builtIn, assets.Modules())
		l.readModules("mine", fstest.MapFS{"mine.toml": {Data: module}})
		m, found := l.Module("mine")
		if found == (l.Err != nil) {
			t.Fatalf("found is %v, with the error %v", found, l.Err)
		}
		registry := l.Scan(m, fault.Set{}, false)
		l.Unserved(registry)
		for _, tag := range m.Tags {
			effects, _, _ := registry.Play(cues.Event{Tag: tag, Direction: geom.V(1, 0, 0), Strength: 1})
			for _, b := range effects.Bursts {
				if !b.Direction.Finite() {
					t.Errorf("a burst is %+v", b)
				}
			}
		}
	})
}
