package render

import (
	"image"
	"math"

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
	sunTexel   = 0.07 // m
	sunTile    = 64   // texels
	sunTexels  = drawlist.SunTexels
	sunTiles   = sunTexels / sunTile
	sunReach   = (sunTiles/2 - 1) * sunTile // texels from the camera that are always covered
	sunBias    = 0.02                       // m that a caster must stand over what it shades
	sunCasters = 80                         // m from the camera
)

type sunMap struct {
	height  []float32 // of the caster nearest the sun at each texel, measured from base
	tiles   [sunTiles * sunTiles]sunTileState
	base    float64         // a height near the camera's, which keeps the others precise as float32
	window  image.Rectangle // in tiles
	camera  corner          // the camera's place in the map
	reach   float64         // texels from the camera that are valid
	casters []caster        // scratch, for one update
	placed  []corner        // scratch, for one solid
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
	return corner{dot(p, sunAcross) / sunTexel, dot(p, sunAlong) / sunTexel, dot(p, toSun) - s.base}
}

// tilesAround returns the window's tiles within some texels of a place.
func (s *sunMap) tilesAround(c corner, texels float64) image.Rectangle {
	at := func(x float64) int { return int(math.Floor(geom.Clamp(x/sunTile, -1e9, 1e9))) }
	return image.Rect(at(c.x-texels), at(c.y-texels), at(c.x+texels)+1, at(c.y+texels)+1)
}

// update moves the window to the camera, and redraws the tiles that are out of date.
func (s *sunMap) update(r *Renderer, scene *Scene) {
	if s.height == nil {
		s.height = make([]float32, sunTexels*drawlist.SunStride)
	}
	s.moveWindow(&r.lens)
	s.findCasters(r, scene)
	s.eachTile(s.window, s.wipeIfStale)
	for i := range s.casters {
		s.cast(&s.casters[i])
	}
	clear(s.casters) // so that an unloaded shape can be freed
	s.eachTile(s.window, func(_, _ int, t *sunTileState) { t.valid = true })
}

// moveWindow marks as stale the tiles that are new to the window, or last held a moving solid.
func (s *sunMap) moveWindow(l *lens) {
	if base := 256 * math.Round(dot(l.At, toSun)/256); base != s.base {
		s.base = base
		s.clear()
	}
	s.camera = s.place(l.At)
	s.reach = sunReach
	if l.ortho {
		s.reach = min(sunReach, (math.Hypot(l.cx, l.cy)/l.zoom+8)/sunTexel)
	}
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
		mesh := r.meshOf(solid.Shape)
		pose := body.PoseAt(scene.Time)
		tiles := s.tilesAround(s.place(pose.ToWorld(mesh.center)), mesh.radius/sunTexel).Intersect(s.window)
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
		s.castTriangle([3]corner{s.placed[t[0]], s.placed[t[1]], s.placed[t[2]]}, false, c.tiles)
	}
}

func (s *sunMap) castTriangle(c [3]corner, twoSided bool, tiles image.Rectangle) {
	area := twiceArea(&c)
	if math.Abs(area) < 1e-9 || area < 0 && !twoSided {
		return
	}
	low := corner{x: min(c[0].x, c[1].x, c[2].x), y: min(c[0].y, c[1].y, c[2].y)}
	high := corner{x: max(c[0].x, c[1].x, c[2].x), y: max(c[0].y, c[1].y, c[2].y)}
	if math.Ceil(low.x) > high.x || math.Ceil(low.y) > high.y { // it lies between texels
		return
	}
	o := outlineOf(c)
	height := gradientOf(&c, 1/area, c[0].depth, c[1].depth, c[2].depth)
	s.eachTile(s.tilesAround(low, 0).Union(s.tilesAround(high, 0)).Intersect(tiles), func(x, y int, t *sunTileState) {
		if !t.valid {
			s.fill(&o, &height, x, y)
		}
	})
}

func (s *sunMap) fill(o *outline, height *gradient, tileX, tileY int) {
	left, top := tileX*sunTile, tileY*sunTile
	for y := ceilWithin(o.y[0], top, top+sunTile); y < ceilWithin(o.y[2], top, top+sunTile); y++ {
		from, to := o.span(float64(y), 0, left, left+sunTile)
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

// lit returns the share of the sun that reaches a point, given relative to the camera.
func (s *sunMap) lit(p, normal geom.Vec) float32 {
	dx, dy := dot(p, sunAcross)*(1/sunTexel), dot(p, sunAlong)*(1/sunTexel)
	strength := s.reach - math.Abs(dx)
	if other := s.reach - math.Abs(dy); other < strength {
		strength = other
	}
	strength *= 1.0 / 48
	if !(strength > 0) {
		return 1
	}
	x, y := s.camera.x+dx, s.camera.y+dy
	x0, y0 := float64(-ceil(-x)), float64(-ceil(-y))
	// Compare each texel with the receiver's own plane there, so a slope does not shade itself.
	var slopeX, slopeY float64
	if facing := dot(normal, toSun); facing > 0.05 {
		k := -sunTexel / facing
		slopeX, slopeY = k*dot(normal, stepAcross), k*dot(normal, stepAlong)
	}
	level := float32(s.camera.depth + dot(p, toSun) + sunBias + slopeX*(x0-1-x) + slopeY*(y0-1-y))
	left, top := int(x0)-1, int(y0)-1
	stepX, stepY := float32(slopeX), float32(slopeY)
	open := func(i, j int) bool {
		return s.height[(top+j)&(sunTexels-1)*drawlist.SunStride+(left+i)&(sunTexels-1)] <= level+stepX*float32(i)+stepY*float32(j)
	}
	// Of the four texels by four round the point, the corners tell whether a shadow's edge is near.
	var lit float32
	if first := open(0, 0); open(3, 0) != first || open(0, 3) != first || open(3, 3) != first {
		across, along := splineWeights(float32(x-x0)), splineWeights(float32(y-y0))
		for j, wy := range along {
			for i, wx := range across {
				if open(i, j) {
					lit += wx * wy
				}
			}
		}
	} else if first {
		return 1
	}
	return 1 - (1-lit)*float32(min(strength, 1))
}

// splineWeights returns the weights of four texels around a fraction: a cubic B-spline.
func splineWeights(t float32) [4]float32 {
	const sixth = 1.0 / 6
	u := 1 - t
	return [4]float32{u * u * u * sixth, 2.0/3 - 0.5*t*t*(1+u), 2.0/3 - 0.5*u*u*(1+t), t * t * t * sixth}
}
