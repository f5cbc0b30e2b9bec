package courier

import (
	"math"

	"example.com/footfall/geom"
)

// The speeds that the clips are made for, in m/s.
const (
	WalkSpeed = 1.3
	RunSpeed  = 3.6
)

// A pose is where the hips are, and each bone's turn in degrees about X, Y and Z. A positive turn about X swings a limb back.
type pose struct {
	hips  geom.Vec
	turns [boneCount]geom.Vec
}

type clip struct {
	name    string
	seconds float64
	speed   float64
	at      func(phase float64) pose
}

func clips() []clip {
	walk := stride{speed: WalkSpeed, seconds: 0.9, duty: 0.58, lift: 0.07, hips: 0.885, bob: 0.016, lean: 3, swing: 22, elbow: 18}
	run := stride{speed: RunSpeed, seconds: 0.62, duty: 0.3, lift: 0.3, hips: 0.875, bob: -0.028, lean: 12, swing: 44, elbow: 85}
	return []clip{
		{"idle", 3, 0, idle},
		{"walk", walk.seconds, walk.speed, walk.at},
		{"run", run.seconds, run.speed, run.at},
		{"jump", 0.35, 0, jump},
		{"fall", 0.8, 0, fall},
	}
}

func wave(phase float64) float64 { return math.Sin(2 * math.Pi * phase) }

// placeFoot bends a leg to put its ball at a place, with its heel raised by some degrees.
func (p *pose) placeFoot(side int, forward, height, heel float64) {
	sin, cos := geom.SinCos(heel)
	ahead := forward - ballLength*cos + ankleHeight*sin - p.hips.Z
	down := p.hips.Y - (skeleton()[hips].at.Y - hipHeight) - (height + ballLength*sin + ankleHeight*cos)
	// The two bones are equally long, so the knee's bend is shared equally either side of the line to the ankle.
	halfBend := math.Acos(min(math.Hypot(ahead, down)/(thighLength+shinLength), 1)) * 180 / math.Pi
	line := -geom.Atan2(ahead, down)
	leg := p.turns[side*perSide:]
	leg[thigh].X = line - halfBend
	leg[shin].X = 2 * halfBend
	leg[foot].X = heel - line - halfBend
	leg[toe].X = -max(heel, 0) * geom.Clamp(1-height/0.05, 0, 1)
}

// swingArm takes how far forward it swings, how far out, and the bend of its elbow.
func (p *pose) swingArm(side int, forward, out, elbow float64) {
	arm := p.turns[side*perSide:]
	arm[upperArm] = geom.V(-forward, 0, out*float64(1-2*side))
	arm[forearm].X = -elbow
}

func (p *pose) bend(lean, twist float64) {
	p.turns[spine] = geom.V(0.7*lean, 0.4*twist, 0)
	p.turns[chest] = geom.V(0.3*lean, 0.6*twist, 0)
	p.turns[head] = geom.V(-0.7*lean, -0.9*twist, 0)
}

func idle(phase float64) pose {
	breath := (1 - wave(phase+0.25)) / 2
	p := pose{hips: geom.V(0, 0.917-0.006*breath, 0)}
	p.bend(2*breath, 0)
	p.turns[head].Y = 6 * wave(phase)
	for side := range 2 {
		p.placeFoot(side, ballLength, 0, 0)
		p.swingArm(side, -3, 5+1.5*breath, 14+3*breath)
	}
	return p
}

// A stride is a walk or a run. While a foot is down, its ball goes back at exactly the speed.
type stride struct {
	speed, seconds float64
	duty           float64 // the share of the cycle for which a foot is down
	lift           float64 // of a swinging foot
	hips, bob      float64 // their mean height, and how much higher they are over a planted foot
	lean           float64
	swing, elbow   float64
}

func (s stride) at(phase float64) pose {
	p := pose{hips: geom.V(0, s.hips+s.bob*wave(2*phase-s.duty+0.25), 0)}
	p.bend(s.lean, 0.3*s.swing*wave(phase-s.duty/2+0.5))
	sweep := s.speed * s.seconds * s.duty
	const middle, toeOff = 0.035, 42
	for side := range 2 {
		own := math.Mod(phase+0.5*float64(side), 1)
		if planted := own / s.duty; planted <= 1 {
			push := max(0, 2*planted-1)
			p.placeFoot(side, middle+sweep*(0.5-planted), 0, toeOff*push*push)
		} else {
			t := (own - s.duty) / (1 - s.duty)
			eased := t * t * (3 - 2*t)
			// It leaves and lands still going back, as it does on the ground.
			follow := -s.speed * s.seconds * (1 - s.duty) * t * (1 - t) * (1 - 2*t) * 0.7
			arc := math.Sin(math.Pi * math.Pow(t, 0.75))
			p.placeFoot(side, middle+sweep*(eased-0.5)+follow, s.lift*arc, toeOff*(1-eased)+150*s.lift*arc*(1-t))
		}
		forward := wave(own - s.duty/2)
		p.swingArm(side, s.swing*(forward-0.2), 7, s.elbow+10*forward)
	}
	return p
}

func jump(phase float64) pose {
	t := phase * (2 - phase)
	p := pose{hips: geom.V(0, 0.92, 0)}
	p.bend(8-8*t, 8*t)
	p.placeFoot(0, 0.1+0.22*t, 0.05+0.27*t, 40-15*t)
	p.placeFoot(1, -0.25*t, 0.05+0.1*t, 50+25*t)
	p.swingArm(0, -20-25*t, 18, 50)
	p.swingArm(1, 30+65*t, 12, 65)
	return p
}

func fall(phase float64) pose {
	p := pose{hips: geom.V(0, 0.92, 0)}
	p.bend(5, 0)
	for side := range 2 {
		paddle := wave(phase + 0.5*float64(side))
		p.placeFoot(side, 0.2-0.22*float64(side)+0.03*paddle, 0.07+0.02*paddle, 15+20*float64(side))
		p.swingArm(side, 10+8*paddle, 62, 35)
	}
	return p
}
