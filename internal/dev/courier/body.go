// Package courier makes the sandbox's own skinned character: its skeleton, skin, texture and clips.
// It is in metres, faces +Z, and has its left toward +X. Tests export it in other tools' ways.
package courier

import (
	"image/color"

	"example.com/footfall/geom"
)

// The bones. Those of the right side follow those of the left, in the same order.
const (
	hips = iota
	spine
	chest
	head
	thigh
	shin
	foot
	toe
	upperArm
	forearm
	hand
	firstRight
	boneCount = firstRight + perSide
	perSide   = firstRight - thigh
)

// Its measurements.
const (
	Height      = 1.76
	thighLength = 0.39
	shinLength  = 0.39
	ankleHeight = 0.09
	hipHeight   = ankleHeight + shinLength + thighLength
	ballLength  = 0.125 // ahead of the ankle
	legSpread   = 0.095
)

type bone struct {
	name   string
	parent int
	at     geom.Vec // at rest, where no bone is turned
}

func skeleton() []bone {
	v := geom.V
	bones := []bone{
		hips:     {"hips", -1, v(0, 0.92, 0)},
		spine:    {"spine", hips, v(0, 1.02, 0)},
		chest:    {"chest", spine, v(0, 1.2, 0)},
		head:     {"head", chest, v(0, 1.44, 0)},
		thigh:    {"thigh", hips, v(legSpread, hipHeight, 0)},
		shin:     {"shin", thigh, v(legSpread, ankleHeight+shinLength, 0)},
		foot:     {"foot", shin, v(legSpread, ankleHeight, 0)},
		toe:      {"toe", foot, v(legSpread, 0, ballLength)},
		upperArm: {"upper_arm", chest, v(0.205, 1.33, 0)},
		forearm:  {"forearm", upperArm, v(0.225, 1.08, 0)},
		hand:     {"hand", forearm, v(0.235, 0.86, 0)},
	}
	for i := thigh; i < firstRight; i++ {
		b := bones[i]
		bones = append(bones, bone{b.name + ".R", onRight(b.parent), v(-b.at.X, b.at.Y, b.at.Z)})
		bones[i].name += ".L"
	}
	return bones
}

func onRight(bone int) int {
	if bone >= thigh {
		return bone + perSide
	}
	return bone
}

// A paint is a stripe of the texture.
type paint int

const (
	jacket paint = iota
	cream
	denim
	skin
	hair
	teal
	leather
	ink
)

var palette = []color.NRGBA{
	jacket:  {0xf2, 0x6b, 0x3a, 0xff},
	cream:   {0xfb, 0xf3, 0xe2, 0xff},
	denim:   {0x33, 0x48, 0x70, 0xff},
	skin:    {0xe3, 0xa8, 0x7c, 0xff},
	hair:    {0x4a, 0x2e, 0x25, 0xff},
	teal:    {0x17, 0xa3, 0x9b, 0xff},
	leather: {0xd9, 0xa4, 0x4c, 0xff},
	ink:     {0x1d, 0x21, 0x2c, 0xff},
}

func (m *mesh) addBody() {
	m.addTrunk()
	m.addHead()
	vertices, triangles := len(m.vertices), len(m.triangles)
	m.addLeg()
	m.addArm()
	m.mirror(vertices, triangles)
}

func (m *mesh) addTrunk() {
	v := geom.V
	m.tube(0.85, []ring{
		{v(0, 0.80, 0), 0, 0, denim, only(hips)},
		{v(0, 0.82, 0), 0.11, 0.07, denim, only(hips)},
		{v(0, 0.88, -0.005), 0.168, 0.108, denim, only(hips)},
		{v(0, 0.95, 0), 0.162, 0.108, cream, only(hips)},
		{v(0, 0.955, 0), 0.174, 0.12, cream, only(hips)},
		{v(0, 0.995, 0), 0.174, 0.122, jacket, blend{hips, spine, 0.4}},
		{v(0, 1.03, 0.003), 0.178, 0.13, jacket, blend{hips, spine, 0.8}},
		{v(0, 1.12, 0.005), 0.172, 0.13, jacket, blend{spine, chest, 0.3}},
		{v(0, 1.2, 0.008), 0.178, 0.134, cream, blend{spine, chest, 0.8}},
		{v(0, 1.245, 0.008), 0.183, 0.133, jacket, only(chest)},
		{v(0, 1.32, 0.003), 0.188, 0.118, jacket, only(chest)},
		{v(0, 1.37, 0), 0.16, 0.095, jacket, only(chest)},
		{v(0, 1.4, 0), 0.07, 0.06, skin, only(chest)},
		{v(0, 1.49, 0.005), 0.05, 0.05, skin, only(head)},
	})
	m.blob(v(0, 1.408, 0.008), v(0.108, 0.044, 0.106), 0.8, teal, only(chest)) // the scarf
	m.blob(v(0.05, 1.33, 0.118), v(0.034, 0.08, 0.02), 0.7, teal, only(chest))
	m.blob(v(0, 1.21, -0.185), v(0.14, 0.15, 0.078), 0.45, leather, only(chest)) // the parcel
	m.blob(v(0, 1.21, -0.185), v(0.022, 0.155, 0.083), 0.4, cream, only(chest))
	m.blob(v(0, 1.21, -0.185), v(0.145, 0.02, 0.083), 0.4, cream, only(chest))
}

func (m *mesh) addHead() {
	v := geom.V
	m.blob(v(0, 1.585, 0.015), v(0.122, 0.135, 0.128), 0.85, skin, only(head))
	m.blob(v(0, 1.6, -0.028), v(0.13, 0.115, 0.118), 0.85, hair, only(head))
	m.blob(v(0, 1.565, 0.143), v(0.018, 0.02, 0.02), 1, skin, only(head))
	m.blob(v(0, 1.518, 0.127), v(0.028, 0.006, 0.008), 1, hair, only(head))
	for _, side := range []float64{-1, 1} {
		m.blob(v(0.054*side, 1.598, 0.128), v(0.014, 0.022, 0.014), 1, ink, only(head))
		m.blob(v(0.126*side, 1.575, 0.012), v(0.016, 0.03, 0.022), 1, skin, only(head))
	}
	m.tube(0.95, []ring{ // the cap
		{v(0, 1.648, 0), 0, 0, teal, only(head)},
		{v(0, 1.65, 0), 0.134, 0.148, teal, only(head)},
		{v(0, 1.685, 0), 0.132, 0.145, teal, only(head)},
		{v(0, 1.725, 0), 0.108, 0.12, teal, only(head)},
		{v(0, 1.75, 0), 0.064, 0.072, teal, only(head)},
		{v(0, Height, 0), 0, 0, teal, only(head)},
	})
	m.blob(v(0, 1.66, 0.135), v(0.104, 0.012, 0.1), 0.8, cream, only(head))
}

func (m *mesh) addLeg() {
	at := func(height, forward float64) geom.Vec { return geom.V(legSpread, height, forward) }
	m.tube(1, []ring{
		{at(0.07, 0), 0.044, 0.048, cream, only(foot)},
		{at(0.16, 0), 0.043, 0.046, denim, blend{foot, shin, 0.9}},
		{at(0.165, 0), 0.058, 0.061, denim, only(shin)},
		{at(0.25, -0.002), 0.057, 0.061, denim, only(shin)},
		{at(0.37, -0.006), 0.064, 0.07, denim, only(shin)},
		{at(0.44, 0), 0.064, 0.069, denim, blend{shin, thigh, 0.15}},
		{at(0.48, 0.004), 0.066, 0.073, denim, blend{shin, thigh, 0.5}},
		{at(0.52, 0.003), 0.069, 0.074, denim, blend{shin, thigh, 0.85}},
		{at(0.66, 0.002), 0.079, 0.087, denim, only(thigh)},
		{at(0.8, 0), 0.085, 0.096, denim, only(thigh)},
		{at(0.88, 0), 0.078, 0.094, denim, blend{thigh, hips, 0.35}},
		{at(0.94, 0), 0.04, 0.06, denim, blend{thigh, hips, 0.7}},
	})
	m.tube(0.75, []ring{ // the shoe, which bends at the ball
		{at(0, 0.06), 0, 0, cream, only(foot)},
		{at(0, 0.06), 0.05, 0.128, cream, only(foot)},
		{at(0.008, 0.06), 0.058, 0.136, cream, only(foot)},
		{at(0.028, 0.06), 0.058, 0.136, jacket, only(foot)},
		{at(0.032, 0.06), 0.054, 0.131, jacket, only(foot)},
		{at(0.06, 0.054), 0.052, 0.122, jacket, only(foot)},
		{at(0.082, 0.025), 0.05, 0.09, jacket, only(foot)},
		{at(0.115, 0.002), 0.05, 0.06, jacket, only(foot)},
		{at(0.117, 0), 0, 0, jacket, only(foot)},
	})
	for i := range m.vertices {
		if v := &m.vertices[i]; v.blend == only(foot) {
			v.blend = blend{foot, toe, geom.Clamp((v.at.Z-ballLength+0.02)/0.04, 0, 1)}
		}
	}
}

func (m *mesh) addArm() {
	v := geom.V
	m.tube(1, []ring{
		{v(0.235, 0.85, 0), 0.03, 0.03, skin, only(hand)},
		{v(0.234, 0.89, 0), 0.032, 0.033, cream, only(forearm)},
		{v(0.234, 0.893, 0), 0.043, 0.044, cream, only(forearm)},
		{v(0.232, 0.925, 0), 0.044, 0.045, jacket, only(forearm)},
		{v(0.23, 0.96, 0), 0.051, 0.053, jacket, only(forearm)},
		{v(0.227, 1.04, 0), 0.053, 0.056, jacket, blend{forearm, upperArm, 0.15}},
		{v(0.225, 1.08, -0.003), 0.054, 0.058, jacket, blend{forearm, upperArm, 0.5}},
		{v(0.222, 1.12, 0), 0.056, 0.059, jacket, blend{forearm, upperArm, 0.85}},
		{v(0.212, 1.25, 0), 0.061, 0.066, jacket, only(upperArm)},
		{v(0.203, 1.33, 0), 0.062, 0.068, jacket, only(upperArm)},
		{v(0.19, 1.37, 0), 0.046, 0.052, jacket, blend{upperArm, chest, 0.3}},
		{v(0.175, 1.385, 0), 0, 0, jacket, blend{upperArm, chest, 0.5}},
	})
	m.blob(v(0.236, 0.815, 0.004), v(0.034, 0.056, 0.046), 0.85, skin, only(hand))
	m.blob(v(0.222, 0.828, 0.046), v(0.016, 0.03, 0.017), 1, skin, only(hand))
}
