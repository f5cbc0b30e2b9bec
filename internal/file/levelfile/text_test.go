package levelfile_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/levels"
)

// layered starts from a level with fields, replaces some of its keys, and adds to its lists.
const layered = `level = "base.toml"
name = 'The "new" yard\town'
companion = { at = [1, 2, 3] }
sublevel = [{ name = "deck", load_within = 5, unload_beyond = 9 }]
zone = [{ size = [1, 2, 3], mode = "probes", rotate = [0, 30, 0] }]
[[solid]]
shape = "stairs"
size = [1, 2, 3]
steps = 4
[[Solid]]
shape = "torus"
radius = 2
tube = 0.5
sublevel = "Deck"
latch = false
`

func TestALevelIsTheSameForAJoinerAndInAScenario(t *testing.T) {
	files := folder{
		"base.toml": "level = 'planets'\nrespawn_beyond = 50\ncompanion.at = [9, 9, 9]",
		"top.toml":  layered,
	}
	same := cmp.Options{
		cmpopts.IgnoreUnexported(engine.Shape{}),
		cmp.Comparer(func(a, b geom.Transform) bool { return a == b }),
	}
	for _, name := range append(levels.Names(), "top.toml") {
		files.enter(t)
		host := mustLoad(t, newLoader(), name)
		joined, err := levelfile.Join(levelfile.Pack(host.Parts))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(host.Level, joined.Level, same); diff != "" {
			t.Errorf("%s, for a joiner:\n%s", name, diff)
		}
		keys, _, err := levelfile.Merge(host.Parts)
		if err != nil {
			t.Fatal(err)
		}
		folder{"merged.toml": keys}.enter(t)
		merged := mustLoad(t, newLoader(), "merged.toml")
		if diff := cmp.Diff(host.Level, merged.Level, same, cmpopts.IgnoreFields(engine.Level{}, "Spawn", "Facing")); diff != "" {
			t.Errorf("%s, merged:\n%s", name, diff)
		}
	}
}

func TestAKeyOfAnotherShapeIsNamedAsSuch(t *testing.T) {
	folder{"a.toml": "solid = [{ shape = 'sphere', size = [1, 1, 1] }]\nfield = [{ shape = 'point', radius = 1 }]"}.enter(t)
	refused(t, "a.toml",
		`a.toml:1: solid 1: size: the shape "sphere" has none`,
		`a.toml:1: solid 1: "radius" is missing; add radius = 1`,
		`a.toml:2: field 1: radius: the shape "point" has none`)
}
