package meshfile

import (
	"errors"
	"fmt"
	"image/color"
	"math"

	"example.com/footfall/geom"
)

// The modes of a primitive that make a surface. Those below are points and lines.
const (
	triangleList  = 4
	triangleStrip = 5
	triangleFan   = 6
)

// maxTargets bounds the morph targets of a primitive that are in use by default.
const maxTargets = 16

// A primitive is a run of triangles of one material, ready to be placed.
type primitive struct {
	number                    int // within its mesh
	mode, triangles           int
	positions, indices, tints *accessor
	targets                   []*accessor // nil where one moves no vertex
	base                      geom.Vec    // linear light
	paint                     color.RGBA
}

// openPrimitive returns one of no triangles for what has no surface.
func (g *gltfReader) openPrimitive(spec *primitiveSpec) (p primitive, err error) {
	p.mode = triangleList
	if spec.Mode != nil {
		p.mode = *spec.Mode
	}
	switch {
	case p.mode < 0 || p.mode > triangleFan:
		return p, fmt.Errorf("glTF has no mode %d; %s", p.mode, exportAgain)
	case p.mode < triangleList || spec.Attributes.Position == nil:
		g.note("its lines and points have no surface, and are left out")
		return p, nil
	}
	p.positions, err = g.accessor(*spec.Attributes.Position, "VEC3")
	if err != nil {
		return p, err
	}
	corners := p.positions.count
	if spec.Indices != nil {
		p.indices, err = g.accessor(*spec.Indices, "SCALAR")
		if err != nil {
			return p, err
		}
		corners = p.indices.count
		if !isIndexType(p.indices.component) || p.indices.normalized {
			return p, errors.New("its indices are not unsigned whole numbers; " + exportAgain)
		}
	}
	p.tints, err = g.attribute(spec.Attributes.Color, p.positions.count, "VEC3", "VEC4")
	if err != nil {
		return p, err
	}
	for _, target := range spec.Targets {
		moves, err := g.attribute(target.Position, p.positions.count, "VEC3")
		if err != nil {
			return p, err
		}
		p.targets = append(p.targets, moves)
	}
	switch {
	case p.mode != triangleList:
		p.triangles = max(0, corners-2)
	case corners%3 == 0:
		p.triangles = corners / 3
	default:
		return p, fmt.Errorf("%d corners do not make whole triangles; %s", corners, exportAgain)
	}
	err = g.readMaterial(&p, spec.Material)
	return p, err
}

// attribute returns an accessor of some count of elements, or nil if there is no index.
func (g *gltfReader) attribute(index *int, count int, types ...string) (*accessor, error) {
	if index == nil {
		return nil, nil
	}
	a, err := g.accessor(*index, types...)
	if err == nil && a.count != count {
		err = fmt.Errorf("accessor %d has %d elements where %d are needed; %s", *index, a.count, count, exportAgain)
	}
	return a, err
}

func (g *gltfReader) readMaterial(p *primitive, index *int) error {
	p.base = geom.V(1, 1, 1)
	if index == nil {
		return nil
	}
	m, err := item(g.Materials, "material", *index)
	if err != nil {
		return err
	}
	if m.PBRMetallicRoughness.BaseColorTexture != nil {
		g.note(noTextures)
	}
	for _, factor := range [][]float64{m.PBRMetallicRoughness.BaseColorFactor, m.Extensions.Glossy.DiffuseFactor} {
		if len(factor) >= 3 {
			p.base = geom.V(factor[0], factor[1], factor[2])
			p.paint = fromLinear(p.base)
		} else if factor != nil {
			return fmt.Errorf("material %d: its colour needs 4 numbers; %s", *index, exportAgain)
		}
	}
	return nil
}

// fromLinear encodes an amount of light as sRGB.
func fromLinear(c geom.Vec) color.RGBA {
	encode := func(x float64) float64 {
		if x <= 0.0031308 {
			return 12.92 * x
		}
		cube := math.Cbrt(x)
		return float64(1.055*cube*math.Sqrt(math.Sqrt(cube))) - 0.055 // the power is 5/12
	}
	return toRGBA(geom.V(encode(c.X), encode(c.Y), encode(c.Z)))
}

// cornersOf returns the places in the list of indices that make a triangle.
func (p *primitive) cornersOf(triangle int) [3]int {
	switch i := triangle; p.mode {
	case triangleStrip:
		return [3]int{i, i + 1 + i%2, i + 2 - i%2}
	case triangleFan:
		return [3]int{i + 1, i + 2, 0}
	default:
		return [3]int{3 * i, 3*i + 1, 3*i + 2}
	}
}

// A morph is one target, and how much of it the mesh has at rest.
type morph struct {
	moves  *accessor
	weight float64
}

// morphsAt returns the targets that some weights put to use.
func (p *primitive) morphsAt(weights []float64) ([]morph, error) {
	var morphs []morph
	for i, weight := range weights[:min(len(weights), len(p.targets))] {
		if weight != 0 && p.targets[i] != nil {
			morphs = append(morphs, morph{p.targets[i], weight})
		}
	}
	if len(morphs) > maxTargets {
		return nil, fmt.Errorf("over %d of its morph targets are in use; apply its shape keys before exporting", maxTargets)
	}
	return morphs, nil
}

func (g *gltfReader) place(p *primitive, to *frame, weights []float64) error {
	morphs, err := p.morphsAt(weights)
	if err != nil {
		return err
	}
	mirrored := to.x.Cross(to.y).Dot(to.z) < 0
	for i := range p.triangles {
		corners := p.cornersOf(i)
		paint := p.paint
		tint := geom.Vec{}
		for j, index := range corners {
			if p.indices != nil {
				named := p.indices.at(index)[0]
				if named >= float64(p.positions.count) {
					return fmt.Errorf("there is no vertex %.0f, as it has %d; %s", named, p.positions.count, exportAgain)
				}
				index = int(named)
			}
			at := p.positions.vec(index)
			for _, m := range morphs {
				at = at.AddScaled(m.moves.vec(index), m.weight)
			}
			at = to.point(at)
			if !inRange(at) {
				return fmt.Errorf("vertex %d is not a number, or is over %g from the origin; check the object's scale and position", index, farthest)
			}
			corners[j] = g.vertex(at)
			if p.tints != nil {
				tint = tint.AddScaled(p.tints.vec(index), 1.0/3)
			}
		}
		if p.tints != nil {
			paint = fromLinear(geom.V(tint.X*p.base.X, tint.Y*p.base.Y, tint.Z*p.base.Z))
		}
		if mirrored {
			corners[1], corners[2] = corners[2], corners[1]
		}
		g.triangle(corners, paint)
	}
	return nil
}
