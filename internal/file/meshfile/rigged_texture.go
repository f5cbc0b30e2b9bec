package meshfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // glTF's own two formats
	_ "image/png"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/draw"
	_ "golang.org/x/image/webp" // for EXT_texture_webp
)

// keptTextureSide is about the height of a character on a screen. Finer texels would only shimmer.
const keptTextureSide = 512

// A surfaceSpec is what a character needs of a material, beyond its colour.
type surfaceSpec struct {
	DoubleSided          bool
	AlphaMode            string
	PBRMetallicRoughness struct{ BaseColorTexture *textureUse }
	Extensions           struct {
		Glossy struct{ DiffuseTexture *textureUse } `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

func (s *surfaceSpec) texture() *textureUse {
	return cmp.Or(s.PBRMetallicRoughness.BaseColorTexture, s.Extensions.Glossy.DiffuseTexture)
}

type textureUse struct {
	Index, TexCoord int
	Extensions      struct {
		Transform struct {
			Offset   [2]float64
			Rotation float64
			Scale    *[2]float64
			TexCoord *int
		} `json:"KHR_texture_transform"`
	}
}

// set returns which of a vertex's coordinates the texture uses.
func (u *textureUse) set() int { return *cmp.Or(u.Extensions.Transform.TexCoord, &u.TexCoord) }

func (u *textureUse) matrix() mgl64.Mat3 {
	t := &u.Extensions.Transform
	size := cmp.Or(t.Scale, &[2]float64{1, 1})
	return mgl64.Translate2D(t.Offset[0], t.Offset[1]).Mul3(mgl64.HomogRotate2D(-t.Rotation)).Mul3(mgl64.Scale2D(size[0], size[1]))
}

type textureSpec struct {
	Source, Sampler *int
	Extensions      struct {
		WebP struct{ Source *int } `json:"EXT_texture_webp"`
	}
}

func (t *textureSpec) source() *int { return cmp.Or(t.Source, t.Extensions.WebP.Source) }

type imageSpec struct {
	URI        string
	BufferView *int
}

type loadedImage struct {
	data   []byte // nil if its file is missing
	texels int
	pixels *image.NRGBA
}

type texturedPart struct {
	part    int
	surface surfaceSpec
}

func (g *riggedReader) readTextures() error {
	texels := 0
	for _, t := range g.textured {
		spec, err := item(g.more.Textures, "texture", t.surface.texture().Index)
		if err != nil {
			return err
		}
		source := spec.source()
		if source == nil {
			g.note("a texture is in no format that can be drawn; export it as PNG or JPEG")
		} else if g.images[*source] == nil {
			g.images[*source], err = g.openImage(*source)
			if err != nil {
				return fmt.Errorf("image %d: %w", *source, err)
			}
			texels += g.images[*source].texels
		}
	}
	if texels > maxTexels {
		return fmt.Errorf("its textures have %d million pixels, over the limit of %d million; make them smaller", texels/1e6, maxTexels/1_000_000)
	}
	for _, index := range slices.Sorted(maps.Keys(g.images)) {
		if err := g.images[index].decode(); err != nil {
			return fmt.Errorf("image %d is damaged: %w; %s", index, err, exportAgain)
		}
	}
	for _, t := range g.textured {
		g.applyTexture(&g.out.Parts[t.part], &t.surface)
	}
	return nil
}

// openImage reads only as far as an image's size.
func (g *riggedReader) openImage(index int) (*loadedImage, error) {
	spec, err := item(g.more.Images, "image", index)
	if err != nil {
		return nil, err
	}
	var data []byte
	if spec.BufferView != nil {
		whole := array{count: 1, width: 1, size: 1}
		if err := g.bind(&whole, *spec.BufferView, 0); err != nil {
			return nil, err
		}
		data = whole.data
	} else {
		data, err = g.fetch(-1, &buffer{URI: spec.URI})
		g.bytesRead += len(data)
		if err != nil {
			g.note("a texture cannot be read, so it is drawn plain: %v", err)
			return &loadedImage{}, nil
		}
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || size.Width < 1 || size.Height < 1 {
		return nil, errors.New("it is not a whole PNG, JPEG or WebP; " + exportAgain)
	}
	if max(size.Width, size.Height) > MaxTextureSide {
		return nil, fmt.Errorf("the texture is %d by %d, over the limit of %d a side; make it smaller", size.Width, size.Height, MaxTextureSide)
	}
	return &loadedImage{data: data, texels: size.Width * size.Height}, nil
}

func (l *loadedImage) decode() error {
	if l.data == nil {
		return nil
	}
	whole, _, err := image.Decode(bytes.NewReader(l.data))
	if err != nil {
		return err
	}
	size := whole.Bounds().Size()
	l.pixels = image.NewNRGBA(image.Rect(0, 0, min(size.X, keptTextureSide), min(size.Y, keptTextureSide)))
	draw.ApproxBiLinear.Scale(l.pixels, l.pixels.Rect, whole, whole.Bounds(), draw.Src, nil)
	return nil
}

// applyTexture leaves a part's coordinates ready for a texture that simply repeats.
func (g *riggedReader) applyTexture(part *Part, surface *surfaceSpec) {
	spec := &g.more.Textures[surface.texture().Index]
	if spec.source() == nil || g.images[*spec.source()].pixels == nil {
		part.UVs = nil
		return
	}
	part.Texture = g.images[*spec.source()].pixels
	var wraps [2]int
	if s := spec.Sampler; s != nil && *s >= 0 && *s < len(g.more.Samplers) {
		wraps = [2]int{g.more.Samplers[*s].WrapS, g.more.Samplers[*s].WrapT}
	}
	matrix := surface.texture().matrix()
	for i, uv := range part.UVs {
		moved := matrix.Mul3x1(mgl64.Vec3{float64(uv[0]), float64(uv[1]), 1})
		part.UVs[i] = [2]float32{wrapped(moved[0], wraps[0], part.Texture.Rect.Dx()), wrapped(moved[1], wraps[1], part.Texture.Rect.Dy())}
	}
	if surface.AlphaMode == "MASK" || surface.AlphaMode == "BLEND" {
		part.dropClearTriangles()
	}
}

func wrapped(x float64, mode, texels int) float32 {
	const clampToEdge, mirroredRepeat = 33071, 33648
	const mostRepeats = 1e4
	switch half := 0.5 / float64(texels); {
	case !(math.Abs(x) < mostRepeats):
		return 0
	case mode == mirroredRepeat:
		return float32(mgl64.Clamp(math.Abs(math.Remainder(x, 2)), half, 1-half))
	case mode == clampToEdge:
		return float32(mgl64.Clamp(x, half, 1-half))
	}
	return float32(x)
}

// dropClearTriangles stands in for transparency, which is not drawn: it removes the triangles that are mostly clear.
func (p *Part) dropClearTriangles() {
	var triangles [][3]int
	var colors []color.RGBA
	size := p.Texture.Rect.Size()
	for i, t := range p.Triangles {
		alpha := 0
		for _, shares := range [...][3]float64{{2, 2, 2}, {4, 1, 1}, {1, 4, 1}, {1, 1, 4}} { // in sixths
			var u, v float64
			for corner, share := range shares {
				u += float64(p.UVs[t[corner]][0]) * share / 6
				v += float64(p.UVs[t[corner]][1]) * share / 6
			}
			alpha += int(p.Texture.NRGBAAt(int((u-math.Floor(u))*float64(size.X)), int((v-math.Floor(v))*float64(size.Y))).A)
		}
		if alpha < 2*math.MaxUint8 {
			continue
		}
		triangles = append(triangles, t)
		if p.Colors != nil {
			colors = append(colors, p.Colors[i])
		}
	}
	p.Triangles = triangles
	p.Colors = colors
}
