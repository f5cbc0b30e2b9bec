package mixer

import (
	"math"
	"math/rand/v2"

	"example.com/footfall/cues"
)

// A voice is one sound being played. Its times are in samples.
type voice struct {
	sound           cues.Sound
	left, right     float64
	at, length, end float64

	phase         float64
	pitch, cutoff glide
	filter        [2]float64
	noise         rand.PCG
}

// A glide moves a frequency by equal musical steps.
type glide struct{ value, ratio float64 }

func newGlide(ends [2]float64, length float64) glide {
	return glide{ends[0] / Rate, math.Pow(ends[1]/ends[0], 1/length)}
}

func (s *glide) next() float64 {
	s.value *= s.ratio
	return s.value
}

func newVoice(s cues.Sound, left, right float64) voice {
	v := voice{sound: s, left: left, right: right, length: s.Seconds * Rate}
	if s.Samples != nil {
		v.length = float64(len(s.Samples)-1) * Rate / float64(s.Rate)
	} else {
		v.pitch = newGlide(s.Pitch, v.length)
		v.cutoff = newGlide(s.Cutoff, v.length)
	}
	v.end = v.length
	return v
}

func (v *voice) cutShort() { v.end = min(v.end, v.at+ramp) }

func (v *voice) next() float64 {
	if v.at >= v.end {
		return 0
	}
	level := min(v.at/ramp, (v.end-v.at)/ramp, 1)
	var x float64
	if samples := v.sound.Samples; samples != nil {
		whole, part := math.Modf(v.at * float64(v.sound.Rate) / Rate)
		i := min(int(whole), len(samples)-2)
		x = float64(samples[i])*(1-part) + float64(samples[i+1])*part
	} else {
		rest := 1 - v.at/v.length
		x = v.filtered(v.wave()) * rest * rest * min(1, v.at/(v.sound.Attack*Rate+1))
	}
	v.at++
	return x * level
}

func (v *voice) wave() float64 {
	_, v.phase = math.Modf(v.phase + v.pitch.next())
	switch v.sound.Wave {
	case cues.Sine:
		return math.Sin(2 * math.Pi * v.phase)
	case cues.Saw:
		return 2*v.phase - 1
	case cues.Square:
		return math.Copysign(1, 0.5-v.phase)
	}
	// Filtering takes most of noise's power, so it starts louder.
	return 2.5 * (float64(v.noise.Uint64()>>11)/(1<<52) - 1)
}

// filtered is two gentle low-pass stages.
func (v *voice) filtered(x float64) float64 {
	w := 2 * math.Pi * v.cutoff.next()
	for i := range v.filter {
		v.filter[i] += (x - v.filter[i]) * w / (1 + w)
		x = v.filter[i]
	}
	return x
}
