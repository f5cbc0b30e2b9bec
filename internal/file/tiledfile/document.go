package tiledfile

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/footfall/internal/file/mapfile"
)

// The types here hold either of Tiled's two spellings. Where XML and JSON differ in
// more than syntax, a field is tagged for only one, or its type reads both.

type document struct {
	XMLName         xml.Name  `json:"-"`
	Type            string    `json:"type"            xml:"-"`
	Orientation     string    `json:"orientation"     xml:"orientation,attr"`
	Width           int       `json:"width"           xml:"width,attr"`
	TileWidth       float64   `json:"tilewidth"       xml:"tilewidth,attr"`
	TileHeight      float64   `json:"tileheight"      xml:"tileheight,attr"`
	Background      string    `json:"backgroundcolor" xml:"backgroundcolor,attr"`
	ParallaxOriginX float64   `json:"parallaxoriginx" xml:"parallaxoriginx,attr"`
	ParallaxOriginY float64   `json:"parallaxoriginy" xml:"parallaxoriginy,attr"`
	Tilesets        []tileset `json:"tilesets"        xml:"tileset"`
	Layers          []layer   `json:"layers"          xml:",any"`
}

// described is what any part of a map may say about itself. Tiled 1.9 wrote a class where the others write a type.
type described struct {
	Name       string     `json:"name"       xml:"name,attr"`
	Class      string     `json:"class"      xml:"class,attr"`
	Type       string     `json:"type"       xml:"type,attr"`
	Properties properties `json:"properties" xml:"properties>property"`
}

type layer struct {
	described
	pictured
	XMLName   xml.Name `json:"-"`
	Visible   *bool    `json:"visible"   xml:"visible,attr"`
	Opacity   *float64 `json:"opacity"   xml:"opacity,attr"`
	OffsetX   float64  `json:"offsetx"   xml:"offsetx,attr"`
	OffsetY   float64  `json:"offsety"   xml:"offsety,attr"`
	ParallaxX *float64 `json:"parallaxx" xml:"parallaxx,attr"`
	ParallaxY *float64 `json:"parallaxy" xml:"parallaxy,attr"`
	RepeatX   bool     `json:"repeatx"   xml:"repeatx,attr"`

	Width       int      `json:"width"       xml:"width,attr"`
	Height      int      `json:"height"      xml:"height,attr"`
	Compression string   `json:"compression" xml:"-"`
	Data        cellData `json:"data"        xml:"data"`
	Chunks      []chunk  `json:"chunks"      xml:"-"`

	DrawOrder string   `json:"draworder" xml:"draworder,attr"`
	Objects   []object `json:"objects"   xml:"object"`
	Layers    []layer  `json:"layers"    xml:",any"`
}

type chunk struct {
	X      int      `json:"x"`
	Y      int      `json:"y"`
	Width  int      `json:"width"`
	Height int      `json:"height"`
	Data   cellData `json:"data"`
}

// An object's pointers are nil where it leaves a value to its template.
type object struct {
	described
	Template string    `json:"template" xml:"template,attr"`
	X        float64   `json:"x"        xml:"x,attr"`
	Y        float64   `json:"y"        xml:"y,attr"`
	Width    *float64  `json:"width"    xml:"width,attr"`
	Height   *float64  `json:"height"   xml:"height,attr"`
	Rotation *float64  `json:"rotation" xml:"rotation,attr"`
	Visible  *bool     `json:"visible"  xml:"visible,attr"`
	GID      uint32    `json:"gid"      xml:"gid,attr"`
	Ellipse  flag      `json:"ellipse"  xml:"ellipse"`
	Capsule  flag      `json:"capsule"  xml:"capsule"`
	Point    flag      `json:"point"    xml:"point"`
	Text     *struct{} `json:"text"    xml:"text"`
	Polygon  points    `json:"polygon"  xml:"polygon"`
	Polyline points    `json:"polyline" xml:"polyline"`

	tilesets []tileset // those that its GID counts through
}

type template struct {
	Tileset *tileset `json:"tileset" xml:"tileset"`
	Object  *object  `json:"object"  xml:"object"`
}

type tileset struct {
	described
	pictured
	FirstGID   uint32        `json:"firstgid"        xml:"firstgid,attr"`
	Source     string        `json:"source"          xml:"source,attr"`
	TileWidth  int           `json:"tilewidth"       xml:"tilewidth,attr"`
	TileHeight int           `json:"tileheight"      xml:"tileheight,attr"`
	Spacing    int           `json:"spacing"         xml:"spacing,attr"`
	Margin     int           `json:"margin"          xml:"margin,attr"`
	Columns    int           `json:"columns"         xml:"columns,attr"`
	Alignment  string        `json:"objectalignment" xml:"objectalignment,attr"`
	RenderSize string        `json:"tilerendersize"  xml:"tilerendersize,attr"`
	Offset     mapfile.Point `json:"tileoffset"      xml:"tileoffset"`
	Tiles      tiles         `json:"tiles"           xml:"tile"`
	// OldProperties is where JSON had its tiles' properties before Tiled 1.2.
	OldProperties map[uint32]properties `json:"tileproperties" xml:"-"`

	path string // of the file that it is in
	byID map[uint32]*tile
	err  error // why its own file could not be read
}

type tile struct {
	described
	pictured
	ID uint32 `json:"id" xml:"id,attr"`
	// X, Y, Width and Height are the part of its own image that it shows.
	X         int `json:"x"      xml:"x,attr"`
	Y         int `json:"y"      xml:"y,attr"`
	Width     int `json:"width"  xml:"width,attr"`
	Height    int `json:"height" xml:"height,attr"`
	Collision struct {
		Objects []object `json:"objects" xml:"object"`
	} `json:"objectgroup" xml:"objectgroup"`
}

// pictured is the image of a tileset, a tile or a layer.
type pictured struct {
	Image       imageFile `json:"image"            xml:"image"`
	ImageWidth  int       `json:"imagewidth"       xml:"-"`
	ImageHeight int       `json:"imageheight"      xml:"-"`
	Transparent string    `json:"transparentcolor" xml:"-"`
}

type imageFile struct {
	Source      string `xml:"source,attr"`
	Width       int    `xml:"width,attr"`
	Height      int    `xml:"height,attr"`
	Transparent string `xml:"trans,attr"`
}

func (f *imageFile) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, &f.Source) }

// A flag is a boolean in JSON, and in XML an element that is there or not.
type flag bool

func (f *flag) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	*f = true
	return d.Skip()
}

type points []mapfile.Point

func (p *points) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	for pair := range strings.FieldsSeq(attribute(start, "points")) {
		first, second, _ := strings.Cut(pair, ",")
		x, errX := strconv.ParseFloat(first, 64)
		y, errY := strconv.ParseFloat(second, 64)
		if errX != nil || errY != nil {
			return fmt.Errorf("%.40q is not a point such as 16,32", pair)
		}
		*p = append(*p, mapfile.Point{X: x, Y: y})
	}
	return d.Skip()
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

type properties []mapfile.Property

// UnmarshalJSON also reads the object that Tiled wrote in place of a list before 1.2.
func (p *properties) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*[]mapfile.Property)(p))
	}
	var byName map[string]mapfile.Value
	err := json.Unmarshal(data, &byName)
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		*p = append(*p, mapfile.Property{Name: name, Value: byName[name]})
	}
	return err
}

type tiles []tile

// UnmarshalJSON also reads the object that Tiled wrote in place of a list before 1.2.
func (t *tiles) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*[]tile)(t))
	}
	var byID map[uint32]tile
	err := json.Unmarshal(data, &byID)
	for id, entry := range byID {
		entry.ID = id
		*t = append(*t, entry)
	}
	return err
}

// decodeFile fills a value from a file of either spelling.
func decodeFile(path string, options *mapfile.Options, into any) error {
	text, err := options.Text(path)
	if err != nil {
		return err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		return mapfile.DecodeJSON(path, text, into)
	}
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil } // it is UTF-8 by now
	err = decoder.Decode(into)
	if err == nil {
		return nil
	}
	reason := err.Error()
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		reason = "this is not valid XML (" + syntax.Msg + ")"
	} else if number, ok := errors.AsType[*strconv.NumError](err); ok {
		reason = fmt.Sprintf("%.40q is not a value that Tiled writes here", number.Num)
	}
	line, _ := decoder.InputPos()
	return mapfile.Errorf(path, line, "%s; save it again from Tiled", reason)
}
