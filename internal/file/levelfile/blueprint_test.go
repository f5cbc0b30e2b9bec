package levelfile

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
)

const yard = `# A yard.
level = "base"
spawn = { at = [0, 0, 5] }
zone = [{ kind = "water", size = [1, 1, 1] }, { mode = "probes", size = [2, 2, 2] }]

[[solid]] # the floor
shape = "box"
size = [40, 1, 40] # wide

# Twins.
[[solid]]
shape = "sphere"
radius = 1
[[solid]]
shape = "sphere"
radius = 1

[[solid]]
shape = "box"
size = [1, 1, 1]
repeat = [3, 1, 2]
spacing = [2, 2, 2]

[[field]]
shape = "point"
`

func readYard(t *testing.T, text string) Loaded {
	t.Helper()
	loaded, err := NewLoader([]string{"yard", "base"}, func(name string) ([]byte, error) {
		if name == "base" {
			return []byte(`solid = [{ shape = "ramp", size = [1, 2, 3] }]`), nil
		}
		return []byte(text), nil
	}).Load("yard")
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return loaded
}

// things describes all that is in a level, in no order.
func things(l *engine.Level) (all []string) {
	for i := range l.Solids {
		all = append(all, fmt.Sprint(SolidBox(&l.Solids[i]), l.Solids[i].Shape.Kind, l.Solids[i].Name))
	}
	all = append(all, fmt.Sprint(l.Zones, l.Gravity, l.Spawn, l.Facing))
	slices.Sort(all)
	return all
}

func TestAnEditedLevelIsTheSameWhenBuiltJoinedSavedAndUndone(t *testing.T) {
	for seed := range 60 {
		random, loaded := testbed.Seeded(seed), readYard(t, yard)
		b := NewBlueprint(loaded.Level, loaded.Parts)
		start, _ := b.Build(nil)
		built := start
		var edits []Edit
		for range 8 {
			item := built.Items[1+random.IntN(len(built.Items)-1)] // any but the base's
			moved := item.WithVec("at", geom.V(float64(random.IntN(9)), 1, 2))
			switch kind := random.IntN(5); {
			case item.Kind == SpawnEntry || kind < 2:
				edits = b.Edited(edits, item.ID, moved)
			case kind == 2:
				edits, _ = b.Added(edits, moved)
			case kind == 3 && item.Kind == SolidEntry:
				edits = b.Edited(edits, item.ID, item.With("shape", `"cylinder"`).Fitted())
			default:
				edits = b.Edited(edits, item.ID, Entry{Kind: item.Kind})
			}
			var err error
			built, err = b.Build(edits)
			if err != nil {
				t.Fatal(err)
			}
		}

		joined, err := Join(Pack(built.Parts))
		if err != nil || !slices.Equal(things(joined.Level), things(built.Level)) {
			t.Fatalf("seed %d: its parts make another level: %v", seed, err)
		}
		byFile := b.ByFile(edits)
		text, err := Rewrite("yard", []byte(yard), 0, slices.Concat(byFile["yard"], byFile[""]))
		saved := readYard(t, string(text))
		hasTwin := slices.ContainsFunc(built.Items, func(item Item) bool { return item.ID == 2 || item.ID == 3 })
		if err != nil || !slices.Equal(things(saved.Level), things(built.Level)) || bytes.Contains(text, []byte("# Twins.")) != hasTwin {
			t.Fatalf("seed %d: %v\n%s\nwant %v", seed, err, text, built.Items)
		}
		after := NewBlueprint(saved.Level, saved.Parts)
		if undone, err := after.Build(after.EditsToward(start)); err != nil || len(undone.Level.Solids) != len(start.Level.Solids) ||
			undone.Level.Spawn != start.Level.Spawn || len(b.EditsToward(undone)) > 0 {
			t.Fatalf("seed %d: the way back does not lead to the start: %v", seed, err)
		}
	}
}

func TestAMoveRewritesOneLine(t *testing.T) {
	loaded := readYard(t, yard)
	b := NewBlueprint(loaded.Level, loaded.Parts)
	floor := b.items[1]
	text, err := Rewrite("yard", []byte(yard), 0, b.Edited(nil, floor.ID, floor.WithVec("size", geom.V(50, 1, 40))))
	if want := strings.Replace(yard, "[40, 1, 40]", "[50, 1, 40]", 1); err != nil || string(text) != want {
		t.Errorf("%v\n%s", err, text)
	}
}

func TestAnEntryThatIsMoreThanOneTableIsRefused(t *testing.T) {
	loaded := readYard(t, yard)
	b := NewBlueprint(loaded.Level, loaded.Parts)
	for _, entry := range []Entry{
		{SolidEntry, "{ shape = 'mesh', file = 'private.obj' }"},
		{SolidEntry, "{ shape = 'sphere', radius = 1 }]\nset.cues.paths = ['x'"},
		{SolidEntry, "3"},
		{"sublevel", "{ name = 'x' }"},
		{SpawnEntry, "7"},
	} {
		if _, err := b.Build([]Edit{{Entry: entry}}); err == nil {
			t.Errorf("%v was accepted", entry)
		}
	}
}
