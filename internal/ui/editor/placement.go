package editor

import (
	"cmp"
	"image"
	"math"
	"slices"

	"example.com/footfall/collision"
	"example.com/footfall/engine"
	"example.com/footfall/geom"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/render"
)

// Add puts a new piece on the ground near the character, where it shows in the lead pane's picture, and picks it.
func (e *Editor) Add(piece Piece, picture image.Point) {
	if !e.startBlockout() {
		return
	}
	var entries []levelfile.Entry
	for _, s := range e.surveyorFor(piece, picture).sites() {
		entries = append(entries, s.entry(piece))
	}
	e.addFirstAllowed(entries)
}

// A site is a place for the middle of a piece.
type site struct {
	geom.Transform
	// cost is what is wrong with it, in metres that it is worth going to find a better one.
	cost float64
}

// What each fault of a site costs.
const (
	outOfViewCost = 400 // for the middle of the piece
	noGroundCost  = 200
	hiddenCost    = 50
	crowdingCost  = 30 // for touching the character
	behindCost    = 4
	unevenCost    = 3 // for each corner that the ground does not meet
	croppedCost   = 2 // for each corner that is out of view
)

func (s site) entry(piece Piece) levelfile.Entry {
	entry := piece.entry.WithVec("at", s.At)
	if s.Rotation == (geom.Rotation{}) {
		return entry
	}
	return entry.WithRotation(s.Rotation)
}

// A surveyor looks for sites for a piece.
type surveyor struct {
	size    geom.Vec
	pose    *engine.Pose
	camera  render.Camera
	picture image.Point
	grid    *Blockout
	query   collision.Query
	// ahead is the level direction in which to look first.
	ahead geom.Vec
}

var worldUp = geom.Vec{Y: 1}

func (e *Editor) surveyorFor(piece Piece, picture image.Point) *surveyor {
	lead := e.Lead()
	s := &surveyor{
		size:    piece.size,
		pose:    &lead.Stage.Player.Pose,
		camera:  lead.Stage.Camera(&lead.Settings().Camera, e.Session.Look),
		picture: picture,
		grid:    &e.Blockout,
		ahead:   e.wayAhead(),
	}
	s.query.Begin(lead.Stage.Scenery.Solids(), s.pose.Time)
	across := s.camera.Forward.Cross(s.camera.Up).Flatten(s.pose.Up)
	switch {
	case s.camera.FOV > 0:
		s.ahead = s.pose.Up.Cross(across).UnitOr(s.pose.Facing)
	case !s.camera.Overhead: // the side view shows only what is to the left or the right
		s.ahead = across.Scale(math.Copysign(1, across.Dot(s.pose.Facing))).UnitOr(s.pose.Facing)
	case !s.isUpright():
		s.ahead = s.pose.Facing
	}
	return s
}

// isUpright is false on a planet or a wall, where the grid means nothing.
func (s *surveyor) isUpright() bool { return s.pose.Up.Dist(worldUp) < 1e-3 }

// sites returns those ahead of the character and behind it, with the best first.
func (s *surveyor) sites() (sites []site) {
	const usual, spacing, farthest = 3, 0.5, 12 // m
	for distance := 0.0; distance <= farthest; distance += spacing {
		ahead := s.siteAt(s.ahead.Scale(distance))
		ahead.cost += math.Abs(distance - usual)
		behind := s.siteAt(s.ahead.Scale(-distance))
		behind.cost += math.Abs(distance-usual) + behindCost
		sites = append(sites, ahead, behind)
	}
	slices.SortStableFunc(sites, func(a, b site) int { return cmp.Compare(a.cost, b.cost) })
	return sites
}

// siteAt stands the piece on the ground at a level offset from the character. Over nothing, it is level with the feet.
func (s *surveyor) siteAt(offset geom.Vec) (found site) {
	const deepest = 100 // m
	up := s.pose.Up
	base := s.pose.Feet.Add(offset)
	if s.isUpright() {
		base.X, base.Z = s.grid.Snap(base.X), s.grid.Snap(base.Z)
	}
	ground, hasGround := s.cast(base.AddScaled(up, s.pose.Height), up.Scale(-deepest))
	if hasGround {
		found.cost += math.Abs(ground.Point.Sub(base).Dot(up))
		base = base.AddScaled(up, ground.Point.Sub(base).Dot(up))
	} else {
		found.cost += noGroundCost
	}
	if !s.isUpright() {
		if hasGround {
			up = ground.Normal
		}
		found.Rotation = geom.Between(worldUp, up, geom.Vec{Z: 1})
	}
	found.At = base.AddScaled(up, s.size.Y/2)
	found.cost += s.costOfFit(found.Transform) + s.costOfView(found.Transform)
	return found
}

// cast returns the first surface along a ray. One that starts within a solid finds none.
func (s *surveyor) cast(from, way geom.Vec) (collision.Hit, bool) {
	hit, ok := s.query.Ray(from, way, nil)
	return hit, ok && hit.Fraction > 0
}

// corners returns those of a placed piece's underside or top, drawn in a little so that it may touch its neighbours.
func (s *surveyor) corners(place geom.Transform, height float64) (corners [4]geom.Vec) {
	half := s.size.Scale(0.49)
	for i, sign := range [...]geom.Vec{{X: -1, Z: -1}, {X: -1, Z: 1}, {X: 1, Z: -1}, {X: 1, Z: 1}} {
		corners[i] = place.ToWorld(geom.V(sign.X*half.X, height, sign.Z*half.Z))
	}
	return corners
}

func (s *surveyor) costOfFit(place geom.Transform) (cost float64) {
	const tolerance = 0.1 // m
	up := place.Rotation.Apply(worldUp)
	for _, corner := range s.corners(place, -s.size.Y/2) {
		if _, rests := s.cast(corner.AddScaled(up, tolerance), up.Scale(-2*tolerance)); !rests {
			cost += unevenCost
		}
	}
	body := place.ToLocal(s.pose.Feet.AddScaled(s.pose.Up, s.pose.Height/2))
	clearsSides := math.Abs(body.X) > s.size.X/2+s.pose.Radius || math.Abs(body.Z) > s.size.Z/2+s.pose.Radius
	if !clearsSides && math.Abs(body.Y) < (s.size.Y+s.pose.Height)/2 {
		cost += crowdingCost
	}
	return cost
}

func (s *surveyor) costOfView(place geom.Transform) (cost float64) {
	if !s.shows(place.At) {
		cost += outOfViewCost
	}
	for _, height := range [...]float64{-s.size.Y / 2, s.size.Y / 2} {
		for _, corner := range s.corners(place, height) {
			if !s.shows(corner) {
				cost += croppedCost
			}
		}
	}
	if s.camera.FOV > 0 { // the other views cut away what is in front
		if _, blocked := s.cast(s.camera.At, place.At.Sub(s.camera.At)); blocked {
			cost += hiddenCost
		}
	}
	return cost
}

func (s *surveyor) shows(point geom.Vec) bool {
	x, y, ahead := s.camera.Project(point, s.picture)
	return ahead && x > 0 && x < float64(s.picture.X) && y > 0 && y < float64(s.picture.Y)
}
