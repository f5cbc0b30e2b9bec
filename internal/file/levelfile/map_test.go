package levelfile_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/movement"
)

// tmx is a Tiled map of 16-pixel tiles.
func tmx(body string) string {
	return `<map orientation="orthogonal" tilewidth="16" tileheight="16">` + body + `</map>`
}

func csvLayer(name string, width int, cells []uint32) string {
	numbers := strings.ReplaceAll(strings.Trim(fmt.Sprint(cells), "[]"), " ", ",")
	return fmt.Sprintf(`<layer name=%q width="%d" height="%d"><data encoding="csv">%s</data></layer>`, name, width, len(cells)/width, numbers)
}

func solidsOf(level *engine.Level) *collision.World {
	return engine.NewWorld(level, movement.NewController(movement.DefaultSettings()), engine.DefaultTicking()).Solids()
}

// checkSolidWhere compares a 2D level's collision with an answer worked out from the map, at random pixels.
func checkSolidWhere(t *testing.T, name string, pixels float64, isSolid func(x, y float64) bool) {
	t.Helper()
	solids := solidsOf(mustLoad(t, newLoader(), name).Level)
	r := testbed.Seeded(1)
	hits := 0
	for range 4000 {
		x, y := r.Between(-pixels/4, pixels), r.Between(-pixels/4, pixels)
		got := solids.Near(geom.V(x/16, -y/16, 0), 1e-9, 0)
		if got != isSolid(x, y) {
			t.Fatalf("at pixel (%.2f, %.2f), solid = %v", x, y, got)
		}
		if got {
			hits++
		}
	}
	if hits < 20 {
		t.Fatalf("only %d points were solid, which shows little", hits)
	}
}

func TestCollisionIsThatOfTheTilesHoweverTheyAreFlipped(t *testing.T) {
	const width = 12
	tileset := `<tileset firstgid="1" tilewidth="16" tileheight="16">
<tile id="1"><objectgroup><object x="0" y="0"><polygon points="0,0 16,4 0,10"/></object></objectgroup></tile>
<tile id="2"><properties><property name="slope" value="1_2"/></properties></tile>
<tile id="3"><objectgroup><object x="0" y="8" width="16" height="8"/></objectgroup></tile></tileset>`
	r := testbed.Seeded(2)
	cells := make([]uint32, width*width)
	for i := range cells {
		cells[i] = r.Uint32N(5) | r.Uint32N(16)<<28
	}
	folder{"a.tmx": tmx(tileset + `<group offsetx="5"><group offsety="-3">` + csvLayer("Collision", width, cells) + `</group></group>`)}.enter(t)
	checkSolidWhere(t, "a.tmx", 200, func(x, y float64) bool {
		column, row := math.Floor((x-5)/16), math.Floor((y+3)/16)
		if min(column, row) < 0 || max(column, row) >= width {
			return false
		}
		// Tiled swaps the axes first, so undoing the flips swaps them last.
		gid := cells[int(row*width+column)]
		x, y = x-5-16*column, y+3-16*row
		if gid&(1<<31) != 0 {
			x = 16 - x
		}
		if gid&(1<<30) != 0 {
			y = 16 - y
		}
		if gid&(1<<29) != 0 {
			x, y = y, x
		}
		return []bool{false, true, y > x/4 && y < 10-x*6/16, y > 8-x/2, y > 8}[gid&7]
	})
}

func TestCollisionIsThatOfAnyPolygon(t *testing.T) {
	for seed := range 10 {
		r := testbed.Seeded(seed)
		var corners []geom.Vec
		written := ""
		for i := range 11 { // a star, which is concave and never crosses itself
			corner := geom.Turn(geom.Vec{Z: 1}, float64(i)*360/11).Apply(geom.Vec{X: r.Between(5, 60)})
			corners = append(corners, geom.Turn(geom.Vec{Z: 1}, 25).Apply(corner).Add(geom.V(70, 60, 0)))
			written += fmt.Sprintf("%v,%v ", corner.X, corner.Y)
		}
		folder{"a.tmx": tmx(`<objectgroup name="Walls"><object x="70" y="60" rotation="25"><polygon points="` + written + `"/></object></objectgroup>`)}.enter(t)
		checkSolidWhere(t, "a.tmx", 140, func(x, y float64) (inside bool) {
			for i, a := range corners {
				b := corners[(i+1)%len(corners)]
				if (a.Y > y) != (b.Y > y) && x < a.X+(y-a.Y)/(b.Y-a.Y)*(b.X-a.X) {
					inside = !inside
				}
			}
			return inside
		})
	}
}

func TestATileObjectStandsOnItsPositionAndTurnsAboutIt(t *testing.T) {
	folder{
		"art/set.tsj": `{"tilewidth": 16, "tileheight": 16, "tiles": [{"id": 4, "properties": [{"name": "collides", "value": true}]}]}`,
		"art/slab.tx": `<template><tileset firstgid="3" source="set.tsj"/><object gid="7" width="64" height="32" rotation="90"/></template>`,
		"a.tmx":       tmx(`<objectgroup name="Things"><object template="art\slab.tx" x="10" y="20" width="48"/></objectgroup>`),
	}.enter(t)
	checkSolidWhere(t, "a.tmx", 100, func(x, y float64) bool { return x > 10 && x < 42 && y > 20 && y < 68 })
}

// ldtk is a project of two levels side by side, one of them in its own file, and a third at another depth.
var ldtk = folder{
	"w.ldtk": `{"jsonVersion": "1.5.3", "defaultGridSize": 16,
"defs": {"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "dirt"}, {"value": 2, "identifier": "Ladder"}, {"value": 3}]}]},
"worlds": [{"identifier": "Menu", "levels": [{"layerInstances": []}]}, {"identifier": "Game", "worldLayout": "Free", "levels": [
 {"worldX": 16, "worldY": 32, "layerInstances": [
  {"__identifier": "Things", "__type": "Entities", "entityInstances": [{"__identifier": "Player", "px": [8, 0], "__pivot": [0, 0], "width": 16, "height": 16}]},
  {"__identifier": "Grid", "__type": "IntGrid", "layerDefUid": 1, "__cWid": 2, "__cHei": 2, "__gridSize": 16, "intGridCsv": [3, 2, 1, 1]}]},
 {"worldX": 48, "worldY": 48, "layerInstances": null, "externalRelPath": "w/east.ldtkl"},
 {"worldDepth": 1, "layerInstances": [
  {"__identifier": "Grid", "__type": "IntGrid", "layerDefUid": 1, "__cWid": 1, "__cHei": 1, "__gridSize": 16, "intGridCsv": [1]}]}]}]}`,
	"w/east.ldtkl": `{"layerInstances": [
  {"__identifier": "Grid", "__type": "IntGrid", "layerDefUid": 1, "__cWid": 3, "__cHei": 1, "__gridSize": 16, "intGridCsv": [1, 1, 0]}]}`,
	"deep.toml":   "level = 'w.ldtk'\nmap = { world = 'game', depth = 1 }",
	"ruled.toml":  "level = 'w.ldtk'\n[map]\nsolid = [3]\nignore = ['ladder']\nscale = 2",
	"typo.toml":   "level = 'w.ldtk'\n[map]\nwater = [\n'Lader']",
	"astray.toml": "level = 'flat'\nmap.solid = ['Grid']",
}

func TestAFloorAcrossTwoLevelsIsOneSolid(t *testing.T) {
	ldtk.enter(t)
	checkSolidWhere(t, "w.ldtk", 100, func(x, y float64) bool { return x > 16 && x < 80 && y > 48 && y < 64 })
	checkSolidWhere(t, "deep.toml", 100, func(x, y float64) bool { return min(x, y) > 0 && max(x, y) < 16 })
	loader := newLoader()
	level := mustLoad(t, loader, "w.ldtk").Level
	if len(level.Solids) != 1 || !level.Planar || level.Spawn != geom.V(2, -3, 0) {
		t.Errorf("got %d solids, planar = %v, and a spawn at %v", len(level.Solids), level.Planar, level.Spawn)
	}
	if len(level.Zones) != 1 || level.Zones[0].Kind != collision.Ladder || level.Zones[0].Place.At != geom.V(2.5, -2.5, 0) {
		t.Errorf("the zones are %+v", level.Zones)
	}
	want := `layer "Grid": 4 cells solid (value 1 dirt); 1 cell ladder (value 2 Ladder); 1 cell left out (value 3)`
	if !slices.Contains(loader.Reading(), want) {
		t.Errorf("the reading is %q", loader.Reading())
	}
	if notes := loader.Notes(); len(notes) != 1 || !strings.Contains(notes[0], "--scale 1.8") {
		t.Errorf("for a player of 1 m, the notes are %q", notes)
	}
	if !slices.ContainsFunc(loader.Files(), func(f string) bool { return strings.HasSuffix(f, "east.ldtkl") }) {
		t.Errorf("only %q would be watched", loader.Files())
	}
}

func TestTheMapTableWinsOverGuesses(t *testing.T) {
	ldtk.enter(t)
	checkSolidWhere(t, "ruled.toml", 200, func(x, y float64) bool {
		return x > 32 && (x < 160 && y > 96 && y < 128 || x < 64 && y > 64 && y <= 96)
	})
	if zones := mustLoad(t, newLoader(), "ruled.toml").Level.Zones; len(zones) != 0 {
		t.Errorf("the ignored ladder is there: %v", zones)
	}
	refused(t, "typo.toml", `typo.toml:4: map: no layer, class, property or value is called "Lader"; did you mean "Ladder"?`)
	refused(t, "astray.toml", "astray.toml:2: map: this corrects a map, and no map is named here")
}

// brush is a Quake brush with a face through each three points.
func brush(texture string, faces [][3]geom.Vec) string {
	text := "{\n"
	for _, f := range faces {
		for _, p := range f {
			text += fmt.Sprintf("( %v %v %v ) ", p.X, p.Y, p.Z)
		}
		text += texture + "\n"
	}
	return text + "}\n"
}

// faceOf returns three points of a plane, clockwise from the side that its normal points to.
func faceOf(normal, through geom.Vec) [3]geom.Vec {
	u := normal.Perpendicular()
	return [3]geom.Vec{through, through.Add(normal.Cross(u)), through.Add(u)}
}

func cuboid(texture string, low, high geom.Vec) string {
	var faces [][3]geom.Vec
	for _, axis := range []geom.Vec{{X: 1}, {Y: 1}, {Z: 1}} {
		faces = append(faces, faceOf(axis, high), faceOf(axis.Neg(), low))
	}
	return brush(texture, faces)
}

func TestARayMeetsABrushWhereItsPlanesSay(t *testing.T) {
	for seed, texture := range []string{"rock 0 0 0 1 1", "{fence [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1", "e1u1/wall 0 0 0 1 1 134217728 0 0"} {
		r := testbed.Seeded(seed)
		centre := r.Vec(-2000, 2000)
		var normals []geom.Vec
		var faces [][3]geom.Vec
		for range 40 { // each touches a ball of 2 m
			normal := r.Direction()
			normals = append(normals, normal)
			faces = append(faces, faceOf(normal, centre.AddScaled(normal, 64)))
		}
		folder{"a.map": "{\n\"classname\" \"func_detail\"\n" + brush(texture, faces) + "}"}.enter(t)
		var query collision.Query
		query.Begin(solidsOf(mustLoad(t, newLoader(), "a.map").Level), 0)
		ours := func(v geom.Vec) geom.Vec { return geom.V(v.X, v.Z, -v.Y).Scale(1.0 / 32) }
		for range 300 {
			way := r.Direction()
			squarest := 0.0
			for _, normal := range normals {
				squarest = max(squarest, normal.Dot(way))
			}
			hit, _ := query.Ray(ours(centre.AddScaled(way, 640)), ours(way.Scale(-640)), nil)
			testbed.Near(t, "the distance to the surface", hit.Point.Dist(ours(centre)), 2/squarest, 0.001)
			if hit.Normal.Dot(ours(way)) <= 0 {
				t.Fatalf("the surface faces %v", hit.Normal)
			}
		}
	}
}

func quakeRoom() string {
	const plain = " 0 0 0 1 1"
	column := func(texture string, x float64) string { return cuboid(texture, geom.V(x, 0, 0), geom.V(x+32, 32, 64)) }
	return "{\n\"classname\" \"worldspawn\"\n\"wad\" \"C:\\wads\\\"\n" +
		cuboid("floor"+plain, geom.V(-512, -512, -16), geom.V(512, 512, 0)) +
		column("CLIP"+plain, 64) + column("*water0"+plain, 128) + column("e1u1/goo"+plain+" 8 0 0", 192) + "}\n" +
		"{\n\"classname\" \"trigger_once\"\n" + column("wall"+plain, 256) + "}\n" +
		"{\n\"classname\" \"trigger_hurt\"\n" + column("trigger"+plain, 320) + "}\n" +
		"{\n\"classname\" \"info_player_start\"\n\"origin\" \"-32 -64 24\"\n\"angle\" \"90\"\n}\n"
}

func TestBrushesAreWhatTheyAre(t *testing.T) {
	folder{"a.map": quakeRoom()}.enter(t)
	level := mustLoad(t, newLoader(), "a.map").Level
	solids := solidsOf(level)
	for x, want := range map[float64]bool{2: true, 4: false, 6: false, 8: false, 10: false} {
		if got := solids.Near(geom.V(x, 1, -0.5), 0.01, 0); got != want {
			t.Errorf("the column at x = %v blocks: %v", x, got)
		}
	}
	var zones []string
	for _, z := range level.Zones {
		zones = append(zones, fmt.Sprint(z.Kind, " ", z.Place.At, z.Size))
	}
	if diff := cmp.Diff([]string{"water {4.5 1 -0.5} {1 2 1}", "hazard {6.5 1 -0.5} {1 2 1}", "hazard {10.5 1 -0.5} {1 2 1}"}, zones); diff != "" {
		t.Error(diff)
	}
	if level.Solids[0].Hidden || !level.Solids[1].Hidden {
		t.Error("the clip brush, and only that, should be hidden")
	}
	if level.Spawn != geom.V(-1, 0, 2) || level.Facing != geom.V(0, 0, -1) {
		t.Errorf("the spawn is %v, facing %v", level.Spawn, level.Facing)
	}
}

func TestWithNoPlayerTheSpawnIsOnSafeGround(t *testing.T) {
	floor := slices.Concat(make([]uint32, 20), slices.Repeat([]uint32{1}, 20))
	folder{"a.tmx": tmx(csvLayer("Ground", 20, floor) + csvLayer("Spikes", 20, slices.Concat(floor[24:], floor[:4])))}.enter(t)
	if at := mustLoad(t, newLoader(), "a.tmx").Level.Spawn; at.X < 16.5 || at.X > 20 || math.Abs(at.Y+1) > 1e-6 || at.Z != 0 {
		t.Errorf("the spawn is at %v, and the spikes reach to x = 16", at)
	}
}

func TestAMapIsTheSameForAJoinerAndInAScenario(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, &image.Gray{Pix: bytes.Repeat([]byte{1, 2, 3, 4}, 128), Stride: 32, Rect: image.Rect(0, 0, 32, 16)}); err != nil {
		t.Fatal(err)
	}
	files := folder{
		"set.png": picture.String(),
		"a.tmx": tmx(`<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="set.png"/><tile id="1" class="OneWay"/></tileset>` +
			csvLayer("Ground", 3, []uint32{1, 0, 2}) + `<objectgroup name="Walls">
<object name="hill" x="3.3" y="40" rotation="17"><polygon points="0,0 50,7 9,31"/></object>
<object type="water" x="90" y="9" width="30" height="20"><ellipse/></object></objectgroup>`),
		"a.toml": "level = 'a.tmx'\nsolid = [{ shape = 'sphere', radius = 1 }]",
		"a.map":  quakeRoom(),
	}
	same := cmp.Options{
		cmpopts.IgnoreUnexported(engine.Shape{}),
		cmpopts.EquateEmpty(),
		cmpopts.IgnoreFields(engine.Level{}, "Name"),
		cmp.Comparer(func(a, b geom.Transform) bool { return a == b }),
	}
	for _, name := range []string{"a.toml", "a.map"} {
		files.enter(t)
		host := mustLoad(t, newLoader(), name)
		for _, s := range host.Level.Solids {
			if isTile := name == "a.toml" && s.Name == "" && s.Shape.Kind == engine.Box; s.Painted != isTile {
				t.Errorf("the %s called %q is painted: %v", s.Shape.Kind, s.Name, s.Painted)
			}
		}
		shared, err := levelfile.WithoutFolders(host.Parts)
		if err != nil {
			t.Fatal(err)
		}
		joined, err := levelfile.Join(levelfile.Pack(shared))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(host.Level, joined.Level, same); diff != "" {
			t.Errorf("%s, for a joiner:\n%s", name, diff)
		}
		keys, meshes, err := levelfile.Merge(joined.Parts)
		if err != nil {
			t.Fatal(err)
		}
		scenario := folder{"merged.toml": keys}
		for _, mesh := range meshes {
			scenario[mesh.Name] = string(mesh.Data)
		}
		scenario.enter(t)
		unkept := cmp.Options{cmpopts.IgnoreFields(engine.Level{}, "Spawn", "Facing", "Art"), cmpopts.IgnoreFields(engine.Solid{}, "Painted")}
		if diff := cmp.Diff(host.Level, mustLoad(t, newLoader(), "merged.toml").Level, same, unkept); diff != "" {
			t.Errorf("%s, merged:\n%s", name, diff)
		}
	}
}

func TestAMapThatCannotBePlayedSaysWhy(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.tmx", tmx(csvLayer("Tile Layer 1", 1, []uint32{1})), `level = "a.tmx" and, under [map], solid = ["Tile Layer 1"]`},
		{"a.tmx", strings.Replace(tmx(""), "orthogonal", "isometric", 1), "this map is isometric"},
		{"a.tmx", tmx("\n<layer>\n"), "a.tmx:3: this is not valid XML"},
		{"a.tmx", tmx(`<layer width="99999" height="99999"><data encoding="csv">1</data></layer>`), "the limit is 16000000"},
		{"a.tmx", tmx(`<tileset firstgid="1" source="gone.tsx"/>` + csvLayer("Ground", 1, []uint32{1})), "gone.tsx: no such file"},
		{"a.json", "{\n\"jsonVersion\": }", "a.json:2: this is not valid JSON"},
		{"a.json", `{"type": "tileset"}`, "open a map that uses it"},
		{"a.map", "{\n{\n( 0 0 0 ) ( 1 0", "a.map:3: the file ends where a number should be"},
	} {
		folder{c.name: c.text}.enter(t)
		refused(t, c.name, c.want)
	}
}

func BenchmarkOpeningAMap(b *testing.B) {
	r := testbed.Seeded(1)
	noise := make([]uint32, 1000*1000)
	checkers := make([]uint32, len(noise)) // the worst case, in which no two tiles merge
	for i := range noise {
		checkers[i] = uint32(i+i/1000) % 2
		noise[i] = r.Uint32N(2)
	}
	var brushes strings.Builder
	for i := range 20_000 {
		low := geom.V(float64(i%142*64), float64(i/142*64), 0)
		brushes.WriteString(cuboid("rock 0 0 0 1 1", low, low.Add(geom.V(64, 64, float64(8+8*r.IntN(3))))))
	}
	folder{
		"noise.tmx":    tmx(csvLayer("Ground", 1000, noise)),
		"checkers.tmx": tmx(csvLayer("Ground", 1000, checkers)),
		"brushes.map":  "{\n" + brushes.String() + "}",
	}.enter(b)
	for _, name := range []string{"noise.tmx", "checkers.tmx", "brushes.map"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				mustLoad(b, newLoader(), name)
			}
		})
	}
}
