package render

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/core/drawlist"
)

// toSun lights the faces that the side view sees, and throws shadows away from it.
var (
	toSun = geom.V(-0.36, 0.72, 0.60).Unit()

	// The map's axes are skewed, so that a level's edges along X and along Z both follow its texels and cast straight shadows.
	sunAcross = toSun.Cross(geom.Vec{Z: 1}).Unit()
	sunAlong  = toSun.Cross(geom.Vec{X: 1}).Unit()

	// A move by one of these changes that coordinate alone, by a metre.
	stepAcross = sunAlong.Cross(toSun).Scale(1 / sunAcross.Dot(sunAlong.Cross(toSun)))
	stepAlong  = toSun.Cross(sunAcross).Scale(1 / sunAlong.Dot(toSun.Cross(sunAcross)))
)

// The map of the sun's shadows is a window of tiles that wraps round. Its texels
// are fixed in the world, so shadows do not crawl, and only tiles that come into
// the window or hold a moving solid are drawn again.
const (
	coarseTexel = 0.07            // m
	fineTexel   = coarseTexel / 2 // for a close view from above
	sunTile     = 64              // texels
	sunTexels   = drawlist.SunTexels
	sunTiles    = sunTexels / sunTile
	sunReach    = (sunTiles/2 - 1) * sunTile // texels from the camera that are always covered
	sunBias     = 0.02                       // m that a caster must stand over what it shades
	sunCasters  = 80                         // m from the camera
)

type sunMap struct {
	height   []float32 // of the caster nearest the sun at each texel, measured from base
	tiles    [sunTiles * sunTiles]sunTileState
	texel    float64         // m
	base     float64         // a height near the camera's, which keeps the others precise as float32
	window   image.Rectangle // in tiles
	camera   corner          // the camera's place in the map
	wrapped  corner          // the same, moved by whole maps so that all within reach is positive
	fromView mgl64.Mat3      // from view space to a place in the map, measured from the camera's
	reach    float64         // texels from the camera that are valid
	casters  []caster        // scratch, for one picture
	placed   []corner        // scratch, for one solid
}

type sunTileState struct {
	holds  image.Point // which tile of the world it shows
	valid  bool
	moving bool // a moving solid was drawn in it
	sent   bool // to a GPU, as it is now
}

// A caster is a solid that is near enough to the camera for its shadow to show.
type caster struct {
	shape *engine.Shape
	mesh  *solidMesh
	pose  geom.Transform
	tiles image.Rectangle // that its shadow may fall in
}

func (s *sunMap) clear() {
	s.tiles = [sunTiles * sunTiles]sunTileState{}
	s.reach = 0
}

func (s *sunMap) tile(x, y int) *sunTileState {
	return &s.tiles[y&(sunTiles-1)*sunTiles+x&(sunTiles-1)]
}

func (s *sunMap) place(p geom.Vec) corner {
	return corner{dot(p, sunAcross) / s.texel, dot(p, sunAlong) / s.texel, dot(p, toSun) - s.base}
}

// tilesAround returns the window's tiles within some texels of a place.
func (s *sunMap) tilesAround(c corner, texels float64) image.Rectangle {
	at := func(x float64) int { return int(math.Floor(geom.Clamp(x/sunTile, -1e9, 1e9))) }
	return image.Rect(at(c.x-texels), at(c.y-texels), at(c.x+texels)+1, at(c.y+texels)+1)
}

// redraw draws the casters into the tiles that are out of date.
func (s *sunMap) redraw() {
	if s.height == nil {
		s.height = make([]float32, sunTexels*drawlist.SunStride)
	}
	s.eachTile(s.window, s.wipeIfStale)
	for i := range s.casters {
		s.cast(&s.casters[i])
	}
	clear(s.casters) // so that an unloaded shape can be freed
	s.eachTile(s.window, func(_, _ int, t *sunTileState) { t.valid = true })
}

// shadowReach returns the metres from the camera within which a shadow could be seen.
func (l *lens) shadowReach() float64 {
	const beyondView = 8 // m, since the ground runs on behind the plane of a tilted picture
	if l.ortho {
		return math.Hypot(l.cx, l.cy)/l.zoom + beyondView
	}
	return math.Inf(1)
}

// finestTexel returns the smallest that is worth having, and with which the map covers that. A side view sees shadows too obliquely to gain.
func (l *lens) finestTexel() float64 {
	if l.Overhead && l.shadowReach() < sunReach*fineTexel {
		return fineTexel
	}
	return coarseTexel
}

// moveWindow marks as stale the tiles that are new to the window, or last held a moving solid.
func (s *sunMap) moveWindow(l *lens) {
	if base := 256 * math.Round(dot(l.At, toSun)/256); base != s.base || l.sunTexel != s.texel {
		s.base = base
		s.texel = l.sunTexel
		s.clear()
	}
	s.camera = s.place(l.At)
	s.wrapped.x = math.Mod(s.camera.x, sunTexels) + 2*sunTexels
	s.wrapped.y = math.Mod(s.camera.y, sunTexels) + 2*sunTexels
	s.fromView = mgl64.Mat3FromRows(sunAcross.Scale(1/s.texel).Vec3(), sunAlong.Scale(1/s.texel).Vec3(), toSun.Vec3()).Mul3(l.viewInverse)
	s.reach = min(sunReach, l.shadowReach()/s.texel)
	s.window = s.tilesAround(s.camera, s.reach+4)
	s.eachTile(s.window, func(x, y int, t *sunTileState) {
		t.valid = t.valid && !t.moving && t.holds == image.Pt(x, y)
		t.holds = image.Pt(x, y)
		t.moving = false
	})
}

// findCasters lists the solids round the camera, and marks as stale the tiles of those that move.
func (s *sunMap) findCasters(r *Renderer, scene *Scene) {
	s.casters = s.casters[:0]
	for handle, body := range scene.World.Solids().Around(geom.Span(r.lens.At, r.lens.At).Grow(sunCasters)) {
		solid := scene.World.Describe(handle)
		if !r.draws(solid) {
			continue
		}
		mesh := r.meshOf(solid.Shape).within(s.castTolerance(solid.Shape))
		pose := body.PoseAt(scene.Time)
		tiles := s.tilesAround(s.place(pose.ToWorld(mesh.center)), mesh.radius/s.texel).Intersect(s.window)
		s.casters = append(s.casters, caster{solid.Shape, mesh, pose, tiles})
		if body.Moves() {
			s.eachTile(tiles, func(_, _ int, t *sunTileState) {
				t.valid = false
				t.moving = true
			})
		}
	}
}

func (s *sunMap) eachTile(tiles image.Rectangle, each func(x, y int, t *sunTileState)) {
	for y := tiles.Min.Y; y < tiles.Max.Y; y++ {
		for x := tiles.Min.X; x < tiles.Max.X; x++ {
			each(x, y, s.tile(x, y))
		}
	}
}

// row returns one row of one tile.
func (s *sunMap) row(tileX, y int) []float32 {
	return s.height[y&(sunTexels-1)*drawlist.SunStride+tileX&(sunTiles-1)*sunTile:][:sunTile]
}

func (s *sunMap) wipeIfStale(x, y int, t *sunTileState) {
	if t.valid {
		return
	}
	t.sent = false
	first := s.row(x, y*sunTile)
	for i := range first {
		first[i] = -math.MaxFloat32
	}
	for i := 1; i < sunTile; i++ {
		copy(s.row(x, y*sunTile+i), first)
	}
}

func (s *sunMap) anyStale(tiles image.Rectangle) (stale bool) {
	s.eachTile(tiles, func(_, _ int, t *sunTileState) { stale = stale || !t.valid })
	return stale
}

// cast draws a solid into those of its tiles that are stale.
func (s *sunMap) cast(c *caster) {
	if !s.anyStale(c.tiles) {
		return
	}
	if c.mesh.chunks != nil {
		s.castChunk(&placedMesh{shape: c.shape, pose: c.pose}, c.mesh.chunks)
		return
	}
	s.placed = s.placed[:0]
	for _, v := range c.mesh.Vertices {
		s.placed = append(s.placed, s.place(c.pose.ToWorld(v)))
	}
	for _, t := range c.mesh.Triangles {
		s.castTriangle(s.placed[t[0]], s.placed[t[1]], s.placed[t[2]], false, c.tiles)
	}
}

func (s *sunMap) castTriangle(a, b, c corner, twoSided bool, tiles image.Rectangle) {
	area := twiceArea(&a, &b, &c)
	if math.Abs(area) < 1e-9 || area < 0 && !twoSided {
		return
	}
	if a.y > b.y {
		a, b = b, a
	}
	if b.y > c.y {
		b, c = c, b
	}
	if a.y > b.y {
		a, b = b, a
	}
	low := corner{x: min(a.x, b.x, c.x), y: a.y}
	high := corner{x: max(a.x, b.x, c.x), y: c.y}
	if math.Ceil(low.x) > high.x || math.Ceil(low.y) > high.y { // it lies between texels
		return
	}
	var o outline
	o.set(&a, &b, &c)
	var slopes slopes
	slopes.set(&a, &b, &c)
	height := slopes.through(a.depth, b.depth, c.depth)
	s.eachTile(s.tilesAround(low, 0).Union(s.tilesAround(high, 0)).Intersect(tiles), func(x, y int, t *sunTileState) {
		if !t.valid {
			s.fill(&o, &height, x, y)
		}
	})
}

func (s *sunMap) fill(o *outline, height *gradient, tileX, tileY int) {
	left, top := tileX*sunTile, tileY*sunTile
	for y := ceilWithin(o.y[0], top, top+sunTile); y < ceilWithin(o.y[2], top, top+sunTile); y++ {
		from, to := o.span(float64(y), left, left+sunTile)
		row := s.row(tileX, y)
		h := height.at(float64(from), float64(y))
		for x := from; x < to; x++ {
			if float32(h) > row[x-left] {
				row[x-left] = float32(h)
			}
			h += height.dx
		}
	}
}

// castTolerance returns how far from its true surface a shape may be drawn in the map. A coarse ball or cylinder
// lies inside the true one, but a coarse ring stands proud of it round its hole, and would shade itself.
func (s *sunMap) castTolerance(shape *engine.Shape) float64 {
	if shape.Kind == engine.Torus {
		return sunBias / 2
	}
	return s.texel
}
