// Package diagnose says why a game jitters, from where its character and camera were drawn and when.
//
// The causes are peeled off in turn: the clock, rounding, ticks, and then what is left in the path.
// Each step mends what it found, so that the next sees a cleaner run and two causes do not hide
// each other. What remains at the end is the run as it would look with the remedies applied.
package diagnose

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/capture"
)

// Finding is one cause, and where it showed.
type Finding struct {
	Cause Cause
	// Size is in metres. It is 0 where the log has no positions.
	Size float64
	// Delay is the error in seconds, for a cause that lies in the frame times.
	Delay    float64
	Evidence string
	Remedy   string
	Jolts    []Jolt
}

// Report is a diagnosis.
type Report struct {
	// Findings has the worst first.
	Findings []Finding
	// Notes says what the log could not settle, and what to log next.
	Notes     []string
	FrameRate float64
	// TickRate is 0 where it does not show.
	TickRate float64
	Feel     Feel

	capture *capture.Capture
	pacing  pacing
	// clock is the time by which the game placed things in each frame.
	clock []float64
	// body and camera are the paths as mended so far.
	body, camera track
	// pace is the usual speed of a run, by which tolerances scale, so that they hold in any unit.
	pace float64
}

// shortest is the least play in which a cause can repeat itself.
const shortest = 1.0 // s

// Analyse diagnoses a capture. It fails if the capture cannot show anything.
func Analyse(c *capture.Capture) (*Report, error) {
	r := &Report{capture: c, Notes: slices.Clone(c.Notes)}
	r.pacing = pacingOf(c.Time)
	r.FrameRate = 1 / r.pacing.period
	r.TickRate = loggedTickRate(c)
	r.clock = c.Time

	drawn := c.Body
	if drawn == nil {
		drawn = c.Camera // as in a first-person game
	}
	duration := c.Time[len(c.Time)-1] - c.Time[0]
	switch {
	case drawn == nil:
		r.judgeFrameTimesAlone()
	case duration < shortest:
		return nil, fmt.Errorf("%s: is too short: it lasts %.2f s, and a diagnosis needs %v s; log ten seconds of running and jumping", c.Name, duration, shortest)
	case !slices.ContainsFunc(drawn, func(p geom.Vec) bool { return p.Dist(drawn[0]) > 1e-4 }):
		return nil, fmt.Errorf("%s: the character never moves, so no jitter can show; check that the logger follows it, and run about while it logs", c.Name)
	default:
		r.judgeMotion(drawn)
	}
	slices.SortStableFunc(r.Findings, func(a, b Finding) int {
		if drawn == nil {
			return cmp.Compare(b.Delay, a.Delay)
		}
		return cmp.Compare(b.Size, a.Size)
	})
	return r, nil
}

func (r *Report) judgeMotion(drawn []geom.Vec) {
	c := r.capture
	r.pace = paceOf(c.Time, drawn)
	r.clock = r.drawingClock(drawn)
	r.body = r.trackOf(drawn)

	r.judgeRounding()
	r.judgeTicks()
	if c.Body != nil && c.Camera != nil {
		r.judgeCamera()
	} else if c.Camera == nil {
		r.note("The log has no camera, so a fault of the camera cannot show. If the picture still jitters, log camera_x, camera_y and camera_z too.")
	}
	r.judgePath()
	r.judgePacing()

	r.body.smoothRounding()
	r.Feel = feelOf(&r.body, r.TickRate)
	if r.pace > 40 && c.Scale == 1 {
		r.note("The character runs at %.0f units a second, so a unit is hardly a metre. Give --scale, such as 0.01 for centimetres, to have true sizes.", r.pace)
	}
}

// Finding returns the finding of a cause, or nil.
func (r *Report) Finding(cause Cause) *Finding {
	for i := range r.Findings {
		if r.Findings[i].Cause == cause {
			return &r.Findings[i]
		}
	}
	return nil
}

func (r *Report) add(f Finding) {
	f.Remedy = f.Cause.Remedy(r.capture.Engine)
	r.Findings = append(r.Findings, f)
}

func (r *Report) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *Report) jolt(frame int, size float64) Jolt {
	return Jolt{Frame: frame, Time: r.capture.Time[frame], Size: size}
}

// length scales a length that suits a character of human speed to this one. Only a
// pace beyond any runner's scales it, since that means units smaller than metres.
func (r *Report) length(metres float64) float64 { return metres * max(1, r.pace/12) }
