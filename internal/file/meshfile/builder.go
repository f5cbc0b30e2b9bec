package meshfile

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

// A builder gathers a mesh and its mistakes, whatever the format.
type builder struct {
	Reader
	path     string
	mesh     Mesh
	problems tomlfile.Problems
	// slots is a hash table of vertices, each as its index plus one. A map is several times slower.
	slots []int32

	almostSpawn string
}

// Past these, a file is wrong throughout, and more lines about it help nobody.
const (
	mostProblems = 100
	mostNotes    = 12
)

func (b *builder) fail(line int, format string, args ...any) {
	b.problems.Addf(tomlfile.Place{File: b.path, Line: line}, format, args...)
}

func (b *builder) hasTooManyProblems() bool { return len(b.problems) >= mostProblems }

func (b *builder) note(format string, args ...any) {
	if len(b.mesh.Notes) >= mostNotes {
		return
	}
	if note := tomlfile.Printable(b.path + ": " + fmt.Sprintf(format, args...)); !slices.Contains(b.mesh.Notes, note) {
		b.mesh.Notes = append(b.mesh.Notes, note)
	}
}

func (b *builder) progress(done, total int) {
	if b.Progress != nil {
		b.Progress(float64(done) / float64(max(total, 1)))
	}
}

// reserve makes room for a file's triangles, or refuses so many.
func (b *builder) reserve(triangles int) bool {
	if triangles > MaxTriangles {
		b.fail(0, "it has over %d triangles; decimate it, or export only its collision meshes", MaxTriangles)
		return false
	}
	b.mesh.Triangles = make([][3]int, 0, triangles)
	return true
}

// vertex returns the index of the vertex at a place, adding it if it is new.
func (b *builder) vertex(at geom.Vec) int {
	at = at.Add(geom.Vec{}) // -0 becomes 0
	if 2*len(b.mesh.Vertices) >= len(b.slots) {
		b.slots = make([]int32, max(64, 4*len(b.slots)))
		for i, v := range b.mesh.Vertices {
			*b.slotFor(v) = int32(i + 1)
		}
	}
	slot := b.slotFor(at)
	if *slot == 0 {
		b.mesh.Vertices = append(b.mesh.Vertices, at)
		*slot = int32(len(b.mesh.Vertices))
	}
	return int(*slot - 1)
}

func (b *builder) slotFor(at geom.Vec) *int32 {
	var hash uint64
	for _, x := range at.Array() {
		hash ^= math.Float64bits(x)
		hash = (hash ^ hash>>32) * 0x9e3779b97f4a7c15
	}
	for i := int(hash >> 33); ; i++ {
		if slot := &b.slots[i&(len(b.slots)-1)]; *slot == 0 || b.mesh.Vertices[*slot-1] == at {
			return slot
		}
	}
}

func (b *builder) triangle(corners [3]int, paint color.RGBA) {
	m := &b.mesh
	if m.Colors == nil && paint != (color.RGBA{}) {
		m.Colors = make([]color.RGBA, len(m.Triangles), cap(m.Triangles)+1)
	}
	m.Triangles = append(m.Triangles, corners)
	if m.Colors != nil {
		m.Colors = append(m.Colors, paint)
	}
	if len(m.Triangles)%(1<<15) == 0 {
		b.progress(len(m.Triangles), cap(m.Triangles))
	}
}

func (b *builder) hasArea(t [3]int) bool {
	v := b.mesh.Vertices
	return v[t[1]].Sub(v[t[0]]).Cross(v[t[2]].Sub(v[t[0]])).Unit() != geom.Vec{}
}

// markBody makes some triangles the spawn's own.
func (b *builder) markBody(triangles [][3]int) {
	for _, t := range triangles {
		for _, i := range t {
			v := b.mesh.Vertices[i]
			if b.mesh.Spawn == nil {
				b.mesh.Spawn = &Marker{Facing: geom.Vec{X: 1}}
			}
			if b.mesh.Spawn.Body == nil {
				b.mesh.Spawn.Body = new(geom.Span(v, v))
			}
			*b.mesh.Spawn.Body = b.mesh.Spawn.Body.Union(geom.Span(v, v))
		}
	}
}

// isSpawn also remembers a name that was probably meant as the spawn's, such as Blender's "Spawn.001".
func (b *builder) isSpawn(name string) bool {
	plain := strings.ToLower(strings.TrimSpace(name))
	if b.almostSpawn == "" && strings.Contains(plain, "spawn") {
		b.almostSpawn = clipped(name)
	}
	return plain == "spawn"
}

// inRange is false for NaN too.
func inRange(v geom.Vec) bool {
	return math.Abs(v.X) <= farthest && math.Abs(v.Y) <= farthest && math.Abs(v.Z) <= farthest
}

// toRGBA returns the colour whose parts, from 0 to 1, are as a screen shows them.
func toRGBA(c geom.Vec) color.RGBA {
	part := func(x float64) uint8 {
		if !(x > 0) {
			return 0
		}
		return uint8(math.Round(255 * min(x, 1)))
	}
	return color.RGBA{part(c.X), part(c.Y), part(c.Z), 255}
}

// clipped keeps a message short, whatever the file holds.
func clipped(text string) string {
	const longest = 60
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return text
}
