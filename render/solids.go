package render

import (
	"image"
	"image/color"
	"math"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
)

// A surface is how a run of triangles is coloured.
type surface struct {
	color       rgb
	kind        surfaceKind
	axes        [3]geom.Vec  // of the grid, in view space
	origin      [3]float64   // the grid's coordinates at the camera
	texture     *image.NRGBA // of a skin
	curved      bool         // its light follows a curve, and not its flat triangles
	seamless    bool         // it is flat, and its triangles are all one face
	bare        bool         // it has no grid
	translucent bool         // it covers only half of each pixel's samples, so what is behind shows through
	flatness    float32      // how far its light is evened out, from 0 to 1
	mesh        int          // counts from 1 among those in view; 0 for anything else
	capOffset   float64      // how far a cap stands off the cut
	deviation   float64      // how far a coarse chunk or curve may lie off the true surface
}

type surfaceKind uint8

const (
	solidSurface surfaceKind = iota
	flatSurface              // lit by its vertices alone, with no shadows or haze: a cap, scenery or paint
	modelSurface
)

var (
	groundColor = rgb{0.46, 0.71, 0.69}
	blockColor  = rgb{0.96, 0.905, 0.83}
	liftColor   = rgb{0.97, 0.68, 0.27}
	spinColor   = rgb{0.96, 0.53, 0.34}
	beltColor   = rgb{0.90, 0.78, 0.30}
)

func colorOf(s *engine.Solid, m *solidMesh) rgb {
	switch {
	case s.Color != color.RGBA{}:
		return rgbOf(s.Color)
	case s.Body.Bounce > 0:
		return springColor
	case isIce(s):
		return iceColor
	case isGrippy(s):
		return gripColor
	case s.Body.OneWay:
		return oneWayColor
	case s.Body.Spin != geom.Vec{}:
		return spinColor
	case s.Body.Belt != geom.Vec{}:
		return beltColor
	case s.Body.Carries():
		return liftColor
	case m.radius > 14:
		return groundColor
	}
	return blockColor
}

// curveTolerance is how far, in pixels, a curve may be drawn from its true place.
const curveTolerance = 0.75

func (r *Renderer) addSolids(scene *Scene) {
	l := &r.lens
	reach := float64(farPlane)
	if l.ortho {
		reach = math.Hypot(l.cx, l.cy)/l.zoom + 3*l.Span + 60
	}
	for handle, body := range scene.World.Solids().Around(geom.Span(l.At, l.At).Grow(reach)) {
		solid := scene.World.Describe(handle)
		if !r.draws(solid) {
			continue
		}
		m := r.meshOf(solid.Shape)
		pose := body.PoseAt(scene.Time)
		pose.At = pose.At.Sub(l.At)
		center := pose.ToWorld(m.center)
		lostInHaze := l.ortho && l.Cut != (geom.Vec{}) && l.haze(l.inView(center.AddScaled(l.Cut, m.radius))) == 1
		if lostInHaze || !l.sees(center, m.radius, true) {
			continue
		}
		m = m.within(curveTolerance * l.pixelAt(dot(center, l.Forward)-m.radius))
		s := r.gridOf(solid, pose, scene.Time)
		s.deviation = m.Deviation
		s.color = colorOf(solid, m)
		s.curved = m.Normals != nil
		// Caps of overlapping solids share a plane and would flicker, so each is moved off it by its own tiny amount.
		capOffset := 1e-5 * float64(handle.Slot%512)
		if shape := solid.Shape; m.chunks != nil {
			painted := solid.Color == color.RGBA{} && len(shape.Colors) == len(shape.Triangles)
			r.inView = append(r.inView, placedMesh{m.chunks, shape, pose, s, painted, capOffset})
			continue
		}
		if share := r.sceneryShare(m, pose); share > 0 {
			r.asScenery(&s, share, l.haze(l.inView(center)))
			r.addSolid(m, pose, &s)
			continue
		}
		if r.isBallInPlane(solid.Shape, pose) {
			r.addBallInPlane(solid.Shape, pose, s)
			continue
		}
		r.addSolid(m, pose, &s)
		if l.Overhead {
			r.addTopEdges(m, pose, s.color)
		}
		if l.Cut != (geom.Vec{}) && math.Abs(dot(center, l.Cut)-l.cutOffset) < m.radius {
			s.capOffset = capOffset
			r.addCaps(solid.Shape, m, pose, s)
		}
		r.addMarkings(solid, pose, scene.Time)
	}
}

// gridOf fixes the metre grid to the world, or to a solid that moves.
func (r *Renderer) gridOf(solid *engine.Solid, pose geom.Transform, time float64) surface {
	s := surface{axes: [3]geom.Vec{{X: 1}, {Y: 1}, {Z: 1}}}
	camera := r.lens.At
	if solid.Body.Moves() {
		camera = pose.At.Neg()
	}
	for i := range s.axes {
		if solid.Body.Moves() {
			s.axes[i] = pose.Rotation.Apply(s.axes[i])
		}
		s.origin[i] = math.Mod(dot(s.axes[i], camera.AddScaled(solid.Body.Belt, -time)), 1)
		s.axes[i] = r.lens.inView(s.axes[i])
	}
	return s
}

func (r *Renderer) addSolid(m *solidMesh, pose geom.Transform, s *surface) {
	list := &r.list
	list.surfaces = append(list.surfaces, *s)
	lit := func(at, normal geom.Vec) light {
		return r.solidLight(at, normal).mix(evenLight, s.flatness)
	}
	planes := r.lens.planes(true)
	list.vertices = list.vertices[:0]
	for i, v := range m.Vertices {
		placed := vertex{at: pose.ToWorld(v)}
		if m.Normals != nil {
			placed.light = lit(placed.at, pose.Rotation.Apply(m.Normals[i]))
		}
		list.vertices = append(list.vertices, placed)
	}
	for _, t := range m.Triangles {
		a, b, c := list.corners(t)
		normal := faceNormal(a.at, b.at, c.at)
		if !r.lens.faces(a.at, normal) {
			continue
		}
		normal = normal.Unit()
		if m.Normals == nil {
			a.light = lit(a.at, normal)
			b.light = lit(b.at, normal)
			c.light = lit(c.at, normal)
		}
		list.add(a, b, c, normal, planes)
	}
}
