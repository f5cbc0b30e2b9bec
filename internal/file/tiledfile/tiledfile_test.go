package tiledfile_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"example.com/footfall/geom"
	"example.com/footfall/internal/dev/maptest"
	"example.com/footfall/internal/file/mapfile"
	"example.com/footfall/internal/file/tiledfile"
)

func packed(t testing.TB, compression string, data []byte) string {
	var out bytes.Buffer
	var w io.WriteCloser
	switch compression {
	case "":
		return base64.StdEncoding.EncodeToString(data)
	case "zlib":
		w = zlib.NewWriter(&out)
	case "gzip":
		w = gzip.NewWriter(&out)
	case "zstd":
		w, _ = zstd.NewWriter(&out)
	}
	if _, err := w.Write(data); err != nil || w.Close() != nil {
		t.Fatal("cannot compress", err)
	}
	return base64.StdEncoding.EncodeToString(out.Bytes())
}

// spellings returns maps, finite and infinite, that each hold some data in a layer of 2 by 2 whose corner is at tile (-2, 4).
func spellings(t testing.TB, data []byte) (maps []string) {
	const (
		xml  = `<map orientation="orthogonal" tilewidth="8" tileheight="8"><layer name="Solid" width="2" height="2" %s</layer></map>`
		json = `{"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8, "layers": [{"type": "tilelayer", "name": "Solid", "width": 2, "height": 2, %s}]}`
	)
	addXML := func(how, text string) {
		maps = append(maps,
			fmt.Sprintf(xml, `offsetx="-16" offsety="32"><data `+how+">\n  "+text+"\n</data>"),
			fmt.Sprintf(xml, `><data `+how+`><chunk x="-2" y="4" width="2" height="2">`+text+`</chunk></data>`))
	}
	addJSON := func(how, value string) {
		maps = append(maps,
			fmt.Sprintf(json, how+`"offsetx": -16, "offsety": 32, "data": `+value),
			fmt.Sprintf(json, how+`"chunks": [{"x": -2, "y": 4, "width": 2, "height": 2, "data": `+value+`}]`))
	}
	for _, compression := range []string{"", "zlib", "gzip", "zstd"} {
		text := packed(t, compression, data)
		addXML(`encoding="base64" compression="`+compression+`"`, text)
		addJSON(`"encoding": "base64", "compression": "`+compression+`", `, `"`+text+`"`)
	}
	if len(data) == len(lowerRow) {
		addXML(`encoding="csv"`, "0,0,\n1,2147483649")
		addXML("", `<tile/><tile gid="0"/><tile gid="1"/><tile gid="2147483649"/>`)
		addJSON("", "[0, 0, 1, 2147483649]")
	}
	return maps
}

var lowerRow = []byte{0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0x80}

func TestEveryEncodingGivesTheSameBlock(t *testing.T) {
	want := []mapfile.Block{{Role: mapfile.Solid, At: geom.V(-1, -5.5, 0), Size: geom.V(2, 1, mapfile.Depth)}}
	for _, text := range spellings(t, lowerRow) {
		m, err := tiledfile.Read("map", maptest.Holding(text))
		if err != nil || !slices.Equal(m.Blocks, want) {
			t.Errorf("%s\ngives %+v, %v", text, m, err)
		}
	}
}

func TestALayerThatUnpacksTooLargeIsRefused(t *testing.T) {
	for _, text := range spellings(t, make([]byte, 1<<16)) {
		_, err := tiledfile.Read("map", maptest.Holding(text))
		if err == nil || !strings.Contains(err.Error(), "more tiles than its size, 2 by 2") {
			t.Errorf("%.200s\ngives %v", text, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	maptest.Fuzz(f, tiledfile.Read, append(spellings(f, lowerRow), `<map orientation="orthogonal" tilewidth="8" tileheight="8">
<tileset firstgid="1" tilewidth="8" tileheight="9" objectalignment="top"><tile id="0" type="slope"><objectgroup><object width="3" height="4"/></objectgroup></tile></tileset>
<group name="Walls" offsetx="2"><objectgroup><object gid="1" rotation="30"/><object name="hero"><point/></object>
<object width="9" height="5"><ellipse/></object><object type="lava"><polygon points="0,0 9,1 4,7"/></object>
<object><polyline points="0,0 9,1"/></object></objectgroup></group></map>`)...)
}
