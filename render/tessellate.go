package render

import (
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
)

// A solidMesh is a level's shape as triangles.
type solidMesh struct {
	Mesh          // with no Normals it is flat-shaded
	parts  []int  // where each convex part's triangles end; a cut caps each part
	faces  []face // the flat ones, whose edges a plan outlines
	chunks *chunk // in place of all that, for a shape that is a mesh
	center geom.Vec
	radius float64

	// A curve has copies with ever fewer sides, for when it is far off.
	coarser *solidMesh
}

// A face is a flat side of a solid, and the vertices round it.
type face struct {
	normal  geom.Vec
	corners []int
}

func (r *Renderer) meshOf(s *engine.Shape) *solidMesh {
	m := r.meshes[s]
	if m == nil {
		m = tessellate(s, 1)
		r.meshes[s] = m
	}
	return m
}

// within returns the coarsest copy that is true to within some metres, or else the finest.
func (m *solidMesh) within(metres float64) *solidMesh {
	for m.coarser != nil && m.coarser.Deviation < metres {
		m = m.coarser
	}
	return m
}

// tessellate gives a curve its usual number of sides, divided by some coarseness.
func tessellate(s *engine.Shape, coarseness int) *solidMesh {
	const (
		fewestSides = 8
		coarsest    = 8
	)
	m := &solidMesh{}
	sides := func(radius float64) int {
		count := max(sides(radius)/coarseness&^3, fewestSides)
		if coarseness > 1 {
			m.Deviation += radius * (1 - math.Cos(math.Pi/float64(count)))
		}
		return count
	}
	half := s.Size.Scale(0.5)
	switch s.Kind {
	case engine.Box:
		m.addBox(half.Neg(), half, half.Y)
	case engine.Ramp:
		m.addBox(half.Neg(), half, -half.Y)
	case engine.Stairs:
		steps := float64(max(s.Steps, 1))
		for i := 0.0; i < steps; i++ {
			top := -half.Y + s.Size.Y*(i+1)/steps
			m.addBox(geom.V(-half.X+s.Size.X*i/steps, -half.Y, -half.Z), geom.V(-half.X+s.Size.X*(i+1)/steps, top, half.Z), top)
		}
	case engine.Sphere:
		slices := sides(s.Radius)
		m.addLathe(arc(0, s.Radius, -90, 180, sides(s.Radius)/2), slices, false)
	case engine.Torus:
		slices := sides(s.Radius + s.Tube)
		m.addLathe(arc(s.Radius, s.Tube, -180, 360, sides(s.Tube)*3/4), slices, true)
	case engine.Cylinder:
		slices := sides(s.Radius)
		m.addLathe(cylinderProfile(s.Radius, s.Height), slices, false)
		m.addEnds(slices)
	case engine.Mesh:
		m.chunks = chunksOf(s)
		m.center, m.radius = m.chunks.center, m.chunks.radius
	}
	m.measure()
	if m.Normals != nil && coarseness < coarsest {
		m.coarser = tessellate(s, 2*coarseness)
	}
	return m
}

func (m *solidMesh) measure() {
	if len(m.Vertices) == 0 {
		return
	}
	b := geom.Span(m.Vertices[0], m.Vertices[0])
	for _, v := range m.Vertices {
		b = b.Union(geom.Span(v, v))
	}
	m.center = b.Center()
	for _, v := range m.Vertices {
		m.radius = max(m.radius, v.Dist(m.center))
	}
}

// sides keeps a curve within about a centimetre of the true one, so feet do not hover over it.
func sides(radius float64) int { return 4 * int(geom.Clamp(math.Ceil(9*math.Sqrt(radius)), 6, 32)) }

// addBox adds a box whose top at the -X end is at lowTop, which makes a ramp too.
func (m *solidMesh) addBox(low, high geom.Vec, lowTop float64) {
	first := len(m.Vertices)
	for _, z := range [...]float64{low.Z, high.Z} {
		m.Vertices = append(m.Vertices, geom.V(low.X, low.Y, z), geom.V(high.X, low.Y, z), geom.V(high.X, high.Y, z), geom.V(low.X, lowTop, z))
	}
	for _, q := range [...][4]int{{4, 5, 6, 7}, {3, 2, 1, 0}, {0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6}, {3, 0, 4, 7}} {
		m.addQuad(first+q[0], first+q[1], first+q[2], first+q[3])
		v := m.Vertices[first:]
		normal := v[q[2]].Sub(v[q[0]]).Cross(v[q[3]].Sub(v[q[1]])).Unit()
		m.faces = append(m.faces, face{normal, []int{first + q[0], first + q[1], first + q[2], first + q[3]}})
	}
	m.parts = append(m.parts, len(m.Triangles))
}

func (m *solidMesh) addQuad(a, b, c, d int) {
	for _, t := range [...][3]int{{a, b, c}, {a, c, d}} {
		if faceNormal(m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]]).Unit() != (geom.Vec{}) {
			m.Triangles = append(m.Triangles, t)
		}
	}
}

func faceNormal(a, b, c geom.Vec) geom.Vec { return b.Sub(a).Cross(c.Sub(a)) }

// A profilePoint is on the curve, in the XY plane, that a lathe turns about Y.
type profilePoint struct{ at, normal geom.Vec }

// cylinderProfile has each corner twice, once for each face, so that the rims are sharp.
func cylinderProfile(radius, height float64) []profilePoint {
	down, up := geom.Vec{Y: -1}, geom.Vec{Y: 1}
	out := geom.Vec{X: 1}
	return []profilePoint{
		{geom.V(0, -height/2, 0), down},
		{geom.V(radius, -height/2, 0), down},
		{geom.V(radius, -height/2, 0), out},
		{geom.V(radius, height/2, 0), out},
		{geom.V(radius, height/2, 0), up},
		{geom.V(0, height/2, 0), up},
	}
}

// addEnds lists the two flat faces of a cylinder.
func (m *solidMesh) addEnds(slices int) {
	perSlice := len(m.Vertices) / slices
	for _, rim := range [...]int{1, perSlice - 2} {
		end := face{normal: m.Normals[rim]}
		for slice := range slices {
			end.corners = append(end.corners, slice*perSlice+rim)
		}
		m.faces = append(m.faces, end)
	}
}

func arc(centerX, radius, from, degrees float64, segments int) []profilePoint {
	points := make([]profilePoint, segments+1)
	for i := range points {
		sin, cos := geom.SinCos(from + degrees*float64(i)/float64(segments))
		points[i] = profilePoint{geom.V(centerX+radius*cos, radius*sin, 0), geom.V(cos, sin, 0)}
	}
	return points
}

// addLathe turns a profile about Y. A ring is convex only slice by slice.
func (m *solidMesh) addLathe(profile []profilePoint, slices int, ring bool) {
	n := len(profile)
	for slice := range slices {
		turn := geom.Turn(geom.Vec{Y: 1}, 360*float64(slice)/float64(slices))
		for _, p := range profile {
			m.Vertices = append(m.Vertices, turn.Apply(p.at))
			m.Normals = append(m.Normals, turn.Apply(p.normal))
		}
	}
	for slice := range slices {
		this, next := slice*n, (slice+1)%slices*n
		for i := range n - 1 {
			m.addQuad(this+i, next+i, next+i+1, this+i+1)
		}
		if ring || slice == slices-1 {
			m.parts = append(m.parts, len(m.Triangles))
		}
	}
}
