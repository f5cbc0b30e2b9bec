package pane

import (
	"math/rand/v2"

	"example.com/footfall/internal/tuning/config"
)

// NoDisplayRate is the frame rate that 0 means where there is no display.
const NoDisplayRate = 60

// frameClock says when an emulated display shows its frames: frame k after the
// last change of rate is at epoch + k/rate, plus noise.
type frameClock struct {
	rate  float64
	epoch float64
	since int64
	count int64   // frames shown
	time  float64 // of the latest
}

// maxJitter is the share of a frame that noise may reach, which keeps frames in order.
const maxJitter = 0.45

// noise returns the coming frame's shift in time. It depends only on the seed and
// the frame's number, so asking twice gives one answer.
func (c *frameClock) noise(s *config.Settings, period float64) (shift, most float64) {
	most = min(s.Frame.JitterMS/1000, maxJitter*period)
	source := rand.NewPCG(uint64(s.Seed), uint64(c.count)*0x9e3779b97f4a7c15)
	return most * (float64(source.Uint64()>>11)/(1<<52) - 1), most
}

// next returns the time of the coming frame at a rate.
func (c *frameClock) next(s *config.Settings, rate float64) float64 {
	if rate != c.rate {
		c.rate, c.epoch, c.since = rate, c.time, 0
	}
	shift, _ := c.noise(s, 1/rate)
	return c.epoch + float64(c.since+1)/rate + shift
}

// onDisplay returns the time for a frame that the real display shows now. Noise
// only ever makes it earlier, since input that has not come yet cannot be read.
func (c *frameClock) onDisplay(s *config.Settings, now, period float64) float64 {
	c.rate = 0
	shift, most := c.noise(s, period)
	return now + shift - most
}

func (c *frameClock) shown(time float64) {
	c.time = time
	c.since++
	c.count++
}
