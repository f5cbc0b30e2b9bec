// Package gpu draws the scenes of package render with Ebitengine's shaders. Ebitengine has no
// depth buffer, so three passes each settle one byte of the nearest depth, and a fourth shades it.
package gpu

import (
	"embed"
	"errors"
	"image"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/footfall/internal/core/drawlist"
	"example.com/footfall/render"
)

//go:embed shaders/*.kage
var sources embed.FS

type shaders struct{ triangles, resolve, strokes *ebiten.Shader }

var compiled = sync.OnceValues(func() (s shaders, problems error) {
	common, _ := sources.ReadFile("shaders/common.kage") // they are embedded
	compile := func(name string) *ebiten.Shader {
		own, _ := sources.ReadFile("shaders/" + name + ".kage")
		shader, err := ebiten.NewShader([]byte(string(common) + string(own)))
		problems = errors.Join(problems, err)
		return shader
	}
	s = shaders{compile("triangles"), compile("resolve"), compile("strokes")}
	return s, problems
})

// Renderer draws scenes. The zero value is ready.
type Renderer struct {
	cpu      render.Renderer
	list     drawlist.List
	depths   [2]*ebiten.Image
	colors   *ebiten.Image
	sun      *ebiten.Image
	backdrop backdrop
	textures skinTextures
	vertices []ebiten.Vertex
	indices  []uint32
	pixels   []byte
	uniforms uniforms
	options  ebiten.DrawTrianglesShaderOptions
}

// uniforms holds the shaders' variables that change between the draw calls of one picture.
type uniforms struct {
	samples, pass, count [1]float32
	hasArt               [1]float32
	grid                 [12]float32
	ends, widths         [4 * largestGroup]float32
}

// largestTexture is what every GPU can hold. A picture that is too large for four samples a pixel gets one.
const largestTexture = 4096

// Draw fills dst, whose bounds start at the origin, with the picture that [render.Renderer] would draw.
func (r *Renderer) Draw(dst *ebiten.Image, scene *render.Scene) error {
	size := dst.Bounds().Size()
	s, err := compiled()
	if err != nil || size.X <= 0 || size.Y <= 0 {
		return err
	}
	if scene.Survey != (render.Survey{}) { // a survey casts rays into the world, which only the CPU can do
		r.pixels = append(r.pixels[:0], make([]byte, 4*size.X*size.Y)...)
		r.cpu.Draw(&image.RGBA{Pix: r.pixels, Stride: 4 * size.X, Rect: dst.Bounds()}, scene)
		dst.WritePixels(r.pixels)
		return nil
	}
	r.list.Size = size
	r.list.Samples = 2
	if 2*max(size.X, size.Y) > largestTexture {
		r.list.Samples = 1
	}
	r.cpu.Flatten(&r.list, scene)
	r.prepare()
	r.drawTriangles(s.triangles)
	art := r.backdrop.draw(&r.list)
	r.uniforms.hasArt[0] = 0
	if art != nil {
		r.uniforms.hasArt[0] = 1
	}
	r.options.Images = [4]*ebiten.Image{r.depths[0], r.colors, art}
	r.vertices = r.vertices[:0]
	r.addRectangle(dst.Bounds(), ebiten.Vertex{})
	r.flush(dst, s.resolve, ebiten.BlendCopy)
	r.drawStrokes(dst, s.strokes)
	return nil
}

// sized returns old if it has a size, and else a new texture in its place.
func sized(old *ebiten.Image, size image.Point) *ebiten.Image {
	if old != nil && old.Bounds().Size() == size {
		return old
	}
	if old != nil {
		old.Deallocate()
	}
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// bindUniforms names the shaders' variables. The slices share the renderer's memory, so this is needed only once.
func (r *Renderer) bindUniforms() {
	view := &r.list.View
	r.options.Uniforms = map[string]any{ // Ebitengine's own type
		"Lens":    view.Lens[:],
		"Axes":    view.Axes[:],
		"SkyUp":   view.SkyUp[:],
		"Cut":     view.Cut[:],
		"Sizes":   view.Sizes[:],
		"Palette": view.Palette[:],
		"SunAxes": view.SunAxes[:],
		"SunMap":  view.SunMap[:],
		"Blobs":   view.Blobs[:],
		"Samples": r.uniforms.samples[:],
		"HasArt":  r.uniforms.hasArt[:],
		"Pass":    r.uniforms.pass[:],
		"Count":   r.uniforms.count[:],
		"Grid":    r.uniforms.grid[:],
		"Ends":    r.uniforms.ends[:],
		"Widths":  r.uniforms.widths[:],
	}
}

// prepare makes the uniforms and textures ready for the list that has just been filled.
func (r *Renderer) prepare() {
	if r.options.Uniforms == nil {
		r.bindUniforms()
	}
	r.uniforms.samples[0] = float32(r.list.Samples)
	size := r.list.Size.Mul(r.list.Samples)
	r.depths[0] = sized(r.depths[0], size)
	r.depths[1] = sized(r.depths[1], size)
	r.colors = sized(r.colors, size)
	r.uploadShadows()
	r.textures.age()
}

// uploadShadows sends the changed tiles of the sun's map, with each height as 24 bits of fixed point.
func (r *Renderer) uploadShadows() {
	r.sun = sized(r.sun, image.Pt(drawlist.SunTexels, drawlist.SunTexels))
	for _, tile := range r.list.Sun.Changed {
		r.pixels = r.pixels[:0]
		for y := tile.Min.Y; y < tile.Max.Y; y++ {
			for _, height := range r.list.Sun.Heights[y*drawlist.SunStride:][tile.Min.X:tile.Max.X] {
				n := uint32((min(max(height, -512), 511) + 512) * 16384)
				r.pixels = append(r.pixels, byte(n>>16), byte(n>>8), byte(n), 0xff)
			}
		}
		part := r.sun.RecyclableSubImage(tile)
		part.WritePixels(r.pixels)
		part.Recycle()
	}
}

// greatest keeps the larger of the new value and the old, which stands in for a depth test.
var greatest = ebiten.Blend{
	BlendFactorSourceRGB:        ebiten.BlendFactorOne,
	BlendFactorSourceAlpha:      ebiten.BlendFactorOne,
	BlendFactorDestinationRGB:   ebiten.BlendFactorOne,
	BlendFactorDestinationAlpha: ebiten.BlendFactorOne,
	BlendOperationRGB:           ebiten.BlendOperationMax,
	BlendOperationAlpha:         ebiten.BlendOperationMax,
}

func (r *Renderer) drawTriangles(shader *ebiten.Shader) {
	r.vertices = r.vertices[:0]
	for i := range r.list.Vertices {
		v := &r.list.Vertices[i]
		r.vertices = append(r.vertices, ebiten.Vertex{
			DstX: v.X, DstY: v.Y,
			SrcX: v.Normal[0], SrcY: v.Normal[1],
			ColorR: v.Color[0], ColorG: v.Color[1], ColorB: v.Color[2],
			ColorA:  v.Kind,
			Custom0: v.Depth,
			Custom1: v.Ambient,
			Custom2: v.Sun,
			Custom3: v.Extra,
		})
	}
	for pass := range 3 {
		into := r.depths[pass%2]
		into.Clear()
		r.uniforms.pass[0] = float32(pass)
		r.options.Images = [4]*ebiten.Image{nil, r.depths[1-pass%2], r.sun}
		r.draw(into, r.vertices, shader, greatest)
	}
	r.uniforms.pass[0] = 3
	r.options.Images[1] = r.depths[0]
	first := 0
	for _, batch := range r.list.Batches {
		r.uniforms.grid = batch.Grid
		r.options.Images[3] = r.textures.of(batch.Texture)
		r.draw(r.colors, r.vertices[first:batch.End], shader, ebiten.BlendCopy)
		first = batch.End
	}
}

func (r *Renderer) draw(dst *ebiten.Image, vertices []ebiten.Vertex, shader *ebiten.Shader, blend ebiten.Blend) {
	for len(r.indices) < len(vertices) {
		r.indices = append(r.indices, uint32(len(r.indices)))
	}
	r.options.Blend = blend
	if len(vertices) > 0 {
		dst.DrawTrianglesShader32(vertices, r.indices[:len(vertices)], shader, &r.options)
	}
}

func (r *Renderer) flush(dst *ebiten.Image, shader *ebiten.Shader, blend ebiten.Blend) {
	r.draw(dst, r.vertices, shader, blend)
	r.vertices = r.vertices[:0]
}

// quad is the corners of two triangles, as shares of a rectangle.
var quad = [...][2]float32{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}}

func (r *Renderer) addRectangle(area image.Rectangle, like ebiten.Vertex) {
	for _, c := range quad {
		like.DstX, like.DstY = float32(area.Min.X)+c[0]*float32(area.Dx()), float32(area.Min.Y)+c[1]*float32(area.Dy())
		like.SrcX, like.SrcY = like.DstX, like.DstY
		r.vertices = append(r.vertices, like)
	}
}
