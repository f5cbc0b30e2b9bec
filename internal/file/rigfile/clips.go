package rigfile

import (
	"os"
	"slices"
	"strings"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/meshfile"
)

// Gait is a kind of movement that a clip can show.
type Gait int

// The gaits.
const (
	Idle Gait = iota
	Walk
	Run
	Jump
	Fall
	MotionCount
)

func (g Gait) String() string { return [...]string{"idle", "walk", "run", "jump", "fall"}[g] }

// Motion is a clip, and what has been measured of it.
type Motion struct {
	*meshfile.Clip
	// Speed is that at which its planted feet do not slide, in heights a second. It is 0 if it takes no strides.
	Speed float64
	// Cycles is how many pairs of steps it takes.
	Cycles int
	// MidStance is the share of a cycle after which the left foot passes under the hips.
	MidStance float64
	// Duty is the share of a cycle for which each foot is on the ground.
	Duty float64
	// HipsHeight is the mean, about which the hips bounce.
	HipsHeight float64
	// Loops is whether its feet end where they began.
	Loops bool
	// From and To are the seconds of a jump from leaving the ground to the top. The controller does the rest.
	From, To float64

	travel []geom.Vec
}

// Travel returns how far the clip has carried the character from its place, at a time. Taking that away plays it on the spot.
func (m *Motion) Travel(seconds float64) geom.Vec {
	if m.Seconds == 0 {
		return m.travel[0]
	}
	at := geom.Clamp(seconds/m.Seconds, 0, 1) * samples
	before := min(int(at), samples-1)
	return m.travel[before].Lerp(m.travel[before+1], at-float64(before))
}

// gaitWords has the words that name each gait, with the surest first.
var gaitWords = [MotionCount][]string{
	Idle: {"idle idling", "stand breathe breathing"},
	Walk: {"walk walking walkcycle", "move moving"},
	Run:  {"run running runcycle", "jog jogging", "sprint sprinting"},
	Jump: {"jump jumping", "leap hop"},
	Fall: {"fall falling", "airborne midair"},
}

const (
	// otherMoves mark a clip that is not the plain forward movement, whatever else it is called.
	otherMoves = "back backward backwards bwd b left right l r strafe side turn to stop land landing end " +
		"crouch crouched crouching sneak crawl swim swimming climb wall sit sitting death die dead hit attack down"
	// plainWords add nothing to a name.
	plainWords = "loop cycle forward fwd f anim animation action base layer in place inplace rm"
)

func (r *reader) findClips() {
	for gait := range MotionCount {
		clip, isCorrected := r.corrections.clips[gait]
		if !isCorrected {
			clip = r.clipFor(gait)
		}
		if clip != nil {
			r.Motions[gait] = &Motion{Clip: clip}
		}
	}
}

func (r *reader) clipFor(gait Gait) (found *meshfile.Clip) {
	top := 0
	for i := range r.Clips {
		clip := &r.Clips[i]
		if clip.Seconds == 0 && (gait == Walk || gait == Run) {
			continue
		}
		// Blender and Mixamo put the armature's name first, and a layer's last.
		for part := range strings.SplitSeq(clip.Name, "|") {
			if score := fit(nameOf(part), gait); score > top {
				found, top = clip, score
			}
		}
	}
	return found
}

// fit scores a name for a gait: by its surest word, and then by how little else it says. It is 0 for another gait's.
func fit(n name, gait Gait) int {
	rank := n.rank(gaitWords[gait]...)
	if gait == Fall && rank == 0 && n.has("jump") && n.has("idle loop") {
		return 1
	}
	if rank == 0 || n.has(otherMoves) || gait != Jump && n.has("start") {
		return 0
	}
	for other := range MotionCount {
		// "Falling Idle" is a fall.
		if other != gait && other != Idle && n.has(gaitWords[other][0]) && (gait != Fall || other != Jump) {
			return 0
		}
	}
	score := 1000 * rank
	for _, word := range n {
		if !(name{word}).has(plainWords) {
			score -= 2
		}
	}
	if gait == Jump && n.has("start up") {
		score += 3
	}
	return max(score, 1)
}

// IsCharacter tells a character from a level, at a glance: by a skin, a clip of a gait, or a file of corrections.
func IsCharacter(path string) bool {
	if !meshfile.IsGLTF(path) {
		return false
	}
	if _, err := os.Stat(CorrectionsPath(path)); err == nil {
		return true
	}
	outline := meshfile.OutlineOf(path)
	isStride := func(clip string) bool { return nameOf(clip).has("walk walking run running") }
	return !outline.HasSpawn && (outline.HasSkin || slices.ContainsFunc(outline.Clips, isStride))
}
