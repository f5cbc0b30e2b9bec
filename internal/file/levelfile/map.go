package levelfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/ldtkfile"
	"example.com/footfall/internal/file/mapfile"
	"example.com/footfall/internal/file/meshfile"
	"example.com/footfall/internal/file/quakefile"
	"example.com/footfall/internal/file/tiledfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/movement"
)

type mapReader = func(path string, options mapfile.Options) (*mapfile.Map, error)

// mapReaders also has the files that only go with a map, so that opening one says what to open instead.
var mapReaders = map[string]mapReader{
	".tmx":   tiledfile.Read,
	".tmj":   tiledfile.Read,
	".tsx":   tiledfile.Read,
	".tsj":   tiledfile.Read,
	".tx":    tiledfile.Read,
	".json":  readJSONMap,
	".ldtk":  ldtkfile.Read,
	".ldtkl": ldtkfile.Read,
	".map":   quakefile.Read,
}

func readerOf(path string) mapReader {
	return mapReaders[strings.ToLower(filepath.Ext(strings.TrimSpace(path)))]
}

// IsImported reports whether a name is that of a mesh or a map, which is a level although it is no TOML.
func IsImported(path string) bool { return meshfile.IsMesh(path) || readerOf(path) != nil }

// readJSONMap tells LDtk's JSON from Tiled's by a key that only the first has.
func readJSONMap(path string, options mapfile.Options) (*mapfile.Map, error) {
	text, err := options.Text(path)
	if err != nil {
		return nil, err
	}
	if bytes.Contains(text, []byte(`"jsonVersion"`)) {
		return ldtkfile.Read(path, options)
	}
	return tiledfile.Read(path, options)
}

// mapKeys declares the keys of [map]. They are no part of the level, which has the map as they made it.
func mapKeys(options *mapfile.Options) []key {
	rules := func(name string, role mapfile.Role, help string) key {
		k := key{name: name, help: help, accepts: "A list of names"}
		k.read = func(t *tomlfile.Table) { readRules(t, name, role, options) }
		return k
	}
	depth := 0
	return []key{
		rules("solid", mapfile.Solid, "What blocks a character"),
		rules("one_way", mapfile.OneWay, "What holds it only from above"),
		rules("ladder", mapfile.Ladder, "What it climbs"),
		rules("water", mapfile.Water, "What it swims in"),
		rules("hazard", mapfile.Hazard, "What sends it back"),
		rules("checkpoint", mapfile.Checkpoint, "Where a hazard sends it back to"),
		rules("ignore", mapfile.Ignored, "What it passes through"),
		number("scale", &options.Scale, Scales, "Multiplies the map's size, unless `--scale` is given").byDefault("1"),
		text("world", &options.World, "Which world of an LDtk project to open").byDefault("The player's"),
		number("depth", &depth, tomlfile.Range{Min: -1e6, Max: 1e6, Whole: true}, "Which depth of that world to open").
			byDefault("The player's").then(func() { options.Depth = &depth }),
	}
}

func readRules(t *tomlfile.Table, key string, role mapfile.Role, options *mapfile.Options) {
	const mostRules = 1000
	entries, err := t.Node(key).List()
	if err != nil { // one name needs no brackets
		entries = []*tomlfile.Node{t.Node(key)}
	}
	if len(entries) > mostRules {
		t.Fail(key, fmt.Errorf("there are over %d names; name layers, or give the things one class", mostRules))
		return
	}
	for _, n := range entries {
		name, err := n.Text()
		if value, notNumber := n.Number(tomlfile.Range{Max: 1 << 32, Whole: true}); notNumber == nil {
			name, err = fmt.Sprint(int64(value)), nil
		}
		isRival := func(r mapfile.Rule) bool { return r.Role != role && strings.EqualFold(r.Name, name) }
		switch {
		case err != nil:
			t.Fail(key, fmt.Errorf(`%v is no name; write a list such as ["Ground", 2]`, n))
		case slices.ContainsFunc(options.Rules, isRival):
			t.Fail(key, fmt.Errorf("%q is in another list too; keep it in one", name))
		default:
			options.Rules = append(options.Rules, mapfile.Rule{Name: name, Role: role, Place: t.Doc.At(n.Line)})
		}
	}
}

// readMapTable returns what a table's [map] says of the level that the table names.
func readMapTable(t *tomlfile.Table) (options mapfile.Options) {
	if !t.Has("map") {
		return options
	}
	inner := t.Table("map")
	readKeys(inner, mapKeys(&options))
	inner.Done()
	level := t.Text("level", "")
	if readerOf(level) == nil {
		t.Fail("map", errors.New(`this corrects a map, and no map is named here; move it to the file that has level = "world.ldtk" or the like`))
		return options
	}
	if ending := strings.ToLower(filepath.Ext(strings.TrimSpace(level))); ending != ".ldtk" && ending != ".json" {
		for _, key := range []string{"world", "depth"} {
			if inner.Has(key) {
				inner.Fail(key, errors.New("only an LDtk project has that; remove this line"))
			}
		}
	}
	return options
}

// loadMap makes a level of a map.
func (l *Loader) loadMap(path string, options mapfile.Options) (Loaded, error) {
	l.bare = true
	if l.ZUp {
		return Loaded{}, mapfile.Errorf(path, 0, "a map's format says which way is up; leave out --z-up")
	}
	options.Scale = cmp.Or(l.Scale, options.Scale)
	options.ReadFile = func(path string) ([]byte, error) {
		l.Uses(path)
		return mapfile.ReadFile(path)
	}
	if l.Progress != nil {
		options.Progress = func(share float64) { l.Progress(path, share) }
	}
	options.Report(0)
	m, err := readerOf(path)(path, options)
	if err != nil {
		return Loaded{}, err
	}
	options.Report(0.9)
	loaded := Loaded{Level: new(Empty()), Parts: []Part{{Map: m}}}
	loaded.Level.Name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	loaded.Level.Planar = m.Planar
	l.addBlocks(loaded.Level, m)
	meshes, err := l.addSurfaces(&loaded, m)
	if err != nil {
		return Loaded{}, mapfile.Errorf(path, 0, "%v", err)
	}
	for _, note := range m.Notes {
		l.notef("%s", note)
	}
	l.reading = append(l.reading, m.Reading...)
	l.placeSpawn(path, loaded.Level, m, cmp.Or(options.Scale, 1))
	text := fmt.Appendf(nil, "planar = %v\nspawn = { at = %s, facing = %s }\nsolid = [%s]\n",
		m.Planar, tomlfile.FormatVec(loaded.Level.Spawn), tomlfile.FormatVec(loaded.Level.Facing), meshes)
	loaded.Set = viewOf(path, m)
	for _, setting := range loaded.Set {
		text = fmt.Appendf(text, "set.%s = %s\n", setting.Key, setting.Value)
	}
	loaded.Parts = append(loaded.Parts, Part{Text: text})
	options.Report(1)
	return loaded, nil
}

// viewOf returns the camera's settings for a map. A 2D game shows a dozen tiles or more from top to bottom.
func viewOf(path string, m *mapfile.Map) []tomlfile.Setting {
	if !m.Planar {
		return []tomlfile.Setting{{Key: "camera.view", Value: `"third"`, File: path}}
	}
	return []tomlfile.Setting{{Key: "camera.view", Value: `"side"`, File: path}, {Key: "camera.span", Value: "12", File: path}}
}

// groundColor is that of every solid block, since a colour by size would make a patchwork of merged tiles.
var groundColor = color.RGBA{0xb8, 0xc3, 0xd1, 0xff}

var zoneKindOf = map[mapfile.Role]collision.ZoneKind{
	mapfile.Ladder:     collision.Ladder,
	mapfile.Water:      collision.Water,
	mapfile.Hazard:     collision.Hazard,
	mapfile.Checkpoint: collision.Checkpoint,
}

// addBlocks adds a map's blocks and its art to a level.
func (l *Loader) addBlocks(level *engine.Level, m *mapfile.Map) {
	type shapeID struct {
		kind engine.ShapeKind
		size geom.Vec
	}
	shapes := map[shapeID]*engine.Shape{}
	level.Art = m.Art
	level.Solids = slices.Grow(level.Solids, len(m.Blocks))
	for i := range m.Blocks {
		b := &m.Blocks[i]
		place := unmoved
		if b.Rotate != (geom.Vec{}) {
			place.Rotation = geom.Euler(b.Rotate)
		}
		place.At = b.At
		if b.Role.IsZone() {
			level.Zones = append(level.Zones, collision.Zone{Kind: zoneKindOf[b.Role], Place: place, Size: b.Size})
			continue
		}
		id := shapeID{shapeKindOf(b), b.Size}
		if shapes[id] == nil {
			shapes[id] = &engine.Shape{Kind: id.kind, Size: id.size}
		}
		solid := engine.Solid{Name: b.Name, Shape: shapes[id], Painted: m.Painted && !b.Bare}
		solid.Body.Place = place
		solid.Body.OneWay = b.Role == mapfile.OneWay
		if !solid.Body.OneWay {
			solid.Color = groundColor
		}
		level.Solids = append(level.Solids, solid)
	}
	l.imported[level] = importedCounts{solids: len(level.Solids), zones: len(level.Zones)}
}

// importedCounts is how much of a level came from a map, and so counts toward a map's limits instead of a level file's.
type importedCounts struct{ solids, zones int }

func shapeKindOf(b *mapfile.Block) engine.ShapeKind {
	if b.Ramp {
		return engine.Ramp
	}
	return engine.Box
}

// formatBlock returns a block as an entry of a level's solids or its zones.
func formatBlock(b *mapfile.Block) string {
	keys := fmt.Sprintf("at = %s, size = %s", tomlfile.FormatVec(b.At), tomlfile.FormatVec(b.Size))
	if b.Rotate != (geom.Vec{}) {
		keys += ", rotate = " + tomlfile.FormatVec(b.Rotate)
	}
	if b.Role.IsZone() {
		return fmt.Sprintf("{ kind = %q, %s }", zoneKindOf[b.Role], keys)
	}
	if b.Name != "" {
		keys += ", name = " + tomlfile.Quote(b.Name)
	}
	if b.Role == mapfile.OneWay {
		keys += ", one_way = true"
	} else {
		keys += fmt.Sprintf(`, color = "#%02x%02x%02x"`, groundColor.R, groundColor.G, groundColor.B)
	}
	return fmt.Sprintf("{ shape = %q, %s }", shapeKindOf(b), keys)
}

// addSurfaces adds a map's meshes to a level and to its parts, and returns them as entries of its solids.
func (l *Loader) addSurfaces(loaded *Loaded, m *mapfile.Map) (string, error) {
	var entries []string
	for i, surface := range m.Surfaces {
		shape, err := l.shapeOf(surface.Mesh, unconverted)
		if err != nil {
			return "", err
		}
		solid := engine.Solid{Shape: shape, Hidden: surface.Role == mapfile.Clip}
		solid.Body.Place = unmoved
		solid.Body.OneWay = surface.Role == mapfile.OneWay
		name := fmt.Sprint("brushes", i+1)
		loaded.Level.Solids = append(loaded.Level.Solids, solid)
		loaded.Parts = append(loaded.Parts, Part{Name: name, Mesh: surface.Mesh})
		entries = append(entries, fmt.Sprintf("{ shape = 'mesh', file = '%s', one_way = %v, visible = %v }", name, solid.Body.OneWay, !solid.Hidden))
	}
	return strings.Join(entries, ", "), nil
}

func (l *Loader) placeSpawn(path string, level *engine.Level, m *mapfile.Map, scale float64) {
	l.hasSpawn[level] = true
	if p := m.Player; p != nil {
		level.Spawn = p.Feet
		level.Facing = p.Facing
		l.reading = append(l.reading, "spawn: at the feet of "+p.Name)
		l.suggestScale(path, p, scale)
		return
	}
	var spawn *spawnPoint
	var found bool
	if m.Planar {
		spawn, found = findFlatGround(level)
	} else {
		spawn, found = findGround(level, level.Solids[0].Shape)
	}
	level.Spawn = spawn.at
	level.Facing = spawn.facing
	if found {
		l.reading = append(l.reading, "spawn: on open ground, since nothing is called player, hero, spawn or info_player_start")
	} else {
		l.notef("%s: it has no walkable ground with room to stand, so the character starts above it; check --scale, or add an object named player", path)
	}
}

func (l *Loader) suggestScale(path string, p *mapfile.Player, scale float64) {
	const far = 1.4 // times as tall, or as short
	body := movement.DefaultSettings().Body.Height
	// An object that is called spawn or start marks a place, and may be of any size.
	isCharacter := p.Name == "player" || p.Name == "hero"
	if isCharacter && p.Height > 0 && max(p.Height/body, body/p.Height) > far {
		l.notef("%s: its %s is %.3g m tall, and the default body is %v m; to match them, add --scale %.2g, or that scale under [map]",
			path, p.Name, p.Height, body, scale*body/p.Height)
	}
}
