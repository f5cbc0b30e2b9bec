package levelfile_test

import (
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/file/levelfile"
)

func TestASpawnIsFoundOnOpenGround(t *testing.T) {
	floor := tile(-10, -10, 10, 10, 2)
	r := testbed.Seeded(1)
	clearOf := func(half float64) func(geom.Vec) bool {
		return func(p geom.Vec) bool { return p.Y == 2 && max(-p.X, p.X, -p.Z, p.Z) > half }
	}
	for name, c := range map[string]struct {
		mesh soup
		good func(geom.Vec) bool
	}{
		"at the origin":   {floor, func(p geom.Vec) bool { return p == geom.V(0, 2, 0) }},
		"far from it":     {tile(900, 900, 920, 920, 7), func(p geom.Vec) bool { return p.Y == 7 && p.Dist(geom.V(910, 7, 910)) < 5 }},
		"inside out":      {floor.moved(func(v geom.Vec) geom.Vec { return geom.V(-v.X, v.Y, v.Z) }), clearOf(-1)},
		"spoilt":          {floor.spoilt(r, 0), clearOf(-1)},
		"under a roof":    {slices.Concat(floor, block(at(0, 6, 0), geom.V(20, 0.5, 20))), clearOf(-1)},
		"not in a block":  {slices.Concat(floor, block(at(0, 3.5, 0), geom.V(6, 4, 6))), clearOf(3)},
		"not in a crawl":  {slices.Concat(floor, block(at(0, 4, 0), geom.V(6, 2, 6))), clearOf(3)},
		"not on a kerb":   {slices.Concat(floor, block(at(0, 2, 0), geom.V(0.2, 0.5, 0.2))), clearOf(0.3)},
		"on top of a box": {block(at(0, 0, 0), geom.V(20, 4, 20)), clearOf(-1)},
	} {
		t.Run(name, func(t *testing.T) {
			spawn := levelOf(t, c.mesh).Spawn
			spawn.Y = float64(float32(spawn.Y))
			if !c.good(spawn) {
				t.Errorf("the spawn is at %v", spawn)
			}
		})
	}
}

var marked = tile(-10, -10, 10, 10, 0).obj() + "o Spawn\nv 3 1 4\nv 3 1 6\nv 5 1 6\nf -3 -2 -1\n"

func TestAnObjectNamedSpawnGivesIt(t *testing.T) {
	const solid = "[[solid]]\nshape = 'mesh'\nfile = 'a.obj'\nscale = 2\nat = [100, 0, 0]\nrotate = [0, 90, 0]\n"
	folder{"a.obj": marked, "placed.toml": solid, "own.toml": "spawn.at = [1, 2, 3]\n" + solid}.enter(t)
	// A quarter turn about Y takes +X to -Z, and +Z to +X.
	for name, want := range map[string][2]geom.Vec{
		"a.obj": {{X: 4, Y: 1, Z: 5}, {X: 1}}, "placed.toml": {{X: 110, Y: 2, Z: -8}, {Z: -1}}, "own.toml": {{X: 1, Y: 2, Z: 3}, {X: 1}},
	} {
		level := mustLoad(t, newLoader(), name).Level
		testbed.Near(t, name, level.Spawn.Dist(want[0])+level.Facing.Dist(want[1]), 0, 1e-9)
	}
}

func TestOtherUnitsAndAxesAreHintedAtAndConverted(t *testing.T) {
	room := slices.Concat(tile(-8, -6, 8, 6, 0), block(at(5, 0.5, 3), geom.V(2, 1, 2)))
	folder{
		"m.obj":    room.obj(),
		"cm.obj":   room.moved(func(v geom.Vec) geom.Vec { return geom.V(v.X, -v.Z, v.Y).Scale(100) }).obj(),
		"wide.obj": hills(400, 20_000, 1).obj(),
		"cm.toml":  "solid = [{ shape = 'mesh', file = 'cm.obj' }]",
	}.enter(t)
	for name, hints := range map[string][]string{"m.obj": nil, "wide.obj": nil, "cm.obj": {"--scale 0.01", "--z-up"}, "cm.toml": {"scale = 0.01", "z_up = true"}} {
		l := newLoader()
		mustLoad(t, l, name)
		if !slices.EqualFunc(l.Notes(), hints, strings.Contains) {
			t.Errorf("%s: the notes are %q", name, l.Notes())
		}
	}
	l := newLoader()
	l.Scale = 0.01
	l.ZUp = true
	got, want := mustLoad(t, l, "cm.obj").Level.Solids[0].Shape, mustLoad(t, newLoader(), "m.obj").Level.Solids[0].Shape
	if !slices.EqualFunc(got.Vertices, want.Vertices, func(a, b geom.Vec) bool { return a.Dist(b) < 1e-9 }) || len(l.Notes()) > 0 {
		t.Errorf("converted, it is %v, with the notes %q", got.Vertices, l.Notes())
	}
}

var project = folder{
	"top.toml":             `level = "parts\base.toml"` + "\nsolid = [{ shape = 'mesh', file = 'parts/my café.obj', at = [0, 5, 0] }]",
	"parts/base.toml":      "level = 'Flat'\n[[solid]]\nshape = 'mesh'\nFile = ' my café.obj'",
	"parts/my café.obj":    "mtllib paint/red.mtl\nusemtl red\n" + marked,
	"parts/paint/red.mtl":  "newmtl red\nKd 1 0 0",
	"parts/never_read.obj": "",
}

func TestALevelNamesAllItsFilesAndSharesItsMeshes(t *testing.T) {
	project.enter(t)
	l := newLoader()
	solids := mustLoad(t, l, "top.toml").Level.Solids
	if want := []string{"top.toml", "parts/base.toml", "parts/my café.obj", "parts/paint/red.mtl"}; !slices.Equal(slashed(l.Files()), want) {
		t.Errorf("the files are %q", l.Files())
	}
	if len(solids) != 3 || solids[1].Shape != solids[2].Shape || solids[1].Shape.Colors[0] != (color.RGBA{255, 0, 0, 255}) {
		t.Errorf("the solids are %+v", solids)
	}
}

func TestAFailedLoadStillNamesItsFiles(t *testing.T) {
	folder{"a.toml": "level = 'b.toml'\nsolid = [{ shape = 'mesh', file = 'gone.glb' }]", "b.toml": "[[solid"}.enter(t)
	l := newLoader()
	if _, err := l.Load("a.toml"); err == nil || !slices.Equal(l.Files(), []string{"a.toml", "b.toml", "gone.glb"}) {
		t.Errorf("the files are %q, with the error %v", l.Files(), err)
	}
}

func TestMistakesAndLimits(t *testing.T) {
	files := folder{
		"self.toml": "\nlevel = './self.toml'", "ping.toml": "level = 'pong.toml'", "pong.toml": "level = 'ping.toml'",
		"empty.toml": "\ufeff# nothing yet\nformat = 1\n", "a.obj": marked, "bad.obj": "v 0 0 0\nv 1,5 0 0",
		"all.toml": "[[solid]]\nshape = 'mesh'\nfile = 'gone.obj'\n[[solid]]\nshape = 'mesh'\nfile = 'bad.obj'\n" +
			"[[solid]]\nshape = 'mesh'\nfile = 'a.obj'\nvertices = []\n[[solid]]\nshape = 'mesh'\nfiel = 'a.obj'",
		"far.toml":     "solid = [{ shape = 'mesh', file = 'far.obj', scale = 1e6 }]",
		"far.obj":      tile(0, 0, 11, 11, 0).obj(),
		"many.toml":    "solid = [{ shape = 'sphere', radius = 1, repeat = [1000, 1000, 1000], spacing = [1, 1, 1] }]",
		"copies.toml":  "solid = [{ shape = 'mesh', file = 'hills.obj', repeat = [400, 1, 400], spacing = [1, 1, 1] }]",
		"hills.obj":    hills(10, 400, 1).obj(),
		"fields.toml":  strings.Repeat("[[field]]\n", 4097),
		"tables.toml":  "zone = [" + strings.Repeat("{},", 400_001) + "]",
		"headers.toml": strings.Repeat("[[solid]]\n", 200_001),
		"row.toml":     "solid = [{ shape = 'sphere', radius = 1, repeat = [3, 1, 1], spacing = [6e6, 0, 0] }]",
		"ferry.toml":   "solid = [{ shape = 'sphere', radius = 1, at = [6e6, 0, 0], travel = [6e6, 0, 0], period = 9 }]",
		"steps.toml":   strings.Repeat("[[solid]]\nshape = 'stairs'\nsize = [1, 1, 1]\nsteps = 10000\n", 50),
	}
	for i := range 20 {
		files[fmt.Sprint(i, ".toml")] = fmt.Sprintf("level = '%d.toml'", i+1)
	}
	files.enter(t)
	refused(t, "self.toml", "self.toml:2: level: a level includes itself")
	refused(t, "ping.toml", "pong.toml:1: level: a level includes itself (ping.toml names pong.toml names ping.toml)")
	refused(t, "empty.toml", "empty.toml:1: this file is empty")
	refused(t, "all.toml", "all.toml:3: solid 1: file: gone.obj: no such file", "bad.obj:2: v: ", "all.toml:9: solid 3: file: this solid also lists", `did you mean "file"?`)
	refused(t, "far.toml", "far.toml:1: ", "use a smaller scale")
	refused(t, "many.toml", "over 200000 solids")
	refused(t, "copies.toml", "over 50000000 triangles")
	refused(t, "fields.toml", "the limit is 4096")
	refused(t, "tables.toml", "over 400000 tables")
	refused(t, "headers.toml", "over 200000 [[headers]]")
	refused(t, "row.toml", "spacing: the last copy is too far away")
	refused(t, "ferry.toml", "travel: it ends too far away")
	refused(t, "steps.toml", "over 5000000 triangles")
	refused(t, "0.toml", "over 16 deep")
}

func slashed(paths []string) (all []string) {
	for _, path := range paths {
		all = append(all, strings.ReplaceAll(path, `\`, "/"))
	}
	return all
}

func TestAJoinerBuildsTheHostsLevelWithNoFiles(t *testing.T) {
	for _, name := range []string{"top.toml", "parts/my café.obj"} {
		project.enter(t)
		l := newLoader()
		l.Scale = 1.0 / 3
		l.ZUp = true
		host := mustLoad(t, l, name)
		sent := levelfile.Pack(host.Parts)
		if _, err := levelfile.Join(sent[len(sent)-1:]); err == nil {
			t.Errorf("%s: a joiner read a mesh from its own disk", name)
		}
		folder{}.enter(t)
		joined, err := levelfile.Join(sent)
		if err != nil {
			t.Fatal(err)
		}
		if joined.Level.Spawn != host.Level.Spawn || !slices.EqualFunc(joined.Level.Solids, host.Level.Solids, sameSolid) {
			t.Errorf("%s: the joiner has %+v, and the host %+v", name, joined.Level, host.Level)
		}
	}
}

func sameSolid(a, b engine.Solid) bool {
	return a.Body == b.Body && slices.Equal(a.Shape.Vertices, b.Shape.Vertices) && slices.Equal(a.Shape.Triangles, b.Shape.Triangles) && slices.Equal(a.Shape.Colors, b.Shape.Colors)
}

// FuzzJoin holds that whatever a host sends is refused, or can be walked on.
func FuzzJoin(f *testing.F) {
	path := filepath.Join(f.TempDir(), "a.obj")
	if err := os.WriteFile(path, []byte(marked), 0o600); err != nil {
		f.Fatal(err)
	}
	sent := levelfile.Pack(mustLoad(f, newLoader(), path).Parts)
	f.Add(sent[0], sent[1])
	f.Add(sent[0], []byte("[[solid]]\nshape = 'mesh'\nfile = 'mesh'"))
	f.Fuzz(func(t *testing.T, mesh, text []byte) {
		joined, err := levelfile.Join([][]byte{mesh, text})
		if err != nil || len(joined.Level.Solids) == 0 {
			return
		}
		b := bedOn(joined.Level)
		b.Run(0.2, testbed.Forward)
		if !b.Feet().Finite() {
			t.Errorf("it is at %v", b.Feet())
		}
	})
}
