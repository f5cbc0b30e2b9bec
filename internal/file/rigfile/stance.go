package rigfile

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/meshfile"
	"example.com/footfall/internal/file/tomlfile"
)

var (
	axisNames = []string{"+x", "-x", "+y", "-y", "+z", "-z"}
	axes      = []geom.Vec{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}}
)

func axisNamed(name string, fallback geom.Vec) geom.Vec {
	if i := slices.Index(axisNames, name); i >= 0 {
		return axes[i]
	}
	return fallback
}

func nearestAxis(v geom.Vec) geom.Vec {
	return slices.MaxFunc(axes, func(a, b geom.Vec) int { return cmp.Compare(a.Dot(v), b.Dot(v)) })
}

// takeStance poses the character as its idle starts. Its rest pose may lie down, or be of another size.
func (r *reader) takeStance() {
	r.Stance = make([]meshfile.Transform, len(r.Bones))
	for i := range r.Bones {
		r.Stance[i] = r.Bones[i].Rest
	}
	if idle := r.Motions[Idle]; idle != nil {
		idle.Sample(r.Stance, 0)
	}
	r.Standing = make([]mgl64.Mat4, len(r.Bones))
	r.Compose(r.Standing, r.Stance, r.Place)
	skinning := make([]mgl64.Mat4, len(r.Bindings))
	for i, b := range r.Bindings {
		skinning[i] = r.Standing[b.Bone].Mul4(b.InverseBind)
	}
	r.carried = make([]int, len(r.Bones))
	for i := range r.Parts {
		part := &r.Parts[i]
		for _, v := range part.Vertices {
			p := point{bone: r.Bindings[v.Bindings[0]].Bone}
			for j, weight := range v.Weights {
				p.at = p.at.AddScaled(Point(&skinning[v.Bindings[j]], v.At), float64(weight))
			}
			r.points = append(r.points, p)
			r.carried[p.bone]++
		}
		if len(part.Vertices) > 0 && skinning[part.Vertices[0].Bindings[0]].Det() < 0 { // a mirrored copy is inside out
			for j, t := range part.Triangles {
				part.Triangles[j] = [3]int{t[0], t[2], t[1]}
			}
		}
	}
	for bone := len(r.Bones) - 1; bone >= 0; bone-- {
		if parent := r.Bones[bone].Parent; parent != NoBone {
			r.carried[parent] += r.carried[bone]
		}
	}
}

// boundsOf returns the box round some of the points, and whether there are any.
func (r *reader) boundsOf(wanted func(p point) bool) (box geom.Bounds, found bool) {
	for _, p := range r.points {
		if !wanted(p) {
			continue
		}
		if !found {
			box = geom.Span(p.at, p.at)
		}
		box = box.Union(geom.Span(p.at, p.at))
		found = true
	}
	return box, found
}

// fleshOf returns the box round what a bone carries, or its joint if it carries nothing.
func (r *reader) fleshOf(bone int) geom.Bounds {
	if box, found := r.boundsOf(func(p point) bool { return r.Contains(bone, p.bone) }); found {
		return box
	}
	return geom.Span(Origin(&r.Standing[bone]), Origin(&r.Standing[bone]))
}

func (r *reader) middleOf(bone int) geom.Vec { return r.fleshOf(bone).Center() }

// move applies a change of space to all that has been measured so far.
func (r *reader) move(change mgl64.Mat4) {
	r.Place = change.Mul4(r.Place)
	r.Compose(r.Standing, r.Stance, r.Place)
	for i := range r.points {
		r.points[i].at = Point(&change, r.points[i].at)
	}
}

// standUp finds standing space, and measures the body in it.
func (r *reader) standUp() error {
	up, facing := r.guessAxes()
	r.move(mgl64.Mat3FromRows(up.Cross(facing).Vec3(), up.Vec3(), facing.Vec3()).Mat4())
	box, _ := r.boundsOf(func(point) bool { return true })
	height := box.Size().Y
	if !(height > 1e-9) || !(box.Size().Len() < 1000*height) {
		return fmt.Errorf("%s: it has no height to scale to the body's; check the scale of its armature", tomlfile.Printable(r.path))
	}
	centre := box.Center()
	if r.HasLegs() {
		centre = r.hipsIn(r.Standing)
		box.Min.Y = min(r.fleshOf(r.Legs[left].Last()).Min.Y, r.fleshOf(r.Legs[right].Last()).Min.Y)
	}
	r.move(mgl64.Scale3D(1/height, 1/height, 1/height).Mul4(mgl64.Translate3D(-centre.X, -box.Min.Y, -centre.Z)))
	if r.HasLegs() {
		r.findSoles()
		if r.corrections.facing == "" && r.forwardness() < 0 {
			facing = facing.Neg()
			r.move(mgl64.Scale3D(-1, 1, -1))
		}
		r.sortSides()
		r.findStruts()
		r.findSoles()
	}
	r.Up = axisNames[slices.Index(axes, up)]
	r.Facing = axisNames[slices.Index(axes, nearestAxis(facing))]
	for _, m := range r.Standing {
		r.FromStanding = append(r.FromStanding, inverse(m))
	}
	r.measureTrunk()
	return nil
}

// guessAxes takes up from the way that the legs hang, and the front from which of them is called left.
func (r *reader) guessAxes() (up, facing geom.Vec) {
	up = geom.Vec{Y: 1}
	var across geom.Vec
	if r.HasLegs() {
		feet := [2]geom.Vec{r.middleOf(r.Legs[left].Last()), r.middleOf(r.Legs[right].Last())}
		if rise := r.hipsIn(r.Standing).Sub(feet[left].Lerp(feet[right], 0.5)); rise.Len() > 0.1*r.fleshOf(r.Legs[left].Thigh).Size().Len() {
			up = nearestAxis(rise)
		}
		// A stance may stagger the feet, so they count only where both thighs start at one point.
		across = Origin(&r.Standing[r.Legs[left].Thigh]).Sub(Origin(&r.Standing[r.Legs[right].Thigh]))
		across = across.AddScaled(feet[left].Sub(feet[right]), 0.05)
	}
	up = axisNamed(r.corrections.up, up)
	facing = axisNamed(r.corrections.facing, across.Cross(up)).Flatten(up)
	for _, usual := range []geom.Vec{{Z: 1}, {Y: -1}} { // glTF's front, and Blender's
		facing = facing.UnitOr(usual.Flatten(up))
	}
	return up, nearestAxis(facing)
}

// hipsIn returns the middle of the hips in a pose. With no legs, the bone that carries the first vertex stands for them.
func (r *reader) hipsIn(matrices []mgl64.Mat4) geom.Vec {
	if !r.HasLegs() {
		return Origin(&matrices[r.points[0].bone])
	}
	return Origin(&matrices[r.Legs[left].Thigh]).Lerp(Origin(&matrices[r.Legs[right].Thigh]), 0.5)
}

// forwardness is positive if the character faces +Z. Names can be mirrored, so they count for less than
// that toes point forward, knees bend forward, and a foot goes forward while it is in the air.
func (r *reader) forwardness() float64 {
	votes := 0.3
	for _, leg := range r.Legs {
		if leg.Foot != NoBone {
			foot := r.fleshOf(leg.Foot)
			votes += geom.Clamp(3*(foot.Center().Z-Origin(&r.Standing[leg.Foot]).Z)/(foot.Size().Z+1e-9), -0.5, 0.5)
		}
	}
	for _, m := range r.Motions[Walk : Run+1] {
		if m != nil {
			t := r.trace(m.Clip)
			votes += t.swingsForward() + geom.Clamp(40*t.kneeLead, -0.7, 0.7)
		}
	}
	return votes
}

// sortSides puts the limbs in the order in which they stand, whatever they are called.
func (r *reader) sortSides() {
	if r.middleOf(r.Legs[left].Thigh).X < r.middleOf(r.Legs[right].Thigh).X {
		r.Legs[left], r.Legs[right] = r.Legs[right], r.Legs[left]
		r.NamesMirrored = !r.legsAreUnnamed
	}
	if a, b := r.Arms[left].Upper, r.Arms[right].Upper; a != NoBone && b != NoBone && r.middleOf(a).X < r.middleOf(b).X {
		r.Arms[left], r.Arms[right] = r.Arms[right], r.Arms[left]
	}
}

// findStruts leaves a leg with no foot only one bone to swing, if its knee is about as high as its hip.
func (r *reader) findStruts() {
	for side := range r.Legs {
		leg := &r.Legs[side]
		if leg.Shin != NoBone && leg.Foot == NoBone && Origin(&r.Standing[leg.Shin]).Y > 0.85*Origin(&r.Standing[leg.Thigh]).Y {
			leg.Strut = leg.Thigh
			leg.Thigh = leg.Shin
			leg.Shin = NoBone
		}
	}
}

// findSoles looks at the underside of what each leg's last bone carries.
func (r *reader) findSoles() {
	for side := range r.Legs {
		leg := &r.Legs[side]
		last := leg.Last()
		sole := r.fleshOf(last)
		const thickness = 0.025
		if box, found := r.boundsOf(func(p point) bool { return r.Contains(last, p.bone) && p.at.Y < sole.Min.Y+thickness }); found {
			sole = box
		}
		along := 0.5 // of the way from heel to tip: a leg with no foot stands on its middle
		if leg.Toe != NoBone {
			along = geom.Clamp((Origin(&r.Standing[leg.Toe]).Z-sole.Min.Z)/(sole.Size().Z+1e-9), 0.6, 0.85)
		} else if leg.Foot != NoBone {
			along = 0.8
		}
		toBone := inverse(r.Standing[last])
		leg.Ball = Point(&toBone, geom.V(sole.Center().X, sole.Min.Y, geom.Lerp(sole.Min.Z, sole.Max.Z, along)))
		leg.Tip = Point(&toBone, geom.V(sole.Center().X, sole.Min.Y, sole.Max.Z))
		leg.Heel = Point(&toBone, geom.V(sole.Center().X, sole.Min.Y, sole.Min.Z))
	}
}

// inverse works at any scale. Mathgl's own takes the small determinant of an armature in centimetres for zero.
func inverse(m mgl64.Mat4) mgl64.Mat4 {
	size := 1 / math.Max(m.Col(0).Len(), 1e-30)
	shrink := mgl64.Scale3D(size, size, size)
	return shrink.Mul4(m.Mul4(shrink).Inv())
}

func (r *reader) measureTrunk() {
	r.Hips = geom.Vec{Y: 0.4}
	if r.HasLegs() {
		r.Hips = r.hipsIn(r.Standing)
	}
	r.Back = geom.Vec{Y: geom.Lerp(r.Hips.Y, 1, 0.22)}
	if box, found := r.boundsOf(func(p point) bool { return math.Abs(p.at.Y-r.Back.Y) < 0.12 && math.Abs(p.at.X) < 0.25 }); found {
		r.Back.Z = box.Min.Z
	}
	for side := range r.Arms {
		arm := &r.Arms[side]
		if arm.Upper == NoBone {
			arm.Fore = NoBone
			continue
		}
		toBone := inverse(r.Standing[arm.Last()])
		arm.Hand = Point(&toBone, r.middleOf(arm.Last())).Scale(2)
	}
	trunk, _ := r.boundsOf(func(p point) bool {
		return p.at.Y > r.Hips.Y && !r.Contains(r.Arms[left].Upper, p.bone) && !r.Contains(r.Arms[right].Upper, p.bone)
	})
	r.Front = trunk.Max.Z
}
