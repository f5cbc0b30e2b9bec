package config

import (
	"strings"

	"example.com/footfall/geom"
)

// View is a kind of camera.
type View string

// The views.
const (
	Side  View = "side"
	Top   View = "top"
	Third View = "third"
	First View = "first"
)

// Follow is how a camera keeps up with the eye.
type Follow string

// The ways to follow.
const (
	Smooth Follow = "smooth"
	Rigid  Follow = "rigid"
)

// Align is which up a camera keeps.
type Align string

// The ways to align.
const (
	BodyUp  Align = "body"
	WorldUp Align = "world"
)

// Camera governs a pane's view.
type Camera struct {
	View View `toml:"view" choices:"side,top,third,first" help:"Side and top are orthographic, and cut away what would hide the character."`
	Following
	Height   float64 `toml:"height" unit:"m" range:"-20,20" slider:"-2,4" help:"How far above the eye the pivot is."`
	Shoulder float64 `toml:"shoulder" unit:"m" range:"-10,10" slider:"-1.5,1.5" help:"How far to the right the third-person camera is."`
	Span     float64 `toml:"span" unit:"m" range:"1,500" slider:"2,30" help:"Metres across the shorter side of the side view. The top view shows half as many again."`
	Tilt     float64 `toml:"tilt" unit:"°" range:"0,30" help:"How far the side view looks down, to show the tops of things."`
	Distance float64 `toml:"distance" unit:"m" range:"0.5,100" slider:"1,15" help:"How far behind the third-person camera is."`
	FOV      float64 `toml:"fov" unit:"°" range:"20,120" help:"Field of view across the shorter side, in third and first person."`
	CameraBounds
}

// Following is how a camera keeps up with the character. A player feels it, where the rest is seen at once.
type Following struct {
	Follow            Follow  `toml:"follow" choices:"smooth,rigid" help:"A rigid camera is fixed to the eye. A smooth one trails it."`
	Align             Align   `toml:"align" choices:"body,world" help:"Turn with the character's up, or stay as at the spawn. First person always turns."`
	TurnEase          float64 `toml:"turn_ease" unit:"/s" range:"0.5,100" slider:"1,30" help:"How quickly the camera follows a turn of the character's up."`
	Stiffness         float64 `toml:"stiffness" unit:"/s" range:"0.5,100" slider:"1,30" help:"How quickly a smooth camera catches up."`
	VerticalStiffness float64 `toml:"vertical_stiffness" unit:"/s" range:"0.5,100" slider:"0,30" zero:"same" help:"How quickly it catches up along the character's up. 0 is the same as stiffness."`
	DeadWidth         float64 `toml:"dead_width" unit:"m" range:"0,100" slider:"0,6" help:"Width of the box round the pivot in which the character moves without moving it."`
	DeadHeight        float64 `toml:"dead_height" unit:"m" range:"0,100" slider:"0,6" help:"Height of that box."`
	LookAhead         float64 `toml:"look_ahead" unit:"s" range:"0,3" slider:"0,1" help:"Seconds of level velocity by which the pivot leads, eased."`
}

// CameraBounds is the part of the level that the pivot keeps to.
type CameraBounds struct {
	MinX float64 `toml:"min_x" unit:"m" range:"-1e6,1e6" slider:"-100,100" help:"The least x that the pivot goes to. At the end of its range it is no bound."`
	MaxX float64 `toml:"max_x" unit:"m" range:"-1e6,1e6" slider:"-100,100" help:"The greatest x that the pivot goes to. At the end of its range it is no bound."`
	MinY float64 `toml:"min_y" unit:"m" range:"-1e6,1e6" slider:"-100,100" help:"The least y that the pivot goes to. At the end of its range it is no bound."`
	MaxY float64 `toml:"max_y" unit:"m" range:"-1e6,1e6" slider:"-100,100" help:"The greatest y that the pivot goes to. At the end of its range it is no bound."`
	MinZ float64 `toml:"min_z" unit:"m" range:"-1e6,1e6" slider:"-100,100" help:"The least z that the pivot goes to. At the end of its range it is no bound."`
	MaxZ float64 `toml:"max_z" unit:"m" range:"-1e6,1e6" slider:"-100,100" help:"The greatest z that the pivot goes to. At the end of its range it is no bound."`
}

// A bound at the far end of its range is none.
const unbounded = 1e6 // m

// IsUnsetBound reports whether a setting is one of the camera's bounds, and has no effect at a value.
func (f *Field) IsUnsetBound(value Value) bool {
	return strings.HasPrefix(f.Key, "camera.min_") && value.Number == -unbounded || strings.HasPrefix(f.Key, "camera.max_") && value.Number == unbounded
}

// LimitsSides reports whether any bound on x or z is set.
func (b *CameraBounds) LimitsSides() bool {
	return max(b.MinX, b.MinZ) > -unbounded || min(b.MaxX, b.MaxZ) < unbounded
}

// Box returns the bounds as a box.
func (b *CameraBounds) Box() geom.Bounds {
	const beyondAnyLevel = 1e12 // m
	bound := func(x, sign float64) float64 {
		if x == sign*unbounded {
			return sign * beyondAnyLevel
		}
		return x
	}
	return geom.Bounds{
		Min: geom.V(bound(b.MinX, -1), bound(b.MinY, -1), bound(b.MinZ, -1)),
		Max: geom.V(bound(b.MaxX, 1), bound(b.MaxY, 1), bound(b.MaxZ, 1)),
	}
}

func defaultCamera() Camera {
	return Camera{
		View:         Side,
		Following:    Following{Follow: Smooth, Align: BodyUp, TurnEase: 7, Stiffness: 8},
		Span:         4,
		Tilt:         12,
		Distance:     4.5,
		FOV:          55,
		CameraBounds: CameraBounds{-unbounded, unbounded, -unbounded, unbounded, -unbounded, unbounded},
	}
}
