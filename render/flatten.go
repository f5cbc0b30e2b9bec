package render

import (
	"image"
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/core/drawlist"
)

// Flatten is how package gpu gets the triangles that Draw would fill. A game has no use for it.
func (r *Renderer) Flatten(list *drawlist.List, scene *Scene) {
	r.project(scene, list.Size)
	list.Vertices = list.Vertices[:0]
	list.Batches = list.Batches[:0]
	list.Strokes = list.Strokes[:0]
	r.list.flatten(list, 1) // which leaves out the sky
	for _, models := range r.models.lists {
		models.flatten(list, 0)
	}
	for i := range r.strokes {
		list.Strokes = append(list.Strokes, r.flattenStroke(&r.strokes[i]))
		list.Strokes[i].Joined = i > 0 && r.strokes[i].group == r.strokes[i-1].group
	}
	list.Art = nil
	if r.backdrop.shown {
		list.Art = r.backdrop.indexed
	}
	list.Sprites = r.backdrop.sprites
	r.flattenView(&list.View)
	r.sun.flatten(&list.Sun)
}

// flatten appends the triangles from one on.
func (t *triangleList) flatten(list *drawlist.List, first int) {
	for i := first; i < len(t.triangles); i++ {
		s := &t.surfaces[t.triangles[i].surface]
		grid := s.grid()
		// What has no grid can join any batch.
		if len(list.Batches) == 0 || s.kind != modelSurface && !s.bare && grid != list.Batches[len(list.Batches)-1].Grid {
			list.Batches = append(list.Batches, drawlist.Batch{Grid: grid})
		}
		if last := &list.Batches[len(list.Batches)-1]; s.texture != nil && s.texture != last.Texture {
			list.Batches = append(list.Batches, drawlist.Batch{Grid: last.Grid, Texture: s.texture})
		}
		t.flattenTriangle(list, i)
		list.Batches[len(list.Batches)-1].End = len(list.Vertices)
	}
}

func putVectors(into []float32, vectors ...geom.Vec) {
	for i, v := range vectors {
		into[3*i] = float32(v.X)
		into[3*i+1] = float32(v.Y)
		into[3*i+2] = float32(v.Z)
	}
}

func (s *surface) grid() (grid [12]float32) {
	for i, axis := range s.axes {
		putVectors(grid[4*i:], axis)
		grid[4*i+3] = float32(s.origin[i])
	}
	return grid
}

// flattenTriangle cuts a triangle down to the picture, since corners far outside it would lose their precision.
func (t *triangleList) flattenTriangle(list *drawlist.List, id int) {
	tri := &t.triangles[id]
	s := &t.surfaces[tri.surface]
	o := &tri.outline
	var room [2][8]corner
	polygon := append(room[0][:0], corner{x: o.x[0], y: o.y[0]}, corner{x: o.x[1], y: o.y[1]}, corner{x: o.x[2], y: o.y[2]})
	w, h := float64(list.Size.X), float64(list.Size.Y)
	if o.y[0] < -2 || o.y[2] > h+2 || min(o.x[0], o.x[1], o.x[2]) < -2 || max(o.x[0], o.x[1], o.x[2]) > w+2 {
		for i, side := range [...]gradient{{1, 0, 2}, {-1, 0, w + 2}, {0, 1, 2}, {0, -1, h + 2}} {
			polygon = clipFlat(room[1-i%2][:0], polygon, &side)
		}
	}
	var corners [8]drawlist.Vertex
	ambient, sun, glint := t.lightOf(id)
	for i, c := range polygon {
		// A GPU's depth is coarser than ours, so caps stand further apart.
		distance := t.lens.distanceAt(tri.depth.at(c.x, c.y)) - 9*s.capOffset
		if !t.lens.ortho {
			distance = 1 / distance
		}
		corners[i] = drawlist.Vertex{
			X:       float32(c.x * float64(list.Samples)),
			Y:       float32(c.y * float64(list.Samples)),
			Color:   [3]float32{s.color.r, s.color.g, s.color.b},
			Kind:    float32(s.kind),
			Depth:   float32(distance),
			Ambient: float32(ambient.at(c.x, c.y)),
			Sun:     float32(sun.at(c.x, c.y)),
			Extra:   float32(glint.at(c.x, c.y) + s.deviation),
		}
		if s.kind != modelSurface {
			corners[i].Normal = packNormal(t.solids[id].normal)
		} else if s.texture != nil {
			texels := t.texelsOf(id)
			corners[i].Kind = drawlist.Textured
			corners[i].Normal = [2]float32{float32(texels[0].at(c.x, c.y)), float32(texels[1].at(c.x, c.y))}
		}
		if s.translucent {
			corners[i].Extra = drawlist.Translucent
		} else if s.bare {
			corners[i].Extra = drawlist.Bare
		}
		if i >= 2 {
			list.Vertices = append(list.Vertices, corners[0], corners[i-1], corners[i])
		}
	}
}

// lightOf returns how each part of the light changes across a triangle.
func (t *triangleList) lightOf(id int) (ambient, sun, glint gradient) {
	if id < len(t.solids) {
		return t.solids[id].ambient, t.solids[id].sun, gradient{}
	}
	o := &t.triangles[id].outline
	var slopes slopes
	slopes.set(&corner{x: o.x[0], y: o.y[0]}, &corner{x: o.x[1], y: o.y[1]}, &corner{x: o.x[2], y: o.y[2]})
	l := &t.models[id].lights
	ambient = slopes.through(float64(l[0].ambient), float64(l[1].ambient), float64(l[2].ambient))
	sun = slopes.through(float64(l[0].sun), float64(l[1].sun), float64(l[2].sun))
	glint = slopes.through(float64(l[0].glint), float64(l[1].glint), float64(l[2].glint))
	return ambient, sun, glint
}

// clipFlat appends the part of a polygon in which side is not negative.
func clipFlat(kept, polygon []corner, side *gradient) []corner {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		da, db := side.at(a.x, a.y), side.at(b.x, b.y)
		if da >= 0 && len(kept) < cap(kept) {
			kept = append(kept, a)
		}
		if (da >= 0) != (db >= 0) && len(kept) < cap(kept) {
			if da < 0 { // from the inside out, so that both triangles of an edge find the same point
				a, b = b, a
				da, db = db, da
			}
			kept = append(kept, corner{x: a.x + (b.x-a.x)*da/(da-db), y: a.y + (b.y-a.y)*da/(da-db)})
		}
	}
	return kept
}

// packNormal packs a direction into two numbers, by the octahedral mapping.
func packNormal(n geom.Vec) [2]float32 {
	n = n.Scale(1 / (math.Abs(n.X) + math.Abs(n.Y) + math.Abs(n.Z) + 1e-30))
	if n.Z < 0 {
		n.X, n.Y = math.Copysign(1-math.Abs(n.Y), n.X), math.Copysign(1-math.Abs(n.X), n.Y)
	}
	return [2]float32{float32(n.X), float32(n.Y)}
}

func (r *Renderer) flattenStroke(s *flatStroke) drawlist.Stroke {
	out := drawlist.Stroke{
		From:    [2]float32{float32(s.from.x), float32(s.from.y)},
		To:      [2]float32{float32(s.to.x), float32(s.to.y)},
		Radii:   [2]float32{float32(s.radii[0]), float32(s.radii[1])},
		Hiding:  [2]float32{2, 2}, // nearer than anything can be
		Color:   [4]float32{float32(s.Color.R) / 255, float32(s.Color.G) / 255, float32(s.Color.B) / 255, float32(s.Color.A) / 255},
		Bounds:  s.bounds,
		Outline: s.Outline,
		Soft:    s.Soft,
		Behind:  s.Behind,
	}
	for i, end := range [...]corner{s.from, s.to} {
		if s.Occluded {
			out.Hiding[i] = drawlist.DepthKey(s.hidingDistance(&r.lens, end), r.lens.ortho)
		}
	}
	return out
}

func (r *Renderer) flattenView(v *drawlist.View) {
	l := &r.lens
	*v = drawlist.View{
		Lens:   [4]float32{float32(l.cx), float32(l.cy), float32(l.zoom)},
		Sizes:  [3]float32{float32(l.Span), l.lineReach, l.outlineWidth()},
		SunMap: [4]float32{float32(math.Mod(r.sun.camera.x, sunTexels)), float32(math.Mod(r.sun.camera.y, sunTexels)), float32(r.sun.camera.depth), float32(r.sun.reach)},
	}
	if l.ortho {
		v.Lens[3] = 1
	}
	for i, x := range l.viewInverse { // whose columns are right, up and forward
		v.Axes[i] = float32(x)
	}
	putVectors(v.SkyUp[:], l.skyUp)
	putVectors(v.SunAxes[:], sunAcross.Scale(1/r.sun.texel), sunAlong.Scale(1/r.sun.texel), toSun)
	putVectors(v.Cut[:], l.Cut)
	v.Cut[3] = float32(l.cutOffset)
	for i, c := range [...]rgb{l.palette.zenith, l.palette.horizon, l.palette.nadir, dimAmbient, fullAmbient, sunlight} {
		copy(v.Palette[3*i:], []float32{c.r, c.g, c.b})
	}
	for i, b := range r.blobs[:min(len(r.blobs), drawlist.MaxBlobs)] {
		putVectors(v.Blobs[8*i:], b.At)
		putVectors(v.Blobs[8*i+4:], b.Down.Scale(b.Depth))
		v.Blobs[8*i+3] = float32(b.perRadius2)
		v.Blobs[8*i+7] = float32(b.Darkness)
	}
}

func (s *sunMap) flatten(out *drawlist.Sun) {
	out.Heights = s.height
	out.Changed = out.Changed[:0]
	for i := range s.tiles {
		if t := &s.tiles[i]; t.valid && !t.sent {
			x, y := i%sunTiles*sunTile, i/sunTiles*sunTile
			t.sent = true
			out.Changed = append(out.Changed, image.Rect(x, y, x+sunTile, y+sunTile))
		}
	}
}
