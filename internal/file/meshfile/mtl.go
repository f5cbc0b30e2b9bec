package meshfile

import (
	"image/color"
	"path"
	"slices"
	"strings"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

// maxLibraries bounds the files that one OBJ can make us read.
const maxLibraries = 64

// materials is the colours of an OBJ's libraries. A level is still walkable
// without them, so what is wrong with one is a note, not an error.
type materials struct {
	colors map[string]color.RGBA // by name, and by foldedKey
	named  []string
	missed bool
}

// load reads the libraries of one statement. The format parts names with spaces,
// and exporters write a name with spaces in it as it is, so both are tried.
func (m *materials) load(b *builder, names string) {
	if slices.Contains(m.named, names) {
		return
	}
	found := m.read(b, strings.Trim(names, `"`))
	words := strings.Fields(names)
	if !found && len(words) > 1 && len(words) <= maxLibraries {
		found = true
		for _, name := range words {
			found = m.read(b, name) && found
		}
	}
	if found {
		return
	}
	m.missed = true
	if len(m.named) >= maxLibraries {
		b.note("it names over %d .mtl files, so the materials of the rest are drawn plain; join them into one", maxLibraries)
	} else {
		b.note("its materials, %q, cannot be read, so it is drawn plain; put that file beside it", clipped(names))
	}
}

func (m *materials) read(b *builder, name string) bool {
	if IsRemote(name) || name == "" || len(m.named) >= maxLibraries {
		return false
	}
	m.named = append(m.named, name)
	file := tomlfile.Locate(name, b.path)
	data, err := b.ReadFile(file)
	// Some exporters write the path that it had on their own machine.
	if beside := tomlfile.Locate(path.Base(strings.ReplaceAll(name, `\`, "/")), b.path); err != nil && beside != file {
		file = beside
		data, err = b.ReadFile(file)
	}
	if err != nil {
		return false
	}
	text, err := tomlfile.PlainText(data)
	if err != nil {
		b.note("%s: its materials are drawn plain: %v", file, err)
		m.missed = true
		return true
	}
	if m.colors == nil {
		m.colors = map[string]color.RGBA{}
	}
	material := ""
	for s := range statements(string(text)) {
		switch s.keyword {
		case "newmtl":
			material = s.rest
			m.set(material, color.RGBA{})
		case "kd":
			var n [3]float64
			switch count, err := readNumbers(n[:], s.rest); {
			case err != nil:
				b.note("%s:%d: Kd: %v", file, s.line, err)
			case count == 1:
				m.set(material, toRGBA(geom.V(n[0], n[0], n[0])))
			case count == 3 && min(n[0], n[1], n[2]) >= 0 && max(n[0], n[1], n[2]) <= 1.001:
				m.set(material, toRGBA(geom.V(n[0], n[1], n[2])))
			default:
				b.note("%s:%d: Kd: this is not a colour; write three numbers from 0 to 1", file, s.line)
			}
		case "map_kd":
			b.note(noTextures)
		}
	}
	return true
}

const noTextures = "its textures are not drawn, only its base colours"

func (m *materials) set(name string, c color.RGBA) {
	m.colors[name] = c
	m.colors[foldedKey(name)] = c
}

// foldedKey starts with a space, which no name does.
func foldedKey(name string) string { return " " + strings.ToLower(name) }

func (m *materials) color(b *builder, name string) color.RGBA {
	c, ok := m.colors[name]
	if !ok {
		c, ok = m.colors[foldedKey(name)]
	}
	// Blender writes the last two for faces that have no material.
	if !ok && !m.missed && !slices.Contains([]string{"", "None", "(null)"}, name) {
		b.note("the material %q is in none of its .mtl files, so it is drawn plain", clipped(name))
	}
	return c
}
