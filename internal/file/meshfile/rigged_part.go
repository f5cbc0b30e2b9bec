package meshfile

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"slices"

	"example.com/footfall/geom"
)

// A partReader turns one primitive into a Part. It keeps only the vertices that are used, since many primitives may share one list.
type partReader struct {
	*primitive
	Part
	normals, uvs    *accessor
	joints, weights []*accessor // a pair for each four influences
	morphs          []morph
	firstBinding    int
	bindings        int
	kept            map[int]int
}

func (g *riggedReader) readParts() error {
	for _, index := range g.shown {
		mesh := *g.Nodes[index].Mesh
		for i := range g.shapes[mesh].primitives {
			p := &g.shapes[mesh].primitives[i]
			if err := g.readPart(index, p); err != nil {
				return fmt.Errorf("%smesh %d: primitive %d: %w", g.nodeLabel(index), mesh, p.number, err)
			}
		}
	}
	return nil
}

func (g *riggedReader) readPart(index int, p *primitive) (err error) {
	n := &g.Nodes[index]
	r := &partReader{primitive: p, kept: map[int]int{}}
	r.Color = fromLinear(p.base)
	r.firstBinding, r.bindings, err = g.bindingsOf(index)
	if err != nil {
		return err
	}
	weights := n.Weights
	if weights == nil {
		weights = g.Meshes[*n.Mesh].Weights
	}
	r.morphs, err = p.morphsAt(weights)
	if err != nil {
		return err
	}
	var surface surfaceSpec
	if material := g.Meshes[*n.Mesh].Primitives[p.number].Material; material != nil {
		surface = g.more.Materials[*material]
	}
	r.TwoSided = surface.DoubleSided
	if err := g.openAttributes(r, g.more.Meshes[*n.Mesh].Primitives[p.number].Attributes, &surface, n.Skin != nil); err != nil {
		return err
	}
	for i := range p.triangles {
		if err := r.addTriangle(i); err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(r.Colors, func(c color.RGBA) bool { return c != r.Color }) {
		r.Colors = nil
	}
	if r.normals == nil {
		r.smoothNormals()
	}
	if r.uvs != nil {
		g.textured = append(g.textured, texturedPart{len(g.out.Parts), surface})
	}
	g.out.Parts = append(g.out.Parts, r.Part)
	return nil
}

func (g *riggedReader) openAttributes(r *partReader, named map[string]int, surface *surfaceSpec, skinned bool) (problem error) {
	open := func(name, kind string) *accessor {
		index, isNamed := named[name]
		if !isNamed {
			return nil
		}
		a, err := g.attribute(&index, r.positions.count, kind)
		problem = cmp.Or(problem, err)
		return a
	}
	r.normals = open("NORMAL", "VEC3")
	if use := surface.texture(); use != nil {
		r.uvs = open(fmt.Sprintf("TEXCOORD_%d", use.set()), "VEC2")
	}
	const mostSets = 4
	for set := 0; skinned && set < mostSets; set++ {
		joints := open(fmt.Sprintf("JOINTS_%d", set), "VEC4")
		weights := open(fmt.Sprintf("WEIGHTS_%d", set), "VEC4")
		if joints != nil && weights != nil {
			r.joints = append(r.joints, joints)
			r.weights = append(r.weights, weights)
		}
	}
	return problem
}

func (r *partReader) addTriangle(number int) error {
	corners := r.cornersOf(number)
	var tint geom.Vec
	for i, index := range corners {
		if r.indices != nil {
			index = int(min(r.indices.at(index)[0], maxVertices))
		}
		if index >= r.positions.count {
			return fmt.Errorf("it names vertex %d, and has %d; %s", index, r.positions.count, exportAgain)
		}
		if _, isKept := r.kept[index]; !isKept {
			r.kept[index] = len(r.Vertices)
			if err := r.addVertex(index); err != nil {
				return fmt.Errorf("vertex %d: %w", index, err)
			}
		}
		corners[i] = r.kept[index]
		if r.tints != nil {
			tint = tint.AddScaled(r.tints.vec(index), 1.0/3)
		}
	}
	r.Triangles = append(r.Triangles, corners)
	if r.tints != nil {
		r.Colors = append(r.Colors, fromLinear(geom.V(tint.X*r.base.X, tint.Y*r.base.Y, tint.Z*r.base.Z)))
	}
	return nil
}

func (r *partReader) addVertex(index int) error {
	v := SkinVertex{At: r.positions.vec(index)}
	for _, m := range r.morphs {
		v.At = v.At.AddScaled(m.moves.vec(index), m.weight)
	}
	if r.normals != nil {
		v.Normal = r.normals.vec(index)
	}
	var uv [4]float64
	if r.uvs != nil {
		uv = r.uvs.at(index)
		r.UVs = append(r.UVs, [2]float32{float32(uv[0]), float32(uv[1])})
	}
	if !inRange(v.At) || !inRange(v.Normal) || slices.ContainsFunc(uv[:], isWild) {
		return errors.New("its position, normal or texture coordinate is not a number; " + exportAgain)
	}
	if err := r.weigh(&v, index); err != nil {
		return err
	}
	r.Vertices = append(r.Vertices, v)
	return nil
}

// weigh gives a vertex its four heaviest influences. One with none follows the first bone.
func (r *partReader) weigh(v *SkinVertex, index int) error {
	type influence struct{ joint, weight float64 }
	all := make([]influence, 0, 16)
	for set := range r.joints {
		joints := r.joints[set].at(index)
		for i, weight := range r.weights[set].at(index) {
			switch {
			case weight == 0:
			case weight < 0 || isWild(weight):
				return errors.New("a weight is negative, or not a number; " + exportAgain)
			case !(joints[i] >= 0 && joints[i] < float64(r.bindings)):
				return fmt.Errorf("it names joint %v, and its skin has %d; %s", joints[i], r.bindings, exportAgain)
			default:
				all = append(all, influence{joints[i], weight})
			}
		}
	}
	if len(all) == 0 {
		all = append(all, influence{weight: 1})
	}
	slices.SortStableFunc(all, func(a, b influence) int { return cmp.Compare(b.weight, a.weight) })
	all = all[:min(len(all), len(v.Weights))]
	total := 0.0
	for _, in := range all {
		total += in.weight
	}
	for i, in := range all {
		v.Bindings[i] = int32(r.firstBinding + int(in.joint))
		v.Weights[i] = float32(in.weight / total)
	}
	return nil
}

// smoothNormals gives each vertex the mean of its triangles' normals, by area.
func (p *Part) smoothNormals() {
	for _, t := range p.Triangles {
		corner := p.Vertices[t[0]].At
		normal := p.Vertices[t[1]].At.Sub(corner).Cross(p.Vertices[t[2]].At.Sub(corner))
		for _, i := range t {
			p.Vertices[i].Normal = p.Vertices[i].Normal.Add(normal)
		}
	}
	for i := range p.Vertices {
		p.Vertices[i].Normal = p.Vertices[i].Normal.Unit()
	}
}
