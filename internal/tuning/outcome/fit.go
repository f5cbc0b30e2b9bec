package outcome

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/footfall/internal/tuning/config"
)

// A knob is a setting that the solver may turn.
type knob struct {
	field   *config.Field
	affects set
}

func (k knob) get(s *config.Settings) float64 { return k.field.Get(s).Number }

// typical returns the knob's default, or a middling value if it is off by default.
func (k knob) typical() float64 { return cmp.Or(k.get(new(config.Defaults())), k.field.Slider[1]/4) }

// smallest keeps a knob off zero, where it has no logarithm.
const smallest = 1e-4

func (k knob) set(s *config.Settings, value float64) {
	k.field.Set(s, config.Value{Number: min(max(value, k.field.Range.Min, smallest), k.field.Range.Max)})
}

// A fit is some settings, and how far they are from some wants.
type fit struct {
	settings config.Settings
	wants    []Want
	values   Values
}

func newFit(s config.Settings, wants []Want) fit {
	f := fit{settings: s, wants: wants}
	measure(&f.settings, kindsOf(wants), &f.values)
	return f
}

func kindsOf(wants []Want) (s set) {
	for _, w := range wants {
		s |= 1 << w.Kind
	}
	return s
}

// with returns the fit with one knob at another value.
func (f fit) with(k knob, value float64) fit {
	k.set(&f.settings, value)
	measure(&f.settings, k.affects&kindsOf(f.wants), &f.values)
	return f
}

// logRatio is finite even for an outcome that is zero or never ends.
func logRatio(a, b float64) float64 {
	const least, most = 1e-9, 1e9
	return math.Log(min(max(a, least), most) / min(max(b, least), most))
}

func (f *fit) residuals() []float64 {
	r := make([]float64, len(f.wants))
	for i, w := range f.wants {
		r[i] = logRatio(f.values[w.Kind], w.Value)
	}
	return r
}

func (f *fit) distance() float64 { return floats.Norm(f.residuals(), 2) }

// missed returns the wants that are off by more than a share of their value.
func (f *fit) missed(tolerance float64) (s set) {
	for _, w := range f.wants {
		if !(math.Abs(f.values[w.Kind]/w.Value-1) <= tolerance) {
			s |= 1 << w.Kind
		}
	}
	return s
}

// search descends from the present values. If that fails it starts again from others,
// as nothing slopes where a jump is turned off or a terminal speed is never reached.
func (f fit) search(knobs []knob) fit {
	best := f.descend(knobs)
	for _, share := range []float64{1, 1.0 / 16} {
		if best.missed(aim) == 0 {
			break
		}
		s := f.settings
		for _, k := range knobs {
			k.set(&s, k.typical()*share)
		}
		if s == f.settings {
			continue
		}
		if other := newFit(s, f.wants).descend(knobs); other.distance() < best.distance()-1e-6 {
			best = other
		}
	}
	return best
}

// descend is Gauss-Newton on logarithms. Outcomes are nearly products of powers of
// the settings, so it seldom takes more than three steps.
func (f fit) descend(knobs []knob) fit {
	const mostSteps, mostHalvings, exact = 30, 6, 1e-5
	for range mostSteps {
		was := f.distance()
		if was < exact {
			break
		}
		free, step := f.direction(knobs)
		for range mostHalvings {
			s := f.settings
			for i, k := range free {
				k.set(&s, k.get(&s)*math.Exp(step[i]))
			}
			if next := newFit(s, f.wants); next.distance() < was {
				f = next
				break
			}
			floats.Scale(0.5, step)
		}
		if f.distance() > was*0.999 {
			break
		}
	}
	return f
}

// direction returns the change to each knob's logarithm that would best meet the
// wants if they were linear in it. It leaves out a knob that is pressed against a limit.
func (f *fit) direction(knobs []knob) (free []knob, step []float64) {
	const nudge, longest = 1e-3, 3
	residuals := f.residuals()
	var slopes [][]float64
	for _, k := range knobs {
		value := k.get(&f.settings)
		nudged := f.with(k, value*(1+nudge))
		if k.get(&nudged.settings) == value {
			nudged = f.with(k, value*(1-nudge))
		}
		slope := nudged.residuals()
		floats.Sub(slope, residuals)
		floats.Scale(1/logRatio(k.get(&nudged.settings), value), slope)
		slopes = append(slopes, slope)
	}
	free = slices.Clone(knobs)
	for len(free) > 0 {
		step = leastStep(slopes, residuals)
		pressed := -1
		for i, k := range free {
			value := k.get(&f.settings)
			atTop := value >= k.field.Range.Max
			atBottom := value <= max(k.field.Range.Min, smallest)
			if step[i] > 0 && atTop || step[i] < 0 && atBottom {
				pressed = i
			}
		}
		if pressed < 0 {
			floats.Scale(min(1, longest/floats.Norm(step, math.Inf(1))), step)
			return free, step
		}
		free = slices.Delete(free, pressed, pressed+1)
		slopes = slices.Delete(slopes, pressed, pressed+1)
	}
	return nil, nil
}

// leastStep solves the normal equations, with a little damping so that of many answers it gives the shortest.
func leastStep(slopes [][]float64, residuals []float64) []float64 {
	const damping = 1e-6
	n := len(slopes)
	normal := mat.NewSymDense(n, nil)
	downhill := mat.NewVecDense(n, nil)
	step := make([]float64, n)
	for i, slope := range slopes {
		for j := range i {
			normal.SetSym(i, j, floats.Dot(slope, slopes[j]))
		}
		normal.SetSym(i, i, floats.Dot(slope, slope)+damping)
		downhill.SetVec(i, -floats.Dot(slope, residuals))
	}
	var factors mat.Cholesky
	if !factors.Factorize(normal) || factors.SolveVecTo(mat.NewVecDense(n, step), downhill) != nil {
		clear(step) // which ends the descent
	}
	return step
}
