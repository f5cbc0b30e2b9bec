package gpu

import (
	"bytes"
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// skinTextures keeps on the GPU the textures of the skins that are being drawn.
type skinTextures map[*image.NRGBA]*skinTexture

type skinTexture struct {
	image *ebiten.Image
	idle  int // pictures since it was last used
}

// of returns nil for nil.
func (s *skinTextures) of(source *image.NRGBA) *ebiten.Image {
	if source == nil {
		return nil
	}
	if *s == nil {
		*s = skinTextures{}
	}
	texture := (*s)[source]
	if texture == nil {
		opaque := &image.RGBA{Pix: bytes.Clone(source.Pix), Stride: source.Stride, Rect: source.Rect}
		for alpha := 3; alpha < len(opaque.Pix); alpha += 4 {
			opaque.Pix[alpha] = 0xff
		}
		texture = &skinTexture{image: ebiten.NewImageFromImage(opaque)}
		(*s)[source] = texture
	}
	texture.idle = 0
	return texture.image
}

// age frees the textures of a character that has gone.
func (s skinTextures) age() {
	const longestIdle = 600 // pictures, since one renderer may draw several panes in turn
	for source, texture := range s {
		texture.idle++
		if texture.idle > longestIdle {
			texture.image.Deallocate()
			delete(s, source)
		}
	}
}
