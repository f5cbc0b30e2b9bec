package meshfile

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"net/url"
	"slices"
	"sort"
	"strings"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

// The types of a component, which are OpenGL's numbers.
const (
	signedByte    = 5120
	unsignedByte  = 5121
	signedShort   = 5122
	unsignedShort = 5123
	unsignedInt   = 5125
	singleFloat   = 5126
)

var (
	componentSizes = map[int]int{signedByte: 1, unsignedByte: 1, signedShort: 2, unsignedShort: 2, unsignedInt: 4, singleFloat: 4}
	typeWidths     = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
)

func isIndexType(component int) bool {
	return component == unsignedByte || component == unsignedShort || component == unsignedInt
}

// An array is elements in a buffer. With no data, they are all zero.
type array struct {
	data                 []byte
	count, width, stride int
	component, size      int
	normalized           bool
}

func (a *array) number(element, part int) float64 {
	if a.data == nil {
		return 0
	}
	at := a.data[element*a.stride+part*a.size:]
	le := binary.LittleEndian
	var x, largest float64
	switch a.component {
	case singleFloat:
		return float64(math.Float32frombits(le.Uint32(at)))
	case unsignedInt:
		return float64(le.Uint32(at))
	case signedByte:
		x = float64(int8(at[0]))
		largest = math.MaxInt8
	case unsignedByte:
		x = float64(at[0])
		largest = math.MaxUint8
	case signedShort:
		x = float64(int16(le.Uint16(at)))
		largest = math.MaxInt16
	case unsignedShort:
		x = float64(le.Uint16(at))
		largest = math.MaxUint16
	}
	if a.normalized {
		return max(x/largest, -1)
	}
	return x
}

// An accessor reads its elements in place, so a count that a file claims costs no memory.
type accessor struct {
	array
	replaced, values array // a sparse one's
}

func (a *accessor) at(element int) (parts [4]float64) {
	a.read(parts[:a.width], element)
	return parts
}

func (a *accessor) read(parts []float64, element int) {
	from := &a.array
	if n := a.replaced.count; n > 0 {
		i := sort.Search(n, func(i int) bool { return a.replaced.number(i, 0) >= float64(element) })
		if i < n && a.replaced.number(i, 0) == float64(element) {
			from = &a.values
			element = i
		}
	}
	for part := range parts {
		parts[part] = from.number(element, part)
	}
}

func (a *accessor) vec(element int) geom.Vec {
	p := a.at(element)
	return geom.V(p[0], p[1], p[2])
}

// accessor returns one that is of any of some types.
func (g *gltfReader) accessor(index int, types ...string) (*accessor, error) {
	spec, err := item(g.Accessors, "accessor", index)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(types, spec.Type) {
		err = fmt.Errorf("its type is %q, not %s; %s", clipped(spec.Type), tomlfile.OneOf(types), exportAgain)
	} else if g.accessors[index] == nil {
		g.accessors[index], err = g.openAccessor(spec)
	}
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", index, err)
	}
	return g.accessors[index], nil
}

func (g *gltfReader) openAccessor(spec *accessorSpec) (*accessor, error) {
	a := &accessor{array: array{
		count: spec.Count, width: typeWidths[spec.Type],
		component: spec.ComponentType, size: componentSizes[spec.ComponentType], normalized: spec.Normalized,
	}}
	switch {
	case a.size == 0:
		return nil, fmt.Errorf("glTF has no componentType %d; %s", a.component, exportAgain)
	case a.count < 0:
		return nil, errors.New("its count is negative; " + exportAgain)
	case a.count > maxVertices:
		return nil, fmt.Errorf("its count of %d is over the limit of %d triangles; decimate the mesh", a.count, MaxTriangles)
	case spec.BufferView != nil:
		if err := g.bind(&a.array, *spec.BufferView, spec.ByteOffset); err != nil {
			return nil, err
		}
	}
	s := spec.Sparse
	if s == nil {
		return a, nil
	}
	g.sparse += min(s.Count, maxVertices+1)
	if s.Count < 0 || s.Count > a.count || g.sparse > maxVertices || !isIndexType(s.Indices.ComponentType) {
		return nil, errors.New("sparse: its count or its type of index is impossible; " + exportAgain)
	}
	a.replaced = array{count: s.Count, width: 1, component: s.Indices.ComponentType, size: componentSizes[s.Indices.ComponentType]}
	a.values = a.array
	a.values.count = s.Count
	if err := cmp.Or(g.bind(&a.replaced, s.Indices.BufferView, s.Indices.ByteOffset), g.bind(&a.values, s.Values.BufferView, s.Values.ByteOffset)); err != nil {
		return nil, fmt.Errorf("sparse: %w", err)
	}
	for i := range s.Count {
		if index := a.replaced.number(i, 0); index >= float64(a.count) || i > 0 && index <= a.replaced.number(i-1, 0) {
			return nil, fmt.Errorf("sparse: its indices must rise, and stay under %d; %s", a.count, exportAgain)
		}
	}
	return a, nil
}

// bind points an array at a buffer view, if all of it lies within that.
func (g *gltfReader) bind(a *array, viewIndex, offset int) error {
	view, err := item(g.BufferViews, "bufferView", viewIndex)
	if err != nil {
		return err
	}
	data, err := g.buffer(view.Buffer)
	if err != nil {
		return err
	}
	if view.ByteOffset < 0 || view.ByteLength < 0 || view.ByteOffset > len(data) || view.ByteLength > len(data)-view.ByteOffset {
		return fmt.Errorf("bufferView %d runs past the end of its buffer; %s", viewIndex, exportAgain)
	}
	const longestStride = 252
	element := a.width * a.size
	a.stride = view.ByteStride
	if a.stride == 0 {
		a.stride = element
	}
	if a.stride < element || a.stride > longestStride {
		return fmt.Errorf("bufferView %d: a byteStride of %d cannot hold elements of %d bytes; %s", viewIndex, a.stride, element, exportAgain)
	}
	if offset < 0 || offset > view.ByteLength || int64(a.count-1)*int64(a.stride)+int64(element) > int64(view.ByteLength-offset) {
		return fmt.Errorf("its %d elements run past the end of bufferView %d; %s", a.count, viewIndex, exportAgain)
	}
	a.data = data[view.ByteOffset+offset : view.ByteOffset+view.ByteLength]
	return nil
}

// loadedBuffer remembers a failure too, so that nothing is read twice.
type loadedBuffer struct {
	data []byte
	err  error
}

func (g *gltfReader) buffer(index int) ([]byte, error) {
	spec, err := item(g.Buffers, "buffer", index)
	if err != nil {
		return nil, err
	}
	if g.buffers[index] == nil {
		data, err := g.fetch(index, spec)
		g.bytesRead += len(data)
		if err == nil && (spec.ByteLength < 0 || len(data) < spec.ByteLength) {
			err = fmt.Errorf("it is cut short, with %d bytes of %d; %s", len(data), spec.ByteLength, exportAgain)
		}
		if err != nil {
			g.buffers[index] = &loadedBuffer{err: bufferError{fmt.Errorf("buffer %d: %w", index, err)}}
		} else {
			g.buffers[index] = &loadedBuffer{data: data[:spec.ByteLength]}
		}
	}
	return g.buffers[index].data, g.buffers[index].err
}

// A bufferError is reported once, however many meshes it spoils.
type bufferError struct{ error }

func (g *gltfReader) fetch(index int, spec *buffer) ([]byte, error) {
	uri := spec.URI
	switch {
	case spec.ByteLength > MaxFileSize-g.bytesRead:
		return nil, fmt.Errorf("the buffers are over the limit of %d MB; export it without textures, or split it", MaxFileSize>>20)
	case uri == "" && index == 0 && g.bin != nil:
		return g.bin, nil
	case uri == "":
		return nil, errors.New("it has no uri, and the file has no binary chunk for it; " + exportAgain)
	case strings.EqualFold(uri[:min(len(uri), len("data:"))], "data:"):
		_, encoded, found := strings.Cut(uri, ";base64,")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
		if !found || err != nil {
			return nil, errors.New("its embedded data is not base64; " + exportAgain)
		}
		return data, nil
	}
	if unescaped, err := url.PathUnescape(uri); err == nil { // some exporters do not escape
		uri = unescaped
	}
	if IsRemote(uri) {
		return nil, fmt.Errorf("%q is an address, and Footfall fetches nothing; put the file beside this one and name it alone, or export a .glb", clipped(uri))
	}
	return g.ReadFile(tomlfile.Locate(uri, g.path))
}
