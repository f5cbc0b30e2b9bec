package frame

import (
	"cmp"
	"math/rand/v2"

	"example.com/footfall/internal/tuning/config"
)

// DefaultRate is the frame rate that 0 means where there is no display.
const DefaultRate = 60

// Slack makes times that are equal on paper, such as 3/60 and 0.05, equal here.
const Slack = 1e-9 // s

// maxJitter is the share of a frame that noise may reach, which keeps frames in order.
const maxJitter = 0.45

// Clock says when an emulated display shows its frames. Frame k after the last change of rate
// is at epoch + k/rate, plus noise. The zero value has shown frame 0, at time zero.
type Clock struct {
	// Number and Time are the latest frame's.
	Number int
	Time   float64

	rate  float64
	epoch float64
	since int // frames since the epoch
}

// Next returns the time of the coming frame, where there is no real display to follow.
func (c *Clock) Next(s *config.Settings) float64 {
	rate := cmp.Or(s.Frame.Rate, DefaultRate)
	if rate != c.rate {
		c.rate = rate
		c.epoch = c.Time
		c.since = 0
	}
	shift, _ := c.noise(s, 1/rate)
	return c.epoch + float64(c.since+1)/rate + shift
}

// OnDisplay returns the time for a frame that the real display shows now. Noise
// only ever makes it earlier, since input that has not come yet cannot be read.
func (c *Clock) OnDisplay(s *config.Settings, now, period float64) float64 {
	c.rate = 0 // so that an emulated rate starts afresh
	shift, most := c.noise(s, period)
	return now + shift - most
}

// Show counts the display's next frame.
func (c *Clock) Show(time float64) {
	c.ShowExtra(time)
	c.since++
}

// ShowExtra counts a frame that is outside the display's own rhythm.
func (c *Clock) ShowExtra(time float64) {
	c.Time = time
	c.Number++
}

// noise returns the coming frame's shift in time, and the most that it could be. It depends
// only on the seed and the frame's number, so asking twice gives one answer.
func (c *Clock) noise(s *config.Settings, period float64) (shift, most float64) {
	most = min(s.Frame.JitterMS/1000, maxJitter*period)
	random := rand.NewPCG(uint64(s.Seed), uint64(c.Number)*0x9e3779b97f4a7c15)
	return most * (float64(random.Uint64()>>11)/(1<<52) - 1), most
}
