// Package levelfile reads the keys of a level, wherever they stand: in a level
// file, a scenario or a lab's page. Each key is declared once; key.go says how.
package levelfile

import (
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

// The ranges that several keys share.
var (
	positions = tomlfile.Coordinate
	lengths   = tomlfile.Range{Min: 0.0001, Max: 1e7, Unit: "m"}
	angles    = tomlfile.Range{Min: -36000, Max: 36000, Unit: "°"}
)

// Empty returns a level with nothing in it.
func Empty() engine.Level {
	return engine.Level{Facing: geom.Vec{X: 1}, RespawnBeyond: 200, Sky: engine.Day}
}

// A levelReader adds the keys of one table to a level.
type levelReader struct {
	loader *Loader
	level  *engine.Level

	set         []tomlfile.Setting
	companionAt geom.Vec
	givesFacing bool
	zones       []writtenZone // those that the table lists
	meshSpawn   *spawnPoint   // the first that one of the table's meshes gives, in the world
}

// levelKeys is for looking keys up. It is bound to a level that nothing uses.
var levelKeys = (&levelReader{level: new(Empty())}).keys()

func (r *levelReader) keys() []key {
	level := r.level
	return []key{
		text("name", &level.Name, "Its title"),
		number("respawn_beyond", &level.RespawnBeyond, tomlfile.Range{Min: 1, Max: 1e7, Unit: "m"}, "The distance from all solids at which a character returns to the spawn"),
		toggle("planar", &level.Planar, "Characters stay in the plane that the side view shows"),
		choice("sky", &level.Sky, []string{"day", "dusk", "space"}, "What is drawn behind it"),
		table("spawn", r.spawnKeys(), "Where a character starts"),
		table("companion", r.companionKeys(), "Adds a companion").then(func() { level.Companion = new(r.companionAt) }),
		list("sublevel", &sublevelReader{level: level}, maxSublevels, "[Parts](#sublevels) that load and unload"),
		list("solid", &solidReader{levelReader: r}, maxSolids, "The [solids](#solids)"),
		list("field", &fieldReader{gravity: &level.Gravity}, maxFields, "Gravity's [fields](#fields-and-zones)"),
		list("zone", &zoneReader{levelReader: r}, maxZones, "The [zones](#fields-and-zones)"),
		r.settingsKey("set", "The [settings](settings.md) that it asks for"),
	}
}

func (r *levelReader) spawnKeys() []key {
	return []key{
		vector("at", &r.level.Spawn, positions, "Its feet").then(func() { r.loader.hasSpawn[r.level] = true }),
		direction("facing", &r.level.Facing, "The way that it looks. The side view looks across this").then(func() { r.givesFacing = true }),
	}
}

func (r *levelReader) companionKeys() []key {
	return []key{
		vector("at", &r.companionAt, positions, "Where the companion starts").required("[-2, 0, 0]"),
	}
}

// settingsKey declares a table whose keys are for the owner of the settings to judge.
func (r *levelReader) settingsKey(name, help string) key {
	k := table(name, nil, help)
	k.read = func(t *tomlfile.Table) { r.set = t.Table(name).Settings() }
	return k
}

// add adds a table's own level keys to a level, and returns its [set] unjudged.
func (l *Loader) add(t *tomlfile.Table, level *engine.Level) []tomlfile.Setting {
	r := &levelReader{loader: l, level: level}
	readKeys(t, r.keys())
	if r.meshSpawn != nil && !l.hasSpawn[level] {
		l.hasSpawn[level] = true
		level.Spawn = r.meshSpawn.at
		if !r.givesFacing {
			level.Facing = r.meshSpawn.facing
		}
	}
	r.checkHazards(t)
	return r.set
}

// unmoved is the place of whatever gives neither at nor rotate.
var unmoved = geom.Transform{Rotation: geom.Euler(geom.Vec{})}
