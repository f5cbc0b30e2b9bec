package meshfile

import (
	"bytes"
	"errors"
	"fmt"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

// maxNodeDepth bounds the tree of nodes, which is met with recursion.
const maxNodeDepth = 1000

type gltfReader struct {
	*builder
	document
	text, bin []byte

	// Each is filled in when first needed, so what the scene does not use is never read.
	buffers   []*loadedBuffer
	accessors []*accessor
	shapes    []*shape

	visited    []bool
	placements []placement
	hidMeshes  bool
	triangles  int64
	bytesRead  int
	sparse     int // elements that sparse accessors replace
}

// A shape is the primitives of a mesh that have triangles.
type shape struct {
	primitives []primitive
	triangles  int64
}

// A placement is a mesh at a node.
type placement struct {
	node    int
	frame   frame
	copies  instances
	isSpawn bool
	hidden  bool // by its own node, or by one above
}

func readGLTF(b *builder, data []byte) {
	g := &gltfReader{builder: b}
	if !g.open(data) {
		return
	}
	for _, root := range g.roots() {
		g.visit(root, &placement{frame: identity}, 1)
	}
	if g.hidMeshes && len(g.placements) == 0 && len(g.problems) == 0 {
		g.fail(0, "all its meshes are hidden, so there is nothing to walk on; show them, and %s", exportAgain)
	}
	if len(g.problems) > 0 || !g.reserve(int(min(g.triangles, MaxTriangles+1))) {
		return
	}
	if len(g.Animations) > 0 {
		g.note("its animations are not played; to move a part, make it a solid with travel or spin")
	}
	for i := 0; i < len(g.placements) && !g.hasTooManyProblems(); i++ {
		g.build(&g.placements[i])
	}
}

// open goes by what the file holds, since .gltf and .glb are often given each other's ending.
func (g *gltfReader) open(data []byte) bool {
	var line int
	var err error
	binary := bytes.HasPrefix(data, []byte("glTF"))
	if binary {
		data, g.bin, err = splitGLB(data)
	}
	if err == nil {
		data, err = tomlfile.PlainText(data)
	}
	if err == nil {
		line, err = g.decode(data)
	}
	if err != nil {
		if binary {
			line = 0
		}
		g.fail(line, "%v", err)
		return false
	}
	for _, name := range g.ExtensionsRequired {
		if err := checkExtension(name); err != nil && !g.hasTooManyProblems() {
			g.fail(0, "%v", err)
		}
	}
	g.text = data
	g.buffers = make([]*loadedBuffer, len(g.Buffers))
	g.accessors = make([]*accessor, len(g.Accessors))
	g.shapes = make([]*shape, len(g.Meshes))
	g.visited = make([]bool, len(g.Nodes))
	return len(g.problems) == 0
}

// roots returns the default scene's nodes; else the first scene's; else all that have no parent.
func (g *gltfReader) roots() (roots []int) {
	scene := 0
	if g.Scene != nil {
		scene = *g.Scene
	}
	if scene >= 0 && scene < len(g.Scenes) {
		if len(g.Scenes) > 1 {
			g.note("only scene %d of its %d is read", scene, len(g.Scenes))
		}
		return g.Scenes[scene].Nodes
	}
	if g.Scene != nil {
		g.fail(0, "there is no scene %d, as the file has %d; %s", scene, len(g.Scenes), exportAgain)
		return nil
	}
	isChild := map[int]bool{}
	for i := range g.Nodes {
		for _, child := range g.Nodes[i].Children {
			isChild[child] = true
		}
	}
	for i := range g.Nodes {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	return roots
}

func (g *gltfReader) report(where string, err error) {
	if spoilt, ok := errors.AsType[bufferError](err); ok {
		where = ""
		err = spoilt
	}
	g.fail(0, "%s%v", where, err)
}

func (g *gltfReader) nodeLabel(index int) string {
	if index >= 0 && index < len(g.Nodes) && g.Nodes[index].Name != "" {
		return fmt.Sprintf("node %d (%q): ", index, clipped(g.Nodes[index].Name))
	}
	return fmt.Sprintf("node %d: ", index)
}

// visit finds the meshes at and under a node, and counts their triangles.
func (g *gltfReader) visit(index int, parent *placement, depth int) {
	if g.hasTooManyProblems() {
		return
	}
	n, err := item(g.Nodes, "node", index)
	var local frame
	switch {
	case err != nil:
	case g.visited[index]:
		err = errors.New("it is its own ancestor, or has two parents; give each copy a node of its own")
	case depth > maxNodeDepth:
		err = fmt.Errorf("nodes are nested over %d deep; flatten the hierarchy", maxNodeDepth)
	default:
		g.visited[index] = true
		local, err = n.local()
	}
	if err != nil {
		g.report(g.nodeLabel(index), err)
		return
	}
	at := placement{node: index, frame: parent.frame.holding(local), hidden: parent.hidden || n.hidden()}
	err = g.markSpawn(n, &at)
	if err == nil {
		err = g.addPlacement(n, at)
	}
	if err != nil {
		g.report(g.nodeLabel(index), err)
	}
	for _, child := range n.Children {
		g.visit(child, &at, depth+1)
	}
}

func (g *gltfReader) markSpawn(n *node, at *placement) error {
	switch {
	case !g.isSpawn(n.Name):
	case g.mesh.Spawn != nil:
		g.note("several nodes are named spawn, and the first is used")
	case !inRange(at.frame.origin) || !inRange(at.frame.x):
		return fmt.Errorf("it is over %g from the origin; check its scale and position", farthest)
	default:
		g.mesh.Spawn = &Marker{At: at.frame.origin, Facing: at.frame.x.UnitOr(geom.Vec{X: 1})}
		at.isSpawn = true
	}
	return nil
}

func (g *gltfReader) addPlacement(n *node, at placement) error {
	if n.Mesh == nil {
		return nil
	}
	if at.hidden {
		g.hidMeshes = true
		g.note("its hidden nodes are neither drawn nor solid; to keep one, show it before exporting")
		return nil
	}
	s, err := g.shape(*n.Mesh)
	if err != nil {
		return err
	}
	at.copies, err = g.instancesOf(n)
	if err != nil {
		return err
	}
	if n.Skin != nil { // joints place a skinned mesh, and its node does not
		at.frame = identity
		g.note("its skinned meshes are as they were modelled, not as they are posed")
	}
	if s.triangles > 0 {
		g.triangles += min(min(s.triangles, MaxTriangles+1)*int64(at.copies.count), MaxTriangles+1)
		g.placements = append(g.placements, at)
	}
	return nil
}

func (g *gltfReader) shape(index int) (*shape, error) {
	m, err := item(g.Meshes, "mesh", index)
	if err != nil {
		return nil, err
	}
	if g.shapes[index] != nil {
		return g.shapes[index], nil
	}
	s := &shape{}
	for i := 0; i < len(m.Primitives) && !g.hasTooManyProblems(); i++ {
		p, err := g.openPrimitive(&m.Primitives[i])
		p.number = i
		if err != nil {
			g.report(fmt.Sprintf("mesh %d: primitive %d: ", index, i), err)
		} else if p.triangles > 0 {
			s.primitives = append(s.primitives, p)
			s.triangles += int64(p.triangles)
		}
	}
	g.shapes[index] = s
	return s, nil
}

func (g *gltfReader) build(at *placement) {
	n := &g.Nodes[at.node]
	first := len(g.mesh.Triangles)
	s := g.shapes[*n.Mesh]
	weights := n.Weights
	if weights == nil {
		weights = g.Meshes[*n.Mesh].Weights
	}
	for copied := range at.copies.count {
		to := at.frame.holding(at.copies.at(copied))
		for i := range s.primitives {
			if err := g.place(&s.primitives[i], &to, weights); err != nil {
				g.report(fmt.Sprintf("%smesh %d: primitive %d: ", g.nodeLabel(at.node), *n.Mesh, s.primitives[i].number), err)
				return
			}
		}
	}
	if at.isSpawn {
		g.markBody(g.mesh.Triangles[first:])
	}
}
