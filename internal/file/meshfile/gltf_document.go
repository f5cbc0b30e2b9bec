package meshfile

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
)

// A document is the parts of glTF's JSON that give shape and colour.
type document struct {
	Asset              struct{ Version, MinVersion string }
	ExtensionsRequired []string
	Scene              *int
	Scenes             []struct{ Nodes []int }
	Nodes              []node
	Meshes             []gltfMesh
	Materials          []material
	Accessors          []accessorSpec
	BufferViews        []bufferView
	Buffers            []buffer
	Animations         []struct{}
}

type node struct {
	Name                                 string
	Children                             []int
	Mesh, Skin                           *int
	Matrix, Translation, Rotation, Scale numbers
	Weights                              numbers
	Extensions                           struct {
		Instancing *struct {
			Attributes struct{ Translation, Rotation, Scale *int }
		} `json:"EXT_mesh_gpu_instancing"`
		Visibility struct{ Visible *bool } `json:"KHR_node_visibility"`
	}
}

func (n *node) hidden() bool {
	visible := n.Extensions.Visibility.Visible
	return visible != nil && !*visible
}

type gltfMesh struct {
	Primitives []primitiveSpec
	Weights    numbers
}

type primitiveSpec struct {
	Attributes              attributes
	Indices, Material, Mode *int
	Targets                 []attributes
}

type attributes struct {
	Position *int
	Color    *int `json:"COLOR_0"`
}

type material struct {
	PBRMetallicRoughness struct {
		BaseColorFactor  numbers
		BaseColorTexture *struct{}
	}
	Extensions struct {
		Glossy struct{ DiffuseFactor numbers } `json:"KHR_materials_pbrSpecularGlossiness"`
	}
}

type accessorSpec struct {
	BufferView                       *int
	ByteOffset, ComponentType, Count int
	Normalized                       bool
	Type                             string
	Sparse                           *struct {
		Count           int
		Indices, Values struct{ BufferView, ByteOffset, ComponentType int }
	}
}

type bufferView struct{ Buffer, ByteOffset, ByteLength, ByteStride int }

type buffer struct {
	URI        string
	ByteLength int
}

// maxJSONValues bounds the memory that decoding takes, which is far more than the text's.
const maxJSONValues = 4_000_000

const exportAgain = "export it again"

// splitGLB returns the two chunks of a binary file.
func splitGLB(data []byte) (text, bin []byte, err error) {
	const header, chunkHeader = 12, 8
	cutShort := errors.New("the file is cut short; " + exportAgain + ", or wait until it has been written")
	if len(data) < header+chunkHeader {
		return nil, nil, cutShort
	}
	le := binary.LittleEndian
	if version := le.Uint32(data[4:]); version != 2 {
		return nil, nil, fmt.Errorf("this is version %d of binary glTF; export it as glTF 2.0", version)
	}
	length := uint64(le.Uint32(data[8:]))
	if length > uint64(len(data)) || length < header {
		return nil, nil, cutShort
	}
	for rest := data[header:length]; len(rest) >= chunkHeader; {
		size := uint64(le.Uint32(rest))
		kind := string(rest[4:chunkHeader])
		rest = rest[chunkHeader:]
		if size > uint64(len(rest)) {
			return nil, nil, cutShort
		}
		if kind == "JSON" && text == nil {
			text = bytes.TrimRight(rest[:size], "\x00")
		} else if kind == "BIN\x00" && bin == nil {
			bin = rest[:size]
		}
		rest = rest[size:]
	}
	if text == nil {
		return nil, nil, errors.New("it has no JSON chunk; " + exportAgain)
	}
	return text, bin, nil
}

// decode reads the JSON, and returns the line of any mistake.
func (d *document) decode(text []byte) (line int, err error) {
	if bytes.Count(text, []byte(",")) > maxJSONValues {
		return 0, fmt.Errorf("its JSON has over %d values; join its objects into fewer meshes", maxJSONValues)
	}
	lineAt := func(offset int64) int { return 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n")) }
	err = json.Unmarshal(text, d)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && strings.HasPrefix(wrong.Value, "number") {
		*d = document{}
		text = plainIntegers(text)
		err = json.Unmarshal(text, d)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return lineAt(syntax.Offset), fmt.Errorf("this is not the JSON of glTF: %w; mend this line, or %s", err, exportAgain)
	}
	if errors.Is(err, errNumbers) {
		return 0, err
	}
	if !strings.HasPrefix(d.Asset.Version, "2.") || d.Asset.MinVersion != "" && d.Asset.MinVersion != "2.0" {
		return 0, fmt.Errorf("asset: its version is %q; export it as glTF 2.0", clipped(max(d.Asset.Version, d.Asset.MinVersion)))
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return lineAt(wrong.Offset), fmt.Errorf("%s: glTF allows no %s here; mend it, or %s", wrong.Field, clipped(wrong.Value), exportAgain)
	}
	return 0, err
}

// checkExtension refuses a required extension that would change the shape in a way that we cannot follow.
func checkExtension(name string) error {
	remedy := "export it again with that extension turned off"
	switch name {
	case "KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "KHR_node_visibility":
		return nil
	case "KHR_animation_pointer", "KHR_node_hoverability", "KHR_node_selectability": // nothing is played or picked
		return nil
	case "KHR_draco_mesh_compression":
		remedy = "export it without Draco: in Blender's glTF exporter, untick Compression, under Data"
	case "EXT_meshopt_compression", "KHR_meshopt_compression":
		remedy = "export it without meshopt compression: leave -c and -cc off gltfpack's command"
	}
	for _, looksOnly := range []string{"KHR_materials_", "KHR_texture_", "EXT_texture_", "MSFT_texture_", "KHR_lights_", "EXT_lights_"} {
		if strings.HasPrefix(name, looksOnly) {
			return nil
		}
	}
	return fmt.Errorf("it requires the extension %s, which Footfall lacks; %s", tomlfile.Printable(clipped(name)), remedy)
}

// item returns what an index names in one of the document's lists.
func item[T any](list []T, name string, index int) (*T, error) {
	if index < 0 || index >= len(list) {
		return nil, fmt.Errorf("there is no %s %d, as the file has %d; %s", name, index, len(list), exportAgain)
	}
	return &list[index], nil
}
