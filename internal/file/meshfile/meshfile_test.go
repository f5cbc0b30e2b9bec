package meshfile_test

import (
	"errors"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/meshfile"
)

// A folder is files in memory, by name.
type folder map[string]string

func (f folder) read(name string) (*meshfile.Mesh, error) {
	return meshfile.Reader{ReadFile: func(path string) ([]byte, error) {
		text, ok := f[filepath.ToSlash(path)]
		if !ok {
			return nil, errors.New("no such file")
		}
		return []byte(text), nil
	}}.Read(name)
}

func (f folder) must(t *testing.T, name string) *meshfile.Mesh {
	t.Helper()
	m, err := f.read(name)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// areas returns the sum of the triangles' areas, and of their areas as vectors, which flipped ones take from.
func areas(m *meshfile.Mesh) (total float64, directed geom.Vec) {
	for _, t := range m.Triangles {
		a := m.Vertices[t[1]].Sub(m.Vertices[t[0]]).Cross(m.Vertices[t[2]].Sub(m.Vertices[t[0]])).Scale(0.5)
		total += a.Len()
		directed = directed.Add(a)
	}
	return total, directed
}

func bounds(m *meshfile.Mesh) geom.Bounds {
	b := geom.Span(m.Vertices[0], m.Vertices[0])
	for _, v := range m.Vertices {
		b = b.Union(geom.Span(v, v))
	}
	return b
}

func near(a, b float64) bool { return math.Abs(a-b) <= 1e-6*max(1, math.Abs(b)) }

func refused(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("want an error with %q, got %v", part, err)
		}
	}
}

// sound checks what must hold of any result, whatever the file.
func sound(t *testing.T, m *meshfile.Mesh, err error) {
	t.Helper()
	if err != nil {
		if text := err.Error(); !strings.HasPrefix(text, "a.") || strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
			t.Fatalf("the error has no place, or is not plain text: %q", text)
		}
		return
	}
	if len(m.Triangles) == 0 || m.Colors != nil && len(m.Colors) != len(m.Triangles) {
		t.Fatalf("%d triangles, %d colours", len(m.Triangles), len(m.Colors))
	}
	for _, corners := range m.Triangles {
		for _, i := range corners {
			if !m.Vertices[i].Finite() {
				t.Fatalf("vertex %d is %v", i, m.Vertices[i])
			}
		}
	}
	if s := m.Spawn; s != nil && (!s.At.Finite() || !near(s.Facing.Len(), 1)) {
		t.Fatalf("the spawn is %+v", s)
	}
}

func TestWhatIsNoMeshIsNamedForWhatItIs(t *testing.T) {
	f := folder{"a.obj": " \n", "b.glb": "version https://git-lfs.github.com/spec/v1\n", "c.obj": "\x64\x86\x05\x00\x00", "d.obj": "v 0 0 0\nv 1 0 0\nf 1 2 2"}
	for name, want := range map[string]string{"a.obj": "empty", "b.glb": "git lfs pull", "c.obj": "not Wavefront OBJ", "d.obj": "no faces", "e.FBX": "export it as .obj, .gltf or .glb"} {
		_, err := f.read(name)
		refused(t, err, name, want)
	}
}
