package diagnose

import (
	"fmt"
	"math"
	"strconv"

	"example.com/footfall/geom"
)

// leastGrain is the finest grid that could be seen.
const leastGrain = 0.0009 // m

// judgeRounding looks for a grid in the body's positions: one that float32 imposes, or one of the game's choosing.
func (r *Report) judgeRounding() {
	body := &r.body
	body.grain = r.floatGrain(body)
	floatCell := max(body.grain.X, body.grain.Y, body.grain.Z)
	cell, dithers := r.commonGrid(body, floatCell)
	if floatCell > 0 {
		r.addFloatPrecision(floatCell)
	}
	if cell == 0 || r.movesOneCellATick(cell) {
		return
	}
	body.grain = geom.V(max(cell, body.grain.X), max(cell, body.grain.Y), max(cell, body.grain.Z))

	c := r.capture
	hasBoth := c.Body != nil && c.Camera != nil
	cameraIsOnGrid := hasBoth && shareOnGrid(&track{point: c.Camera}, cell, cell/20) > 0.97
	decimals := -math.Log10(cell / c.Scale)
	isDecimal := decimals > 1.5 && math.Abs(decimals-math.Round(decimals)) < 0.01
	switch {
	case isDecimal && (cameraIsOnGrid || decimals > 2.5):
		r.note("Every position has %.0f decimals, which hides any jitter under %s. Log and save them at full precision.", decimals, Millimetres(cell))
	case cell < r.length(2*leastGrain):
	case cameraIsOnGrid && keepsItsOffset(c.Body, c.Camera, cell):
		r.note("The body and the camera are snapped together to a grid of %s, so the body holds still on the screen.", Millimetres(cell))
	default:
		f := Finding{Cause: PixelSnapping, Size: cell}
		for _, frame := range dithers {
			f.Jolts = append(f.Jolts, r.jolt(frame, cell))
		}
		f.Evidence = fmt.Sprintf("Every axis moves in multiples of %s, so at a steady speed the steps differ by that much.", Millimetres(cell))
		if hasBoth && !cameraIsOnGrid {
			f.Evidence += " The camera is not on that grid."
		}
		r.add(f)
	}
}

// float32Spacing returns the distance from a float32 to the next.
func float32Spacing(x float64) float64 {
	_, exponent := math.Frexp(x)
	return math.Ldexp(1, exponent-24)
}

// isFloat32 reports whether a number is a float32, written out exactly or in its shortest form.
func isFloat32(x float64) bool {
	spacing := float32Spacing(x)
	if math.Abs(x-float64(float32(x))) < spacing/6 {
		return true
	}
	shortest, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', -1, 32), 64) // it reads what it wrote
	return math.Abs(x-shortest) < spacing/100
}

// floatGrain returns, for each axis, the spacing of float32 values where it is coarse enough to see and the positions use all of it.
func (r *Report) floatGrain(t *track) geom.Vec {
	var grain [3]float64
	scale := r.capture.Scale
	for axis := range grain {
		var tried, exact, odd int
		var widest float64
		for i := 1; i < len(t.point); i += 1 + len(t.point)/20000 {
			x, step := t.point[i].Array()[axis]/scale, t.step(i).Array()[axis]/scale
			spacing := float32Spacing(x)
			if step == 0 || x == 0 || spacing*scale < r.length(leastGrain) {
				continue
			}
			tried++
			widest = max(widest, spacing*scale)
			if isFloat32(x) {
				exact++
			}
			if math.Mod(math.Round(x/spacing), 2) != 0 { // a coarser grid of the game's own would skip these
				odd++
			}
		}
		if tried >= 10 && float64(exact) > 0.95*float64(tried) && odd > tried/10 {
			grain[axis] = widest
		}
	}
	return geom.V(grain[0], grain[1], grain[2])
}

func (r *Report) addFloatPrecision(cell float64) {
	f := Finding{Cause: FloatPrecision, Size: cell}
	var farthest float64
	for i := 1; i < len(r.body.point); i++ {
		p := r.body.point[i]
		distance := max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z))
		spacing := float32Spacing(distance/r.capture.Scale) * r.capture.Scale
		farthest = max(farthest, distance)
		if p != r.body.point[i-1] && spacing >= r.length(leastGrain) {
			f.Jolts = append(f.Jolts, r.jolt(i, spacing))
		}
	}
	f.Evidence = fmt.Sprintf("Positions lie on a grid of %s, which is the spacing of 32-bit floats %.0f km from the origin.", Millimetres(cell), farthest/1000)
	r.add(f)
}

// commonGrid returns the length of which every step on every axis is a multiple, and the frames in which that shows. It returns 0 if there is none.
func (r *Report) commonGrid(t *track, floatCell float64) (cell float64, dithers []int) {
	floor := max(r.length(leastGrain)/2, 2.5*floatCell)
	var changes []float64
	var lastMove geom.Vec
	for i := 1; i < len(t.point) && len(changes) < 50000; i++ {
		step := t.step(i)
		if step == (geom.Vec{}) {
			continue
		}
		for _, change := range step.Sub(lastMove).Array() {
			if math.Abs(change) > floor {
				changes = append(changes, math.Abs(change))
			}
		}
		lastMove = step
	}
	if len(changes) < 10 {
		changes = append(changes, lastMove.Len()) // as when every move is one cell
	}
	// Steps change by one cell at the least. Where ticks are not smoothed they may seldom change by so little.
	for _, parts := range []float64{1, 2, 3} {
		cell = refineCell(t, max(floor, quantile(changes, 0.03)/parts))
		if cell > floor && shareOnGrid(t, cell, cell/20+floatCell) > 0.97 {
			dithers = r.dithers(t, cell)
			if len(dithers) < 8 {
				return 0, nil
			}
			return cell, dithers
		}
	}
	return 0, nil
}

// refineCell returns the cell near a guess that best divides the steps, taking in longer steps as it grows surer.
func refineCell(t *track, cell float64) float64 {
	for _, most := range []float64{4, 30, 300} {
		var lengths, counts float64
		for i := 1; i < len(t.point); i += 1 + len(t.point)/50000 {
			for _, step := range t.step(i).Array() {
				if count := math.Round(math.Abs(step) / cell); count >= 1 && count <= most {
					lengths += math.Abs(step)
					counts += count
				}
			}
		}
		if counts > 0 {
			cell = lengths / counts
		}
	}
	return cell
}

// shareOnGrid returns the share of the steps that are a whole number of cells, on the axis where it is least.
func shareOnGrid(t *track, cell, tolerance float64) float64 {
	var moved, fitted [3]float64
	for i := 1; i < len(t.point); i += 1 + len(t.point)/50000 {
		for axis, step := range t.step(i).Array() {
			if math.Abs(step) < cell/1000 {
				continue
			}
			moved[axis]++
			if count := math.Round(step / cell); count != 0 && math.Abs(step-count*cell) < tolerance {
				fitted[axis]++
			}
		}
	}
	share := 1.0
	for axis := range moved {
		if moved[axis] >= 10 {
			share = min(share, fitted[axis]/moved[axis])
		}
	}
	return share
}

// dithers returns the frames whose step undoes a recent change of one cell. That is the mark of
// rounding: the steps of a steady acceleration may share a length too, but they only grow.
func (r *Report) dithers(t *track, cell float64) (frames []int) {
	const recent = 0.25 // s
	type change struct{ cells, time float64 }
	var latest [3]change
	var lastMove [3]float64
	reach := t.samplesIn(recent)
	for i := 2; i < len(t.point); i++ {
		isEven := math.Abs(t.lasted(i)-t.lasted(i-1))*r.pace < cell/2
		isDither := false
		before := t.step(i - 1).Array()
		// A body that only hops to one place and back has a length too, but it gets nowhere.
		travels := t.point[i].Dist(t.point[max(0, i-reach)]) > 1.5*cell
		for axis, step := range t.step(i).Array() {
			cells := math.Round((step - before[axis]) / cell)
			if math.Abs(cells) > 1 && step != 0 && before[axis] == 0 { // frames with no tick lie between
				cells = math.Round((step - lastMove[axis]) / cell)
			}
			if step != 0 {
				lastMove[axis] = step
			}
			if !isEven { // the frames' lengths explain most of the change, and rounding what is left
				left := (step - before[axis]*t.lasted(i)/t.lasted(i-1)) / cell
				isRounding := cells != 0 && step != 0 && before[axis] != 0 && math.Abs(left) > 0.25 && math.Abs(left) < 1.5
				cells = 0
				if isRounding {
					cells = math.Copysign(1, left)
				}
			}
			if math.Abs(cells) == 1 && travels {
				isDither = isDither || cells == -latest[axis].cells && t.time[i]-latest[axis].time < recent
				latest[axis] = change{cells, t.time[i]}
			}
		}
		if isDither {
			frames = append(frames, i)
		}
	}
	return frames
}

// movesOneCellATick reports whether a grid is only one tick's travel, as it is for a body with one speed that keeps to one axis.
func (r *Report) movesOneCellATick(cell float64) bool {
	t := &r.body
	var travel geom.Vec
	for i := 1; i < len(t.point); i++ {
		step := t.step(i)
		travel = travel.Add(geom.V(math.Abs(step.X), math.Abs(step.Y), math.Abs(step.Z)))
	}
	if travel.Y > 0 && level(travel).Len() > 0 {
		return false
	}
	fit, found := r.fitTicks(t)
	if !found {
		return false
	}
	if r.capture.Tick != nil {
		return math.Abs(fit.rate/r.TickRate-1) < 0.02 && fit.travel < 1.5*cell
	}
	// Rounding has frames of fewer cells while the body gathers speed, and ticks of one length have none.
	slow, sinceMove := 0, 0.0
	for i := 1; i < len(t.point); i++ {
		sinceMove += t.lasted(i)
		if cells := t.step(i).Len() / fit.travel; cells > 0 {
			if sinceMove < 0.15 && sinceMove*fit.rate > cells+1.05+r.pacing.period*fit.rate/2 || cells < 0.6 {
				slow++
			}
			sinceMove = 0
		}
	}
	if slow > 0 || math.Abs(fit.rate-math.Round(fit.rate)) > 0.15 {
		return false
	}
	r.note("At one speed along one line, unsmoothed ticks look just like snapping to a grid of %s. Log `tick`, or some jumps, to settle it.", Millimetres(cell))
	return true
}

// keepsItsOffset reports whether the body seldom steps back and forth against the camera.
func keepsItsOffset(body, camera []geom.Vec, cell float64) bool {
	var last geom.Vec
	reversals := 0
	for i := 1; i < len(body); i++ {
		shift := level(body[i].Sub(camera[i]).Sub(body[i-1].Sub(camera[i-1])))
		if shift.Len() > cell/2 {
			if shift.Dot(last) < 0 {
				reversals++
			}
			last = shift
		}
	}
	return reversals < len(body)/50
}
