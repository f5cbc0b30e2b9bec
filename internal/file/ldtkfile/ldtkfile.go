// Package ldtkfile reads the projects of the LDtk editor: one world at one depth, with its levels in their places.
package ldtkfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/footfall/internal/file/mapfile"
	"example.com/footfall/internal/file/tomlfile"
)

// A reader holds one project, and the levels that were chosen from it.
type reader struct {
	path    string
	options mapfile.Options
	project project
	levels  []*level
	remarks []string

	layerDefs map[int]*layerDef
	tilesets  map[int]*tilesetDef
}

// Read returns the map in a project. An error has a place and a remedy.
func Read(path string, options mapfile.Options) (*mapfile.Map, error) {
	r := &reader{path: path, options: options, layerDefs: map[int]*layerDef{}, tilesets: map[int]*tilesetDef{}}
	if err := r.decode(path, &r.project); err != nil {
		return nil, err
	}
	if r.project.Version == "" {
		return nil, mapfile.Errorf(path, 0, "this is not an LDtk project; name the .ldtk file, which lists the levels")
	}
	options.Report(0.6)
	for i := range r.project.Defs.Layers {
		r.layerDefs[r.project.Defs.Layers[i].UID] = &r.project.Defs.Layers[i]
	}
	for i := range r.project.Defs.Tilesets {
		r.tilesets[r.project.Defs.Tilesets[i].UID] = &r.project.Defs.Tilesets[i]
	}
	if err := r.chooseLevels(); err != nil {
		return nil, err
	}
	if err := r.checkSizes(); err != nil {
		return nil, err
	}
	return mapfile.Build(path, options, r.fill)
}

func (r *reader) decode(path string, into any) error {
	text, err := r.options.Text(path)
	if err != nil {
		return err
	}
	return mapfile.DecodeJSON(path, text, into)
}

// chooseLevels takes the world and the depth that were asked for, or else those of the player.
func (r *reader) chooseLevels() error {
	worlds := r.project.Worlds
	if len(worlds) == 0 {
		worlds = []world{r.project.world}
		worlds[0].Name = "World"
	}
	var names []string
	for _, w := range worlds {
		names = append(names, w.Name)
	}
	if wanted := r.options.World; wanted != "" {
		i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(wanted)) })
		if i < 0 {
			return mapfile.Errorf(r.path, 0, "no world is called %q; %s", wanted, tomlfile.Suggest(wanted, names, "use its name in LDtk"))
		}
		worlds = worlds[i : i+1]
	}
	chosen, start := &worlds[0], (*level)(nil)
	for i := 0; i < len(worlds) && start == nil; i++ {
		if err := r.openLevels(&worlds[i]); err != nil {
			return err
		}
		if j := slices.IndexFunc(worlds[i].Levels, hasPlayer); j >= 0 {
			chosen = &worlds[i]
			start = &chosen.Levels[j]
		}
	}
	if len(names) > 1 {
		r.remarks = append(r.remarks, fmt.Sprintf("world %s is open; world in [map] chooses %s", chosen.Name, tomlfile.OneOf(names)))
	}
	chosen.layOut()
	return r.chooseDepth(chosen, start)
}

func (r *reader) chooseDepth(w *world, start *level) error {
	var depths []int
	for i := range w.Levels {
		depths = append(depths, w.Levels[i].Depth)
	}
	slices.Sort(depths)
	depths = slices.Compact(depths)
	var names []string
	for _, d := range depths {
		names = append(names, strconv.Itoa(d))
	}
	var depth int
	switch {
	case len(depths) == 0:
		return mapfile.Errorf(r.path, 0, "world %s has no levels; add one in LDtk", w.Name)
	case r.options.Depth != nil:
		depth = *r.options.Depth
	case start != nil:
		depth = start.Depth
	default:
		depth = slices.MinFunc(depths, func(a, b int) int { return cmp.Compare(max(a, -a), max(b, -b)) })
	}
	if !slices.Contains(depths, depth) {
		return mapfile.Errorf(r.path, 0, "no level is at depth %d; use %s", depth, tomlfile.OneOf(names))
	}
	if len(depths) > 1 {
		r.remarks = append(r.remarks, fmt.Sprintf("depth %d is open; depth in [map] chooses %s", depth, tomlfile.OneOf(names)))
	}
	for i := range w.Levels {
		if w.Levels[i].Depth == depth {
			r.levels = append(r.levels, &w.Levels[i])
		}
	}
	return nil
}

// openLevels reads the layers of those that are in files of their own.
func (r *reader) openLevels(w *world) error {
	opened := map[string]bool{}
	for i := range w.Levels {
		l := &w.Levels[i]
		if l.Layers != nil || l.File == "" {
			continue
		}
		path, err := mapfile.Locate(l.File, r.path)
		if err != nil {
			return err
		}
		if opened[path] {
			return mapfile.Errorf(r.path, 0, "two levels are in %s; save the project again from LDtk", l.File)
		}
		opened[path] = true
		var whole level
		if err := r.decode(path, &whole); err != nil {
			return err
		}
		l.Layers = whole.Layers
	}
	return nil
}

func hasPlayer(l level) bool {
	return slices.ContainsFunc(l.Layers, func(y layer) bool {
		return slices.ContainsFunc(y.Entities, func(e entity) bool { return mapfile.IsPlayer(mapfile.Plain("entity", e.Name)) })
	})
}

// layOut places the levels of a linear world end to end, since the file gives them no places.
func (w *world) layOut() {
	next := 0.0
	for i := range w.Levels {
		switch l := &w.Levels[i]; w.Layout {
		case "LinearHorizontal":
			l.X, l.Y = next, 0
			next += l.Width
		case "LinearVertical":
			l.X, l.Y = 0, next
			next += l.Height
		}
	}
}

func (r *reader) checkSizes() error {
	cells := 0.0
	for _, l := range r.levels {
		for i := range l.Layers {
			y := &l.Layers[i]
			if y.Type != "IntGrid" {
				continue
			}
			claimed := float64(float64(y.Width) * float64(y.Height))
			cells += math.Abs(claimed)
			switch {
			case cells > mapfile.MaxCells:
				return mapfile.Errorf(r.path, 0, "its IntGrid layers have over %d cells in all; move some levels to another world", mapfile.MaxCells)
			case y.Width <= 0 || y.Height <= 0 || y.GridSize <= 0 || len(y.Cells) > 0 && float64(len(y.Cells)) != claimed:
				return mapfile.Errorf(r.path, 0, "level %s: layer %q holds %d cells, and its size is %d by %d of %v pixels; save the project again from LDtk",
					l.Name, y.Name, len(y.Cells), y.Width, y.Height, y.GridSize)
			}
		}
	}
	return nil
}

// tileSize returns the pixels in a metre: the project's default grid, unless none of its layers of cells or tiles has that.
func (r *reader) tileSize() float64 {
	for _, kind := range []string{"IntGrid", "Tiles"} {
		var sizes []float64
		for _, y := range r.levels[0].Layers {
			if y.Type == kind && y.GridSize > 0 {
				sizes = append(sizes, y.GridSize)
			}
		}
		if slices.Contains(sizes, r.project.DefaultGridSize) {
			break
		}
		if len(sizes) > 0 {
			return sizes[0]
		}
	}
	return max(r.project.DefaultGridSize, 1)
}
