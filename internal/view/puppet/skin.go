package puppet

import (
	"github.com/go-gl/mathgl/mgl32"

	"example.com/footfall/internal/file/meshfile"
	"example.com/footfall/render"
)

// A skinningMatrix is the top three rows of one that takes a vertex to its posed place.
type skinningMatrix [12]float32

// Skins appends a puppet's posed surfaces. They use the poser's memory, and so last until it is next called.
func (s *Poser) Skins(skins []render.Skin, p *Puppet) []render.Skin {
	rig := p.Model.Rig()
	s.playClips(p, rig)
	s.followGuide(p)
	s.shiftHands(p)
	// The sun's shadow is looked up at a skin's origin, so that is put in the body and not on the ground.
	middle := s.hips(p)
	s.skinning = resized(s.skinning, len(rig.Bindings))
	for i := range rig.Bindings {
		m := s.matrices[rig.Bindings[i].Bone].Mul4(rig.Bindings[i].InverseBind)
		m.SetCol(3, m.Col(3).Sub(middle.Vec3().Vec4(0)))
		for j := range s.skinning[i] {
			s.skinning[i][j] = float32(m.At(j/4, j%4))
		}
	}
	count := 0
	for i := range rig.Parts {
		count += len(rig.Parts[i].Vertices)
	}
	s.vertices = resized(s.vertices, count)
	free := s.vertices
	for i := range rig.Parts {
		part := &rig.Parts[i]
		posed := free[:len(part.Vertices)]
		free = free[len(posed):]
		for j := range posed {
			s.skin(&posed[j], &part.Vertices[j])
		}
		skins = append(skins, render.Skin{
			At:        p.root.At.Add(middle),
			Vertices:  posed,
			Triangles: part.Triangles,
			TwoSided:  part.TwoSided,
			Color:     part.Color,
			Colors:    part.Colors,
			Texture:   part.Texture,
			UVs:       part.UVs,
		})
	}
	return skins
}

// skin poses one vertex. Its products are written out, since mathgl's copy their arrays, and this runs for every vertex of every frame.
func (s *Poser) skin(out *render.SkinVertex, v *meshfile.SkinVertex) {
	x, y, z := float32(v.At.X), float32(v.At.Y), float32(v.At.Z)
	nx, ny, nz := float32(v.Normal.X), float32(v.Normal.Y), float32(v.Normal.Z)
	var px, py, pz, qx, qy, qz float32
	for i := 0; i < len(v.Weights) && v.Weights[i] > 0; i++ {
		m, weight := &s.skinning[v.Bindings[i]], v.Weights[i]
		px += weight * (m[0]*x + m[1]*y + m[2]*z + m[3])
		py += weight * (m[4]*x + m[5]*y + m[6]*z + m[7])
		pz += weight * (m[8]*x + m[9]*y + m[10]*z + m[11])
		qx += weight * (m[0]*nx + m[1]*ny + m[2]*nz)
		qy += weight * (m[4]*nx + m[5]*ny + m[6]*nz)
		qz += weight * (m[8]*nx + m[9]*ny + m[10]*nz)
	}
	out.At = mgl32.Vec3{px, py, pz}
	out.Normal = mgl32.Vec3{qx, qy, qz}
}
