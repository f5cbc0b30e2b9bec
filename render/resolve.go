package render

import (
	"encoding/binary"
	"slices"
)

// A resolver turns a row of samples into colours. It shades each face once, across all the
// pixels where that has a sample, and then averages the faces that share a pixel.
type resolver struct {
	shader   shader
	changes  []int32
	segments []segment
	layers   [samplesPerPixel]layer // no more faces than this meet in a pixel
	colors   []byte                 // a row for each layer
}

// A segment is a run of pixels whose samples see the same faces.
type segment struct {
	from, end int
	faces     [samplesPerPixel]faceKey
}

func (s *segment) has(face faceKey) bool {
	return s.faces[0] == face || s.faces[1] == face || s.faces[2] == face || s.faces[3] == face
}

// isWhole reports whether one face has all of the segment.
func (s *segment) isWhole() bool {
	return (s.faces[0]^s.faces[1])|(s.faces[0]^s.faces[2])|(s.faces[0]^s.faces[3]) == 0
}

// A layer holds the colours of one face, up to the pixel where it ends.
type layer struct {
	face  faceKey
	end   int
	start int // of its row, in the resolver's colours
}

func (v *resolver) resolve(r *Renderer, out []byte, row []pixel, y int) {
	v.shader.beginRow(r, row, y)
	v.divide(row, &r.list)
	rowBytes := len(out) + 4*overshoot
	if len(v.colors) < len(v.layers)*rowBytes {
		v.colors = make([]byte, len(v.layers)*rowBytes)
	}
	for i := range v.layers {
		v.layers[i] = layer{start: i * rowBytes}
	}
	for i := range v.segments {
		s := &v.segments[i]
		first := v.layerOf(s.faces[0], i)
		if s.isWhole() {
			copy(out[4*s.from:4*s.end], v.colors[first+4*s.from:])
			continue
		}
		starts := [...]int{first, first, first, first}
		for j := 1; j < samplesPerPixel; j++ {
			if s.faces[j] != s.faces[0] {
				starts[j] = v.layerOf(s.faces[j], i)
			}
		}
		v.average(out, &starts, s.from, s.end)
	}
}

// divide cuts a row into segments.
func (v *resolver) divide(row []pixel, list *triangleList) {
	v.changes = slices.Grow(v.changes[:0], len(row))[:len(row)]
	count := findChanges(v.changes, row, len(list.triangles))
	v.changes[count] = int32(len(row))

	segments := v.segments[:0]
	from := 0
	for _, end := range v.changes[:count+1] {
		p := &row[from]
		a, b := list.faceOf(p[0]), list.faceOf(p[1])
		c, d := list.faceOf(p[2]), list.faceOf(p[3])
		if last := len(segments) - 1; last >= 0 && segments[last].sees(a, b, c, d) {
			segments[last].end = int(end)
		} else {
			segments = append(segments, segment{from, int(end), [...]faceKey{a, b, c, d}})
		}
		from = int(end)
	}
	v.segments = segments
}

func (s *segment) sees(a, b, c, d faceKey) bool {
	return (s.faces[0]^a)|(s.faces[1]^b)|(s.faces[2]^c)|(s.faces[3]^d) == 0
}

// layerOf returns the start of the layer of a face that one segment has. If the face begins there, it shades as far as the face goes.
func (v *resolver) layerOf(face faceKey, segment int) int {
	from := v.segments[segment].from
	var free *layer
	for i := range v.layers {
		if l := &v.layers[i]; l.end <= from {
			free = l
		} else if l.face == face {
			return l.start
		}
	}
	last := segment
	for last+1 < len(v.segments) && v.segments[last+1].has(face) {
		last++
	}
	free.face = face
	free.end = v.segments[last].end
	v.shader.shade(v.colors[free.start:], face, from, free.end)
	return free.start
}

// average gives some pixels the mean of their samples' colours, each of which is in the layer at some start.
func (v *resolver) average(out []byte, starts *[samplesPerPixel]int, from, end int) {
	// Spreading a colour over a word of twice the size leaves room to add up all its channels at once.
	const alternate = 0x00ff00ff00ff00ff
	colors := v.colors
	spread := func(at int) uint64 {
		c := uint64(binary.LittleEndian.Uint32(colors[at : at+4]))
		return (c | c<<24) & alternate
	}
	for x := 4 * from; x < 4*end; x += 4 {
		const half = 0x0002000200020002 // to round
		sum := spread(starts[0]+x) + spread(starts[1]+x) + spread(starts[2]+x) + spread(starts[3]+x) + half
		mean := sum >> 2 & alternate
		binary.LittleEndian.PutUint32(out[x:x+4], uint32(mean|mean>>24))
	}
}
