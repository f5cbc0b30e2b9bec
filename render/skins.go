package render

import (
	"image"
	"image/color"
	"math"
	"slices"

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

// addSkin is like addModel, with a colour for each triangle or a texture.
func (r *Renderer) addSkin(list *triangleList, s *Skin) {
	origin := s.At.Sub(r.lens.At)
	paint := surface{kind: modelSurface, color: rgbOf(s.Color)}
	if s.Texture != nil && !s.Texture.Rect.Empty() && len(s.UVs) == len(s.Vertices) {
		paint.texture = s.Texture
	}
	radius := r.lightSkin(list, s, origin, paint.texture)
	if !r.lens.sees(origin, radius, false) {
		return
	}
	planes := r.lens.planesNear(origin, radius, false)
	list.projectUnclipped(planes)
	list.surfaces = append(list.surfaces, paint)
	latest := s.Color
	for i := range s.Triangles {
		if i < len(s.Colors) && s.Colors[i] != latest {
			latest = s.Colors[i]
			paint.color = rgbOf(latest)
			list.surfaces = append(list.surfaces, paint)
		}
		list.addFront(&s.Triangles[i], planes, s.TwoSided)
	}
}

// lightSkin fills the list's vertices, and returns the radius of a ball round the origin that holds them.
func (r *Renderer) lightSkin(list *triangleList, s *Skin, origin geom.Vec, texture *image.NRGBA) float64 {
	list.vertices = slices.Grow(list.vertices[:0], len(s.Vertices))[:len(s.Vertices)]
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
		v := &list.vertices[i]
		v.at = origin.Add(at)
		v.light = lighting.on(normal)
		if texture != nil {
			v.texel = [2]float32{s.UVs[i][0] * float32(texture.Rect.Dx()), s.UVs[i][1] * float32(texture.Rect.Dy())}
		}
	}
	return math.Sqrt(farthest)
}

// texelsOf returns the map of one of the list's triangles, which must have a texture.
func (t *triangleList) texelsOf(index int) *texelMap { return &t.texelMaps[t.models[index].texelMap] }

func texelMapOf(slopes *slopes, a, b, c *vertex) (m texelMap) {
	for i := range m {
		m[i] = slopes.through(float64(a.texel[i]), float64(b.texel[i]), float64(c.texel[i]))
	}
	return m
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
