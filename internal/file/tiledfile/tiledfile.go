// Package tiledfile reads the orthogonal maps of the Tiled editor, as XML or as JSON,
// with their tilesets and templates.
package tiledfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"example.com/footfall/internal/file/mapfile"
)

// A reader holds one map, and the files that it names.
type reader struct {
	path    string
	options mapfile.Options
	doc     document
	cell    mapfile.Point // the size of the map's grid

	tilesets  map[string]*tileset // by path
	templates map[string]*object  // by the name that the map gives
	decoder   cellDecoder
}

// Read returns the map in a file. An error has a place and a remedy.
func Read(path string, options mapfile.Options) (*mapfile.Map, error) {
	r := &reader{path: path, options: options, tilesets: map[string]*tileset{}, templates: map[string]*object{}}
	if err := decodeFile(path, &r.options, &r.doc); err != nil {
		return nil, err
	}
	if err := r.check(); err != nil {
		return nil, err
	}
	options.Report(0.4)
	r.cell = mapfile.Point{X: r.doc.TileWidth, Y: r.doc.TileHeight}
	r.openTilesets(r.doc.Tilesets, path)
	return mapfile.Build(path, options, func(b *mapfile.Builder) error {
		b.SetUnit(r.cell.X, true)
		b.SetBackground(r.doc.Background)
		for i := range r.doc.Tilesets {
			for _, t := range r.doc.Tilesets[i].byID {
				b.Mention(t.labels("")...)
			}
		}
		return r.addLayers(b, r.doc.Layers, context{visible: true, opacity: 1, parallax: mapfile.Point{X: 1, Y: 1}})
	})
}

func (r *reader) check() error {
	doc := &r.doc
	isSize := func(x float64) bool { return x > 0 && x < 1e6 }
	switch kind := cmp.Or(doc.XMLName.Local, doc.Type); {
	case kind == "tileset" || kind == "template":
		return mapfile.Errorf(r.path, 0, "this is a Tiled %s; open a map that uses it", kind)
	case doc.Orientation == "":
		return mapfile.Errorf(r.path, 0, "this is not a map, since it has no orientation; name one that Tiled or LDtk saved")
	case doc.Orientation != "orthogonal":
		return mapfile.Errorf(r.path, 0, "this map is %.20s, and only an orthogonal one has a side to be seen from; "+
			"draw it with Orientation set to Orthogonal in Tiled's map properties", doc.Orientation)
	case !isSize(doc.TileWidth) || !isSize(doc.TileHeight):
		return mapfile.Errorf(r.path, 0, "its tiles are %v by %v pixels; give them a size in Tiled's map properties", doc.TileWidth, doc.TileHeight)
	case countCells(doc.Layers) > mapfile.MaxCells:
		return mapfile.Errorf(r.path, 0, "its layers have %.0f cells in all, and the limit is %d; split the map, or make it infinite so that empty parts take none",
			countCells(doc.Layers), mapfile.MaxCells)
	}
	return nil
}

// countCells returns how many cells some layers claim to have, before any is unpacked.
func countCells(layers []layer) (cells float64) {
	for i := range layers {
		cells += countCells(layers[i].Layers)
		for _, c := range layers[i].chunks() {
			cells += math.Abs(float64(float64(c.Width) * float64(c.Height)))
		}
	}
	return cells
}

// A context is what a layer has, together with the groups that it is in.
type context struct {
	labels   []mapfile.Label
	offset   mapfile.Point
	parallax mapfile.Point
	opacity  float64
	visible  bool
}

func (c context) enter(l *layer) context {
	own := l.described
	own.Type = "" // which for a layer is its kind, and not its class
	return context{
		labels:   slices.Concat(own.labels("layer"), c.labels),
		offset:   c.offset.Add(mapfile.Point{X: l.OffsetX, Y: l.OffsetY}),
		parallax: mapfile.Point{X: float64(c.parallax.X * valueOr(l.ParallaxX, 1)), Y: float64(c.parallax.Y * valueOr(l.ParallaxY, 1))},
		opacity:  c.opacity * valueOr(l.Opacity, 1),
		visible:  c.visible && valueOr(l.Visible, true),
	}
}

func (c context) layer(l *layer, unit string) mapfile.Layer {
	return mapfile.Layer{Title: fmt.Sprintf("layer %.60q", l.Name), Labels: c.labels, Unit: unit}
}

// addLayers adds hidden layers too, since one that holds collision is usually hidden.
func (r *reader) addLayers(b *mapfile.Builder, layers []layer, outer context) error {
	const deepest = 1000 // labels, since each layer copies those of its groups
	if len(outer.labels) > deepest {
		return mapfile.Errorf(r.path, 0, "its groups have over %d names and properties between them; nest fewer", deepest)
	}
	for i := range layers {
		l := &layers[i]
		within := outer.enter(l)
		b.Mention(within.labels...)
		b.BeginArtLayer(within.parallax, mapfile.Point{X: r.doc.ParallaxOriginX, Y: r.doc.ParallaxOriginY})
		var err error
		switch cmp.Or(l.XMLName.Local, l.Type) {
		case "layer", "tilelayer":
			err = r.addTiles(b, l, within)
		case "objectgroup":
			err = r.addObjects(b, l, within)
		case "imagelayer":
			r.addBackdrop(b, l, within)
		case "group":
			err = r.addLayers(b, l.Layers, within)
		}
		if err := cmp.Or(err, b.Err()); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addTiles(b *mapfile.Builder, l *layer, within context) error {
	layer := within.layer(l, "tile")
	var grids []mapfile.Grid
	for _, c := range l.chunks() {
		if c.Width <= 0 || c.Height <= 0 {
			return mapfile.Errorf(r.path, 0, "%s: its size is %d by %d; save the map again from Tiled", layer.Title, c.Width, c.Height)
		}
		cells, err := r.decoder.decode(l, &c)
		if err != nil {
			return mapfile.Errorf(r.path, 0, "%s: %v; save the map again from Tiled", layer.Title, err)
		}
		corner := mapfile.Upright(within.offset, r.cell).At(mapfile.Point{X: float64(c.X), Y: float64(c.Y)})
		grids = append(grids, mapfile.Grid{Corner: corner, Cell: r.cell, Width: c.Width, Cells: cells})
	}
	var err error
	b.AddGrids(layer, grids, func(gid uint32) *mapfile.Tile {
		if gid&tileBits == 0 { // an empty cell that was flipped
			return nil
		}
		t := findTile(r.doc.Tilesets, gid)
		err = cmp.Or(err, t.set.err)
		tile := &mapfile.Tile{Frame: t.frameInCell(r.cell), Shapes: t.shapes(t.size(r.cell))}
		tile.Labels = t.labels()
		if tile.Shapes != nil {
			tile.Fallback = "collision shape"
		}
		if within.visible {
			tile.Stamp = b.TileStamp(t.picture(b), tile.Frame, within.opacity)
		}
		return tile
	})
	return err
}

func (r *reader) addBackdrop(b *mapfile.Builder, l *layer, within context) {
	if !within.visible {
		return
	}
	picture := l.picture(r.path)
	size, found := b.ImageSize(picture)
	if !found {
		return
	}
	stamp := b.BackdropStamp(picture, mapfile.Upright(mapfile.Point{}, size), within.opacity)
	first, last := 0, 0
	if l.RepeatX {
		// The copies reach past each end of the map by as much again, and by a wide screen.
		const screen, mostCopies = 100, 2000 // tiles; each way
		copies := int(min(math.Ceil(float64(r.doc.Width+screen)*r.cell.X/size.X), mostCopies))
		first, last = -copies, 2*copies
	}
	for i := first; i <= last; i++ {
		b.AddSprite(stamp, within.offset.Add(mapfile.Point{X: size.X}.Scale(float64(i))))
	}
}
