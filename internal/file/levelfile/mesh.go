package levelfile

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/meshfile"
	"example.com/footfall/internal/file/tomlfile"
)

// Scales is the range of a mesh's scale.
var Scales = tomlfile.Range{Min: 1e-6, Max: 1e6}

// A conversion takes a mesh from its own units and axes to ours.
type conversion struct {
	scale geom.Vec // along our axes
	zUp   bool
}

var unconverted = conversion{scale: geom.V(1, 1, 1)}

func (c conversion) apply(v geom.Vec) geom.Vec {
	if c.zUp {
		v = geom.V(v.X, v.Z, -v.Y)
	}
	return times(v, c.scale)
}

type loadedMesh struct {
	mesh *meshfile.Mesh
	err  error
}

type convertedMesh struct {
	mesh *meshfile.Mesh
	conversion
}

// mesh reads a file, if this is the first time that it is asked for.
func (l *Loader) mesh(path string) (*meshfile.Mesh, error) {
	if known, ok := l.meshes[path]; ok {
		return known.mesh, known.err
	}
	if l.joining {
		return nil, errors.New("the host did not send this mesh; use the same release as the host")
	}
	reader := meshfile.Reader{ReadFile: func(path string) ([]byte, error) {
		l.Uses(path)
		return meshfile.ReadFile(path)
	}}
	if l.Progress != nil {
		reader.Progress = func(share float64) { l.Progress(path, share) }
	}
	m, err := reader.Read(path)
	l.meshes[path] = loadedMesh{m, err}
	if err == nil {
		for _, note := range m.Notes {
			l.notef("%s", note)
		}
	}
	return m, err
}

// shapeOf returns one shape for all the solids that convert a mesh alike.
func (l *Loader) shapeOf(m *meshfile.Mesh, c conversion) (*engine.Shape, error) {
	if s := l.shapes[convertedMesh{m, c}]; s != nil {
		return s, nil
	}
	if err := l.spend(len(m.Triangles)); err != nil {
		return nil, err
	}
	s := &engine.Shape{Kind: engine.Mesh, Vertices: m.Vertices, Triangles: m.Triangles, Colors: m.Colors}
	if c != unconverted {
		s.Vertices = make([]geom.Vec, len(m.Vertices))
		for i, v := range m.Vertices {
			s.Vertices[i] = c.apply(v)
		}
	}
	if b := Bounds(s); reach(b) > tomlfile.Coordinate.Max {
		return nil, fmt.Errorf("it reaches %s m from its origin, and the limit is %s; use a smaller scale, or move it to the origin",
			tomlfile.FormatNumber(math.Ceil(reach(b))), tomlfile.FormatNumber(tomlfile.Coordinate.Max))
	}
	l.shapes[convertedMesh{m, c}] = s
	return s, nil
}

// reach returns how far a box extends from the origin, along whichever axis that is furthest.
func reach(b geom.Bounds) float64 {
	return max(-b.Min.X, -b.Min.Y, -b.Min.Z, b.Max.X, b.Max.Y, b.Max.Z)
}

// Bounds returns the box that holds a mesh's vertices.
func Bounds(mesh *engine.Shape) (b geom.Bounds) {
	for i, v := range mesh.Vertices {
		if i == 0 {
			b = geom.Span(v, v)
		}
		b = b.Union(geom.Bounds{Min: v, Max: v})
	}
	return b
}

// A spawnPoint is where a character starts, and the way that it faces.
type spawnPoint struct{ at, facing geom.Vec }

// spawnOf returns the spawn that a mesh marks, in the frame of its solid, or nil.
func spawnOf(m *meshfile.Mesh, c conversion) *spawnPoint {
	if m.Spawn == nil {
		return nil
	}
	at := c.apply(m.Spawn.At)
	if body := m.Spawn.Body; body != nil { // it is solid, so stand on it
		b := geom.Span(c.apply(body.Min), c.apply(body.Max))
		at = geom.V(b.Center().X, b.Max.Y, b.Center().Z)
	}
	at = geom.V(clampCoordinate(at.X), clampCoordinate(at.Y), clampCoordinate(at.Z))
	return &spawnPoint{at, c.apply(m.Spawn.Facing).Unit().Flatten(geom.Vec{Y: 1}).UnitOr(geom.Vec{X: 1})}
}

func clampCoordinate(x float64) float64 {
	return geom.Clamp(x, tomlfile.Coordinate.Min, tomlfile.Coordinate.Max)
}

// readMeshFile returns the shape of a solid that names a file, or an empty one after a mistake.
func (l *Loader) readMeshFile(t *tomlfile.Table, spec *shapeSpec) (*engine.Shape, *spawnPoint) {
	if t.Has("vertices") || t.Has("triangles") {
		t.Fail("file", errors.New("this solid also lists vertices or triangles; keep either those or the file"))
	}
	name := spec.file
	if name == "" {
		return emptyShape(), nil
	}
	path := name
	if !l.joining {
		path = tomlfile.Locate(name, t.Doc.Name)
	}
	var s *engine.Shape
	m, err := l.mesh(path)
	isFirstUse := l.shapes[convertedMesh{m, spec.conversion}] == nil
	if err == nil {
		s, err = l.shapeOf(m, spec.conversion)
	}
	if err != nil {
		failWithin(t, "file", err)
		return emptyShape(), nil
	}
	if !slices.ContainsFunc(l.parts, func(p Part) bool { return p.Name == name }) {
		l.parts = append(l.parts, Part{Name: name, Mesh: m})
	}
	if isFirstUse && !t.Has("scale") && looksLikeCentimetres(s) {
		l.notef("%v: %s is %s; if it was made in centimetres, add scale = 0.01", t.Place("file"), name, across(s))
	}
	if isFirstUse && !t.Has("z_up") && !t.Has("rotate") && standsOnItsEdge(s) {
		l.notef("%v: %s seems to stand on its edge; if it was made with Z up, add z_up = true, and if not, z_up = false", t.Place("file"), name)
	}
	return s, spawnOf(m, spec.conversion)
}

// loadBare makes a level of a mesh alone.
func (l *Loader) loadBare(path string) (Loaded, error) {
	l.bare = true
	c := conversion{unconverted.scale, l.ZUp}
	if l.Scale != 0 {
		c.scale = c.scale.Scale(l.Scale)
	}
	m, err := l.mesh(path)
	if err != nil {
		return Loaded{}, err
	}
	s, err := l.shapeOf(m, c)
	if err != nil {
		return Loaded{}, tomlfile.Problems{{Place: tomlfile.Place{File: path}, Message: err.Error()}}
	}
	level := Empty()
	level.Name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	level.Solids = []engine.Solid{{Shape: s}}
	level.Solids[0].Body.Place = unmoved
	l.hint(path, s)
	spawn := spawnOf(m, c)
	found := true
	if spawn == nil {
		spawn, found = findGround(&level, s)
	}
	if !found {
		l.notef("%s: it has no walkable ground with room to stand, so the character starts above it; check --scale and --z-up, or add an object named spawn", path)
	}
	level.Spawn = spawn.at
	level.Facing = spawn.facing
	l.hasSpawn[&level] = true
	// A side view of a level that was not made for one shows little.
	view := tomlfile.Setting{Key: "camera.view", Value: `"third"`, File: path}
	text := fmt.Sprintf("spawn = { at = %s, facing = %s }\nsolid = [{ shape = 'mesh', file = 'mesh', scale = %s, z_up = %v }]\nset.%s = %s\n",
		tomlfile.FormatVec(level.Spawn), tomlfile.FormatVec(level.Facing), tomlfile.FormatVec(c.scale), c.zUp, view.Key, view.Value)
	return Loaded{
		Level: &level,
		Set:   []tomlfile.Setting{view},
		Parts: []Part{{Name: "mesh", Mesh: m}, {Text: []byte(text)}},
	}, nil
}

// areaOf returns a triangle's normal, as long as its area.
func areaOf(s *engine.Shape, t [3]int) geom.Vec {
	a := s.Vertices[t[0]]
	return s.Vertices[t[1]].Sub(a).Cross(s.Vertices[t[2]].Sub(a)).Scale(0.5)
}
