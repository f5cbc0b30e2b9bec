package engine

import "example.com/footfall/geom"

// Policy says how frames become steps.
type Policy string

// The policies.
const (
	Fixed       Policy = "fixed"       // constant ticks, taken as time allows
	Independent Policy = "independent" // one step a frame, as long as the frame
)

// Smoothing says what a frame draws between two fixed ticks.
type Smoothing string

// The smoothing modes.
const (
	Unsmoothed  Smoothing = "none"        // the latest tick
	Interpolate Smoothing = "interpolate" // between the last two ticks
	Extrapolate Smoothing = "extrapolate" // ahead of the latest, by its velocity
	Partial     Smoothing = "partial"     // a throwaway copy, stepped by the leftover time
)

// Ticking is how a world keeps time.
type Ticking struct {
	Policy    Policy    `toml:"policy" choices:"fixed,independent" help:"Fixed takes constant ticks. Independent takes one step a frame, as long as the frame."`
	Rate      float64   `toml:"rate" unit:"Hz" range:"5,1000" slider:"5,240" help:"Ticks a second under Fixed."`
	Smoothing Smoothing `toml:"smoothing" choices:"none,interpolate,extrapolate,partial" scope:"local" help:"What a frame draws between two fixed ticks."`
}

// DefaultTicking returns sixty fixed ticks a second, interpolated.
func DefaultTicking() Ticking { return Ticking{Fixed, 60, Interpolate} }

// MaxFrame is the most time, in seconds, that one frame catches up. The rest of a
// stall is dropped, or each slow frame would make the next one slower.
const MaxFrame = 0.4

// timeSlack makes times that are equal on paper, such as 3/60 and 0.05, equal here.
const timeSlack = 1e-9 // s

// slowestSpeed is the limit of slow motion.
const slowestSpeed = 1.0 / 20

// Clock turns real time into a world's time, with pause and slow motion. It is
// handed the real time, so a test can drive it. The zero value runs from zero.
type Clock struct {
	Paused bool

	now     float64
	slowing float64 // one minus the speed, so that the zero value runs at full speed
}

// Now returns the time, in seconds.
func (c *Clock) Now() float64 { return c.now }

// Speed returns the clock's seconds for each real one.
func (c *Clock) Speed() float64 { return 1 - c.slowing }

// SetSpeed sets slow motion, from 1/20 to 1.
func (c *Clock) SetSpeed(speed float64) { c.slowing = 1 - geom.Clamp(speed, slowestSpeed, 1) }

// Pass lets some real seconds go by.
func (c *Clock) Pass(seconds float64) {
	if !c.Paused && seconds > 0 {
		c.now += float64(min(seconds, MaxFrame) * c.Speed())
	}
}

// Set moves the clock to a time. Stepping by a tick or a frame is a pause and a Set.
func (c *Clock) Set(now float64) { c.now = now }

// schedule is where a world's ticks fall. Under Fixed, tick n after the last
// change is at epoch + n/rate: a running sum would drift with rounding.
type schedule struct {
	time  float64 // of the latest tick
	tick  int64
	epoch float64
	since int64 // ticks since epoch
}

func (s *schedule) restart() {
	s.epoch = s.time
	s.since = 0
}

func (s *schedule) next(rate float64) float64 { return s.epoch + float64(s.since+1)/rate }
