package levelfile

import (
	"crypto/sha256"
	"fmt"
	"image/color"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/footfall/internal/file/meshfile"
)

// File is a file that a level names, and that must lie beside it.
type File struct {
	Name string
	Data []byte
}

// notOfStem matches an earlier checksum, and whatever is unsafe in a file's name or an OBJ's mtllib.
var notOfStem = regexp.MustCompile(`-[0-9a-f]{8}$|[^\p{L}\p{N}_-]`)

// meshFiles returns a mesh as an OBJ that reads back to the bit, and then its MTL if it has colours.
// Their names end in a checksum, so that scenarios share one copy and never want the name of another mesh.
func meshFiles(p Part) []File {
	const longestStem = 40
	geometry, materials := formatOBJ(p.Mesh)
	sum := sha256.Sum256(slices.Concat(geometry, materials))
	base := baseName(p.Name)
	stem := notOfStem.ReplaceAllString(strings.TrimSuffix(base, path.Ext(base)), "")
	name := fmt.Sprintf("%.*s-%x", longestStem, stem, sum[:4])
	if materials == nil {
		return []File{{name + ".obj", geometry}}
	}
	return []File{
		{name + ".obj", slices.Concat([]byte("mtllib "+name+".mtl\n"), geometry)},
		{name + ".mtl", materials},
	}
}

func formatOBJ(m *meshfile.Mesh) (geometry, materials []byte) {
	for _, v := range m.Vertices {
		geometry = fmt.Appendf(geometry, "v %v %v %v\n", v.X, v.Y, v.Z)
	}
	var inUse color.RGBA
	declared := map[color.RGBA]bool{}
	for i, t := range m.Triangles {
		if m.Colors != nil && m.Colors[i] != inUse {
			inUse = m.Colors[i]
			geometry = fmt.Appendf(geometry, "usemtl %s\n", materialName(inUse))
			if !declared[inUse] {
				declared[inUse] = true
				materials = appendMaterial(materials, inUse)
			}
		}
		geometry = fmt.Appendf(geometry, "f %d %d %d\n", t[0]+1, t[1]+1, t[2]+1)
	}
	return geometry, materials
}

func materialName(c color.RGBA) string {
	if c == (color.RGBA{}) {
		return "plain"
	}
	return fmt.Sprintf("color_%02x%02x%02x", c.R, c.G, c.B)
}

func appendMaterial(materials []byte, c color.RGBA) []byte {
	materials = fmt.Appendf(materials, "newmtl %s\n", materialName(c))
	if c == (color.RGBA{}) {
		return materials
	}
	return fmt.Appendf(materials, "Kd %.4f %.4f %.4f\n", float64(c.R)/255, float64(c.G)/255, float64(c.B)/255)
}
