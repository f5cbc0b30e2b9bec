package levelfile

import (
	"fmt"
	"slices"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
)

// A level's keys. A later level replaces the first kind, and adds to the second.
var (
	singleKeys = []string{"name", "respawn_beyond", "companion"}
	listKeys   = []string{"sublevel", "solid", "field", "zone"}
)

// excerpt returns a table's level as a file of its own, since the table may be one page of a lab.
// Each text in it goes through edit, with its key.
func excerpt(t *tomlfile.Table, edit func(key, text string) string) (text []byte) {
	for _, keys := range [][]string{{"spawn", "set"}, singleKeys, listKeys} {
		for _, key := range keys {
			if n := t.Node(key); n != nil {
				text = fmt.Appendf(text, "%s = %s\n", key, n.Inline(edit))
			}
		}
	}
	return text
}

func asWritten(_, text string) string { return text }

// Merge returns the keys of one level that is all of some parts, but for its spawn and its
// settings, and the files of its meshes.
func Merge(parts []Part) (keys string, files []File, err error) {
	written := map[string]string{}
	fileOf := map[string]string{} // by the name that the next text knows a mesh by
	locate := func(key, text string) string {
		if key == "file" {
			return fileOf[strings.TrimSpace(text)]
		}
		return text
	}
	for _, p := range parts {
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
		for _, key := range singleKeys {
			if n := doc.Root().Node(key); n != nil {
				written[key] = n.Inline(locate)
			}
		}
		for _, key := range listKeys {
			for _, n := range entriesOf(doc.Root().Node(key)) {
				written[key] += "  " + n.Inline(locate) + ",\n"
			}
		}
	}
	var out strings.Builder
	for _, key := range singleKeys {
		if written[key] != "" {
			fmt.Fprintf(&out, "%s = %s\n", key, written[key])
		}
	}
	for _, key := range listKeys {
		if written[key] != "" {
			fmt.Fprintf(&out, "%s = [\n%s]\n", key, written[key])
		}
	}
	return out.String(), files, nil
}

func entriesOf(n *tomlfile.Node) []*tomlfile.Node {
	if n == nil {
		return nil
	}
	if entries, notList := n.List(); notList == nil {
		return entries
	}
	return []*tomlfile.Node{n}
}
