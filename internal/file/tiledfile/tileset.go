package tiledfile

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"example.com/footfall/internal/file/mapfile"
)

// The high bits of a GID. The fourth turns a hexagon, and is to be cleared in any map.
const (
	flippedHorizontally = 1 << 31
	flippedVertically   = 1 << 30
	flippedDiagonally   = 1 << 29
	tileBits            = 1<<28 - 1
)

// openTilesets reads those that are in files of their own. One that cannot be read is a mistake only once it is used.
func (r *reader) openTilesets(sets []tileset, path string) {
	for i := range sets {
		set := &sets[i]
		if set.Source == "" {
			set.index(path)
			continue
		}
		first := set.FirstGID
		*set = *r.openTileset(set.Source, path)
		set.FirstGID = first
	}
	slices.SortStableFunc(sets, func(a, b tileset) int { return cmp.Compare(a.FirstGID, b.FirstGID) })
}

func (r *reader) openTileset(name, from string) *tileset {
	if strings.HasPrefix(name, ":/") { // one of Tiled's own, for automapping
		return new(tileset)
	}
	path, err := mapfile.Locate(name, from)
	if err != nil {
		return &tileset{err: err}
	}
	if r.tilesets[path] == nil {
		set := new(tileset)
		set.err = decodeFile(path, &r.options, set)
		if set.err == nil && set.TileWidth <= 0 {
			set.err = mapfile.Errorf(path, 0, "this is not a tileset, though %s names it as one; save both again from Tiled", from)
		}
		set.index(path)
		r.tilesets[path] = set
	}
	return r.tilesets[path]
}

func (s *tileset) index(path string) {
	s.path = path
	s.byID = map[uint32]*tile{}
	for i := range s.Tiles {
		s.byID[s.Tiles[i].ID] = &s.Tiles[i]
	}
	for id, old := range s.OldProperties {
		if s.byID[id] == nil {
			s.byID[id] = &tile{ID: id}
		}
		s.byID[id].Properties = old
	}
}

// A placedTile is a tile with its tileset, and the way that it is flipped.
type placedTile struct {
	*tile
	set *tileset
	gid uint32
}

// findTile returns the tile that a GID names. If no tileset has it, the tile is blank, as Tiled shows it.
func findTile(sets []tileset, gid uint32) placedTile {
	after, _ := slices.BinarySearchFunc(sets, gid&tileBits+1, func(s tileset, id uint32) int { return cmp.Compare(s.FirstGID, id) })
	set := new(tileset)
	if after > 0 {
		set = &sets[after-1]
	}
	id := gid&tileBits - set.FirstGID
	return placedTile{cmp.Or(set.byID[id], &tile{ID: id}), set, gid}
}

// labels returns those of a thing's properties, class and name.
func (d *described) labels(nameKind string) []mapfile.Label {
	labels := mapfile.Properties(d.Properties)
	if class := cmp.Or(d.Class, d.Type); class != "" {
		labels = append(labels, mapfile.Named("class", class))
	}
	if d.Name != "" && nameKind != "" {
		labels = append(labels, mapfile.Named(nameKind, d.Name))
	}
	return labels
}

func (t placedTile) labels() []mapfile.Label {
	labels := t.tile.labels("")
	for i := range t.Collision.Objects {
		labels = append(labels, t.Collision.Objects[i].labels("shape")...)
	}
	// A tileset's type is only ever "tileset", and its name says what it looks like.
	whole := described{Class: t.set.Class, Properties: t.set.Properties}
	return slices.Concat(labels, whole.labels(""), []mapfile.Label{mapfile.Plain("tileset", t.set.Name)})
}

func (p *pictured) size() image.Point {
	return image.Pt(cmp.Or(p.Image.Width, p.ImageWidth), cmp.Or(p.Image.Height, p.ImageHeight))
}

func (p *pictured) picture(namedBy string) mapfile.Picture {
	return mapfile.Picture{Name: p.Image.Source, NamedBy: namedBy, Transparent: cmp.Or(p.Image.Transparent, p.Transparent)}
}

// size returns the tile's own, in pixels, or that of a cell if nothing gives it.
func (t placedTile) size(cell mapfile.Point) mapfile.Point {
	own := t.tile.size()
	return mapfile.Point{
		X: cmp.Or(float64(cmp.Or(t.Width, own.X, t.set.TileWidth)), cell.X),
		Y: cmp.Or(float64(cmp.Or(t.Height, own.Y, t.set.TileHeight)), cell.Y),
	}
}

func (t placedTile) picture(b *mapfile.Builder) mapfile.Picture {
	if t.Image.Source != "" {
		picture := t.tile.picture(t.set.path)
		picture.Source = image.Rect(t.X, t.Y, t.X+t.Width, t.Y+t.Height)
		return picture
	}
	s := t.set
	picture := s.picture(s.path)
	columns := s.Columns
	if size, found := b.ImageSize(picture); found && columns <= 0 {
		columns = (int(size.X) - s.Margin + s.Spacing) / max(s.TileWidth+s.Spacing, 1)
	}
	columns = max(columns, 1)
	corner := image.Pt(s.Margin+int(t.ID)%columns*(s.TileWidth+s.Spacing), s.Margin+int(t.ID)/columns*(s.TileHeight+s.Spacing))
	picture.Source = image.Rectangle{Min: corner, Max: corner.Add(image.Pt(s.TileWidth, s.TileHeight))}
	return picture
}

// shapes returns the tile's collision shapes, in shares of its size.
func (t placedTile) shapes(size mapfile.Point) []mapfile.Outline {
	// A shape that was drawn by hand stops just short of the tile's edge, or just past it, which would leave a seam.
	const snap = 0.01
	share := func(x, whole float64) float64 {
		x /= whole
		if nearest := math.Round(x); math.Abs(x-nearest) < snap {
			return nearest
		}
		return x
	}
	var shapes []mapfile.Outline
	for i := range t.Collision.Objects {
		outline := t.Collision.Objects[i].outline()
		if len(outline.Points) > 1 {
			shapes = append(shapes, outline.Map(func(p mapfile.Point) mapfile.Point {
				return mapfile.Point{X: share(p.X, size.X), Y: share(p.Y, size.Y)}
			}))
		}
	}
	return shapes
}

// flip applies the tile's flips to a frame. The diagonal one comes first, and swaps the picture's axes.
func (t placedTile) flip(f mapfile.Frame) mapfile.Frame {
	f = f.Flip(t.gid&flippedHorizontally != 0, t.gid&flippedVertically != 0)
	if t.gid&flippedDiagonally != 0 {
		f.Across, f.Down = f.Down, f.Across
	}
	return f
}

// frameInCell returns where the tile lies from the top left of its cell. A large one stands on the cell's bottom left.
func (t placedTile) frameInCell(cell mapfile.Point) mapfile.Frame {
	size := t.size(cell)
	if t.set.RenderSize == "grid" {
		size = cell
	} else if t.gid&flippedDiagonally != 0 {
		size.X, size.Y = size.Y, size.X
	}
	return t.flip(mapfile.Upright(t.set.Offset.Add(mapfile.Point{Y: cell.Y - size.Y}), size))
}

// anchors gives the point of a tile object that its position names, in shares of its size.
var anchors = map[string]mapfile.Point{
	"topleft":     {X: 0, Y: 0},
	"top":         {X: 0.5, Y: 0},
	"topright":    {X: 1, Y: 0},
	"left":        {X: 0, Y: 0.5},
	"center":      {X: 0.5, Y: 0.5},
	"right":       {X: 1, Y: 0.5},
	"bottomleft":  {X: 0, Y: 1},
	"bottom":      {X: 0.5, Y: 1},
	"bottomright": {X: 1, Y: 1},
}

// frameOfObject returns where the tile lies from the position of an object that shows it.
func (t placedTile) frameOfObject(o *object, cell mapfile.Point) mapfile.Frame {
	own := t.size(cell)
	size := mapfile.Point{X: cmp.Or(valueOr(o.Width, 0), own.X), Y: cmp.Or(valueOr(o.Height, 0), own.Y)}
	anchor, found := anchors[t.set.Alignment]
	if !found {
		anchor = anchors["bottomleft"]
	}
	share := mapfile.Point{X: t.set.Offset.X/own.X - anchor.X, Y: t.set.Offset.Y/own.Y - anchor.Y}
	corner := mapfile.Upright(mapfile.Point{}, size).At(share)
	return t.flip(mapfile.Upright(corner, size)).Turn(valueOr(o.Rotation, 0))
}

func valueOr[T any](given *T, fallback T) T {
	if given == nil {
		return fallback
	}
	return *given
}
