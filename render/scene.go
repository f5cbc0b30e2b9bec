// Package render draws a world into an image, on the CPU and with no display: a
// blockout with a metre grid, sun shadows and smooth edges.
package render

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
)

// Scene is all that one picture shows.
type Scene struct {
	World   *engine.World
	Time    float64 // at which moving solids are drawn
	Camera  Camera
	Models  []Model
	Skins   []Skin
	Shadows []Shadow
	Strokes []Stroke
	Survey  Survey
}

// Camera is a point of view. An orthographic one sees behind itself too, and
// leaves it to Cut to clear the view.
type Camera struct {
	At, Forward geom.Vec
	Up          geom.Vec // of the sky; the picture's up is as near to it as Forward allows
	FOV         float64  // degrees across the picture's shorter side; 0 is orthographic
	Span        float64  // metres across the shorter side, when orthographic
	// Cut, unless zero, is a unit vector. Solids are cut away where they lie
	// further along it than CutAt does.
	Cut, CutAt geom.Vec
	// Overhead says that Cut points up, so the picture is a plan, in which solids have edges and a tone for their height.
	// Otherwise a cut is the plane of play, and what lies behind it is drawn as scenery.
	Overhead bool
	// Margin, unless 0, makes an orthographic picture pan sideways from At as far as it must
	// to keep Subject that many metres inside its left and right edges.
	Margin  float64
	Subject geom.Vec
}

// Mesh is a smooth-shaded closed surface, wound anticlockwise from outside.
type Mesh struct {
	Vertices, Normals []geom.Vec
	Triangles         [][3]int
	// Coarser, unless nil, is a copy with fewer triangles. It is drawn instead wherever its Deviation is under a pixel.
	Coarser *Mesh
	// Deviation is how far the mesh may lie from the true shape, in its own units.
	Deviation float64
}

// Model is a mesh in the world. It is never cut away.
type Model struct {
	Mesh  *Mesh
	At    geom.Vec
	Basis mgl64.Mat3 // turns and scales the mesh; its columns are right-handed and at right angles
	Color color.RGBA
}

// Shadow is a soft dark disc, cast straight down on whatever lies within Depth below At.
type Shadow struct {
	At, Down      geom.Vec
	Radius, Depth float64
	Darkness      float64 // 0 to 1
}

// Stroke is a flat line with round ends, drawn over the picture. From equal to To
// gives a dot. Its width is Metres in the world plus Points, of which a picture
// has 400 across its shorter side.
type Stroke struct {
	From, To       geom.Vec
	Metres, Points float64
	Color          color.NRGBA
	Outline        bool // with only a faint fill
	Soft           bool // fading from its middle to its edge, as a glow does
	Occluded       bool // by what is in front of it; otherwise it shows through
	Behind         bool // every model, even one that is further away
	Joined         bool // to the stroke before it, so that their overlap is no darker
}
