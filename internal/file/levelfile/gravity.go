package levelfile

import (
	"errors"
	"fmt"
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/gravity"
	"example.com/footfall/internal/file/tomlfile"
)

// maxFields bounds a level's fields, and its zones. Every step looks at them all.
const maxFields = 4096

func readGravity(t *tomlfile.Table, m *gravity.Map) {
	const fewer = "use fewer, larger ones"
	for _, entry := range t.TablesUpTo("field", maxFields, fewer) {
		m.Fields = append(m.Fields, readField(entry))
	}
	for _, entry := range t.TablesUpTo("zone", maxFields, fewer) {
		m.Zones = append(m.Zones, readZone(entry))
	}
	if max(len(m.Fields), len(m.Zones)) > maxFields {
		t.Fail("", fmt.Errorf("there are over %d fields or zones with those of the level named; %s", maxFields, fewer))
	}
}

func readField(t *tomlfile.Table) gravity.Field {
	t.Need("shape", `"point"`)
	f := gravity.Field{Shape: gravity.FieldShape(t.Choice("shape", "", "uniform", "point", "line", "ring", "disc", "box"))}
	reach := math.Inf(1)
	switch f.Shape {
	case gravity.Uniform:
		t.Need("direction", "[0, -1, 0]")
		f.Direction = tomlfile.Get(t, "direction", geom.Vec{Y: -1}, (*tomlfile.Node).Direction)
		f.Size, reach = needSize(t), 0
	case gravity.Box:
		f.Size = needSize(t)
	case gravity.Line:
		f.Length = needLength(t, "length")
	case gravity.Ring, gravity.Disc:
		f.Radius = needLength(t, "radius")
	case gravity.Point:
	default:
		return f // which keys are unknown depends on the shape
	}
	f.Place, f.Invert = readPlace(t), t.Bool("invert", false)
	f.Range = t.Number("range", reach, tomlfile.Range{Max: math.Inf(1), Unit: "m"})
	f.Strength = t.Number("strength", -1, tomlfile.Range{Max: 1000, Unit: "m/s²"})
	f.Priority = int(t.Number("priority", 0, tomlfile.Range{Min: -1e6, Max: 1e6, Whole: true}))
	t.Done()
	return f
}

func readZone(t *tomlfile.Table) gravity.Zone {
	defer t.Done()
	if !t.Has("mode") && !t.Has("constraint") {
		t.Fail("", errors.New(`it changes nothing; add mode = "probes", a constraint, or both`))
	}
	return gravity.Zone{
		Place: readPlace(t), Size: needSize(t),
		Mode:       gravity.Mode(t.Choice("mode", "", "fields", "probes")),
		Constraint: gravity.Constraint(t.Choice("constraint", "", "any", "forward", "sideways")),
	}
}
