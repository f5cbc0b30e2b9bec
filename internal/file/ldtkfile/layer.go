package ldtkfile

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strconv"

	"example.com/footfall/internal/file/mapfile"
)

// A placedLayer is one level's instance of a layer.
type placedLayer struct {
	*layer
	corner mapfile.Point
}

func (r *reader) fill(b *mapfile.Builder) error {
	b.SetUnit(r.tileSize(), true)
	b.SetBackground(r.levels[0].Background)
	b.BeginArtLayer(mapfile.Point{X: 1, Y: 1}, mapfile.Point{})
	for _, remark := range r.remarks {
		b.Remark(remark)
	}
	for _, instances := range r.layersFromTheBack() {
		first := instances[0]
		layer := mapfile.Layer{Title: fmt.Sprintf("layer %.60q", first.Name), Labels: []mapfile.Label{mapfile.Named("layer", first.Name)}}
		b.Mention(layer.Labels...)
		switch first.Type {
		case "IntGrid":
			r.addCells(b, layer, instances)
		case "Tiles":
			r.addTiles(b, layer, instances)
		case "Entities":
			r.addEntities(b, layer, instances)
		}
		for _, instance := range instances {
			if err := cmp.Or(r.drawAutoTiles(b, instance), b.Err()); err != nil {
				return err
			}
		}
	}
	return nil
}

// layersFromTheBack returns each layer's instances in all the levels.
func (r *reader) layersFromTheBack() (layers [][]placedLayer) {
	type identity struct {
		name, kind string
		gridSize   float64
	}
	index := map[identity]int{}
	for _, l := range r.levels {
		for i := range slices.Backward(l.Layers) {
			instance := &l.Layers[i]
			id := identity{instance.Name, instance.Type, instance.GridSize}
			if _, known := index[id]; !known {
				index[id] = len(layers)
				layers = append(layers, nil)
			}
			layers[index[id]] = append(layers[index[id]], placedLayer{instance, mapfile.Point{X: l.X + instance.OffsetX, Y: l.Y + instance.OffsetY}})
		}
	}
	return layers
}

func (l *layer) cellSize() mapfile.Point { return mapfile.Point{X: l.GridSize, Y: l.GridSize} }

func (l *layer) cells() []uint32 {
	if len(l.Cells) > 0 || len(l.OldCells) == 0 {
		return l.Cells
	}
	cells := make([]uint32, l.Width*l.Height)
	for _, c := range l.OldCells {
		if c.Index >= 0 && c.Index < len(cells) {
			cells[c.Index] = c.Value + 1
		}
	}
	return cells
}

func (r *reader) addCells(b *mapfile.Builder, layer mapfile.Layer, instances []placedLayer) {
	first := instances[0]
	names := r.namesOfValues(first.Def)
	for value, labels := range names {
		b.Mention(mapfile.Plain("value", strconv.Itoa(int(value))))
		b.Mention(labels...)
	}
	var grids []mapfile.Grid
	for _, instance := range instances {
		grids = append(grids, mapfile.Grid{Corner: instance.corner, Cell: instance.cellSize(), Width: instance.Width, Cells: instance.cells()})
	}
	var tiles []*mapfile.Tile
	layer.Unit = "cell"
	b.AddGrids(layer, grids, func(value uint32) *mapfile.Tile {
		tile := &mapfile.Tile{Frame: mapfile.Upright(mapfile.Point{}, first.cellSize())}
		number := mapfile.Plain("value", strconv.Itoa(int(value)))
		tile.Labels = slices.Concat([]mapfile.Label{number}, names[value])
		tile.Identity = "value " + number.Name
		if len(names[value]) > 0 && names[value][0].Kind == "value" {
			tile.Identity += " " + names[value][0].Name
		}
		if b.Bold() {
			tile.Fallback = "nothing else is"
		}
		tiles = append(tiles, tile)
		return tile
	})
	isGround := func(t *mapfile.Tile) bool { return t.Verdict.Role == mapfile.Solid || t.Verdict.Role == mapfile.OneWay }
	if slices.ContainsFunc(tiles, isGround) && !r.isPainted(first.Def) {
		b.NoteUnpainted()
	}
}

// namesOfValues returns the labels that a layer's definition gives its values: their own names, and their groups'.
func (r *reader) namesOfValues(uid int) map[uint32][]mapfile.Label {
	def := cmp.Or(r.layerDefs[uid], new(layerDef))
	groups := map[int]string{}
	for _, g := range def.Groups {
		groups[g.UID] = g.Name
	}
	names := map[uint32][]mapfile.Label{}
	for i, v := range def.Values {
		value := *cmp.Or(v.Value, new(uint32(i+1)))
		names[value] = nil // so that a rule may give its number, even if it has no name
		if v.Name != "" {
			names[value] = append(names[value], mapfile.Named("value", v.Name))
		}
		if groups[v.Group] != "" {
			names[value] = append(names[value], mapfile.Named("group", groups[v.Group]))
		}
	}
	return names
}

// isPainted reports whether tiles show where an IntGrid layer's cells are: by its own rules, by those
// of a layer that follows it, or because they were placed by hand over it.
func (r *reader) isPainted(uid int) bool {
	return slices.ContainsFunc(r.levels, func(l *level) bool {
		return slices.ContainsFunc(l.Layers, func(instance layer) bool {
			def := r.layerDefs[instance.Def]
			follows := instance.Def == uid || def != nil && def.Source != nil && *def.Source == uid
			return instance.isVisible() && (follows && instance.hasAutoTiles() || len(instance.Tiles) > 0 && mapfile.Named("layer", instance.Name).SuggestsGround())
		})
	})
}

func (l *layer) hasAutoTiles() bool { return slices.Contains(l.AutoTiles, '{') }

// addTiles adds a layer of tiles that were placed by hand, and that their tileset may tag.
func (r *reader) addTiles(b *mapfile.Builder, layer mapfile.Layer, instances []placedLayer) {
	type kind struct{ tileset, id, flips int }
	kinds := map[kind]*mapfile.Tile{}
	tags := map[int]map[int][]mapfile.Label{}
	var things []*mapfile.Thing
	for _, instance := range instances {
		if tags[instance.Tileset] == nil {
			tags[instance.Tileset] = r.tagsOf(b, instance.Tileset)
		}
		for _, t := range instance.Tiles {
			k := kind{instance.Tileset, t.ID, t.Flips}
			if kinds[k] == nil {
				kinds[k] = &mapfile.Tile{Frame: t.frame(instance.GridSize)}
				kinds[k].Labels = tags[instance.Tileset][t.ID]
				things = append(things, &kinds[k].Thing)
			}
			kinds[k].Count++
		}
	}
	layer.Unit = "tile"
	b.Judge(layer, things)
	for _, instance := range instances {
		for _, t := range instance.Tiles {
			b.AddTile(kinds[kind{instance.Tileset, t.ID, t.Flips}], "", instance.corner.Add(point(t.At)))
		}
		r.draw(b, instance, instance.Tiles)
	}
}

// tagsOf returns the labels of a tileset's tiles, by their IDs.
func (r *reader) tagsOf(b *mapfile.Builder, tileset int) map[int][]mapfile.Label {
	labels := map[int][]mapfile.Label{}
	for _, tag := range cmp.Or(r.tilesets[tileset], new(tilesetDef)).Tags {
		label := mapfile.Named("tag", tag.Name)
		b.Mention(label)
		for _, id := range tag.Tiles {
			labels[id] = append(labels[id], label)
		}
	}
	return labels
}

func (t *tile) frame(size float64) mapfile.Frame {
	const flippedX, flippedY = 1, 2
	return mapfile.Upright(mapfile.Point{}, mapfile.Point{X: size, Y: size}).Flip(t.Flips&flippedX != 0, t.Flips&flippedY != 0)
}

func (r *reader) pictureOf(tileset int, source image.Rectangle) mapfile.Picture {
	return mapfile.Picture{Name: cmp.Or(r.tilesets[tileset], new(tilesetDef)).Path, NamedBy: r.path, Source: source}
}

func (r *reader) drawAutoTiles(b *mapfile.Builder, instance placedLayer) error {
	if !instance.isVisible() || !instance.hasAutoTiles() {
		return nil
	}
	if _, found := b.ImageSize(r.pictureOf(instance.Tileset, image.Rectangle{})); !found {
		b.NoteUnpainted()
		return nil
	}
	var tiles []tile
	err := mapfile.DecodeJSON(r.path, instance.AutoTiles, &tiles)
	r.draw(b, instance, tiles)
	return err
}

func (r *reader) draw(b *mapfile.Builder, instance placedLayer, tiles []tile) {
	set := r.tilesets[instance.Tileset]
	if set == nil || !instance.isVisible() {
		return
	}
	for _, t := range tiles {
		source := image.Rect(0, 0, set.TileSize, set.TileSize).Add(image.Pt(t.Source[0], t.Source[1]))
		frame := t.frame(float64(set.TileSize))
		stamp := b.TileStamp(r.pictureOf(instance.Tileset, source), frame, opacityOf(instance.Opacity)*opacityOf(t.Alpha))
		b.AddSprite(stamp, instance.corner.Add(point(t.At)).Add(frame.Corner))
	}
}

func (r *reader) addEntities(b *mapfile.Builder, layer mapfile.Layer, instances []placedLayer) {
	var tiles []*mapfile.Tile
	var things []*mapfile.Thing
	for _, instance := range instances {
		for i := range instance.Entities {
			e := &instance.Entities[i]
			size := mapfile.Point{X: cmp.Or(e.Width, instance.GridSize), Y: cmp.Or(e.Height, instance.GridSize)}
			corner := mapfile.Upright(instance.corner.Add(point(e.At)), size).At(point(e.Pivot).Scale(-1))
			tile := &mapfile.Tile{Frame: mapfile.Upright(corner, size)}
			tile.Labels = e.labels()
			tile.Identity = e.Name
			tile.Count = 1
			if name := mapfile.Plain("entity", e.Name); mapfile.IsPlayer(name) {
				b.Mention(name)
				b.OfferFlatPlayer([]mapfile.Label{name}, mapfile.Square.Map(tile.Frame.At).Points)
				continue
			}
			tiles = append(tiles, tile)
			things = append(things, &tile.Thing)
		}
	}
	layer.Unit = "entity"
	b.Judge(layer, things)
	for _, tile := range tiles {
		b.AddBareTile(tile)
	}
}

func (e *entity) labels() []mapfile.Label {
	var fields []mapfile.Property
	for _, f := range e.Fields {
		if f.Value != "" {
			fields = append(fields, mapfile.Property{Name: f.Name, Value: f.Value})
		}
	}
	labels := append(mapfile.Properties(fields), mapfile.Named("entity", e.Name))
	for _, tag := range e.Tags {
		labels = append(labels, mapfile.Named("tag", tag))
	}
	return labels
}
