// Package rigfile makes sense of a glTF character: which way it stands, which bones are its legs,
// which clips are its movement, and the speeds that they were made for.
//
// Its measurements are in standing space. There the character is 1 tall, with its soles at Y = 0
// and its hips over the origin. It faces +Z, so its left is +X.
package rigfile

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/meshfile"
	"example.com/footfall/internal/file/tomlfile"
)

// NoBone stands for a bone that the character lacks.
const NoBone = -1

// Rig is a character that is ready to be posed. It never changes. Pairs are left, then right.
type Rig struct {
	*meshfile.Rigged
	Legs        [2]Leg
	Arms        [2]Arm
	Spine, Head int
	// Motions has nil for each clip that it lacks.
	Motions [MotionCount]*Motion
	// NamesMirrored is whether the bones that it calls left are on its right.
	NamesMirrored bool

	// Place takes the file's space to standing space.
	Place mgl64.Mat4
	// Stance is the pose in which it was measured, and Standing is each bone's matrix in that pose.
	Stance   []meshfile.Transform
	Standing []mgl64.Mat4
	// FromStanding has the inverse of each of those.
	FromStanding []mgl64.Mat4
	// Hips is midway between the tops of its thighs.
	Hips geom.Vec
	// Back is the small of its back, where jets come from.
	Back geom.Vec
	// Front is how far its head and its trunk reach ahead of its hips.
	Front float64
	// Up and Facing name the file's axes, such as "+y".
	Up, Facing string
}

// Leg is a leg's bones. Any but the thigh may be missing from one that has a thigh.
type Leg struct {
	Thigh, Shin, Foot, Toe int
	// Strut is a bone that was found as a thigh, but goes out from the body and not down. The bone after it is the whole leg.
	Strut int
	// Tip, Ball and Heel are on the sole, in the space of the leg's last bone.
	Tip, Ball, Heel geom.Vec
}

// Last returns the bone that carries the sole.
func (l *Leg) Last() int {
	switch {
	case l.Foot != NoBone:
		return l.Foot
	case l.Shin != NoBone:
		return l.Shin
	}
	return l.Thigh
}

// Arm is an arm's bones.
type Arm struct {
	Upper, Fore int
	// Hand is its far end, in the space of the forearm, or of the upper arm if that is all that it has.
	Hand geom.Vec
}

// Last returns the bone that carries the hand.
func (a *Arm) Last() int {
	if a.Fore != NoBone {
		return a.Fore
	}
	return a.Upper
}

// HasLegs reports whether both legs were found.
func (r *Rig) HasLegs() bool { return r.Legs[0].Thigh != NoBone && r.Legs[1].Thigh != NoBone }

// Triangles counts those of all its parts.
func (r *Rig) Triangles() (count int) {
	for i := range r.Parts {
		count += len(r.Parts[i].Triangles)
	}
	return count
}

// Compose fills in each bone's matrix for a pose, with the roots under place.
func (r *Rig) Compose(matrices []mgl64.Mat4, pose []meshfile.Transform, place mgl64.Mat4) {
	for i := range pose {
		t := &pose[i]
		local := t.Turn.Mat4()
		for axis, size := range t.Scale.Array() {
			local.SetCol(axis, local.Col(axis).Mul(size))
		}
		local.SetCol(3, t.Shift.Vec3().Vec4(1))
		if parent := r.Bones[i].Parent; parent != NoBone {
			matrices[i] = matrices[parent].Mul4(local)
		} else {
			matrices[i] = place.Mul4(local)
		}
	}
}

// Contains reports whether a bone is another, or lies under it.
func (r *Rig) Contains(ancestor, bone int) bool {
	return ancestor != NoBone && bone >= ancestor && bone < r.Bones[ancestor].End
}

// Origin returns where a bone's matrix puts its joint.
func Origin(m *mgl64.Mat4) geom.Vec { return geom.V(m[12], m[13], m[14]) }

// Point returns where a bone's matrix puts a point.
func Point(m *mgl64.Mat4, p geom.Vec) geom.Vec {
	return geom.FromVec3(m.Mul4x1(p.Vec3().Vec4(1)).Vec3())
}

// A reader works out one character.
type reader struct {
	*Rig
	path        string
	corrections corrections
	names       []name
	// carried is how many vertices follow each bone, or a bone under it, more than they follow any other.
	carried []int
	// legsAreUnnamed is whether they were found by shape alone.
	legsAreUnnamed bool
	// points is each vertex in the stance.
	points []point
	// pose and matrices are scratch, for sampling clips.
	pose     []meshfile.Transform
	matrices []mgl64.Mat4
}

type point struct {
	at   geom.Vec
	bone int
}

// read works out the character in a file, as the file of corrections beside it says.
func read(path string, readFile func(path string) ([]byte, error)) (*Rig, error) {
	if !meshfile.IsGLTF(path) {
		return nil, fmt.Errorf("%s: a character must be glTF; export it as .glb or .gltf", tomlfile.Printable(path))
	}
	rigged, err := meshfile.Reader{ReadFile: readFile}.ReadRigged(path)
	if err != nil {
		return nil, err
	}
	r := &reader{Rig: &Rig{Rigged: rigged, Place: mgl64.Ident4()}, path: path}
	r.corrections, err = readCorrections(CorrectionsPath(path), rigged, readFile)
	if err != nil {
		return nil, err
	}
	r.pose = make([]meshfile.Transform, len(r.Bones))
	r.matrices = make([]mgl64.Mat4, len(r.Bones))
	r.findClips()
	r.takeStance()
	if err := r.findBones(); err != nil {
		return nil, err
	}
	if err := r.standUp(); err != nil {
		return nil, err
	}
	r.measureMotions()
	r.noteWhatIsMissing()
	return r.Rig, nil
}

func (r *reader) note(format string, args ...any) {
	r.Notes = append(r.Notes, tomlfile.Printable(r.path+": "+fmt.Sprintf(format, args...)))
}

func (r *reader) noteWhatIsMissing() {
	isSkinned := func(b meshfile.Binding) bool { return b.InverseBind != mgl64.Ident4() }
	if !slices.ContainsFunc(r.Bindings, isSkinned) {
		r.note("it has no skin, so its parts move as rigid pieces")
	}
	switch leg := &r.Legs[0]; {
	case !r.HasLegs():
		r.note("no legs were found, so it has no foot IK and its stride cannot be matched")
	case leg.Shin == NoBone:
		r.note("it has no feet, and no knees to bend, so each leg swings whole, and slides at the hip to meet the ground")
	case leg.Foot == NoBone:
		r.note("it has no feet, so IK plants the end of each shin, which cannot tilt to the ground")
	}
	if r.NamesMirrored {
		r.note("the bones that it calls left are on its right; the feet's columns go by where they are")
	}
}
