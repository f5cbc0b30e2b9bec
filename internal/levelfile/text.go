package levelfile

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"example.com/footfall/internal/tomlfile"
)

// A level's keys. A later level replaces the first kind, and adds to the second.
var (
	singleKeys = []string{"name", "respawn_beyond", "companion"}
	listKeys   = []string{"sublevel", "solid", "field", "zone"}
)

// excerpt returns a table's level as a file of its own, since the table may be one page of a lab.
func excerpt(t *tomlfile.Table) (text []byte) {
	for _, keys := range [][]string{{"spawn", "set"}, singleKeys, listKeys} {
		for _, key := range keys {
			if n := t.Node(key); n != nil {
				text = fmt.Appendf(text, "%s = %s\n", key, n.Inline(func(_, text string) string { return text }))
			}
		}
	}
	return text
}

// Merge returns the keys of one level that is all of some parts, but for its spawn and its
// settings. It names each mesh by its full path, so it can go in any folder.
func Merge(parts []Part) (string, error) {
	paths, written := map[string]string{}, map[string]string{}
	var lost error
	locate := func(key, text string) string {
		if key != "file" {
			return text
		}
		path, err := filepath.Abs(paths[strings.TrimSpace(text)])
		if paths[strings.TrimSpace(text)] == "" || err != nil {
			lost = errors.New("its level's meshes are in no file that a scenario could name")
		}
		return filepath.ToSlash(path)
	}
	for _, p := range parts {
		if p.Mesh != nil {
			paths[p.Name] = p.Path
			continue
		}
		doc, err := tomlfile.Parse("the level", p.Text)
		if err != nil {
			return "", err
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
	return out.String(), lost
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
