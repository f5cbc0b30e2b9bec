package tiledfile

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/klauspost/compress/zstd"

	"example.com/footfall/internal/file/mapfile"
)

// cellData is the cells of a layer or a chunk, as they were written.
type cellData struct {
	text  []byte   // numbers between commas, or base64
	cells []uint32 // if each had an element of its own
	// XML has these here, and JSON has them in the layer.
	encoding, compression string
	chunks                []chunk
}

func (c *cellData) UnmarshalJSON(data []byte) error {
	if data[0] == '[' {
		c.text = bytes.Clone(data[1 : len(data)-1])
		c.encoding = "csv"
		return nil
	}
	var text string
	err := json.Unmarshal(data, &text)
	c.text = []byte(text)
	c.encoding = "base64"
	return err
}

// UnmarshalXML reads tokens itself, since a struct for each of a million tiles would take seconds.
func (c *cellData) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	c.encoding = attribute(start, "encoding")
	c.compression = attribute(start, "compression")
	for {
		token, err := d.Token()
		switch token := token.(type) {
		case xml.CharData:
			c.text = append(c.text, token...)
		case xml.EndElement:
			return nil
		case xml.StartElement:
			err = c.readChild(d, token, start.Name.Local == "data")
		}
		if err != nil {
			return err
		}
	}
}

func (c *cellData) readChild(d *xml.Decoder, child xml.StartElement, mayBeChunk bool) error {
	if child.Name.Local == "chunk" && mayBeChunk {
		var part chunk
		var errs [4]error
		part.X, errs[0] = strconv.Atoi(attribute(child, "x"))
		part.Y, errs[1] = strconv.Atoi(attribute(child, "y"))
		part.Width, errs[2] = strconv.Atoi(attribute(child, "width"))
		part.Height, errs[3] = strconv.Atoi(attribute(child, "height"))
		err := cmp.Or(errors.Join(errs[:]...), part.Data.UnmarshalXML(d, child))
		c.chunks = append(c.chunks, part)
		return err
	}
	if child.Name.Local == "tile" {
		gid, err := strconv.ParseUint(cmp.Or(attribute(child, "gid"), "0"), 10, 32)
		if err != nil {
			return err
		}
		c.cells = append(c.cells, uint32(gid))
	}
	return d.Skip()
}

// chunks returns the layer's cells in rectangles. A finite map's layer is one.
func (l *layer) chunks() []chunk {
	switch {
	case l.Chunks != nil:
		return l.Chunks
	case l.Data.chunks != nil:
		return l.Data.chunks
	case l.Data.cells == nil && len(bytes.TrimSpace(l.Data.text)) == 0: // an infinite layer with nothing in it
		return nil
	}
	return []chunk{{Width: l.Width, Height: l.Height, Data: l.Data}}
}

// A cellDecoder unpacks layers, and keeps its decompressor from one chunk to the next.
type cellDecoder struct{ zstd *zstd.Decoder }

func (d *cellDecoder) decode(l *layer, c *chunk) (cells []uint32, err error) {
	want := c.Width * c.Height
	switch encoding := cmp.Or(c.Data.encoding, l.Data.encoding); encoding {
	case "":
		cells = c.Data.cells
	case "csv":
		cells, err = parseCSV(c.Data.text, want)
	case "base64":
		cells, err = d.unpack(c.Data.text, cmp.Or(l.Compression, l.Data.compression), want)
	default:
		err = fmt.Errorf("its encoding, %.40q, is not csv or base64", encoding)
	}
	switch {
	case err != nil:
		return nil, err
	case len(cells) > want:
		return nil, fmt.Errorf("it holds more tiles than its size, %d by %d", c.Width, c.Height)
	case len(cells) < want:
		return nil, fmt.Errorf("it holds %d tiles, and its size is %d by %d", len(cells), c.Width, c.Height)
	}
	return cells, nil
}

// parseCSV stops at one cell more than is wanted.
func parseCSV(text []byte, want int) ([]uint32, error) {
	cells := make([]uint32, 0, min(want, len(text)))
	for field := range bytes.SplitSeq(bytes.TrimRight(text, ", \t\r\n"), []byte(",")) {
		gid, err := strconv.ParseUint(string(bytes.TrimSpace(field)), 10, 32)
		if err != nil {
			return nil, fmt.Errorf("tile %d, %.20q, is not a tile's number", len(cells)+1, bytes.TrimSpace(field))
		}
		cells = append(cells, uint32(gid))
		if len(cells) > want {
			break
		}
	}
	return cells, nil
}

// unpack stops at one cell more than is wanted, however much the data would grow to.
func (d *cellDecoder) unpack(text []byte, compression string, want int) ([]uint32, error) {
	packed, err := base64.StdEncoding.AppendDecode(nil, bytes.Join(bytes.Fields(text), nil))
	if err != nil {
		return nil, errors.New("its base64 is damaged")
	}
	var stream io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "zlib":
		stream, err = zlib.NewReader(stream)
	case "gzip":
		stream, err = gzip.NewReader(stream)
	case "zstd":
		stream, err = d.openZstd(stream)
	default:
		return nil, fmt.Errorf("its compression, %.40q, is not zlib, gzip or zstd", compression)
	}
	var data []byte
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(stream, 4*int64(want+1)))
	}
	if err != nil {
		return nil, fmt.Errorf("its %s data is damaged or unpacks too large (%w)", compression, err)
	}
	cells := make([]uint32, len(data)/4)
	for i := range cells {
		cells[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	return cells, nil
}

func (d *cellDecoder) openZstd(packed io.Reader) (stream io.Reader, err error) {
	if d.zstd == nil {
		// With no concurrency it starts no goroutine, and so needs no closing.
		d.zstd, err = zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(8*mapfile.MaxCells))
		if err != nil {
			return nil, err
		}
	}
	return d.zstd, d.zstd.Reset(packed)
}
