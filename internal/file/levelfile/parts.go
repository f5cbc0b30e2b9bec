package levelfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image/color"
	"math"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/mapfile"
	"example.com/footfall/internal/file/meshfile"
	"example.com/footfall/internal/file/tomlfile"
)

// Part is a level's text, a mesh that the next text names, or the blocks and art of a map.
type Part struct {
	Text []byte
	// File is where the text was written, if a person wrote it.
	File string
	Name string
	Mesh *meshfile.Mesh
	Map  *mapfile.Map
}

// meshMark starts a packed mesh. No TOML starts so.
const meshMark = "\x00\x00mesh"

type meshHeader struct {
	NameBytes, Vertices, Triangles, Colors uint32
	HasSpawn, HasBody                      bool
	At, Facing                             geom.Vec
	Body                                   geom.Bounds
}

// Pack returns the parts as a host sends them, and as a recording keeps them for good.
// A mesh keeps every bit, since client and server must agree.
func Pack(parts []Part) (packed [][]byte) {
	for _, p := range parts {
		switch {
		case p.Map != nil:
			packed = append(packed, packMap(p.Map))
		case p.Mesh != nil:
			packed = append(packed, packMesh(p.Name, p.Mesh))
		default:
			packed = append(packed, p.Text)
		}
	}
	return packed
}

func packMesh(name string, m *meshfile.Mesh) []byte {
	h := meshHeader{
		NameBytes: uint32(len(name)),
		Vertices:  uint32(len(m.Vertices)),
		Triangles: uint32(len(m.Triangles)),
		Colors:    uint32(len(m.Colors)),
	}
	if m.Spawn != nil {
		h.HasSpawn = true
		h.At = m.Spawn.At
		h.Facing = m.Spawn.Facing
		if m.Spawn.Body != nil {
			h.HasBody = true
			h.Body = *m.Spawn.Body
		}
	}
	le := binary.LittleEndian
	data, _ := binary.Append([]byte(meshMark), le, h) // it cannot fail, as every field has a fixed size
	data = append(data, name...)
	for _, v := range m.Vertices {
		for _, x := range v.Array() {
			data = le.AppendUint64(data, math.Float64bits(x))
		}
	}
	for _, t := range m.Triangles {
		for _, corner := range t {
			data = le.AppendUint32(data, uint32(corner))
		}
	}
	for _, c := range m.Colors {
		data = append(data, c.R, c.G, c.B, c.A)
	}
	return data
}

// Join returns the level that a host packed. It has only the meshes that were sent, so it can name no file here.
func Join(packed [][]byte) (Loaded, error) {
	l := NewLoader(nil, nil)
	l.joining = true
	loaded := Loaded{Level: new(Empty())}
	for i, part := range packed {
		if data, isMap := bytes.CutPrefix(part, []byte(mapMark)); isMap && i == 0 { // a level starts from at most one
			m, err := unpackMap(data)
			if err != nil {
				return Loaded{}, err
			}
			l.addBlocks(loaded.Level, m)
			loaded.Parts = append(loaded.Parts, Part{Map: m})
			continue
		}
		if mesh, isMesh := bytes.CutPrefix(part, []byte(meshMark)); isMesh {
			unpacked, err := l.unpack(mesh)
			if err != nil {
				return Loaded{}, err
			}
			loaded.Parts = append(loaded.Parts, unpacked)
			continue
		}
		loaded.Parts = append(loaded.Parts, Part{Text: part})
		doc, err := tomlfile.ParseExact("the host's level", part)
		if err != nil {
			return Loaded{}, err
		}
		loaded.Set = append(loaded.Set, l.add(doc.Root(), loaded.Level)...)
		if err := doc.Problems.Err(); err != nil {
			return Loaded{}, err
		}
	}
	return loaded, nil
}

var errDamaged = errors.New("a mesh of the host's is damaged; use the same release as the host")

// unpack keeps a mesh for the text that follows.
func (l *Loader) unpack(data []byte) (Part, error) {
	var h meshHeader
	le := binary.LittleEndian
	n, err := binary.Decode(data, le, &h)
	data = data[n:]
	if err != nil || !h.describes(data) {
		return Part{}, errDamaged
	}
	take := func(n int) []byte {
		taken := data[:n]
		data = data[n:]
		return taken
	}
	number := func() float64 { return math.Float64frombits(le.Uint64(take(8))) }
	name := string(take(int(h.NameBytes)))
	m := &meshfile.Mesh{Vertices: make([]geom.Vec, h.Vertices), Triangles: make([][3]int, h.Triangles)}
	for i := range m.Vertices {
		m.Vertices[i] = geom.V(number(), number(), number())
		if !m.Vertices[i].Finite() {
			return Part{}, errDamaged
		}
	}
	for i := range 3 * len(m.Triangles) {
		corner := le.Uint32(take(4))
		m.Triangles[i/3][i%3] = int(corner)
		if corner >= h.Vertices {
			return Part{}, errDamaged
		}
	}
	for range h.Colors {
		c := take(4)
		m.Colors = append(m.Colors, color.RGBA{c[0], c[1], c[2], c[3]})
	}
	if h.HasSpawn {
		m.Spawn = &meshfile.Marker{At: h.At, Facing: h.Facing}
		if h.HasBody {
			m.Spawn.Body = &h.Body
		}
	}
	l.meshes[name] = loadedMesh{mesh: m}
	return Part{Name: name, Mesh: m}, nil
}

// describes reports whether a header is sound, and some bytes are as many as it says will follow.
func (h *meshHeader) describes(data []byte) bool {
	size := uint64(h.NameBytes) + 24*uint64(h.Vertices) + 12*uint64(h.Triangles) + 4*uint64(h.Colors)
	return size == uint64(len(data)) &&
		h.Triangles <= meshfile.MaxTriangles &&
		(h.Colors == 0 || h.Colors == h.Triangles) &&
		h.At.Add(h.Facing).Add(h.Body.Size()).Finite()
}
