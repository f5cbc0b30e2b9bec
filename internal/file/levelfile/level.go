// Package levelfile reads the keys of a level, wherever they stand: in a level
// file, a scenario or a lab's page.
package levelfile

import (
	"fmt"
	"image/color"

	"example.com/footfall/collision"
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

var (
	angles = tomlfile.Range{Min: -36000, Max: 36000}
	speeds = tomlfile.Range{Min: -1000, Max: 1000, Unit: "m/s"}
	counts = tomlfile.Range{Min: 1, Max: maxSolids, Whole: true}
)

// Empty returns a level with nothing in it.
func Empty() engine.Level { return engine.Level{Facing: geom.Vec{X: 1}, RespawnBeyond: 200} }

// add adds a table's own level keys to a level, and returns its [set] unjudged.
func (l *Loader) add(t *tomlfile.Table, level *engine.Level) []tomlfile.Setting {
	level.Name = t.Text("name", level.Name)
	level.RespawnBeyond = t.Number("respawn_beyond", level.RespawnBeyond, tomlfile.Range{Min: 1, Max: 1e7, Unit: "m"})
	spawn := t.Table("spawn")
	level.Spawn = spawn.Vec("at", level.Spawn, tomlfile.Coordinate)
	l.spawned[level] = l.spawned[level] || spawn.Has("at")
	if companion := t.Table("companion"); t.Has("companion") {
		companion.Need("at", "[-2, 0, 0]")
		level.Companion = new(companion.Vec("at", geom.Vec{}, tomlfile.Coordinate))
		companion.Done()
	}
	readSublevels(t, level)
	for _, solid := range t.TablesUpTo("solid", maxSolids, "use fewer, larger ones") {
		if t.Doc.Problems.Full() {
			break
		}
		l.readSolids(solid, level)
	}
	level.Facing = tomlfile.Get(spawn, "facing", level.Facing, (*tomlfile.Node).Direction) // over a mesh's own
	spawn.Done()
	readGravity(t, &level.Gravity)
	return t.Table("set").Settings()
}

func (l *Loader) readSolids(t *tomlfile.Table, level *engine.Level) {
	shape, spawn := l.readShape(t)
	if shape == nil {
		shape = &engine.Shape{Kind: engine.Mesh} // an empty one, so that the solid's other mistakes are found
	}
	defer t.Done()
	solid := engine.Solid{Name: t.Text("name", ""), Color: tomlfile.Get(t, "color", color.RGBA{}, (*tomlfile.Node).Color), Shape: shape, Body: readBody(t)}
	solid.Sublevel = Sublevel(t, "sublevel", level)
	if place := solid.Body.Place; spawn != nil && !l.spawned[level] {
		level.Spawn, level.Facing, l.spawned[level] = place.ToWorld(spawn.at), place.Rotation.Apply(spawn.facing), true
	}
	repeat, spacing := t.Vec("repeat", geom.V(1, 1, 1), counts), t.Vec("spacing", geom.Vec{}, tomlfile.Coordinate)
	copies := float64(repeat.X * repeat.Y * repeat.Z)
	first := solid.Body.Place.At
	places := geom.Span(first, first.Add(times(repeat.Sub(geom.V(1, 1, 1)), spacing)))
	switch {
	case copies+float64(len(level.Solids)) > maxSolids:
		t.Fail("repeat", fmt.Errorf("this makes over %d solids; use fewer, larger ones", maxSolids))
		return
	case copies+float64(l.solids) > maxSolidsInAll:
		t.Fail("", fmt.Errorf("the pages have over %d solids together; move some pages to another lab", maxSolidsInAll))
		return
	case float64(copies*float64(len(shape.Triangles)))+float64(l.placed[level]) > maxPlaced:
		t.Fail("", fmt.Errorf("the copies of meshes make over %d triangles; use fewer copies or simpler meshes", maxPlaced))
		return
	case copies > 1 && !t.Has("spacing"):
		t.Need("spacing", "[1, 0, 1]")
	case t.Has("spacing") && !t.Has("repeat"):
		t.Need("repeat", "[2, 1, 1]")
	case reach(places) > tomlfile.Coordinate.Max:
		t.Fail("spacing", fmt.Errorf("the last copy is too far away; keep within %v", tomlfile.Coordinate))
	case reach(geom.Span(places.Min.Add(solid.Body.Travel), places.Max.Add(solid.Body.Travel))) > tomlfile.Coordinate.Max:
		t.Fail("travel", fmt.Errorf("it ends too far away; keep within %v", tomlfile.Coordinate))
	}
	l.solids += int(copies)
	l.placed[level] += int(copies) * len(shape.Triangles)
	for i := range int(copies) {
		x, y, z := i%int(repeat.X), i/int(repeat.X)%int(repeat.Y), i/int(repeat.X*repeat.Y)
		copied := solid
		copied.Body.Place.At = solid.Body.Place.At.Add(times(geom.V(float64(x), float64(y), float64(z)), spacing))
		level.Solids = append(level.Solids, copied)
	}
}

// times multiplies two vectors axis by axis.
func times(a, b geom.Vec) geom.Vec {
	return geom.V(float64(a.X*b.X), float64(a.Y*b.Y), float64(a.Z*b.Z))
}

func readPlace(t *tomlfile.Table) geom.Transform {
	return geom.Transform{At: t.Vec("at", geom.Vec{}, tomlfile.Coordinate), Rotation: geom.Euler(t.Vec("rotate", geom.Vec{}, angles))}
}

func readBody(t *tomlfile.Table) collision.Solid {
	var none geom.Vec
	if t.Has("travel") {
		t.Need("period", "4")
	} else if t.Has("period") || t.Has("ease") {
		t.Need("travel", "[0, 2, 0]")
	}
	return collision.Solid{
		Place:   readPlace(t),
		Travel:  t.Vec("travel", none, tomlfile.Coordinate),
		Period:  t.Number("period", 0, tomlfile.Range{Min: 0.01, Max: 1e6, Unit: "s"}),
		Linear:  !t.Bool("ease", true),
		Spin:    t.Vec("spin", none, angles),
		Belt:    t.Vec("belt", none, speeds),
		Movable: t.Bool("movable", false),
		NoLatch: !t.Bool("latch", true),
	}
}
