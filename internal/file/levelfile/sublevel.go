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

// A sublevelReader reads each [[sublevel]].
type sublevelReader struct {
	level    *engine.Level
	sublevel engine.Sublevel
}

func (r *sublevelReader) keys() []key {
	s := &r.sublevel
	distances := tomlfile.Range{Min: 0.01, Max: 1e7, Unit: "m"}
	return []key{
		text("name", &s.Name, "What its solids and a scenario's events call it").required(`"deck"`),
		toggle("loaded", &s.Loaded, "How it starts, if only events change it"),
		number("load_within", &s.LoadWithin, distances, "It loads when any player is this near its bounds").byDefault(""),
		number("unload_beyond", &s.UnloadBeyond, distances, "It unloads when all players are this far away").byDefault(""),
	}
}

func (r *sublevelReader) count() int { return len(r.level.Sublevels) }

func (r *sublevelReader) reset() { r.sublevel = engine.Sublevel{Loaded: true} }

func (r *sublevelReader) add(t *tomlfile.Table) {
	s := r.sublevel
	s.Name = strings.TrimSpace(s.Name)
	if t.Has("load_within") || t.Has("unload_beyond") {
		checkDistances(t, s)
	}
	switch {
	case s.Name == "" && t.Has("name"):
		t.Fail("name", errors.New("it is empty; give the sublevel one that its solids can use"))
	case indexOfSublevel(r.level, s.Name) >= 0:
		t.Fail("name", fmt.Errorf("another sublevel is called %q; give each its own", s.Name))
	case s.Name != "":
		r.level.Sublevels = append(r.level.Sublevels, s)
	}
}

func checkDistances(t *tomlfile.Table, s engine.Sublevel) {
	t.Need("load_within", "20")
	t.Need("unload_beyond", "30")
	if t.Has("loaded") {
		t.Fail("loaded", errors.New("distance decides that for this sublevel; remove either this or the two distances"))
	}
	if s.UnloadBeyond > 0 && s.UnloadBeyond < s.LoadWithin {
		t.Fail("unload_beyond", fmt.Errorf("%v m is nearer than load_within; use more than %v, so that it does not flicker", s.UnloadBeyond, s.LoadWithin))
	}
}

// Sublevel reads a key that names one of a level's sublevels. A missing key names none.
func Sublevel(t *tomlfile.Table, key string, level *engine.Level) string {
	return tomlfile.Get(t, key, "", func(n *tomlfile.Node) (string, error) { return findSublevel(n, level) })
}

// findSublevel returns the name that a value gives, spelt as its sublevel spells it.
func findSublevel(n *tomlfile.Node, level *engine.Level) (string, error) {
	name, err := n.Text()
	if err != nil {
		return "", err
	}
	if i := indexOfSublevel(level, strings.TrimSpace(name)); i >= 0 {
		return level.Sublevels[i].Name, nil
	}
	var names []string
	for _, s := range level.Sublevels {
		names = append(names, s.Name)
	}
	return "", fmt.Errorf("no sublevel is called %v; %s", n, tomlfile.Suggest(name, names, "add a [[sublevel]] with that name"))
}

func indexOfSublevel(level *engine.Level, name string) int {
	return slices.IndexFunc(level.Sublevels, func(s engine.Sublevel) bool { return strings.EqualFold(s.Name, name) })
}
