package levelfile_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/levels"
)

// A folder is files' contents, by name.
type folder map[string]string

// enter writes the files, and makes their folder the working one.
func (f folder) enter(t testing.TB) {
	t.Chdir(t.TempDir())
	for name, text := range f {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func newLoader() *levelfile.Loader { return levelfile.NewLoader(levels.Names(), levels.Text) }

func mustLoad(t testing.TB, l *levelfile.Loader, name string) levelfile.Loaded {
	t.Helper()
	loaded, err := l.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func refused(t *testing.T, name string, parts ...string) {
	t.Helper()
	_, err := newLoader().Load(name)
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("%s: want an error with %q, got %v", name, part, err)
		}
	}
}

// A soup is triangles that share no vertices, each wound anticlockwise from outside.
type soup [][3]geom.Vec

func quad(a, b, c, d geom.Vec) soup { return soup{{a, b, c}, {a, c, d}} }

// tile is a level rectangle, between two corners, that faces up.
func tile(x0, z0, x1, z1, y float64) soup {
	return quad(geom.V(x0, y, z0), geom.V(x0, y, z1), geom.V(x1, y, z1), geom.V(x1, y, z0))
}

func block(place geom.Transform, size geom.Vec) (s soup) {
	half := []geom.Vec{{X: size.X / 2}, {Y: size.Y / 2}, {Z: size.Z / 2}}
	for axis := range half {
		for _, side := range []float64{1, -1} {
			out := half[axis].Scale(side)
			u := half[(axis+1)%3].Scale(side)
			v := half[(axis+2)%3]
			corner := func(a, b float64) geom.Vec { return place.ToWorld(out.AddScaled(u, a).AddScaled(v, b)) }
			s = append(s, quad(corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1))...)
		}
	}
	return s
}

func at(x, y, z float64) geom.Transform { return geom.Transform{At: geom.V(x, y, z)} }

func (s soup) moved(to func(geom.Vec) geom.Vec) (moved soup) {
	for _, t := range s {
		moved = append(moved, [3]geom.Vec{to(t[0]), to(t[1]), to(t[2])})
	}
	return moved
}

func (s soup) obj() string {
	var vertices []geom.Vec
	var triangles [][3]int
	for i, t := range s {
		vertices = append(vertices, t[:]...)
		triangles = append(triangles, [3]int{3 * i, 3*i + 1, 3*i + 2})
	}
	return string(testbed.OBJ(vertices, triangles))
}

// spoilt is the same surface as an exporter at its worst leaves it, with each corner up to gap from its place.
func (s soup) spoilt(r testbed.Random, gap float64) (spoilt soup) {
	for _, t := range s {
		a := t[0]
		b := t[1]
		c := t[2]
		on := a.Lerp(b, r.Float64())
		spoilt = append(spoilt, []soup{
			{t, t},
			{{a, c, b}},
			{t, {c, b, a}},
			{t, {a, a, b}, {c, c, c}},
			{t, {a, on, b}},          // a needle, once it is rounded, which may face any way
			{{a, on, c}, {on, b, c}}, // a T-junction
		}[r.IntN(6)]...)
	}
	return spoilt.moved(func(v geom.Vec) geom.Vec { return v.AddScaled(r.Direction(), gap*r.Float64()) })
}
