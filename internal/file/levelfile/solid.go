package levelfile

import (
	"errors"
	"fmt"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

const (
	// maxSolids bounds a level after its repeats, and maxSolidsInAll the levels of a lab's pages together.
	maxSolids      = 200_000
	maxSolidsInAll = 5 * maxSolids
	// maxPlaced bounds the triangles of all copies of meshes, which share memory but are each drawn.
	maxPlaced = 50_000_000
)

var solidShapes = []string{"box", "ramp", "stairs", "sphere", "cylinder", "torus", "mesh"}

// A solidReader reads each [[solid]].
type solidReader struct {
	*levelReader
	solid           engine.Solid
	shape           shapeSpec
	repeat, spacing geom.Vec
}

func (r *solidReader) keys() []key {
	shape := &r.shape
	body := &r.solid.Body
	sublevelName := func(n *tomlfile.Node) (string, error) { return findSublevel(n, r.level) }
	return []key{
		choice(shapeKey, &shape.kind, solidShapes, "A ramp is a wedge in its box. Ramps and stairs rise toward +X. A cylinder and a torus lie around Y").required(`"box"`),
		number("steps", &shape.steps, tomlfile.Range{Min: 1, Max: 10_000, Whole: true}, "How many steps it has").of("stairs").required("8"),
		vector("size", &shape.size, lengths, "Its box").of("box", "ramp", "stairs").required("[1, 1, 1]"),
		number("radius", &shape.radius, lengths, "For a torus, to the middle of its tube").of("sphere", "cylinder", "torus").required("1"),
		number("height", &shape.height, lengths, "Along Y").of("cylinder").required("1"),
		number("tube", &shape.tube, lengths, "The tube's radius").of("torus").required("1"),
		value("file", &shape.file, readName, "A path", "A [mesh](levels.md#meshes), relative to the level. Both faces collide").of("mesh"),
		value("vertices", &shape.vertices, (*tomlfile.Node).List, "A list of positions", "With `triangles`, in place of a file").of("mesh"),
		value("triangles", &shape.triangles, (*tomlfile.Node).List, "A list of three indices each", "Vertices count from 0").of("mesh"),
		value("colors", &shape.colors, (*tomlfile.Node).List, "A list of colours", "One for each listed triangle; `\"\"` is the solid's own").of("mesh"),
		value("scale", &shape.conversion.scale, readScale, "One factor or three", "From the mesh's units to metres").of("mesh").byDefault("1"),
		toggle("z_up", &shape.conversion.zUp, "The mesh was made with Z up").of("mesh"),
		text("name", &r.solid.Name, "What it is called"),
		colour("color", &r.solid.Color, "Its colour"),
		negatedToggle("visible", &r.solid.Hidden, "With false, it collides and is not drawn"),
		vector("at", &body.Place.At, positions, "Its centre, or a mesh's origin"),
		rotation("rotate", &body.Place, "About that point: around world X, then Y, then Z"),
		vector("repeat", &r.repeat, tomlfile.Range{Min: 1, Max: maxSolids, Whole: true}, "A grid of copies from `at`: how many along X, Y and Z"),
		vector("spacing", &r.spacing, positions, "The distances between those copies").byDefault(""),
		vector("travel", &body.Travel, positions, "It goes to `at + travel` and back"),
		number("period", &body.Period, tomlfile.Range{Min: 0.01, Max: 1e6, Unit: "s"}, "The time for one trip there and back").byDefault(""),
		negatedToggle("ease", &body.Linear, "With false, it travels at constant speed"),
		vector("spin", &body.Spin, tomlfile.Range{Min: -36000, Max: 36000, Unit: "°/s"}, "Angular velocity about its centre, as a world vector"),
		vector("belt", &body.Belt, tomlfile.Range{Min: -1000, Max: 1000, Unit: "m/s"}, "Surface velocity, as a world vector"),
		toggle("movable", &body.Movable, "It counts as a moving base although it stands still"),
		negatedToggle("latch", &body.NoLatch, "With false, gravity's probes do not see it"),
		toggle("one_way", &body.OneWay, "It holds only what comes down on its top, or what it rises under. Crouch with jump drops through"),
		number("grip", &body.Grip, tomlfile.Range{Min: 0.01, Max: 10}, "Scales acceleration and braking on it. Ice is 0.1").byDefault("1"),
		number("bounce", &body.Bounce, tomlfile.Range{Max: 1000, Unit: "m"}, "The height to which it throws whoever lands or steps on it"),
		value("sublevel", &r.solid.Sublevel, sublevelName, "A name", "The [sublevel](#sublevels) that it loads with"),
	}
}

func (r *solidReader) count() int { return len(r.level.Solids) - r.loader.imported[r.level].solids }

func (r *solidReader) reset() {
	r.solid = engine.Solid{}
	r.solid.Body.Place = unmoved
	r.shape = shapeSpec{conversion: unconverted}
	r.repeat = geom.V(1, 1, 1)
	r.spacing = geom.Vec{}
}

func (r *solidReader) add(t *tomlfile.Table) {
	shape, spawn := r.loader.buildShape(t, &r.shape)
	r.solid.Shape = shape
	if spawn != nil && r.meshSpawn == nil {
		place := r.solid.Body.Place
		r.meshSpawn = &spawnPoint{at: place.ToWorld(spawn.at), facing: place.Rotation.Apply(spawn.facing)}
	}
	if t.Has("travel") {
		t.Need("period", "4")
	} else if t.Has("period") || t.Has("ease") {
		t.Need("travel", "[0, 2, 0]")
	}
	copies := float64(r.repeat.X * r.repeat.Y * r.repeat.Z)
	if r.hasRoomFor(t, copies) {
		r.checkGrid(t, copies)
		r.addCopies(int(copies))
	}
}

// hasRoomFor reports whether so many copies of the solid are within the limits, and notes a mistake if not.
func (r *solidReader) hasRoomFor(t *tomlfile.Table, copies float64) bool {
	triangles := float64(copies * float64(len(r.solid.Shape.Triangles)))
	switch {
	case copies+float64(r.count()) > maxSolids:
		t.Fail("repeat", fmt.Errorf("this makes over %d solids; use fewer, larger ones", maxSolids))
	case copies+float64(r.loader.solids) > maxSolidsInAll:
		t.Fail("", fmt.Errorf("the pages have over %d solids together; move some pages to another lab", maxSolidsInAll))
	case triangles+float64(r.loader.placed[r.level]) > maxPlaced:
		t.Fail("", fmt.Errorf("the copies of meshes make over %d triangles; use fewer copies or simpler meshes", maxPlaced))
	default:
		return true
	}
	return false
}

// checkGrid notes a repeat that lacks its spacing, or a copy that would go out of range.
func (r *solidReader) checkGrid(t *tomlfile.Table, copies float64) {
	body := &r.solid.Body
	last := body.Place.At.Add(times(r.repeat.Sub(geom.V(1, 1, 1)), r.spacing))
	starts := geom.Span(body.Place.At, last)
	ends := geom.Span(starts.Min.Add(body.Travel), starts.Max.Add(body.Travel))
	switch {
	case copies > 1 && !t.Has("spacing"):
		t.Need("spacing", "[1, 0, 1]")
	case t.Has("spacing") && !t.Has("repeat"):
		t.Need("repeat", "[2, 1, 1]")
	case reach(starts) > positions.Max:
		t.Fail("spacing", errors.New("the last copy is too far away; keep within "+positions.String()))
	case reach(ends) > positions.Max:
		t.Fail("travel", errors.New("it ends too far away; keep within "+positions.String()))
	}
}

func (r *solidReader) addCopies(copies int) {
	r.loader.solids += copies
	r.loader.placed[r.level] += copies * len(r.solid.Shape.Triangles)
	columns, rows := int(r.repeat.X), int(r.repeat.Y)
	for i := range copies {
		cell := geom.V(float64(i%columns), float64(i/columns%rows), float64(i/(columns*rows)))
		copied := r.solid
		copied.Body.Place.At = copied.Body.Place.At.Add(times(cell, r.spacing))
		r.level.Solids = append(r.level.Solids, copied)
	}
}

// times multiplies two vectors axis by axis.
func times(a, b geom.Vec) geom.Vec {
	return geom.V(float64(a.X*b.X), float64(a.Y*b.Y), float64(a.Z*b.Z))
}
