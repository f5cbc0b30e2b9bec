package levelfile

import (
	"fmt"
	"slices"
	"strings"

	"example.com/footfall/internal/file/mapfile"
	"example.com/footfall/internal/file/tomlfile"
)

// A textEdit returns what to write in place of a text, given its key.
type textEdit = func(key, text string) string

// excerpt returns a table's level as a file of its own, since the table may be one page of a lab.
func excerpt(t *tomlfile.Table, edit textEdit) []byte {
	var file []byte
	for _, k := range levelKeys {
		if n := t.Node(k.name); n != nil {
			file = fmt.Appendf(file, "%s = %s\n", k.name, n.Inline(edit))
		}
	}
	return file
}

func asWritten(_, text string) string { return text }

// Merge returns the keys of one level that is all of some parts, and the files of its meshes.
// It leaves out the spawn and the settings, which the caller knows better.
func Merge(parts []Part) (keys string, files []File, err error) {
	merged := mergedKeys{}
	fileOf := map[string]string{} // by the name that the next text knows a mesh by
	locate := func(key, text string) string {
		if key == "file" {
			return fileOf[strings.TrimSpace(text)]
		}
		return text
	}
	for _, p := range parts {
		if p.Map != nil {
			if err := merged.addBlocks(p.Map.Blocks); err != nil {
				return "", nil, err
			}
			continue
		}
		if p.Mesh != nil {
			own := meshFiles(p)
			fileOf[p.Name] = own[0].Name
			if !slices.ContainsFunc(files, func(f File) bool { return f.Name == own[0].Name }) {
				files = append(files, own...)
			}
			continue
		}
		doc, err := tomlfile.ParseExact("the level", p.Text)
		if err != nil {
			return "", nil, err
		}
		merged.add(doc.Root(), "", levelKeys, locate)
	}
	var out strings.Builder
	for _, k := range levelKeys {
		if written := merged.format("", k); written != "" && k.name != "spawn" && k.name != "set" {
			fmt.Fprintf(&out, "%s = %s\n", k.name, written)
		}
	}
	return out.String(), files, nil
}

// mergedKeys holds the TOML of each value, or of each entry of a list, by its dotted key.
type mergedKeys map[string][]string

// add lays a table's keys over those that are there, just as reading does.
func (m mergedKeys) add(t *tomlfile.Table, prefix string, keys []key, edit textEdit) {
	for _, k := range keys {
		path := prefix + k.name
		switch {
		case !t.Has(k.name):
		case k.form == tableForm:
			m.add(t.Table(k.name), path+".", k.inner, edit)
		case k.form == listForm:
			for _, entry := range t.List(k.name) {
				m[path] = append(m[path], entry.Inline(edit))
			}
		default:
			m[path] = []string{t.Node(k.name).Inline(edit)}
		}
	}
}

// addBlocks lists a map's blocks among the solids and the zones.
func (m mergedKeys) addBlocks(blocks []mapfile.Block) error {
	for i := range blocks {
		list := "solid"
		if blocks[i].Role.IsZone() {
			list = "zone"
		}
		m[list] = append(m[list], formatBlock(&blocks[i]))
		if len(m["solid"]) > maxSolids || len(m["zone"]) > maxZones {
			return fmt.Errorf("a level file holds %d solids and %d zones, and the map has more; write a scenario that names the map", maxSolids, maxZones)
		}
	}
	return nil
}

// format returns a key's value as TOML, or "" if it has none.
func (m mergedKeys) format(prefix string, k key) string {
	path := prefix + k.name
	var pairs []string
	if k.form == tableForm {
		for _, inner := range k.inner {
			if written := m.format(path+".", inner); written != "" {
				pairs = append(pairs, inner.name+" = "+written)
			}
		}
	}
	switch {
	case len(pairs) > 0:
		return "{ " + strings.Join(pairs, ", ") + " }"
	case len(m[path]) == 0:
		return ""
	case k.form == listForm:
		return "[\n  " + strings.Join(m[path], ",\n  ") + ",\n]"
	}
	return m[path][0]
}
