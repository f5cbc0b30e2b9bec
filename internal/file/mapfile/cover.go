package mapfile

import (
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
)

// A coverage is the cells of a map's grid that have a tile drawn in them.
type coverage struct {
	cell float64           // m
	rows map[[2]int]uint64 // by X/64 and Y, with a bit for each X
}

// markBare finds the blocks that no tile shows, such as a collision rectangle that has not been
// painted over yet. They are drawn as blocks, so that nothing unseen holds a character up.
func (b *Builder) markBare(blocks []Block) {
	c := coverage{cell: b.scale, rows: map[[2]int]uint64{}}
	for _, layer := range b.art.Layers {
		if layer.Lag != [2]float32{} {
			continue
		}
		for _, sprite := range layer.Sprites {
			if b.isTile[Stamp(sprite.Stamp+1)] {
				c.add(sprite, &b.art.Stamps[sprite.Stamp])
			}
		}
	}
	for i := range blocks {
		block := &blocks[i]
		at := block.At
		if !block.Ramp && block.Rotate == (geom.Vec{}) { // thick ground may be painted only along its top
			at.Y += float64(0.5 * (block.Size.Y - min(block.Size.Y, c.cell)))
		}
		x, y := c.index(at.X), c.index(at.Y)
		block.Bare = block.Bare || c.rows[[2]int{x >> 6, y}]>>(x&63)&1 == 0
	}
}

func (c *coverage) index(x float64) int { return int(math.Floor(geom.Clamp(x/c.cell, -1e9, 1e9))) }

func (c *coverage) add(sprite engine.Sprite, stamp *engine.Stamp) {
	const (
		largest = 64   // cells; anything larger is scenery
		inset   = 0.01 // of a cell, so that a tile does not spill into its neighbours
	)
	var low, high [2]int
	for axis, corner := range [...]float32{sprite.X, sprite.Y} {
		across, down := stamp.Across[axis], stamp.Down[axis]
		low[axis] = c.index(float64(corner+min(across, 0)+min(down, 0)) + float64(inset*c.cell))
		high[axis] = c.index(float64(corner+max(across, 0)+max(down, 0)) - float64(inset*c.cell))
		if uint(high[axis]-low[axis]) >= largest {
			return
		}
	}
	for y := low[1]; y <= high[1]; y++ {
		for word := low[0] >> 6; word <= high[0]>>6; word++ {
			first, last := max(low[0]-word<<6, 0), min(high[0]-word<<6, 63)
			c.rows[[2]int{word, y}] |= math.MaxUint64 >> (63 - last + first) << first
		}
	}
}
