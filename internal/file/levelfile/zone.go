package levelfile

import (
	"errors"
	"fmt"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/file/tomlfile"
)

// maxZones bounds the zones of all kinds that a level's files list.
const maxZones = 4096

// gravityKind is the default kind of zone. The others are those of [collision.ZoneKind].
const gravityKind = "gravity"

var zoneKinds = []string{gravityKind, "ladder", "water", "hazard", "checkpoint"}

// A zoneReader reads each [[zone]].
type zoneReader struct {
	*levelReader
	kind collision.ZoneKind
	zone gravity.Zone
}

func (r *zoneReader) keys() []key {
	z := &r.zone
	return []key{
		choice("kind", &r.kind, zoneKinds, "A ladder's top leads onto the ledge beside it. A hazard returns the character to its last checkpoint, or to the spawn"),
		choice("mode", &z.Mode, []string{"fields", "probes"}, "The gravity mode that a gravity zone gives"),
		choice("constraint", &z.Constraint, []string{"any", "forward", "sideways"}, "The constraint that a gravity zone gives"),
		vector("at", &z.Place.At, positions, "Its centre"),
		rotation("rotate", &z.Place, "As for a solid"),
		vector("size", &z.Size, lengths, "Its box").required("[1, 1, 1]"),
	}
}

func (r *zoneReader) count() int {
	return len(r.level.Gravity.Zones) + len(r.level.Zones) - r.loader.imported[r.level].zones
}

func (r *zoneReader) reset() {
	r.kind = gravityKind
	r.zone = gravity.Zone{Place: unmoved}
}

func (r *zoneReader) add(t *tomlfile.Table) {
	if r.kind == gravityKind {
		r.addGravityZone(t)
		return
	}
	for _, name := range []string{"mode", "constraint"} {
		if t.Has(name) {
			t.Fail(name, fmt.Errorf("a %s zone has none; move this line to a zone of its own", r.kind))
		}
	}
	r.zones = append(r.zones, writtenZone{t, len(r.level.Zones)})
	r.level.Zones = append(r.level.Zones, collision.Zone{Kind: r.kind, Place: r.zone.Place, Size: r.zone.Size})
}

func (r *zoneReader) addGravityZone(t *tomlfile.Table) {
	// A misspelt kind leaves the default in place, and has a message of its own.
	misspelt := false
	if kind := t.Node("kind"); kind != nil {
		_, err := kind.Choice(zoneKinds)
		misspelt = err != nil
	}
	if !t.Has("mode") && !t.Has("constraint") && !misspelt {
		t.Fail("", errors.New(`it changes nothing; add mode = "probes", a constraint, or a kind such as "ladder"`))
	}
	r.level.Gravity.Zones = append(r.level.Gravity.Zones, r.zone)
}

// A writtenZone is a zone of the level, and the table that gave it.
type writtenZone struct {
	table *tomlfile.Table
	index int
}

// checkHazards refuses a hazard that covers a place to which it would return the character, who could never leave.
func (r *levelReader) checkHazards(t *tomlfile.Table) {
	var world collision.World
	world.SetArena(collision.Arena{Zones: r.level.Zones})
	up := geom.Vec{Y: 1}
	covered := func(feet geom.Vec, hazards ...*collision.Zone) bool {
		ankle := feet.AddScaled(up, 0.05)
		if hazards == nil {
			hazards = world.ZonesAround(nil, collision.Hazard, geom.Span(ankle, ankle))
		}
		return slices.ContainsFunc(hazards, func(z *collision.Zone) bool { return z.Touches(collision.Capsule{A: ankle, B: ankle, Radius: 0.01}) })
	}
	spawnBlamed := false
	for _, written := range r.zones {
		switch zone := &r.level.Zones[written.index]; {
		case zone.Kind == collision.Hazard && covered(r.level.Spawn, zone):
			written.table.Fail("", errors.New("this hazard covers the spawn, to which it would return the character for ever; move one of the two"))
			spawnBlamed = true
		case zone.Kind == collision.Checkpoint && covered(zone.Floor(up)):
			written.table.Fail("", errors.New("the middle of this checkpoint's floor is in a hazard, which would return the character there for ever; move one of the two"))
		}
	}
	if !spawnBlamed && t.Has("spawn") && covered(r.level.Spawn) {
		t.Fail("spawn", errors.New("it is in a hazard, which would return the character there for ever; move it out"))
	}
}
