package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"math"
	"path/filepath"
	"strings"

	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/file/capture"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/run/diagnose"
	"example.com/footfall/internal/tool/logger"
	"example.com/footfall/internal/tool/stepplot"
	"example.com/footfall/internal/tuning/outcome"
)

type loggerCommand struct {
	For    string `required:"" help:"godot, unity, unreal or ebitengine." placeholder:"ENGINE"`
	Output string `short:"o" help:"Save the script, in place of printing it." placeholder:"OUT"`
}

func (c *loggerCommand) Run(env *environment) error {
	script, err := logger.For(c.For)
	if err != nil {
		return fmt.Errorf("--for: %w", err)
	}
	// An earlier logger may have been edited, so only an untouched one is replaced.
	out := output(c.Output, atomicfile.Kind{Name: "this logger", Extension: filepath.Ext(script.File), Matches: atomicfile.Equals([]byte(script.Text))})
	if err := checkOutputs(nil, out); err != nil {
		return err
	}
	return env.deliver(out, script.Text)
}

// captureFlags says what a capture's own header does not.
type captureFlags struct {
	Scale *float64 `help:"The metres in one of the capture's units: 0.01 for centimetres." placeholder:"FACTOR"`
	ZUp   bool     `name:"z-up" help:"The capture has Z up."`
}

func (f captureFlags) diagnose(file, program string) (*capture.Capture, *diagnose.Report, error) {
	options := capture.Options{ZUp: f.ZUp, Program: program}
	if f.Scale != nil {
		options.Scale = *f.Scale
		if err := checkScale(options.Scale); err != nil {
			return nil, nil, err
		}
	}
	c, err := capture.Open(file, options)
	if err != nil {
		return nil, nil, err
	}
	report, err := diagnose.Analyse(c)
	return c, report, err
}

func checkScale(scale float64) error {
	if !(scale >= levelfile.Scales.Min && scale <= levelfile.Scales.Max) {
		return fmt.Errorf("--scale: %v is out of range; use %v, such as 0.01 for centimetres", scale, levelfile.Scales)
	}
	return nil
}

type diagnoseCommand struct {
	File    string `arg:"" help:"A capture, or a log of PresentMon or MangoHud."`
	JSON    bool   `name:"json" help:"Print one JSON object."`
	Plot    string `help:"Draw each frame's step and length." placeholder:"OUT.png"`
	Program string `help:"Which of the programs in a PresentMon log to diagnose." placeholder:"NAME"`

	Capture captureFlags `embed:""`
}

func (c *diagnoseCommand) Run(env *environment) error {
	plot := output(c.Plot, pngKind)
	if err := checkOutputs([]string{c.File}, plot); err != nil {
		return err
	}
	log, report, err := c.Capture.diagnose(c.File, c.Program)
	if err != nil {
		return err
	}
	if c.Plot != "" {
		var picture bytes.Buffer
		if err := png.Encode(&picture, stepplot.Draw(log, report)); err != nil {
			return err
		}
		if err := plot.Write(picture.Bytes()); err != nil {
			return err
		}
	}
	if c.JSON {
		text, err := json.MarshalIndent(diagnosisOf(report), "", "  ")
		if err != nil {
			return err
		}
		env.printf("%s\n", text)
	} else {
		env.printf("%s", describeDiagnosis(log, report))
	}
	if len(report.Findings) > 0 {
		return errFailed
	}
	return nil
}

// diagnosis is a report as --json prints it.
type diagnosis struct {
	Causes    []diagnosedCause `json:"causes"`
	FrameRate float64          `json:"frame_rate"`
	TickRate  float64          `json:"tick_rate,omitempty"`
	Outcomes  struct {
		Speed        float64 `json:"speed,omitempty"`
		TimeToSpeed  float64 `json:"time_to_speed,omitempty"`
		StopDistance float64 `json:"stop_distance,omitempty"`
		JumpHeight   float64 `json:"jump_height,omitempty"`
		AirTime      float64 `json:"air_time,omitempty"`
	} `json:"outcomes"`
	Notes []string `json:"notes,omitempty"`
}

type diagnosedCause struct {
	Cause    diagnose.Cause `json:"cause"`
	SizeMM   float64        `json:"size_mm"`
	SizeMS   float64        `json:"size_ms,omitempty"`
	Times    []float64      `json:"times"`
	Evidence string         `json:"evidence"`
	Remedy   string         `json:"remedy"`
}

func diagnosisOf(report *diagnose.Report) diagnosis {
	round := func(x float64) float64 { return outcome.Round(x, 4) }
	d := diagnosis{
		Causes:    []diagnosedCause{},
		FrameRate: round(report.FrameRate),
		TickRate:  round(report.TickRate),
		Notes:     report.Notes,
	}
	d.Outcomes.Speed = round(report.Feel.Speed)
	d.Outcomes.TimeToSpeed = round(report.Feel.TimeToSpeed)
	d.Outcomes.StopDistance = round(report.Feel.StopDistance)
	d.Outcomes.JumpHeight = round(report.Feel.JumpHeight)
	d.Outcomes.AirTime = round(report.Feel.AirTime)
	for _, f := range report.Findings {
		cause := diagnosedCause{
			Cause:    f.Cause,
			SizeMM:   round(1000 * f.Size),
			SizeMS:   round(1000 * f.Delay),
			Evidence: f.Evidence,
			Remedy:   f.Remedy,
		}
		for _, time := range f.Times() {
			cause.Times = append(cause.Times, math.Round(1000*time)/1000)
		}
		d.Causes = append(d.Causes, cause)
	}
	return d
}

func describeDiagnosis(c *capture.Capture, report *diagnose.Report) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %.1f s at %.4g frames a second", c.Name, c.Time[len(c.Time)-1]-c.Time[0], outcome.Round(report.FrameRate, 3))
	if report.TickRate > 0 {
		fmt.Fprintf(&out, " and %.4g ticks", outcome.Round(report.TickRate, 3))
	}
	out.WriteString(".\n\n")
	if len(report.Findings) == 0 {
		out.WriteString(report.Verdict() + ".\n\n")
	}
	for i, f := range report.Findings {
		fmt.Fprintf(&out, "%d. %s (%s)\n", i+1, f.Headline(), f.Cause)
		out.WriteString(labelled("   Evidence  ", f.Evidence))
		out.WriteString(labelled("   When      ", f.When()))
		out.WriteString(labelled("   Remedy    ", f.Remedy) + "\n")
	}
	if feel := report.Feel.String(); feel != "" {
		out.WriteString(labelled("Feel  ", feel+" `sandbox solve --like` turns that into settings."))
	}
	for _, note := range report.Notes {
		out.WriteString(labelled("Note  ", note))
	}
	return out.String()
}

// labelled wraps a paragraph to the width of a terminal, beside a label.
func labelled(label, paragraph string) string {
	const width = 100
	var lines strings.Builder
	line := label
	for word := range strings.FieldsSeq(paragraph) {
		if len(line) > len(label) && len(line)+len(word) > width {
			lines.WriteString(strings.TrimRight(line, " ") + "\n")
			line = strings.Repeat(" ", len(label))
		}
		line += word + " "
	}
	return lines.String() + strings.TrimRight(line, " ") + "\n"
}
