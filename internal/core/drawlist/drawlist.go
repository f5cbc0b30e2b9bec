// Package drawlist is a projected scene in the form that a GPU takes. Package render
// fills one, and package gpu draws it.
package drawlist

import (
	"image"

	"example.com/footfall/engine"
)

// List is one picture's triangles and strokes, and all that shading them reads.
type List struct {
	Size image.Point
	// Samples is how many there are along each side of a pixel. Triangles are in samples, and strokes in pixels.
	Samples int

	Vertices []Vertex
	Batches  []Batch
	Strokes  []Stroke
	View     View
	Sun      Sun

	// Art is the level's, if the picture shows it in place of the sky, and Sprites is those of its that are in view.
	Art     *engine.Art
	Sprites []Sprite
}

// Sprite is a part of an image, placed in the picture.
type Sprite struct {
	Image   *image.NRGBA
	Source  image.Rectangle
	Corners [4][2]float32 // in pixels, clockwise round the source from its top left
	Opacity float32
}

// Vertex is a corner of a triangle.
type Vertex struct {
	X, Y   float32
	Normal [2]float32 // folded onto an octahedron; for a textured model, its texel instead
	Color  [3]float32
	Kind   float32 // 0 for a solid, 1 for a flat surface, 2 for a model, or Textured
	// Depth is linear across the picture: metres if it is orthographic, and else one over them.
	Depth        float32
	Ambient, Sun float32
	Extra        float32 // a model's glint, or the metres that a coarse mesh may lie off its true surface
}

// What a flat surface's Extra may be.
const (
	Bare        = -1 // it has no grid
	Translucent = -2 // it is bare, and covers every other sample
)

// Textured is the Kind of a model that has a texture.
const Textured = 3

// Batch is the vertices, up to End, that share one metre grid and one texture.
type Batch struct {
	End     int
	Texture *image.NRGBA
	Grid    [12]float32 // three axes in view space, each followed by its coordinate at the camera
}

// Stroke is a line with round ends. Hiding is the DepthKey, at each end, of what would hide it.
type Stroke struct {
	From, To              [2]float32
	Radii, Hiding         [2]float32
	Color                 [4]float32
	Bounds                image.Rectangle
	Outline, Soft, Behind bool
	Joined                bool
}

// DepthKey maps a distance to the range 0 (far) to 1, finest near the camera. The shaders do the same.
func DepthKey(distance float64, ortho bool) float32 {
	if ortho {
		return float32(0.5 - 0.5*distance/(max(distance, -distance)+20))
	}
	return float32(1 / (1 + max(distance, 0)/20))
}

// MaxBlobs is the most soft shadows that a picture has.
const MaxBlobs = 24

// View is the shaders' uniforms.
type View struct {
	Lens    [4]float32 // its centre, its zoom, and 1 if it is orthographic
	Axes    [9]float32 // right, up and forward
	SkyUp   [3]float32
	Cut     [4]float32 // the direction, and how far along it
	Sizes   [3]float32 // the span, the reach of a grid line, and the width of an outline
	Palette [18]float32
	SunAxes [9]float32
	SunMap  [4]float32 // the camera's place in it, and its reach
	Blobs   [8 * MaxBlobs]float32
}

// Sun is the map of the sun's shadows: heights toward it, in a square that wraps round.
type Sun struct {
	Heights []float32
	// Changed is the parts that differ since the last list.
	Changed []image.Rectangle
}

// SunTexels is the side of the sun's map.
const SunTexels = 1024

// SunStride is the distance between its rows in memory. If it were a power of two, the rows would compete for one place in the cache.
const SunStride = SunTexels + 16
