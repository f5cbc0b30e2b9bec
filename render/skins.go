package render

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"example.com/footfall/geom"
)

// Skin is a mesh that is posed afresh for each picture, as a character's is. It is lit as a Model is, and never cut away.
type Skin struct {
	At geom.Vec
	// Vertices are measured from At, along the world's axes.
	Vertices  []SkinVertex
	Triangles [][3]int // anticlockwise from outside
	TwoSided  bool

	Color  color.RGBA
	Colors []color.RGBA // for each triangle, in place of Color; may be nil
	// Texture, unless nil, multiplies the colour. It repeats, its alpha is ignored, and it must never change.
	Texture *image.NRGBA
	UVs     [][2]float32 // for each vertex, with (0, 0) at the texture's top left
}

// SkinVertex is a posed vertex. Its normal may be of any length.
type SkinVertex struct{ At, Normal mgl32.Vec3 }

// A texelMap gives the place in a texture for each point of a triangle. It is linear across
// the picture, since a character's triangles are too small for perspective to show within one.
type texelMap [2]gradient

// addSkin differs from addModel in projecting each vertex only once, since a skin has so many.
func (r *Renderer) addSkin(s *Skin) {
	list := &r.list
	origin := s.At.Sub(r.lens.At)
	paint := surface{kind: modelSurface, color: rgbOf(s.Color)}
	if s.Texture != nil && !s.Texture.Rect.Empty() && len(s.UVs) == len(s.Vertices) {
		paint.texture = s.Texture
	}
	radius := r.lightSkin(s, origin, paint.texture)
	if !r.lens.sees(origin, radius, false) {
		return
	}
	planes := r.lens.planesNear(origin, radius, false)
	list.projected = list.projected[:0]
	for i := 0; planes == nil && i < len(list.vertices); i++ {
		list.projected = append(list.projected, r.lens.project(list.vertices[i].at))
	}
	list.surfaces = append(list.surfaces, paint)
	latest := s.Color
	count := uint(len(list.vertices))
	for i, t := range s.Triangles {
		if uint(t[0]) >= count || uint(t[1]) >= count || uint(t[2]) >= count {
			continue
		}
		if i < len(s.Colors) && s.Colors[i] != latest {
			latest = s.Colors[i]
			paint.color = rgbOf(latest)
			list.surfaces = append(list.surfaces, paint)
		}
		a, b, c := list.corners(t)
		if planes != nil {
			if s.TwoSided || r.lens.faces(a.at, faceNormal(a.at, b.at, c.at)) {
				list.add(a, b, c, geom.Vec{}, planes)
			}
			continue
		}
		corners := [3]corner{list.projected[t[0]], list.projected[t[1]], list.projected[t[2]]}
		if s.TwoSided || twiceArea(&corners) < 0 { // Y runs down a picture, so a front face is clockwise
			list.addProjected(&corners, a, b, c, geom.Vec{})
		}
	}
}

// lightSkin fills the list's vertices, and returns the radius of a ball round the origin that holds them.
func (r *Renderer) lightSkin(s *Skin, origin geom.Vec, texture *image.NRGBA) float64 {
	list := &r.list
	list.vertices = list.vertices[:0]
	if len(s.Vertices) == 0 {
		return 0
	}
	widen := func(v *mgl32.Vec3) geom.Vec { return geom.V(float64(v[0]), float64(v[1]), float64(v[2])) }
	lighting := r.modelLighting(origin)
	farthest := 0.0 // squared
	for i := range s.Vertices {
		at, normal := widen(&s.Vertices[i].At), widen(&s.Vertices[i].Normal)
		if squared := dot(at, at); squared > farthest {
			farthest = squared
		}
		v := vertex{at: origin.Add(at), light: lighting.on(normal.Scale(1 / math.Sqrt(dot(normal, normal)+1e-60)))}
		if texture != nil {
			v.texel = [2]float32{s.UVs[i][0] * float32(texture.Rect.Dx()), s.UVs[i][1] * float32(texture.Rect.Dy())}
		}
		list.vertices = append(list.vertices, v)
	}
	return math.Sqrt(farthest)
}

// mapTexels lists a textured triangle's map, and returns its index.
func (t *triangleList) mapTexels(corners *[3]corner, perArea float64, a, b, c *vertex) int32 {
	var m texelMap
	for i := range m {
		m[i] = gradientOf(corners, perArea, float64(a.texel[i]), float64(b.texel[i]), float64(c.texel[i]))
	}
	t.texelMaps = append(t.texelMaps, m)
	return int32(len(t.texelMaps) - 1)
}

// sample returns the colour of a texture at a point of the picture, blended from the four nearest texels.
func (m *texelMap) sample(texture *image.NRGBA, x, y float64) rgb {
	left, right, across := straddle(m[0].at(x, y), texture.Rect.Dx())
	top, bottom, down := straddle(m[1].at(x, y), texture.Rect.Dy())
	texel := func(column, row int) rgb {
		t := texture.Pix[row*texture.Stride+4*column:][:3]
		return rgb{float32(t[0]), float32(t[1]), float32(t[2])}
	}
	upper := texel(left, top).mix(texel(right, top), across)
	lower := texel(left, bottom).mix(texel(right, bottom), across)
	return upper.mix(lower, down).scale(1.0 / 255)
}

// straddle returns the two texels either side of a place in a texture that repeats, and the share of the way between them.
func straddle(at float64, size int) (low, high int, share float32) {
	at -= 0.5
	if !(at >= 0 && at < float64(size)) {
		at -= float64(size) * math.Floor(at/float64(size))
	}
	low = min(max(int(at), 0), size-1)
	high = low + 1
	if high == size {
		high = 0
	}
	return low, high, saturate(float32(at - float64(low)))
}
