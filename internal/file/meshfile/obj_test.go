package meshfile_test

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/testbed"
	"example.com/footfall/internal/file/meshfile"
)

const squarePoints = "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\n"

func notepad(text string) string {
	data := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

var squares = map[string]string{
	"texture and normal": squarePoints + "vt 0 0\nvn 0 1 0\nf 1/1 2//1 3/1/1 4\n",
	"negative":           squarePoints + "f -4 -3 -2 -1\nv 9 9 9\n",
	"face first":         "f 1 2 3 4\n" + squarePoints,
	"groups":             "o Café floor\ng a b\ns off\n" + squarePoints + "f 1 2 3\ng c\nf 1 3 4",
	"continued":          squarePoints + "f 1 \\\n 2 \\ \r\n3\\\n4 \\",
	"comments":           "# C:\\export\\\n" + squarePoints + "\tf 1 2 3 4 # the floor\n",
	"weights":            "v 0 0 0 1\nv -0 0 2e0 1\nv +2. 0 2 1\nv 2 .0 0 1\nf 1 2 3 4",
	"unwelded":           squarePoints + squarePoints + "f 1 2 3\nf 5 7 8",
	"capitals":           strings.ToUpper(squarePoints + "f 1 2 3 4"),
	"Windows":            "\ufeff" + strings.ReplaceAll(squarePoints+"f 1 2 3 4\n", "\n", "\r\n"),
	"old Mac":            strings.ReplaceAll(squarePoints+"f 1 2 3 4\n", "\n", "\r"),
	"mixed endings":      squarePoints + "f 1 2 3\rf 1 3 4\r\n",
	"Notepad":            notepad(squarePoints + "f 1 2 3 4\r\n"),
}

func TestEveryWayToWriteASquareGivesTheSameOne(t *testing.T) {
	want := &meshfile.Mesh{Vertices: []geom.Vec{{}, {Z: 2}, {X: 2, Z: 2}, {X: 2}}, Triangles: [][3]int{{0, 1, 2}, {0, 2, 3}}}
	for name, text := range squares {
		got, err := folder{"a.OBJ": text}.read("a.OBJ")
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func face(points []geom.Vec) folder {
	var text, corners strings.Builder
	for i, p := range points {
		fmt.Fprintf(&text, "v %v %v %v\n", p.X, p.Y, p.Z)
		fmt.Fprint(&corners, " ", i+1)
	}
	return folder{"a.obj": text.String() + "f" + corners.String()}
}

func TestConcaveFacesKeepTheirArea(t *testing.T) {
	flat := func(xy ...float64) (points []geom.Vec) {
		for pair := range slices.Chunk(xy, 2) {
			points = append(points, geom.V(pair[0], pair[1], 0))
		}
		return points
	}
	outlines := [][]geom.Vec{
		flat(0, 0, 1, 0, 2, 0, 3, 0, 3, 3, 2, 3, 2, 2, 1, 2, 1, 1, 0, 1),             // stairs, whose noses are in line
		flat(0, 0, 4, 0, 4, 4, 0, 4, 0, 0, 1, 1, 1, 3, 3, 3, 3, 1, 1, 1),             // a hole, by a slit
		flat(0, 0, 3, 0, 3, 3, 2, 3, 2, 1, 2, 1, 1, 1, 1, 1, 1, 3, 0, 3),             // repeated corners
		flat(0, 0, 5, 0, 5, 3, 4, 3, 4, 1, 3, 1, 3, 3, 2, 3, 2, 1, 1, 1, 1, 3, 0, 3), // a comb
	}
	drawn := len(outlines)
	r := testbed.Seeded(1)
	for range 100 {
		star := make([]geom.Vec, 4+r.IntN(30))
		turn := r.Rotation()
		for i := range star {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(star)))
			star[i] = turn.Apply(geom.V(cos, sin, 0).Scale(r.Between(0.2, 5)))
		}
		outlines = append(outlines, star)
	}
	for i, outline := range outlines {
		var want geom.Vec // by the shoelace formula
		for j, p := range outline {
			want = want.AddScaled(p.Cross(outline[(j+1)%len(outline)]), 0.5)
		}
		for start := 0; start == 0 || i < drawn && start < len(outline); start++ {
			m := face(slices.Concat(outline[start:], outline[:start])).must(t, "a.obj")
			if total, directed := areas(m); !near(total, want.Len()) || directed.Dist(want) > 1e-6 || len(m.Triangles) != len(outline)-2 {
				t.Errorf("outline %d from corner %d: %d triangles of area %v, want %v", i, start, len(m.Triangles), total, want.Len())
			}
		}
	}
}

const library = "newmtl Material #1\nKd 1 0 0\nnewmtl Material #2\n  KD 0.2 # grey\nnewmtl bare\nNs 10"

func TestColoursComeFromTheLibraries(t *testing.T) {
	faces := squarePoints + "f 1 2 3\nusemtl Material #1\nf 1 2 3\nusemtl material #2\nf 1 2 3\nusemtl bare\nf 1 2 3\n"
	want := []color.RGBA{{}, {255, 0, 0, 255}, {51, 51, 51, 255}, {}}
	for _, names := range []string{"my café.mtl", `"my café.mtl"`, `C:\Users\me\my café.mtl`, `sub\b.mtl`, "empty.mtl sub/b.mtl"} {
		m := folder{"in/a.obj": "mtllib " + names + "\n" + faces, "in/my café.mtl": notepad(library), "in/sub/b.mtl": library, "in/empty.mtl": ""}.must(t, "in/a.obj")
		if !slices.Equal(m.Colors, want) || m.Notes != nil {
			t.Errorf("%s: colours %v, notes %q", names, m.Colors, m.Notes)
		}
	}
	m := folder{"a.obj": "v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 0 1 0 0 255\nf 1 2 3"}.must(t, "a.obj")
	if want := (color.RGBA{85, 85, 85, 255}); m.Colors[0] != want {
		t.Errorf("red, green and blue corners give %v, want %v", m.Colors, want)
	}
}

func TestWhatIsLeftOutIsNoted(t *testing.T) {
	for text, want := range map[string]string{
		"mtllib gone.mtl\nusemtl a": `"gone.mtl", cannot be read`,
		"mtllib b.mtl":              "b.mtl:2: Kd: \"0,5\" has a decimal comma",
		"usemtl a":                  `material "a"`,
		"l 1 2\nl 2 3":              "lines and points",
		"surf 0 1 0 1 1 2 3 4":      "free-form",
	} {
		m := folder{"a.obj": squarePoints + "f 1 2 3\n" + text, "b.mtl": "newmtl a\nKd 0,5 0 0"}.must(t, "a.obj")
		if len(m.Notes) != 1 || !strings.Contains(m.Notes[0], want) {
			t.Errorf("%q: notes %q, want one with %q", text, m.Notes, want)
		}
	}
}

func TestAnObjectNamedSpawnIsFound(t *testing.T) {
	m := folder{"a.obj": squarePoints + "v 1 5 1\no floor\nf 1 2 3\no Spawn\nf 3 4 5\no spawn tower\nf 1 2 3"}.must(t, "a.obj")
	if want := geom.Span(geom.V(1, 0, 0), geom.V(2, 5, 2)); m.Spawn == nil || *m.Spawn.Body != want {
		t.Errorf("spawn %+v, want a body of %v", m.Spawn, want)
	}
}

func TestTheSpawnIsFoundAmongObjectsAndGroups(t *testing.T) {
	const floor, pad, post = "f 1 2 3\n", "f 3 4 5\n", "f 3 4 6\n"
	want := geom.Span(geom.V(1, 0, 0), geom.V(2, 7, 2))
	for name, faces := range map[string]string{
		"groups within the object": "o spawn\ng red\n" + pad + "g blue\n" + post + "o floor\ng red\n" + floor,
		"a group, then its object": "g spawn\no Cube\n" + pad + post + "g floor\no Plane\n" + floor,
		"a group within an object": "o level\ng spawn\n" + pad + post + "g floor\n" + floor,
		"an object after a group":  "g spawn\n" + pad + post + "o floor\n" + floor,
	} {
		m := folder{"a.obj": squarePoints + "v 1 5 1\nv 1 7 1\n" + faces}.must(t, "a.obj")
		if m.Spawn == nil || *m.Spawn.Body != want {
			t.Errorf("%s: spawn %+v, want a body of %v", name, m.Spawn, want)
		}
	}
}

func TestUTF16WithNoMarkIsNamedInEachKindOfFile(t *testing.T) {
	const cause = "UTF-16 with no byte-order mark"
	unmarked := func(text string) string { return notepad(text)[2:] }
	obj := "mtllib b.mtl\nusemtl Material #1\n" + squarePoints + "f 1 2 3\n"
	_, err := folder{"a.obj": unmarked(obj)}.read("a.obj")
	refused(t, err, cause)
	_, err = folder{"a.gltf": unmarked(gltf(plainSquare, oneNode, "b.bin"))}.read("a.gltf")
	refused(t, err, cause)
	m := folder{"a.obj": obj, "b.mtl": unmarked(library)}.must(t, "a.obj")
	if len(m.Notes) != 1 || !strings.Contains(m.Notes[0], "b.mtl") || !strings.Contains(m.Notes[0], cause) {
		t.Errorf("notes %q, want one that names b.mtl and the cause", m.Notes)
	}
}

const brokenOBJ = "v 0 0 0\nv 1,5 0 0\nv nan 0 0\nv 1e30 0 0\nv 1 2\nf 0 1 2\nf 1 2 \\\n9\nf 1 2\nf -9 1 2\nf a b c\nusemt\x1b[2J\n"

func TestAllOfAnOBJsMistakesHaveTheirLines(t *testing.T) {
	m, err := folder{"a.obj": brokenOBJ}.read("a.obj")
	sound(t, m, err)
	refused(t, err, `a.obj:2: v: "1,5" has a decimal comma`, `a.obj:3: v: "nan" is not a number`, "a.obj:4: v: this vertex is too far", "a.obj:5: v: 2 numbers",
		"a.obj:6: f: there is no vertex 0", "a.obj:7: f: there is no vertex 9; use 1 to 5", "a.obj:9: f: a face needs three", "a.obj:10: f: -9 counts back",
		`a.obj:11: f: "a" is not a corner`, "a.obj:12: usemt")
}

func TestAnOBJPastALimitIsRefused(t *testing.T) {
	_, err := folder{"a.obj": squarePoints + strings.Repeat("f"+strings.Repeat(" 1", 50_002)+"\n", meshfile.MaxTriangles/50_000+1)}.read("a.obj")
	refused(t, err, "over 5000000 triangles")
	_, err = folder{"a.obj": squarePoints + "f" + strings.Repeat(" 1", 100_001)}.read("a.obj")
	refused(t, err, "a.obj:5", "triangulated")
}

func FuzzOBJ(f *testing.F) {
	for _, text := range squares {
		f.Add(text, "")
	}
	f.Add(brokenOBJ, library)
	f.Add("mtllib b.mtl\no spawn\nusemtl Material #1\n"+squarePoints+"v 1 0 1 1 0 0\nf 1 2 5 3 4\nl 1 2", library)
	f.Fuzz(func(t *testing.T, obj, mtl string) {
		m, err := folder{"a.obj": obj, "b.mtl": mtl}.read("a.obj")
		sound(t, m, err)
	})
}
