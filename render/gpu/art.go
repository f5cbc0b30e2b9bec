package gpu

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
	"golang.org/x/image/draw"

	"example.com/footfall/engine"
	"example.com/footfall/internal/core/drawlist"
)

// A backdrop is a level's art, with a pixel for each sample of the picture.
type backdrop struct {
	image    *ebiten.Image // nil unless the picture shows art
	art      *engine.Art   // that the textures are of
	textures map[region]*ebiten.Image
}

// A region has a texture of its own, so that a tile never shows the edge of its neighbour in the image.
// Ebitengine packs small textures together, and so still draws them in a few batches.
type region struct {
	image  *image.NRGBA
	source image.Rectangle
}

// draw paints a list's sprites, and returns nil if it has none.
func (b *backdrop) draw(list *drawlist.List) *ebiten.Image {
	if list.Art == nil {
		return nil
	}
	if list.Art != b.art {
		for _, texture := range b.textures {
			texture.Deallocate()
		}
		b.art = list.Art
		b.textures = map[region]*ebiten.Image{}
	}
	b.image = sized(b.image, list.Size.Mul(list.Samples))
	b.image.Fill(list.Art.Background)
	indices := []uint16{0, 1, 2, 0, 2, 3}
	var vertices [4]ebiten.Vertex
	for i := range list.Sprites {
		sprite := &list.Sprites[i]
		texture := b.textureOf(region{sprite.Image, sprite.Source})
		size := texture.Bounds().Size()
		// The inset keeps rounding from reaching past the texture's edge, which would show as a crack.
		const inset = 1.0 / 128
		for j, share := range [...][2]float32{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
			vertices[j] = ebiten.Vertex{
				DstX:   sprite.Corners[j][0] * float32(list.Samples),
				DstY:   sprite.Corners[j][1] * float32(list.Samples),
				SrcX:   inset + share[0]*(float32(size.X)-2*inset),
				SrcY:   inset + share[1]*(float32(size.Y)-2*inset),
				ColorR: 1,
				ColorG: 1,
				ColorB: 1,
				ColorA: sprite.Opacity,
			}
		}
		b.image.DrawTriangles(vertices[:], indices, texture, nil)
	}
	return b.image
}

// textureOf shrinks a region that is too large for a GPU.
func (b *backdrop) textureOf(r region) *ebiten.Image {
	const largest = largestTexture - 2 // Ebitengine adds a border
	if b.textures[r] == nil {
		pixels := image.NewRGBA(image.Rect(0, 0, min(r.source.Dx(), largest), min(r.source.Dy(), largest)))
		draw.NearestNeighbor.Scale(pixels, pixels.Rect, r.image, r.source, draw.Src, nil)
		b.textures[r] = ebiten.NewImageFromImage(pixels)
	}
	return b.textures[r]
}
