package meshfile_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image/color"
	"strings"
	"testing"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/meshfile"
)

func packed[T uint8 | int16 | uint16 | uint32 | float32](values ...T) string {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return string(data)
}

// squareBuffer holds a floor of 2 m by 2 m that faces up, in each way that glTF can.
var squareBuffer = packed[float32](0, 0, 0, 0, 0, 2, 2, 0, 2, 2, 0, 0) + // view 0
	packed[uint32](0, 1, 2, 0, 2, 3) + packed[uint16](0, 1, 2, 0, 2, 3) + packed[uint8](0, 1, 2, 0, 2, 3, 0, 1, 3, 2, 0, 0) + // 1 to 3
	packed[int16](9, 9, 0, 0, 0, 9, 9, 9, 0, 0, 2, 9, 9, 9, 2, 0, 2, 9, 9, 9, 2, 0, 0, 9) + // 4, interleaved
	packed[uint8](1, 2, 3, 0) // 5

const squareViews = `"bufferViews": [
	{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 24}, {"buffer": 0, "byteOffset": 72, "byteLength": 12},
	{"buffer": 0, "byteOffset": 84, "byteLength": 12}, {"buffer": 0, "byteOffset": 96, "byteLength": 48, "byteStride": 12},
	{"buffer": 0, "byteOffset": 144, "byteLength": 4}],
"accessors": [
	{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
	{"bufferView": 1, "componentType": 5125, "count": 6, "type": "SCALAR"},
	{"bufferView": 2, "componentType": 5123, "count": 6, "type": "SCALAR"},
	{"bufferView": 3, "componentType": 5121, "count": 6, "type": "SCALAR"},
	{"bufferView": 3, "byteOffset": 6, "componentType": 5121, "count": 4, "type": "SCALAR"},
	{"bufferView": 4, "byteOffset": 4, "componentType": 5122, "count": 4, "type": "VEC3"},
	{"componentType": 5126, "count": 4, "type": "VEC3", "sparse": {"count": 3,
		"indices": {"bufferView": 5, "componentType": 5121}, "values": {"bufferView": 0, "byteOffset": 12}}},
	{"componentType": 5126, "count": 15000000, "type": "VEC3"}]`

const (
	plainSquare = `{"attributes": {"POSITION": 0}, "indices": 1}`
	oneNode     = `{"mesh": 0}`
)

// gltf returns a document whose default scene is node 0.
func gltf(primitives, nodes, uri string) string {
	return fmt.Sprintf(`{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
"nodes": [%s], "meshes": [{"primitives": [%s]}],
"materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.2159, 0, 1]}}],
"buffers": [{"byteLength": 148, "uri": %q}], %s}`, nodes, primitives, uri, squareViews)
}

func glb(text, bin string) string {
	text += strings.Repeat(" ", -len(text)&3)
	chunks := packed(uint32(len(text))) + "JSON" + text + packed(uint32(len(bin))) + "BIN\x00" + bin
	return "glTF" + packed(2, uint32(12+len(chunks))) + chunks
}

func scene(primitives, nodes string) folder {
	return folder{"a.glb": glb(gltf(primitives, nodes, ""), squareBuffer)}
}

var squarePrimitives = map[string]string{
	"32-bit indices": plainSquare,
	"16-bit indices": `{"attributes": {"POSITION": 0}, "indices": 2}`,
	"8-bit indices":  `{"attributes": {"POSITION": 0}, "indices": 3, "mode": 4}`,
	"strip":          `{"attributes": {"POSITION": 0}, "indices": 4, "mode": 5}`,
	"fan":            `{"attributes": {"POSITION": 0}, "mode": 6}`,
	"stride":         `{"attributes": {"POSITION": 5}, "indices": 1}`,
	"sparse":         `{"attributes": {"POSITION": 6}, "indices": 1}`,
	"beside lines":   `{"attributes": {"POSITION": 0}, "mode": 1},` + plainSquare,
}

func wantFloor(t *testing.T, name string, m *meshfile.Mesh, area float64, low, high geom.Vec) {
	t.Helper()
	total, directed := areas(m)
	if b := bounds(m); !near(total, area) || !near(directed.Y, area) || b.Min.Dist(low) > 1e-6 || b.Max.Dist(high) > 1e-6 {
		t.Errorf("%s: area %v, of which %v faces up, in %v; want %v from %v to %v", name, total, directed.Y, b, area, low, high)
	}
}

func TestEveryWayToStoreASquareGivesTheSameOne(t *testing.T) {
	for name, primitive := range squarePrimitives {
		wantFloor(t, name, scene(primitive, oneNode).must(t, "a.glb"), 4, geom.Vec{}, geom.V(2, 0, 2))
	}
	embedded := "data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString([]byte(squareBuffer))
	for _, uri := range []string{embedded, "bin/caf%C3%A9%20floor.bin", `bin\café floor.bin`} {
		f := folder{"in/a.gltf": notepad(gltf(plainSquare, oneNode, uri)), "in/bin/café floor.bin": squareBuffer}
		wantFloor(t, uri, f.must(t, "in/a.gltf"), 4, geom.Vec{}, geom.V(2, 0, 2))
	}
}

var trees = []struct {
	name, nodes string
	area        float64
	low, high   geom.Vec
}{
	{"scaled, turned, then shifted", `{"mesh": 0, "translation": [10, 1, 0], "rotation": [0, 0.70710678, 0, 0.70710678], "scale": [3, 1, 1]}`, 12, geom.V(10, 1, -6), geom.V(12, 1, 0)},
	{"matrix", `{"mesh": 0, "matrix": [0,0,-3,0, 0,1,0,0, 1,0,0,0, 10,1,0,1]}`, 12, geom.V(10, 1, -6), geom.V(12, 1, 0)},
	{"mirrored parent", `{"children": [1], "scale": [-1, 1, 1]}, {"mesh": 0, "translation": [5, 0, 0]}`, 4, geom.V(-7, 0, 0), geom.V(-5, 0, 2)},
	{"instances, and one outside the scene", `{"mesh": 0, "children": [1]}, {"mesh": 0, "translation": [0, 3, 0]}, {"mesh": 0, "translation": [99, 0, 0]}`, 8, geom.Vec{}, geom.V(2, 3, 2)},
	{"GPU instances", `{"mesh": 0, "scale": [2, 1, 1], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}`, 32, geom.Vec{}, geom.V(8, 0, 4)},
	{"morphed", `{"mesh": 0, "weights": [0.5]}`, 9, geom.Vec{}, geom.V(3, 0, 3)},
}

const morphingSquare = `{"attributes": {"POSITION": 0, "COLOR_0": 5}, "indices": 1, "material": 0, "targets": [{"POSITION": 6}]}`

func TestNodesPlaceTheirMeshes(t *testing.T) {
	for _, tree := range trees {
		wantFloor(t, tree.name, scene(morphingSquare, tree.nodes).must(t, "a.glb"), tree.area, tree.low, tree.high)
	}
}

const spawnNodes = `{"mesh": 0, "children": [1], "translation": [0, 1, 0]}, {"name": "Spawn", "translation": [1, 0, 1], "rotation": [0, 1, 0, 0]}`

func TestBaseColourAndSpawn(t *testing.T) {
	m := scene(plainSquare+`, {"attributes": {"POSITION": 0}, "indices": 1, "material": 0}`, spawnNodes).must(t, "a.glb")
	// 21.59% of the light is the middle of sRGB's scale.
	if want := (color.RGBA{255, 128, 0, 255}); m.Colors[1] != (color.RGBA{}) || m.Colors[2] != want {
		t.Errorf("colours %v, want none and then %v", m.Colors, want)
	}
	if want := (meshfile.Marker{At: geom.V(1, 1, 1), Facing: geom.Vec{X: -1}}); *m.Spawn != want {
		t.Errorf("spawn %+v, want %+v", m.Spawn, want)
	}
}

func TestHiddenNodesAreLeftOutWithAllUnderThem(t *testing.T) {
	const hidden, shown = `"extensions": {"KHR_node_visibility": {"visible": false}}`, `"extensions": {"KHR_node_visibility": {"visible": true}}`
	const nodes = `{"mesh": 0, "children": [1], "extensions": {"KHR_node_visibility": {}}},
		{"mesh": 0, "children": [2, 3], "translation": [0, 3, 0], ` + hidden + `},
		{"mesh": 0, ` + shown + `},
		{"mesh": 0, "name": "spawn", "translation": [1, 0, 1]}`
	for _, list := range []string{"extensionsUsed", "extensionsRequired"} {
		text := strings.Replace(gltf(plainSquare, nodes, "b.bin"), `"scene": 0`, `"`+list+`": ["KHR_node_visibility"]`, 1)
		m := folder{"a.gltf": text, "b.bin": squareBuffer}.must(t, "a.gltf")
		wantFloor(t, list, m, 4, geom.Vec{}, geom.V(2, 0, 2))
		if want := (meshfile.Marker{At: geom.V(1, 3, 1), Facing: geom.Vec{X: 1}}); m.Spawn == nil || *m.Spawn != want {
			t.Errorf("%s: the hidden spawn is %+v, want %+v", list, m.Spawn, want)
		}
		if len(m.Notes) != 1 || !strings.Contains(m.Notes[0], "hidden nodes") {
			t.Errorf("%s: notes %q", list, m.Notes)
		}
	}
	_, err := scene(plainSquare, `{"mesh": 0, `+hidden+`}`).read("a.glb")
	refused(t, err, "all its meshes are hidden")
}

func TestAGLTFsMistakesAreNamed(t *testing.T) {
	for _, c := range []struct{ old, edited, want string }{
		{`"scene": 0`, `"extensionsRequired": ["KHR_materials_unlit", "KHR_draco_mesh_compression"]`, "KHR_draco_mesh_compression, which Footfall lacks; export it without Draco"},
		{`"scene": 0`, `"extensionsRequired": ["ACME_fog"]`, "ACME_fog"},
		{`"scene": 0`, `"scene": 4`, "no scene 4"},
		{`"2.0"`, `"1.0"`, "export it as glTF 2.0"},
		{`{"mesh": 0}`, `{"mesh": 0,}`, "a.gltf:2: this is not the JSON"},
		{`{"mesh": 0}`, `{"mesh": "floor"}`, "a.gltf:2: Nodes.Mesh"},
		{`{"mesh": 0}`, `{"mesh": 3, "name": "Yard"}`, `node 0 ("Yard"): there is no mesh 3`},
		{`{"mesh": 0}`, `{"children": [1]}, {"children": [0]}`, "its own ancestor"},
		{`{"mesh": 0}`, `{"mesh": 0, "scale": [1e300, 1, 1]}`, "check the object's scale"},
		{`{"mesh": 0}`, `{"mesh": 0, "scale": [2]}`, "scale 3"},
		{`{"mesh": 0}`, `{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 7}}}}`, "over 5000000 triangles"},
		{`"count": 4`, `"count": 5`, "accessor 0: its 5 elements run past"},
		{`"count": 4`, `"count": 3`, "no vertex 3"},
		{`"count": 6`, `"count": 4000000000`, "over the limit"},
		{`"byteLength": 148`, `"byteLength": 200`, "buffer 0: it is cut short"},
		{`"byteLength": 148`, `"byteLength": 2000000000`, "512 MB"},
		{`b.bin`, `gone.bin`, "a.gltf: buffer 0: no such file"},
		{`b.bin`, `https://example.invalid/b.bin`, "fetches nothing"},
		{`b.bin`, `%5C%5Cexample.invalid/b.bin`, "fetches nothing"},
	} {
		_, err := folder{"a.gltf": strings.Replace(gltf(plainSquare, oneNode, "b.bin"), c.old, c.edited, 1), "b.bin": squareBuffer}.read("a.gltf")
		refused(t, err, c.want)
	}
}

func TestAHalfWrittenGLBIsRefused(t *testing.T) {
	whole := scene(plainSquare, oneNode)["a.glb"]
	for length := range len(whole) {
		if _, err := (folder{"a.glb": whole[:length]}).read("a.glb"); err == nil {
			t.Fatalf("%d bytes of %d were accepted", length, len(whole))
		}
	}
}

func TestGLTFNumbersAsOtherLanguagesWriteThem(t *testing.T) {
	const nodes = `{"name": "a \"1.0", "mesh": %s, "translation": [%s, 0, 0]}`
	want := bounds(scene(plainSquare, fmt.Sprintf(nodes, "0", "25")).must(t, "a.glb"))
	if got := bounds(scene(plainSquare, fmt.Sprintf(nodes, "0.0e3", "2.5e1")).must(t, "a.glb")); got != want {
		t.Errorf("with decimals for integers it spans %v, want %v", got, want)
	}
	_, err := scene(plainSquare, fmt.Sprintf(nodes, "0.5", "0")).read("a.glb")
	refused(t, err, "allows no number 0.5")
	_, err = scene(plainSquare, fmt.Sprintf(nodes, "0", "null")).read("a.glb")
	refused(t, err, "[null, 0, 0] is not a list of numbers")
}

// FuzzGLTF wraps its text in a container too, since a change of length would otherwise spoil nearly every one.
func FuzzGLTF(f *testing.F) {
	// The count is lowered so that the time goes on many small files.
	add := func(text string) { f.Add(strings.Replace(text, "15000000", "15", 1), squareBuffer) }
	for _, primitive := range squarePrimitives {
		add(gltf(primitive, spawnNodes, "b.bin"))
	}
	for _, tree := range trees {
		add(gltf(morphingSquare, tree.nodes, ""))
	}
	add(gltf(plainSquare, oneNode, "data:;base64,"+base64.StdEncoding.EncodeToString([]byte(squareBuffer))))
	f.Add(scene(plainSquare, oneNode)["a.glb"], "")
	f.Fuzz(func(t *testing.T, text, bin string) {
		if !strings.HasPrefix(text, "glTF") && len(bin)%2 == 0 {
			text = glb(text, bin)
		}
		m, err := folder{"a.gltf": text, "b.bin": bin}.read("a.gltf")
		sound(t, m, err)
	})
}
