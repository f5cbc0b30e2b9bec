package rigfile

import (
	"fmt"
	"math"
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
)

// helperWords mark the bones that steer a limb, or smooth its skin, and are not the limb.
const helperWords = "ik pole target control ctrl twist roll end nub tweak share adjust corrective socket sec"

// findBones goes by the corrections, then by names, then by hierarchy and shape. A bone that moves no vertex is never a limb.
func (r *reader) findBones() error {
	for i := range r.Bones {
		r.names = append(r.names, nameOf(r.Bones[i].Name))
	}
	for side := range r.Legs {
		r.Legs[side] = r.legByName(side)
		r.Arms[side] = r.armByName(side)
	}
	if !r.HasLegs() {
		r.Legs = r.legsByShape()
	}
	r.Head = r.best(middle, NoBone, "head")
	r.Spine = r.findSpine()
	r.corrections.applyToBones(r.Rig)
	if !r.HasLegs() {
		r.Legs = [2]Leg{noLeg, noLeg}
	}
	for side := range r.Legs {
		leg := &r.Legs[side]
		if leg.Shin == NoBone {
			leg.Foot = NoBone
		}
		leg.Toe = NoBone
		if leg.Foot != NoBone {
			leg.Toe = r.childToward(leg.Foot)
		}
	}
	return r.checkLegs()
}

var noLeg = Leg{Thigh: NoBone, Shin: NoBone, Foot: NoBone, Toe: NoBone, Strut: NoBone}

func (r *reader) checkLegs() error {
	var seen []int
	for _, leg := range r.Legs {
		for _, bone := range []int{leg.Thigh, leg.Shin, leg.Foot} {
			if bone != NoBone && slices.Contains(seen, bone) {
				return fmt.Errorf("%s: the bone %q is two parts of the legs; name each part's own bone under [bones]",
					tomlfile.Printable(CorrectionsPath(r.path)), r.Bones[bone].Name)
			}
			seen = append(seen, bone)
		}
	}
	return nil
}

// best returns the bone of a side whose name best fits some lists of words. With a bone to follow, it is never that one,
// one above it or a mesh that is fixed to it, and is under it if any is. Of equals, the nearest to the root wins.
func (r *reader) best(side, follows int, lists ...string) int {
	found, top := NoBone, 0
	for bone, n := range r.names {
		score := 2 * n.rank(lists...)
		if score == 0 || n.side() != side || n.has(helperWords) || r.carried[bone] == 0 {
			continue
		}
		if follows != NoBone {
			if r.Contains(bone, follows) || r.isFixedMesh(bone) && r.hasMovingBones() {
				continue
			}
			if r.Contains(follows, bone) {
				score++
			}
		}
		if score > top {
			found, top = bone, score
		}
	}
	return found
}

func (r *reader) isFixedMesh(bone int) bool {
	return !r.Bones[bone].Jointed && r.Bones[bone].End == bone+1
}

func (r *reader) hasMovingBones() bool {
	for i := range r.Bones {
		if r.Bones[i].Jointed {
			return true
		}
	}
	return false
}

func (r *reader) legByName(side int) Leg {
	leg := noLeg
	leg.Thigh = r.best(side, NoBone, "thigh upleg upperleg legupper femur")
	isPlain := leg.Thigh == NoBone
	if isPlain {
		leg.Thigh = r.best(side, NoBone, "leg", "hip")
	}
	if leg.Thigh == NoBone {
		return leg
	}
	leg.Shin = r.best(side, leg.Thigh, "shin calf lowerleg lowleg leglower tibia", "knee", "leg")
	// A hip is the thigh when only one bone of the leg follows it, or when the next is a knee.
	if hip := r.Bones[leg.Thigh].Parent; isPlain && leg.Shin == NoBone && hip != NoBone && r.names[hip].has("hip") && r.names[hip].side() == side {
		leg.Thigh, leg.Shin = hip, leg.Thigh
	}
	leg.Foot = r.best(side, max(leg.Thigh, leg.Shin), "ankle", "foot")
	if leg.Shin == NoBone {
		if next := r.childToward(leg.Thigh); next != leg.Foot {
			leg.Shin = next
		}
	}
	if leg.Foot == NoBone && leg.Shin != NoBone {
		leg.Foot = r.childToward(leg.Shin)
	}
	return leg
}

// childToward returns the child that carries the most of a limb onward.
func (r *reader) childToward(bone int) int {
	found, most := NoBone, 0
	for child := bone + 1; child < r.Bones[bone].End; child = r.Bones[child].End {
		if r.carried[child] > most && !r.isFixedMesh(child) && !r.names[child].has(helperWords) {
			found, most = child, r.carried[child]
		}
	}
	return found
}

func (r *reader) armByName(side int) Arm {
	arm := Arm{Upper: r.best(side, NoBone, "upperarm uparm armupper", "arm", "shldr shoulder"), Fore: NoBone}
	if arm.Upper != NoBone {
		arm.Fore = r.best(side, arm.Upper, "forearm lowerarm armlower elbow", "arm")
	}
	return arm
}

// findSpine returns the lowest bone that carries the head, or else an arm, and no leg.
func (r *reader) findSpine() int {
	top := r.Head
	if top == NoBone {
		top = r.Arms[left].Upper
	}
	spine := NoBone
	for bone := top; bone != NoBone && !r.Contains(bone, r.Legs[left].Thigh); bone = r.Bones[bone].Parent {
		if bone != top {
			spine = bone
		}
	}
	return spine
}

// legsByShape follows the two lowest branches of the skeleton up to where they meet. It takes Y as up, unless corrected.
func (r *reader) legsByShape() [2]Leg {
	up := axisNamed(r.corrections.up, geom.Vec{Y: 1})
	lowest := make([]float64, len(r.Bones))
	for i := range lowest {
		lowest[i] = math.Inf(1)
	}
	floor, top := math.Inf(1), math.Inf(-1)
	for _, p := range r.points {
		height := p.at.Dot(up)
		lowest[p.bone] = min(lowest[p.bone], height)
		floor, top = min(floor, height), max(top, height)
	}
	first := slices.Index(lowest, floor)
	second := NoBone
	for bone, height := range lowest {
		isApart := !r.Contains(bone, first) && !r.Contains(first, bone)
		if isApart && height < floor+0.1*(top-floor) && (second == NoBone || height < lowest[second]) {
			second = bone
		}
	}
	if first == NoBone || second == NoBone {
		return [2]Leg{noLeg, noLeg}
	}
	legs := [2]Leg{r.legEndingIn(first, second, up, floor), r.legEndingIn(second, first, up, floor)}
	for _, leg := range legs {
		if leg.Thigh == NoBone || Origin(&r.Standing[leg.Thigh]).Dot(up) < floor+0.1*(top-floor) {
			return [2]Leg{noLeg, noLeg}
		}
	}
	// A character that faces +Z has its left toward +X. Its shape and clips may yet turn it round.
	if r.middleOf(legs[left].Thigh).X < r.middleOf(legs[right].Thigh).X {
		legs[left], legs[right] = legs[right], legs[left]
	}
	r.legsAreUnnamed = true
	return legs
}

// legEndingIn picks a thigh, a shin and a foot from the bones that lead to one end and not to the other.
func (r *reader) legEndingIn(end, other int, up geom.Vec, floor float64) Leg {
	var chain []int
	for bone := end; bone != NoBone && !r.Contains(bone, other); bone = r.Bones[bone].Parent {
		if !r.isFixedMesh(bone) {
			chain = append(chain, bone)
		}
	}
	slices.Reverse(chain)
	height := func(bone int) float64 { return Origin(&r.Standing[bone]).Dot(up) - floor }
	for len(chain) > 1 && height(chain[1]) > 0.85*height(chain[0]) { // a pelvis bone goes out, not down
		chain = chain[1:]
	}
	leg := noLeg
	if len(chain) == 0 {
		return leg
	}
	leg.Thigh = chain[0]
	hip := height(leg.Thigh)
	for _, bone := range chain[1:] {
		if leg.Shin != NoBone && height(bone) < 0.25*hip {
			leg.Foot = bone
			break
		}
		if leg.Shin == NoBone || math.Abs(height(bone)-0.55*hip) < math.Abs(height(leg.Shin)-0.55*hip) {
			leg.Shin = bone
		}
	}
	return leg
}
