package levelfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/footfall/engine"
	"example.com/footfall/internal/file/tomlfile"
)

// maxSublevels bounds a level's sublevels. Every tick measures the distance to each.
const maxSublevels = 1024

func readSublevels(t *tomlfile.Table, level *engine.Level) {
	entries := t.Tables("sublevel")
	if len(entries)+len(level.Sublevels) > maxSublevels {
		t.Fail("sublevel", fmt.Errorf("there are over %d; use fewer, larger ones", maxSublevels))
		return
	}
	for _, entry := range entries {
		s := readSublevel(entry)
		switch {
		case s.Name == "" && entry.Has("name"):
			entry.Fail("name", errors.New("it is empty; give the sublevel one that its solids can use"))
		case slices.ContainsFunc(level.Sublevels, func(other engine.Sublevel) bool { return strings.EqualFold(other.Name, s.Name) }):
			entry.Fail("name", fmt.Errorf("another sublevel is called %q; give each its own", s.Name))
		case s.Name != "":
			level.Sublevels = append(level.Sublevels, s)
		}
	}
}

func readSublevel(t *tomlfile.Table) engine.Sublevel {
	defer t.Done()
	t.Need("name", `"deck"`)
	distances := tomlfile.Range{Min: 0.01, Max: 1e7, Unit: "m"}
	s := engine.Sublevel{
		Name: strings.TrimSpace(t.Text("name", "")), Loaded: t.Bool("loaded", true),
		LoadWithin: t.Number("load_within", 0, distances), UnloadBeyond: t.Number("unload_beyond", 0, distances),
	}
	if !t.Has("load_within") && !t.Has("unload_beyond") {
		return s
	}
	t.Need("load_within", "20")
	t.Need("unload_beyond", "30")
	if t.Has("loaded") {
		t.Fail("loaded", errors.New("distance decides that for this sublevel; remove either this or the two distances"))
	}
	if s.UnloadBeyond > 0 && s.UnloadBeyond < s.LoadWithin {
		t.Fail("unload_beyond", fmt.Errorf("%v m is nearer than load_within; use more than %v, so that it does not flicker", s.UnloadBeyond, s.LoadWithin))
	}
	return s
}

// Sublevel reads a key that names one of a level's sublevels. A missing key names none.
func Sublevel(t *tomlfile.Table, key string, level *engine.Level) string {
	return tomlfile.Get(t, key, "", func(n *tomlfile.Node) (string, error) {
		name, err := n.Text()
		if err != nil {
			return "", err
		}
		var names []string
		for _, s := range level.Sublevels {
			if names = append(names, s.Name); strings.EqualFold(s.Name, strings.TrimSpace(name)) {
				return s.Name, nil
			}
		}
		return "", fmt.Errorf("no sublevel is called %v; %s", n, tomlfile.Suggest(name, names, "add a [[sublevel]] with that name"))
	})
}
