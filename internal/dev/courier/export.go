package courier

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"image"
	"image/png"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/footfall/geom"
)

// Export is a way of writing the courier. The zero value is the one that ships.
type Export struct {
	// Rename gives each bone and each clip another name. A clip that it gives no name is left out.
	Rename func(name string) string
	// Turn is the armature's, in degrees about X, then Y, then Z.
	Turn geom.Vec
	// Scale is the armature's.
	Scale float64
	// RootMotion makes the hips travel, where they would walk on the spot.
	RootMotion bool
	// Sides is how many vertices go round a limb.
	Sides int
	// Spares is how many more bones there are, which every clip moves.
	Spares int
}

// An object is a piece of glTF's JSON, which is written once and never read back.
type object = map[string]any

type writer struct {
	Export
	data             bytes.Buffer
	views, accessors []object
}

// GLB returns the file.
func (e Export) GLB() []byte {
	if e.Rename == nil {
		e.Rename = func(name string) string { return name }
	}
	w := &writer{Export: e}
	nodes, skin := w.skeleton()
	document := object{
		"asset":      object{"version": "2.0", "generator": "Footfall"},
		"scenes":     []object{{"nodes": []int{len(nodes) - 2, len(nodes) - 1}}},
		"nodes":      nodes,
		"skins":      []object{skin},
		"meshes":     []object{{"primitives": []object{w.primitive()}}},
		"animations": w.animations(),
		"materials":  []object{{"pbrMetallicRoughness": object{"baseColorTexture": object{"index": 0}, "metallicFactor": 0}}},
		"textures":   []object{{"source": 0}},
		"images":     []object{{"bufferView": w.view(texture()), "mimeType": "image/png"}},
	}
	document["accessors"] = w.accessors
	document["bufferViews"] = w.views
	document["buffers"] = []object{{"byteLength": w.data.Len()}}
	text, _ := json.Marshal(document) // it holds only numbers, strings and lists
	text = append(text, "   "[:-len(text)&3]...)

	word := func(file []byte, n int) []byte { return binary.LittleEndian.AppendUint32(file, uint32(n)) }
	file := word(word([]byte("glTF"), 2), 28+len(text)+w.data.Len())
	file = append(append(word(file, len(text)), "JSON"...), text...)
	return append(append(word(file, w.data.Len()), "BIN\x00"...), w.data.Bytes()...)
}

func (w *writer) view(data []byte) int {
	w.views = append(w.views, object{"buffer": 0, "byteOffset": w.data.Len(), "byteLength": len(data)})
	w.data.Write(data)
	w.data.Write(make([]byte, -len(data)&3))
	return len(w.views) - 1
}

var widths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

// floats rounds its numbers, so that every processor writes the same file.
func (w *writer) floats(kind string, numbers []float64) int {
	width := widths[kind]
	var data []byte
	low, high := make([]float32, width), make([]float32, width)
	for i, exact := range numbers {
		x := float32(math.Round(exact*(1<<16))/(1<<16) + 0)
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(x))
		if i < width {
			low[i], high[i] = x, x
		}
		low[i%width], high[i%width] = min(low[i%width], x), max(high[i%width], x)
	}
	const singleFloat = 5126
	w.accessors = append(w.accessors, object{
		"bufferView":    w.view(data),
		"componentType": singleFloat,
		"type":          kind,
		"count":         len(numbers) / width,
		"min":           low,
		"max":           high,
	})
	return len(w.accessors) - 1
}

func (w *writer) shorts(kind string, numbers []int) int {
	var data []byte
	for _, n := range numbers {
		data = binary.LittleEndian.AppendUint16(data, uint16(n))
	}
	const unsignedShort = 5123
	w.accessors = append(w.accessors, object{"bufferView": w.view(data), "componentType": unsignedShort, "type": kind, "count": len(numbers) / widths[kind]})
	return len(w.accessors) - 1
}

func quaternion(degrees geom.Vec) []float64 {
	q := mgl64.AnglesToQuat(mgl64.DegToRad(degrees.Z), mgl64.DegToRad(degrees.Y), mgl64.DegToRad(degrees.X), mgl64.ZYX)
	return []float64{q.X(), q.Y(), q.Z(), q.W}
}

// skeleton returns the bones' nodes, then the armature's, and then the mesh's.
func (w *writer) skeleton() (nodes []object, skin object) {
	bones := skeleton()
	for range w.Spares {
		bones = append(bones, bone{"spare", head, bones[head].at})
	}
	var joints []int
	var inverseBinds []float64
	for i, b := range bones {
		offset := b.at
		if b.parent >= 0 {
			offset = offset.Sub(bones[b.parent].at)
			children, _ := nodes[b.parent]["children"].([]int)
			nodes[b.parent]["children"] = append(children, i)
		}
		nodes = append(nodes, object{"name": w.Rename(b.name), "translation": offset.Array()})
		inverse := mgl64.Translate3D(-b.at.X, -b.at.Y, -b.at.Z)
		inverseBinds = append(inverseBinds, inverse[:]...)
		joints = append(joints, i)
	}
	size := cmp.Or(w.Scale, 1)
	nodes = append(nodes,
		object{"name": "armature", "children": []int{hips}, "rotation": quaternion(w.Turn), "scale": []float64{size, size, size}},
		object{"name": "courier", "mesh": 0, "skin": 0})
	return nodes, object{"joints": joints, "inverseBindMatrices": w.floats("MAT4", inverseBinds)}
}

const stripeWidth = 8

func texture() []byte {
	stripes := image.NewNRGBA(image.Rect(0, 0, stripeWidth*len(palette), stripeWidth))
	for y := range stripes.Rect.Dy() {
		for x := range stripes.Rect.Dx() {
			stripes.SetNRGBA(x, y, palette[x/stripeWidth])
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, stripes) // a buffer takes all that it is given
	return file.Bytes()
}

func (w *writer) primitive() object {
	m := mesh{sides: cmp.Or(w.Sides, 16)}
	m.addBody()
	var positions, normals, uvs, weights []float64
	var joints, indices []int
	for _, v := range m.vertices {
		positions = append(positions, v.at.X, v.at.Y, v.at.Z)
		normals = append(normals, v.normal.X, v.normal.Y, v.normal.Z)
		uvs = append(uvs, (float64(v.paint)+0.5)/float64(len(palette)), 0.5)
		second := v.blend.second
		if v.blend.share == 0 {
			second = 0
		}
		joints = append(joints, v.blend.first, second, 0, 0)
		weights = append(weights, 1-v.blend.share, v.blend.share, 0, 0)
	}
	for _, t := range m.triangles {
		indices = append(indices, t[:]...)
	}
	return object{
		"material": 0,
		"indices":  w.shorts("SCALAR", indices),
		"attributes": object{
			"POSITION":   w.floats("VEC3", positions),
			"NORMAL":     w.floats("VEC3", normals),
			"TEXCOORD_0": w.floats("VEC2", uvs),
			"JOINTS_0":   w.shorts("VEC4", joints),
			"WEIGHTS_0":  w.floats("VEC4", weights),
		},
	}
}

func (w *writer) animations() (all []object) {
	for _, c := range clips() {
		if name := w.Rename(c.name); name != "" {
			samplers, channels := w.keys(c)
			all = append(all, object{"name": name, "samplers": samplers, "channels": channels})
		}
	}
	return all
}

func (w *writer) keys(c clip) (samplers, channels []object) {
	const steps = 36
	var times, shifts []float64
	var turns [boneCount][]float64
	for i := range steps + 1 {
		phase := float64(i) / steps
		p := c.at(phase)
		if w.RootMotion {
			p.hips.Z += c.speed * c.seconds * phase
		}
		times = append(times, c.seconds*phase)
		shifts = append(shifts, p.hips.X, p.hips.Y, p.hips.Z)
		for bone, turn := range p.turns {
			turns[bone] = append(turns[bone], quaternion(turn)...)
		}
	}
	input := w.floats("SCALAR", times)
	add := func(bone int, path string, output int) {
		channels = append(channels, object{"sampler": len(samplers), "target": object{"node": bone, "path": path}})
		samplers = append(samplers, object{"input": input, "output": output})
	}
	add(hips, "translation", w.floats("VEC3", shifts))
	for bone := range boneCount + w.Spares {
		add(bone, "rotation", w.floats("VEC4", turns[bone%boneCount]))
	}
	return samplers, channels
}
