package diagnose

import (
	"fmt"
	"strings"
)

// Verdict sums up the report in a few words.
func (r *Report) Verdict() string {
	switch len(r.Findings) {
	case 0:
		return "No jitter was found"
	case 1:
		return r.Findings[0].Headline()
	}
	return fmt.Sprintf("%s, and %d more", r.Findings[0].Headline(), len(r.Findings)-1)
}

// Headline names the cause, with its size.
func (f *Finding) Headline() string {
	if f.Size == 0 {
		return f.Cause.Title() + ", " + milliseconds(f.Delay)
	}
	return f.Cause.Title() + ", " + Millimetres(f.Size)
}

// isOccasional reports whether a cause comes as separate events, and not all through a run.
func (c Cause) isOccasional() bool {
	return c == DroppedFrames || c == OneTickPop || c == Corrections
}

// Times returns when the cause showed: each event, or the worst moment of each burst of a cause that goes on.
func (f *Finding) Times() (times []float64) {
	if f.Cause.isOccasional() {
		for _, j := range f.Jolts {
			times = append(times, j.Time)
		}
		return times
	}
	for _, burst := range f.Bursts() {
		times = append(times, burst.Time)
	}
	return times
}

// When says when the cause showed.
func (f *Finding) When() string {
	const most = 8
	var spans []string
	for i := 0; i < len(f.Jolts); i++ {
		first := f.Jolts[i].Time
		for !f.Cause.isOccasional() && i+1 < len(f.Jolts) && f.Jolts[i+1].Time-f.Jolts[i].Time < 2*burstPause {
			i++
		}
		if last := f.Jolts[i].Time; last-first > burstPause {
			spans = append(spans, fmt.Sprintf("%.2f to %.2f s", first, last))
		} else {
			spans = append(spans, fmt.Sprintf("%.2f s", first))
		}
	}
	if len(spans) > most {
		return fmt.Sprintf("%s, and %d more.", strings.Join(spans[:most], ", "), len(spans)-most)
	}
	return strings.Join(spans, ", ") + "."
}

// String tells what the capture shows of the feel, which may be nothing.
func (f Feel) String() string {
	var parts []string
	add := func(value float64, format string) {
		if value > 0 {
			parts = append(parts, fmt.Sprintf(format, value))
		}
	}
	add(f.Speed, "runs at %.3g m/s")
	add(f.TimeToSpeed, "gets there in %.2f s")
	add(f.StopDistance, "stops in %.2f m")
	add(f.JumpHeight, "jumps %.2f m")
	add(f.AirTime, "is in the air for %.2f s")
	switch last := len(parts) - 1; last {
	case -1:
		return ""
	case 0:
		return "It " + parts[0] + "."
	default:
		return "It " + strings.Join(parts[:last], ", ") + " and " + parts[last] + "."
	}
}

// Millimetres writes a length as the evidence does.
func Millimetres(metres float64) string {
	if metres < 0.00995 {
		return fmt.Sprintf("%.1f mm", 1000*metres)
	}
	return fmt.Sprintf("%.0f mm", 1000*metres)
}

func milliseconds(seconds float64) string { return fmt.Sprintf("%.1f ms", 1000*seconds) }

func times(count int) string {
	switch count {
	case 1:
		return "Once"
	case 2:
		return "Twice"
	}
	return fmt.Sprint(count, " times")
}
