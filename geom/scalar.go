package geom

import "math"

// Radians is one degree, in radians.
const Radians = math.Pi / 180

// Clamp returns x, held between low and high.
func Clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// Lerp returns the number a fraction t of the way from a to b.
func Lerp(a, b, t float64) float64 { return a + float64((b-a)*t) }

// SinCos returns the sine and cosine of an angle. Right angles are exact.
func SinCos(degrees float64) (sin, cos float64) {
	quarters := math.Floor(degrees/90 + 0.5)
	x := float64((degrees - float64(quarters*90)) * Radians)
	x2 := float64(x * x)
	// Taylor series, innermost term first; nine terms reach full precision within 45°.
	s, c := 1.0, 1.0
	for i := len(sinTerms) - 1; i >= 0; i-- {
		s = 1 - float64(s*float64(x2*sinTerms[i]))
		c = 1 - float64(c*float64(x2*cosTerms[i]))
	}
	s = float64(s * x)
	switch int64(quarters) & 3 {
	case 1:
		return c, -s
	case 2:
		return -s, -c
	case 3:
		return -c, s
	}
	return s, c
}

// Each is the ratio of one term of the series to the term before it, over x².
var (
	sinTerms = [...]float64{1. / 6, 1. / 20, 1. / 42, 1. / 72, 1. / 110, 1. / 156, 1. / 210, 1. / 272}
	cosTerms = [...]float64{1. / 2, 1. / 12, 1. / 30, 1. / 56, 1. / 90, 1. / 132, 1. / 182, 1. / 240}
)

// Atan2 returns the angle of the point (x, y), from -180 to 180.
func Atan2(y, x float64) float64 {
	ax, ay := math.Abs(x), math.Abs(y)
	var angle float64
	switch {
	case ay == 0:
	case ay <= ax:
		angle = atan(ay / ax)
	default:
		angle = 90 - atan(ax/ay)
	}
	if x < 0 {
		angle = 180 - angle
	}
	if y < 0 {
		return -angle
	}
	return angle
}

// atan takes t from 0 to 1. Halving the angle twice makes the series short.
func atan(t float64) float64 {
	for range 2 {
		t /= 1 + math.Sqrt(1+float64(t*t))
	}
	t2 := float64(t * t)
	sum := 0.0
	for n := 23.0; n > 0; n -= 2 {
		sum = 1/n - float64(t2*sum)
	}
	return float64(float64(t*sum) * (4 / Radians))
}

// Exp returns e to the power x.
func Exp(x float64) float64 {
	x = Clamp(x, -750, 750) // past these the answer is 0 or infinity already
	doublings := math.Floor(x/math.Ln2 + 0.5)
	rest := x - float64(doublings*math.Ln2)
	sum := 1.0
	for n := 13.0; n > 0; n-- {
		sum = 1 + float64(sum*(rest/n))
	}
	return math.Ldexp(sum, int(doublings))
}
