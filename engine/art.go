package engine

import (
	"image"
	"image/color"
)

// Art is a 2D map's own pictures, which lie in the plane Z = 0. It is only drawn, and only in a side view.
type Art struct {
	Background color.RGBA // zero leaves the sky
	Images     []*image.NRGBA
	Stamps     []Stamp
	Layers     []ArtLayer // from back to front
}

// Stamp is a part of an image, at a size and an angle.
type Stamp struct {
	Image  int
	Source image.Rectangle
	// Across and Down are where the source's top edge and its left edge run, as X and Y in metres.
	Across, Down [2]float32
	Opacity      float32
}

// ArtLayer is sprites that scroll together.
type ArtLayer struct {
	Sprites []Sprite // from back to front
	// Lag is the share of the camera's distance from Anchor by which the layer follows it, for parallax.
	Lag, Anchor [2]float32
}

// Sprite is one use of a stamp.
type Sprite struct {
	Stamp uint32
	X, Y  float32 // of the corner that is the top left of its source
}
