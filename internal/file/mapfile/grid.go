package mapfile

// Tile is one kind of cell in a grid.
type Tile struct {
	Thing
	// Frame is where its picture lies, from the top left of its cell.
	Frame Frame
	// Shapes are its collision shapes, in shares of its frame. With none, it fills the frame or lies under its slope.
	Shapes []Outline
	Stamp  Stamp

	outlines []Outline // from the top left of its cell
}

// Grid is a rectangle of cells, row by row.
type Grid struct {
	Corner, Cell Point
	Width        int
	Cells        []uint32 // 0 is empty
}

// tilesOf returns a tile for each value in some grids, with its count. The list is in order of first use.
// Cells whose value gives no tile are emptied.
func tilesOf(grids []Grid, newTile func(value uint32) *Tile) (byValue map[uint32]*Tile, things []*Thing) {
	byValue = map[uint32]*Tile{}
	for _, g := range grids {
		for i, value := range g.Cells {
			if value == 0 || len(things) > maxKinds {
				continue
			}
			tile := byValue[value]
			if tile == nil {
				tile = newTile(value)
				if tile == nil {
					g.Cells[i] = 0
					continue
				}
				byValue[value] = tile
				things = append(things, &tile.Thing)
			}
			tile.Count++
		}
	}
	return byValue, things
}

// maxKinds bounds the different tiles of one layer, counting each way that one is flipped.
const maxKinds = 100_000

// AddGrids judges a layer of tiles, and adds its shapes and its sprites.
func (b *Builder) AddGrids(layer Layer, grids []Grid, newTile func(value uint32) *Tile) {
	tiles, things := tilesOf(grids, newTile)
	if len(things) > maxKinds {
		b.Failf("%s has over %d different tiles; split it into several layers", layer.Title, maxKinds)
		return
	}
	b.Judge(layer, things)
	b.reserveRectangles(things)
	for _, g := range grids {
		for i, value := range g.Cells {
			if value == 0 || b.err != nil {
				continue
			}
			tile := tiles[value]
			corner := g.Corner.Add(Point{float64(float64(i%g.Width) * g.Cell.X), float64(float64(i/g.Width) * g.Cell.Y)})
			b.AddSprite(tile.Stamp, tile.Frame.Corner.Add(corner))
			if tile.Verdict.Slope.Unsure && tile.Shapes == nil {
				b.AddOutline(tile.Verdict.Role, "", g.slopeAt(i, tiles).Map(Upright(corner, g.Cell).At), Point{})
			} else {
				b.AddTile(tile, "", corner)
			}
		}
	}
}

// AddTile adds the shapes of a tile that has been judged, at an offset.
func (b *Builder) AddTile(tile *Tile, name string, offset Point) {
	if tile.Verdict.Role == Ignored {
		return
	}
	if tile.outlines == nil {
		shapes := tile.Shapes
		if shapes == nil {
			shapes = []Outline{tile.Verdict.Slope.Outline()}
		}
		for _, shape := range shapes {
			tile.outlines = append(tile.outlines, shape.Map(tile.Frame.At))
		}
	}
	for _, outline := range tile.outlines {
		b.AddOutline(tile.Verdict.Role, name, outline, offset)
	}
}

// AddBareTile is AddTile for one that the art does not show, so that it is always drawn as a block.
func (b *Builder) AddBareTile(tile *Tile) {
	b.bare = true
	b.AddTile(tile, "", Point{})
	b.bare = false
}

// slopeAt returns the shape of a slope that leans on its neighbours: it is thick on the side where one is solid.
func (g *Grid) slopeAt(index int, tiles map[uint32]*Tile) Outline {
	isSolid := func(right, down int) bool {
		x, i := index%g.Width+right, index+right+down*g.Width
		return x >= 0 && x < g.Width && i >= 0 && i < len(g.Cells) && g.Cells[i] != 0 && tiles[g.Cells[i]].Verdict.Role == Solid
	}
	left, right := isSolid(-1, 0), isSolid(1, 0)
	if !left && !right { // in a layer of nothing but slopes, each follows on from the last
		left = isSolid(-1, -1) || isSolid(1, 1)
		right = isSolid(1, -1) || isSolid(-1, 1)
	}
	if left == right {
		return Square
	}
	hangs := isSolid(0, -1) && !isSolid(0, 1)
	return Slope{Right: 1}.Outline().Map(Upright(Point{}, Point{1, 1}).Flip(left, hangs).At)
}
