// Package meshfile reads Wavefront OBJ and glTF 2.0 into one list of triangles, or glTF into a character's
// skeleton, skin and clips. A mesh's arithmetic is the same to the bit on every processor.
package meshfile

import (
	"bytes"
	"image/color"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

// The limits, each checked before memory is set aside for what it bounds.
const (
	MaxTriangles = 5_000_000
	MaxFileSize  = 512 << 20 // of a mesh, and of all its buffers together
	maxVertices  = 3 * MaxTriangles
	// farthest leaves room for a level in millimetres, which a scale then brings within range.
	farthest = 1e10
)

// Mesh is a file's surfaces, in its own units and axes. Vertices at one place are
// one vertex. Triangles are as the file has them, those with no area included.
type Mesh struct {
	Vertices  []geom.Vec
	Triangles [][3]int
	Colors    []color.RGBA // for each triangle, zero where it has none; nil if none has
	Spawn     *Marker      // the object named "spawn"
	Notes     []string     // what was left out, and why
}

// Marker is a place, and the way that its X axis points.
type Marker struct {
	At, Facing geom.Vec
	// Body holds the object's own triangles, if it has any.
	Body *geom.Bounds
}

// Reader reads meshes. The zero value reads from the disk.
type Reader struct {
	// ReadFile is asked for the mesh and for each file that it names.
	ReadFile func(path string) ([]byte, error)
	// Progress, if set, is told the share that is done, from 0 to 1.
	Progress func(share float64)
}

var (
	readable = []string{".obj", ".gltf", ".glb"}
	foreign  = []string{".fbx", ".blend", ".stl", ".ply", ".dae", ".3ds", ".usd", ".usda", ".usdc", ".usdz", ".max", ".ma", ".mb", ".skp"}
)

func ending(path string) string { return strings.ToLower(filepath.Ext(strings.TrimSpace(path))) }

// IsMesh reports whether a name is that of a mesh, even of a kind that Read refuses.
func IsMesh(path string) bool {
	return slices.Contains(readable, ending(path)) || slices.Contains(foreign, ending(path))
}

// ReadFile reads a mesh, or a file that one names, from the disk.
func ReadFile(path string) ([]byte, error) { return tomlfile.ReadOrdinary(path, MaxFileSize) }

// Read returns the mesh in a file. An error lists its mistakes, each with a place and a remedy.
func (r Reader) Read(path string) (*Mesh, error) {
	if r.ReadFile == nil {
		r.ReadFile = ReadFile
	}
	b := &builder{Reader: r, path: path}
	if !slices.Contains(readable, ending(path)) {
		b.fail(0, "this kind of mesh cannot be read; export it as %s", tomlfile.OneOf(readable))
		return nil, b.problems.Err()
	}
	b.progress(0, 1)
	data, err := b.readOwnFile()
	switch {
	case err != nil:
		return nil, err
	case ending(path) == ".obj":
		readOBJ(b, data)
	default:
		readGLTF(b, data)
	}
	if len(b.problems) == 0 && !slices.ContainsFunc(b.mesh.Triangles, b.hasArea) {
		b.fail(0, "it has no faces with any area, so there is nothing to walk on; export it with its meshes selected")
	}
	if err := b.problems.Err(); err != nil {
		return nil, err
	}
	if b.mesh.Spawn == nil && b.almostSpawn != "" && !b.isSpawn(b.almostSpawn) {
		b.note("to start at %q, name it spawn and nothing more", b.almostSpawn)
	}
	b.progress(1, 1)
	return new(b.mesh), nil // a copy, which lets the builder's tables go
}

// IsRemote reports whether a name is a URL or a network share. A mesh never makes us go there.
func IsRemote(name string) bool {
	return strings.Contains(name, "://") || strings.HasPrefix(strings.ReplaceAll(strings.TrimSpace(name), `\`, "/"), "//")
}

// readOwnFile returns what the file holds, unless that is plainly no mesh.
func (b *builder) readOwnFile() ([]byte, error) {
	data, err := b.ReadFile(b.path)
	switch {
	case err != nil:
		return nil, err
	case len(bytes.TrimSpace(data)) == 0:
		b.fail(0, "the file is empty; export it again")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		b.fail(1, "this is a Git LFS pointer, not the mesh; run `git lfs pull`")
	}
	return data, b.problems.Err()
}
