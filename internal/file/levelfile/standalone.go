package levelfile

import (
	"fmt"
	"image/color"
	"strings"

	"example.com/footfall/engine"
	"example.com/footfall/internal/file/meshfile"
	"example.com/footfall/internal/file/tomlfile"
)

// Standalone is Merge with every mesh listed in its solid, so that the level names no other file.
func Standalone(parts []Part) (keys string, err error) {
	keys, _, err = Merge(parts)
	var replacements []string
	for _, p := range parts {
		if p.Mesh != nil {
			replacements = append(replacements, "file = "+tomlfile.Quote(meshFiles(p)[0].Name), listedMesh(p.Mesh))
		}
	}
	return strings.NewReplacer(replacements...).Replace(keys), err
}

// listedMesh returns the keys that list a mesh, to the bit.
func listedMesh(m *meshfile.Mesh) string {
	var vertices, triangles, colors []string
	for _, v := range m.Vertices {
		vertices = append(vertices, tomlfile.FormatVec(v))
	}
	for _, t := range m.Triangles {
		triangles = append(triangles, fmt.Sprintf("[%d, %d, %d]", t[0], t[1], t[2]))
	}
	for _, c := range m.Colors {
		if c == (color.RGBA{}) {
			colors = append(colors, `""`)
		} else {
			colors = append(colors, fmt.Sprintf(`"#%02x%02x%02x"`, c.R, c.G, c.B))
		}
	}
	keys := "vertices = [" + strings.Join(vertices, ", ") + "], triangles = [" + strings.Join(triangles, ", ") + "]"
	if colors != nil {
		keys += ", colors = [" + strings.Join(colors, ", ") + "]"
	}
	return keys
}

// readListedColors gives each of a listed mesh's triangles its colour, if the solid lists those.
func readListedColors(t *tomlfile.Table, colors []*tomlfile.Node, shape *engine.Shape) {
	if colors == nil {
		return
	}
	if len(colors) != len(shape.Triangles) {
		t.Fail("colors", fmt.Errorf("there are %d, and %d triangles; give one for each", len(colors), len(shape.Triangles)))
		return
	}
	shape.Colors = make([]color.RGBA, len(colors))
	for i, n := range colors {
		if text, err := n.Text(); err == nil && text == "" {
			continue
		}
		var err error
		shape.Colors[i], err = n.Color()
		if err != nil {
			t.Fail("colors", fmt.Errorf("triangle %d: %w", i, err))
		}
	}
}
