package meshfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

// The limits of a character, each checked before memory is set aside for what it bounds.
const (
	MaxBones           = 2048 // counting every node
	MaxKeys            = 4_000_000
	MaxRiggedTriangles = 250_000
	MaxTextureSide     = 4096
	maxTexels          = 8 * MaxTextureSide * MaxTextureSide // of all its textures together
	maxBindings        = 32 * MaxBones
)

// Rigged is a character as its file has it: in its own units and axes, with nothing guessed.
type Rigged struct {
	// Bones is every node of the scene. Those under one follow it directly.
	Bones    []Bone
	Bindings []Binding
	Parts    []Part
	Clips    []Clip
	Notes    []string // what was left out, and why
}

// Bone is a node, at rest.
type Bone struct {
	Name   string
	Parent int // or -1
	End    int // the index after its last descendant
	Rest   Transform
	// Jointed is whether a skin lists it or a clip moves it.
	Jointed bool
}

// Transform places a bone within its parent.
type Transform struct {
	Shift, Scale geom.Vec
	Turn         mgl64.Quat
}

// Binding takes vertices into a bone's space. A rigid mesh has one whose matrix is the identity.
type Binding struct {
	Bone        int
	InverseBind mgl64.Mat4
}

// Part is a surface of one material.
type Part struct {
	Vertices  []SkinVertex
	Triangles [][3]int
	Color     color.RGBA
	Colors    []color.RGBA // for each triangle, in place of Color; nil unless its vertices are painted
	Texture   *image.NRGBA
	UVs       [][2]float32 // for each vertex, if it has a texture
	TwoSided  bool
}

// SkinVertex is a vertex, and the bindings that carry it. Their weights add up to 1, and the heaviest is first.
type SkinVertex struct {
	At, Normal geom.Vec
	Bindings   [4]int32
	Weights    [4]float32
}

// A riggedDocument is the parts of glTF's JSON that only a character needs. A level is never refused for them.
type riggedDocument struct {
	Meshes []struct {
		Primitives []struct{ Attributes map[string]int }
	}
	Materials  []surfaceSpec
	Skins      []skinSpec
	Animations []animationSpec
	Textures   []textureSpec
	Samplers   []struct{ WrapS, WrapT int }
	Images     []imageSpec
}

type skinSpec struct {
	Joints              []int
	InverseBindMatrices *int
}

type riggedReader struct {
	*gltfReader
	more riggedDocument
	out  Rigged

	boneOf    map[int]int // by node
	shown     []int       // the nodes whose meshes are drawn
	skinStart map[int]int // each skin's first binding
	images    map[int]*loadedImage
	textured  []texturedPart
}

// IsGLTF reports whether a name is that of a glTF file.
func IsGLTF(path string) bool { return ending(path) == ".gltf" || ending(path) == ".glb" }

// Outline is what tells a character's file from a level's.
type Outline struct {
	HasSkin, HasSpawn bool
	Clips             []string
}

// OutlineOf reads no buffers. It is empty for a file that cannot be read, or is too large to glance at.
func OutlineOf(path string) (outline Outline) {
	const largest = 200 << 20
	data, err := tomlfile.ReadOrdinary(path, largest)
	g := &riggedReader{gltfReader: &gltfReader{builder: &builder{}}}
	if err != nil || !g.open(data) {
		return outline
	}
	for i := range g.Nodes {
		outline.HasSkin = outline.HasSkin || g.Nodes[i].Skin != nil
		outline.HasSpawn = outline.HasSpawn || g.isSpawn(g.Nodes[i].Name)
	}
	if len(g.Animations) > 0 && g.decodeRest() == nil {
		for _, spec := range g.more.Animations {
			outline.Clips = append(outline.Clips, spec.Name)
		}
	}
	return outline
}

// ReadRigged returns the character in a glTF file.
func (r Reader) ReadRigged(path string) (*Rigged, error) {
	if r.ReadFile == nil {
		r.ReadFile = ReadFile
	}
	b := &builder{Reader: r, path: path}
	data, err := b.readOwnFile()
	if err != nil {
		return nil, err
	}
	g := &riggedReader{
		gltfReader: &gltfReader{builder: b},
		boneOf:     map[int]int{},
		skinStart:  map[int]int{},
		images:     map[int]*loadedImage{},
	}
	if !g.open(data) {
		return nil, b.problems.Err()
	}
	// Whatever can pass a limit comes before the slow work.
	for _, step := range []func() error{g.decodeRest, g.readBones, g.countTriangles, g.readClips, g.readParts, g.readTextures} {
		if err := step(); err != nil {
			g.report("", err)
		}
		if len(b.problems) > 0 {
			return nil, b.problems.Err()
		}
	}
	untrue := tomlfile.Printable(path + ": " + noTextures)
	g.out.Notes = slices.DeleteFunc(b.mesh.Notes, func(note string) bool { return note == untrue })
	return new(g.out), nil // a copy, which lets the buffers go
}

func (g *riggedReader) decodeRest() error {
	err := json.Unmarshal(plainIntegers(g.text), &g.more)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: glTF allows no %s here; mend it, or %s", wrong.Field, clipped(wrong.Value), exportAgain)
	}
	return err
}

func (g *riggedReader) readBones() error {
	if len(g.Nodes) > MaxBones {
		return fmt.Errorf("it has %d bones and other nodes, over the limit of %d; export only its deforming bones", len(g.Nodes), MaxBones)
	}
	for _, root := range g.roots() {
		if err := g.readBone(root, -1, false); err != nil {
			return err
		}
	}
	return nil
}

func (g *riggedReader) readBone(index, parent int, hidden bool) error {
	n, err := item(g.Nodes, "node", index)
	if err != nil {
		return err
	}
	if _, seen := g.boneOf[index]; seen {
		return fmt.Errorf("%sit is its own ancestor, or has two parents; give each copy a node of its own", g.nodeLabel(index))
	}
	rest, err := n.transform()
	if err != nil {
		return fmt.Errorf("%s%w", g.nodeLabel(index), err)
	}
	bone := len(g.out.Bones)
	g.boneOf[index] = bone
	g.out.Bones = append(g.out.Bones, Bone{Name: cmp.Or(n.Name, fmt.Sprintf("node %d", index)), Parent: parent, Rest: rest})
	hidden = hidden || n.hidden()
	if n.Mesh != nil && !hidden {
		g.shown = append(g.shown, index)
	}
	for _, child := range n.Children {
		if err := g.readBone(child, bone, hidden); err != nil {
			return err
		}
	}
	g.out.Bones[bone].End = len(g.out.Bones)
	return nil
}

// transform returns a node's place in the three parts that a clip can move.
func (n *node) transform() (Transform, error) {
	f, err := n.local()
	if err != nil {
		return Transform{}, err
	}
	if !inRange(f.origin) || !inRange(f.x) || !inRange(f.y) || !inRange(f.z) {
		return Transform{}, fmt.Errorf("its position or scale is over %g; check its transform", farthest)
	}
	t := Transform{Shift: f.origin, Scale: geom.V(1, 1, 1), Turn: mgl64.QuatIdent()}
	if n.Matrix == nil || n.Rotation != nil || n.Scale != nil {
		if q := n.Rotation; q != nil {
			t.Turn = mgl64.Quat{W: q[3], V: mgl64.Vec3(q[:3])}.Normalize()
		}
		if s := n.Scale; s != nil {
			t.Scale = geom.V(s[0], s[1], s[2])
		}
		return t, nil
	}
	hand := math.Copysign(1, f.x.Cross(f.y).Dot(f.z))
	t.Scale = geom.V(hand*f.x.Len(), f.y.Len(), f.z.Len())
	t.Turn = mgl64.Mat4ToQuat(mgl64.Mat3FromCols(f.x.Unit().Scale(hand).Vec3(), f.y.Unit().Vec3(), f.z.Unit().Vec3()).Mat4()).Normalize()
	return t, nil
}

func (g *riggedReader) countTriangles() error {
	var total int64
	for _, index := range g.shown {
		s, err := g.shape(*g.Nodes[index].Mesh)
		if err != nil {
			return fmt.Errorf("%s%w", g.nodeLabel(index), err)
		}
		total += s.triangles
	}
	switch {
	case total > MaxRiggedTriangles:
		return fmt.Errorf("it has %d triangles, over a character's limit of %d; decimate it", total, MaxRiggedTriangles)
	case total == 0 && len(g.problems) == 0:
		return errors.New("it has no mesh to draw; export it with its skin, and not its skeleton alone")
	}
	return nil
}

// bindingsOf returns the first of the bindings that a node's mesh uses, and how many there are.
func (g *riggedReader) bindingsOf(index int) (first, count int, err error) {
	first = len(g.out.Bindings)
	skin := g.Nodes[index].Skin
	if skin == nil {
		g.out.Bindings = append(g.out.Bindings, Binding{g.boneOf[index], mgl64.Ident4()})
		return first, 1, nil
	}
	spec, err := item(g.more.Skins, "skin", *skin)
	if err != nil {
		return 0, 0, err
	}
	if start, isRead := g.skinStart[*skin]; isRead {
		return start, len(spec.Joints), nil
	}
	g.skinStart[*skin] = first
	if err := g.readSkin(spec); err != nil {
		return 0, 0, fmt.Errorf("skin %d: %w", *skin, err)
	}
	return first, len(spec.Joints), nil
}

func (g *riggedReader) readSkin(spec *skinSpec) (err error) {
	if len(spec.Joints) == 0 || len(spec.Joints) > MaxBones || len(g.out.Bindings) > maxBindings {
		return fmt.Errorf("it has no joints, or is over the limit of %d bones; export one armature, with only its deforming bones", MaxBones)
	}
	var matrices *accessor
	if spec.InverseBindMatrices != nil {
		matrices, err = g.accessor(*spec.InverseBindMatrices, "MAT4")
		if err != nil {
			return err
		}
		if matrices.count < len(spec.Joints) {
			return fmt.Errorf("it has %d joints and only %d inverse bind matrices; %s", len(spec.Joints), matrices.count, exportAgain)
		}
	}
	for i, joint := range spec.Joints {
		bone, inScene := g.boneOf[joint]
		if !inScene {
			return fmt.Errorf("its joint, node %d, is not in the scene; export the armature with the mesh", joint)
		}
		binding := Binding{bone, mgl64.Ident4()}
		if matrices != nil {
			matrices.read(binding.InverseBind[:], i)
		}
		if slices.ContainsFunc(binding.InverseBind[:], isWild) {
			return fmt.Errorf("the inverse bind matrix of %q is not all numbers; %s", clipped(g.out.Bones[bone].Name), exportAgain)
		}
		g.out.Bones[bone].Jointed = true
		g.out.Bindings = append(g.out.Bindings, binding)
	}
	return nil
}

// isWild reports whether x is not a number, or too large to be meant.
func isWild(x float64) bool { return !(math.Abs(x) <= farthest) }
