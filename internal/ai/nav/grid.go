package nav

import (
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/ai/traverse"
)

// Cell is a square of the grid, which lies flat across the default up.
type Cell struct{ X, Z int32 }

// neighbours holds the eight directions from a cell: those along the grid, and then the diagonals.
var neighbours = [8]Cell{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

// firstDiagonal is where the diagonals start in neighbours.
const firstDiagonal = 4

// A tile is a square of cells. The graph keeps a square window of tiles that wraps
// round, so a far tile takes the place of a near one and memory is bounded.
const (
	tileShift   = 3
	tileCells   = 1 << tileShift // along each side of a tile
	windowTiles = 32             // along each side of the window
)

// tile returns the coordinates of the tile that a cell is in.
func (c Cell) tile() Cell { return Cell{c.X >> tileShift, c.Z >> tileShift} }

// indexInTile returns a cell's place among the cells of its tile.
func (c Cell) indexInTile() int { return int(c.Z&(tileCells-1)*tileCells + c.X&(tileCells-1)) }

// cellOf undoes tile and indexInTile.
func cellOf(tile Cell, index int) Cell {
	return Cell{tile.X*tileCells + int32(index%tileCells), tile.Z*tileCells + int32(index/tileCells)}
}

// indexInWindow returns a tile's place in the window.
func indexInWindow(tile Cell) int {
	return int(tile.Z&(windowTiles-1)*windowTiles + tile.X&(windowTiles-1))
}

// plus returns the cell that is some steps away in a direction.
func (c Cell) plus(direction Cell, steps int32) Cell {
	return Cell{c.X + direction.X*steps, c.Z + direction.Z*steps}
}

func (c Cell) within(low, high Cell) bool {
	return c.X >= low.X && c.X <= high.X && c.Z >= low.Z && c.Z <= high.Z
}

func (g *Graph) cellAt(p geom.Vec) Cell {
	return Cell{
		X: int32(math.Round(p.Dot(g.axisX) / g.cellSize)),
		Z: int32(math.Round(p.Dot(g.axisZ) / g.cellSize)),
	}
}

// pointOf returns the middle of a cell, at a height.
func (g *Graph) pointOf(c Cell, height float64) geom.Vec {
	return g.rules.Up.Scale(height).AddScaled(g.axisX, float64(c.X)*g.cellSize).AddScaled(g.axisZ, float64(c.Z)*g.cellSize)
}

func (g *Graph) height(p geom.Vec) float64 { return p.Dot(g.rules.Up) }

// rise returns how much higher one point is than another.
func (g *Graph) rise(from, to geom.Vec) float64 { return g.height(to) - g.height(from) }

// span returns the horizontal distance between two points.
func (g *Graph) span(a, b geom.Vec) float64 { return b.Sub(a).Flatten(g.rules.Up).Len() }

// tilesNear returns two corners of the tiles whose links may depend on what is within some bounds.
func (g *Graph) tilesNear(b geom.Bounds) (low, high Cell) {
	half := b.Size().Scale(0.5)
	toEdge := func(axis geom.Vec) geom.Vec {
		return axis.Scale(traverse.ExtentAlong(half, axis) + g.reach + float64(4*g.cellSize))
	}
	toCorner := toEdge(g.axisX).Add(toEdge(g.axisZ))
	return g.cellAt(b.Center().Sub(toCorner)).tile(), g.cellAt(b.Center().Add(toCorner)).tile()
}
