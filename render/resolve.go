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
}

// A segment is a run of pixels whose samples see the same faces.
type segment struct {
	from, end int
	faces     [samplesPerPixel]likeness
}

func (s *segment) has(face likeness) bool {
	return s.faces[0] == face || s.faces[1] == face || s.faces[2] == face || s.faces[3] == face
}

// isWhole reports whether one face has all of the segment.
func (s *segment) isWhole() bool {
	return (s.faces[0]^s.faces[1])|(s.faces[0]^s.faces[2])|(s.faces[0]^s.faces[3]) == 0
}

// A layer holds the colours of one face, up to the pixel where it ends.
type layer struct {
	face   likeness
	end    int
	colors []byte
}

func (v *resolver) resolve(r *Renderer, out []byte, row []pixel, y int) {
	v.shader.beginRow(r, row, y)
	v.divide(row, &r.list)
	for i := range v.layers {
		l := &v.layers[i]
		l.end = 0
		if size := len(out) + 4*overshoot; len(l.colors) < size {
			l.colors = make([]byte, size)
		}
	}
	for i := range v.segments {
		s := &v.segments[i]
		if s.isWhole() {
			copy(out[4*s.from:4*s.end], v.colorsOf(s.faces[0], i)[4*s.from:])
			continue
		}
		var colors [samplesPerPixel][]byte
		for j, face := range &s.faces {
			if j > 0 && face == s.faces[j-1] {
				colors[j] = colors[j-1]
			} else {
				colors[j] = v.colorsOf(face, i)
			}
		}
		average(out, &colors, s.from, s.end)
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
			segments = append(segments, segment{from, int(end), [...]likeness{a, b, c, d}})
		}
		from = int(end)
	}
	v.segments = segments
}

func (s *segment) sees(a, b, c, d likeness) bool {
	return (s.faces[0]^a)|(s.faces[1]^b)|(s.faces[2]^c)|(s.faces[3]^d) == 0
}

// colorsOf returns the colours of a face that one segment has. If the face starts there, it shades as far as the face goes.
func (v *resolver) colorsOf(face likeness, segment int) []byte {
	from := v.segments[segment].from
	var free *layer
	for i := range v.layers {
		if l := &v.layers[i]; l.end <= from {
			free = l
		} else if l.face == face {
			return l.colors
		}
	}
	last := segment
	for last+1 < len(v.segments) && v.segments[last+1].has(face) {
		last++
	}
	free.face = face
	free.end = v.segments[last].end
	v.shader.shade(free.colors, face, from, free.end)
	return free.colors
}

// average gives some pixels the mean of their samples' colours.
func average(out []byte, colors *[samplesPerPixel][]byte, from, end int) {
	// Masking every other byte leaves room to add up two channels in one word. Each sum starts at 2, to round.
	const alternate = 0x00ff00ff
	for x := 4 * from; x < 4*end; x += 4 {
		var even, odd uint32 = 0x00020002, 0x00020002
		for i := range colors {
			c := binary.LittleEndian.Uint32(colors[i][x : x+4])
			even += c & alternate
			odd += c >> 8 & alternate
		}
		binary.LittleEndian.PutUint32(out[x:x+4], even>>2&alternate|odd>>2&alternate<<8)
	}
}
