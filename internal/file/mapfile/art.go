package mapfile

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif"  // a tileset may be one
	_ "image/jpeg" // likewise
	_ "image/png"  // likewise
	"path/filepath"
	"strconv"
	"strings"

	_ "golang.org/x/image/bmp"  // likewise
	_ "golang.org/x/image/webp" // likewise

	"example.com/footfall/engine"
)

// The limits on a map's art. Past them, it is drawn as blocks.
const (
	MaxPixels  = 32 << 20 // of all its images together
	MaxSprites = 8_000_000
)

// Picture names a part of an image file.
type Picture struct {
	Name, NamedBy string          // the image's path, and the file that it is relative to
	Transparent   string          // a colour that stands for nothing, as Tiled writes it
	Source        image.Rectangle // empty for all of the image
}

// Stamp stands for a picture at a size and an angle. The zero value draws nothing.
type Stamp uint32

// A painter gathers a map's art.
type painter struct {
	art     engine.Art
	images  map[Picture]int // by a picture without its source; -1 for one that cannot be drawn
	stamps  map[engine.Stamp]Stamp
	missing []string
	pixels  int
	sprites int

	isTile   map[Stamp]bool // and not a backdrop
	hasHoles bool           // some solid has no picture
}

// SetBackground gives the colour behind the art.
func (b *Builder) SetBackground(written string) { b.art.Background = parseColor(written) }

// parseColor reads #RRGGBB or #AARRGGBB. Anything else is zero.
func parseColor(written string) color.RGBA {
	digits := strings.TrimPrefix(written, "#")
	n, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) < 6 {
		return color.RGBA{}
	}
	return color.RGBA{uint8(n >> 16), uint8(n >> 8), uint8(n), 255}
}

// BeginArtLayer starts a layer in front of those so far. It scrolls at a share of the camera's
// speed, and lies where the map has it when the camera is at the anchor.
func (b *Builder) BeginArtLayer(speed, anchor Point) {
	b.art.Layers = append(b.art.Layers, engine.ArtLayer{
		Lag:    [2]float32{float32(1 - speed.X), float32(1 - speed.Y)},
		Anchor: b.flat(anchor),
	})
}

func (b *Builder) flat(p Point) [2]float32 {
	v := b.InWorld(p)
	return [2]float32{float32(v.X), float32(v.Y)}
}

// TileStamp returns the stamp of a tile's picture, laid out as in a frame.
func (b *Builder) TileStamp(picture Picture, frame Frame, opacity float64) Stamp {
	stamp := b.BackdropStamp(picture, frame, opacity)
	b.isTile[stamp] = true
	b.hasHoles = b.hasHoles || stamp == 0
	return stamp
}

// NoteUnpainted records that some solids have no pictures, so that all are drawn as blocks.
func (b *Builder) NoteUnpainted() { b.hasHoles = true }

// BackdropStamp is TileStamp for a picture that shows no solid.
func (b *Builder) BackdropStamp(picture Picture, frame Frame, opacity float64) Stamp {
	index := b.imageIndex(picture)
	if index < 0 {
		return 0
	}
	source := b.art.Images[index].Rect
	if !picture.Source.Empty() {
		source = source.Intersect(picture.Source)
	}
	if source.Empty() {
		return 0
	}
	stamp := engine.Stamp{
		Image:   index,
		Source:  source,
		Across:  b.flat(frame.Across),
		Down:    b.flat(frame.Down),
		Opacity: float32(opacity),
	}
	if b.stamps[stamp] == 0 {
		b.art.Stamps = append(b.art.Stamps, stamp)
		b.stamps[stamp] = Stamp(len(b.art.Stamps))
	}
	return b.stamps[stamp]
}

// ImageSize returns the size of a picture's whole image, and whether that can be drawn.
func (b *Builder) ImageSize(picture Picture) (Point, bool) {
	index := b.imageIndex(picture)
	if index < 0 {
		return Point{}, false
	}
	size := b.art.Images[index].Rect.Size()
	return Point{float64(size.X), float64(size.Y)}, true
}

// AddSprite draws a stamp in the latest layer, given the corner of its frame.
func (b *Builder) AddSprite(stamp Stamp, corner Point) {
	if stamp == 0 {
		return
	}
	b.sprites++
	if b.sprites <= MaxSprites {
		layer := &b.art.Layers[len(b.art.Layers)-1]
		at := b.flat(corner)
		layer.Sprites = append(layer.Sprites, engine.Sprite{Stamp: uint32(stamp - 1), X: at[0], Y: at[1]})
	}
}

func (b *Builder) imageIndex(picture Picture) int {
	picture.Source = image.Rectangle{}
	index, known := b.images[picture]
	if known {
		return index
	}
	index = -1
	if loaded := b.loadImage(picture); loaded != nil {
		index = len(b.art.Images)
		b.art.Images = append(b.art.Images, loaded)
	}
	b.images[picture] = index
	return index
}

func (b *Builder) loadImage(picture Picture) *image.NRGBA {
	if picture.Name == "" {
		return nil
	}
	var data []byte
	path, err := Locate(picture.Name, picture.NamedBy)
	if err == nil {
		data, err = b.options.read(path)
	}
	if err != nil {
		b.missing = append(b.missing, filepath.ToSlash(picture.Name))
		return nil
	}
	decoded, err := DecodeImage(data, MaxPixels-b.pixels)
	if err != nil {
		b.Notef("%s is not drawn: %v", picture.Name, err)
		return nil
	}
	b.pixels += len(decoded.Pix) / 4
	if key := parseColor(picture.Transparent); key.A != 0 {
		for pixel := decoded.Pix; len(pixel) > 0; pixel = pixel[4:] {
			if pixel[0] == key.R && pixel[1] == key.G && pixel[2] == key.B {
				pixel[3] = 0
			}
		}
	}
	return decoded
}

// DecodeImage reads an image, unless it has more than so many pixels.
func DecodeImage(data []byte, mostPixels int) (*image.NRGBA, error) {
	unreadable := errors.New("it cannot be read as an image; save it as a PNG")
	header, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, unreadable
	}
	if int64(header.Width)*int64(header.Height) > int64(mostPixels) {
		return nil, fmt.Errorf("a map's images may have %d megapixels in all; use smaller ones", MaxPixels>>20)
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, unreadable
	}
	if plain, ok := decoded.(*image.NRGBA); ok {
		return plain, nil
	}
	plain := image.NewNRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	draw.Draw(plain, plain.Rect, decoded, decoded.Bounds().Min, draw.Src)
	return plain, nil
}

// finishArt returns the art, or nil if there is none to draw.
func (b *Builder) finishArt() *engine.Art {
	switch len(b.missing) {
	case 0:
	case 1:
		b.Remark(fmt.Sprintf("art: %s is not there, so it is not drawn", b.missing[0]))
	default:
		b.Remark(fmt.Sprintf("art: %d images are not there, such as %s, so they are not drawn", len(b.missing), b.missing[0]))
	}
	if b.sprites > MaxSprites {
		b.Notef("it has over %d tiles to draw, so it is drawn as blocks; hide some layers in its editor", MaxSprites)
	}
	if b.sprites == 0 || b.sprites > MaxSprites {
		return nil
	}
	return new(b.art)
}
