package levelfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/color"
	"image/png"
	"slices"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/mapfile"
)

// mapMark starts a packed map, which is a storedMap as CBOR, compressed by zstd. It holds the blocks
// that the map made and not the map's file, so a recording does not change when the guesses do.
const mapMark = "\x00\x00map"

// mostUnpacked is more than a map at all of its limits takes.
const mostUnpacked = 400 << 20

type storedMap struct {
	Blocks     []storedBlock `cbor:"blocks"`
	Painted    bool          `cbor:"painted"`
	Background [4]uint8      `cbor:"background"`
	Images     [][]byte      `cbor:"images"` // PNG
	Stamps     []storedStamp `cbor:"stamps"`
	Layers     []storedLayer `cbor:"layers"`
}

type storedBlock struct {
	_                struct{} `cbor:",toarray"`
	Role             mapfile.Role
	Ramp, Bare       bool
	Name             string
	At, Size, Rotate [3]float64
}

type storedStamp struct {
	_            struct{} `cbor:",toarray"`
	Image        int
	Source       [4]int
	Across, Down [2]float32
	Opacity      float32
}

type storedLayer struct {
	_           struct{} `cbor:",toarray"`
	Lag, Anchor [2]float32
	Sprites     []byte // each is its stamp, X and Y, in four little-endian bytes each
}

// packMap drops the errors of its encoders, which write to memory and take every value here.
func packMap(m *mapfile.Map) []byte {
	stored := storedMap{Painted: m.Painted, Blocks: make([]storedBlock, len(m.Blocks))}
	for i, b := range m.Blocks {
		stored.Blocks[i] = storedBlock{
			Role:   b.Role,
			Ramp:   b.Ramp,
			Bare:   b.Bare,
			Name:   b.Name,
			At:     b.At.Array(),
			Size:   b.Size.Array(),
			Rotate: b.Rotate.Array(),
		}
	}
	if m.Art != nil {
		stored.storeArt(m.Art)
	}
	data, _ := cbor.Marshal(stored)
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	return encoder.EncodeAll(data, []byte(mapMark))
}

func (s *storedMap) storeArt(art *engine.Art) {
	s.Background = [4]uint8{art.Background.R, art.Background.G, art.Background.B, art.Background.A}
	for _, picture := range art.Images {
		var file bytes.Buffer
		_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture)
		s.Images = append(s.Images, file.Bytes())
	}
	for _, stamp := range art.Stamps {
		r := stamp.Source
		s.Stamps = append(s.Stamps, storedStamp{
			Image:   stamp.Image,
			Source:  [4]int{r.Min.X, r.Min.Y, r.Max.X, r.Max.Y},
			Across:  stamp.Across,
			Down:    stamp.Down,
			Opacity: stamp.Opacity,
		})
	}
	for _, layer := range art.Layers {
		sprites, _ := binary.Append(nil, binary.LittleEndian, layer.Sprites)
		s.Layers = append(s.Layers, storedLayer{Lag: layer.Lag, Anchor: layer.Anchor, Sprites: sprites})
	}
}

var errDamagedMap = errors.New("the host's map is damaged; use the same release as the host")

func unpackMap(packed []byte) (*mapfile.Map, error) {
	decoder, _ := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(mostUnpacked))
	decoding, _ := cbor.DecOptions{MaxArrayElements: mapfile.MaxBlocks, UTF8: cbor.UTF8DecodeInvalid}.DecMode()
	var stored storedMap
	data, err := decoder.DecodeAll(packed, nil)
	if err != nil || decoding.Unmarshal(data, &stored) != nil {
		return nil, errDamagedMap
	}
	vec := func(xyz [3]float64) geom.Vec { return geom.V(xyz[0], xyz[1], xyz[2]) }
	m := &mapfile.Map{Painted: stored.Painted, Blocks: make([]mapfile.Block, len(stored.Blocks))}
	for i, b := range stored.Blocks {
		m.Blocks[i] = mapfile.Block{
			Role:   b.Role,
			Ramp:   b.Ramp,
			Bare:   b.Bare,
			Name:   b.Name,
			At:     vec(b.At),
			Size:   vec(b.Size),
			Rotate: vec(b.Rotate),
		}
	}
	if len(stored.Layers) > 0 {
		m.Art, err = stored.loadArt()
	}
	if err != nil || slices.ContainsFunc(m.Blocks, isUnsound) {
		return nil, errDamagedMap
	}
	return m, nil
}

func isUnsound(b mapfile.Block) bool {
	return b.Role == mapfile.Ignored || b.Role > mapfile.Checkpoint ||
		!mapfile.InRange(b.At) || !mapfile.InRange(b.Size) || !mapfile.InRange(b.Rotate) ||
		min(b.Size.X, b.Size.Y, b.Size.Z) < mapfile.Thinnest
}

func (s *storedMap) loadArt() (*engine.Art, error) {
	art := &engine.Art{Background: color.RGBA{s.Background[0], s.Background[1], s.Background[2], s.Background[3]}}
	pixelsLeft := mapfile.MaxPixels
	for _, file := range s.Images {
		picture, err := mapfile.DecodeImage(file, pixelsLeft)
		if err != nil {
			return nil, err
		}
		pixelsLeft -= len(picture.Pix) / 4
		art.Images = append(art.Images, picture)
	}
	for _, stamp := range s.Stamps {
		source := image.Rect(stamp.Source[0], stamp.Source[1], stamp.Source[2], stamp.Source[3])
		if stamp.Image < 0 || stamp.Image >= len(art.Images) || source.Empty() || !source.In(art.Images[stamp.Image].Rect) {
			return nil, errDamagedMap
		}
		art.Stamps = append(art.Stamps, engine.Stamp{
			Image:   stamp.Image,
			Source:  source,
			Across:  stamp.Across,
			Down:    stamp.Down,
			Opacity: stamp.Opacity,
		})
	}
	for _, layer := range s.Layers {
		sprites := make([]engine.Sprite, len(layer.Sprites)/binary.Size(engine.Sprite{}))
		_, err := binary.Decode(layer.Sprites, binary.LittleEndian, sprites)
		if err != nil || slices.ContainsFunc(sprites, func(s engine.Sprite) bool { return uint64(s.Stamp) >= uint64(len(art.Stamps)) }) {
			return nil, errDamagedMap
		}
		art.Layers = append(art.Layers, engine.ArtLayer{Sprites: sprites, Lag: layer.Lag, Anchor: layer.Anchor})
	}
	return art, nil
}
