// Package capture reads and writes the log of another game: a CSV with a row for each drawn frame.
// It also reads the frame times that PresentMon and MangoHud log.
package capture

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/footfall/geom"
)

// The limits. An hour at 240 frames a second is 864,000 frames.
const (
	MaxFrames   = 2_000_000
	MaxFileSize = 400 << 20
	// MinFrames is the fewest frames in which a usual frame can be told from an odd one.
	MinFrames = 20
)

// Engine is the engine that wrote a capture. It is empty if the capture does not say.
type Engine string

// The engines that have a logger.
const (
	Godot      Engine = "godot"
	Unity      Engine = "unity"
	Unreal     Engine = "unreal"
	Ebitengine Engine = "ebitengine"
)

// Engines lists the engines that have a logger.
var Engines = []Engine{Godot, Unity, Unreal, Ebitengine}

// Capture is a log, in seconds and metres, with Y up. Each slice has an entry for each frame, or is nil if it was not logged.
type Capture struct {
	Name   string
	Engine Engine
	// Scale is the metres in one of the game's own units.
	Scale float64
	// Planar is whether the game is 2D.
	Planar bool
	// Notes tells of the choices that reading made, such as which program's frames it took.
	Notes []string

	// Time is the wall clock at each frame's start. It always rises.
	Time         []float64
	Body, Camera []geom.Vec
	// Delta is the frame time that the engine handed the game, and Tick is how many ticks had run.
	Delta, Tick []float64
	// Displayed is the time between changes of the screen, as PresentMon saw it. It is 0 for a frame that was never shown.
	Displayed []float64
}

// Options says what a file does not, and wins over what it does.
type Options struct {
	// Scale is the metres in one unit. At 0, the file's own word holds, or else a unit is a metre.
	Scale float64
	ZUp   bool
	// Program picks one of the programs in a PresentMon log.
	Program string
}

// IsCapture reports whether a file is named as a capture is.
func IsCapture(path string) bool {
	return slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(filepath.Ext(path)))
}

// Write writes the capture as a CSV, in metres and at full precision.
func (c *Capture) Write(w io.Writer) error {
	type column struct {
		name  string
		value func(frame int) float64
	}
	var columns []column
	addNumbers := func(name string, values []float64) {
		if values != nil {
			columns = append(columns, column{name, func(i int) float64 { return values[i] }})
		}
	}
	addPoints := func(prefix string, points []geom.Vec) {
		for axis, name := range []string{"x", "y", "z"} {
			if points != nil && (name != "z" || !c.Planar) {
				columns = append(columns, column{prefix + name, func(i int) float64 { return points[i].Array()[axis] }})
			}
		}
	}
	addNumbers("time", c.Time)
	addPoints("", c.Body)
	addPoints("camera_", c.Camera)
	addNumbers("delta", c.Delta)
	addNumbers("tick", c.Tick)

	out := bufio.NewWriter(w) // it keeps its first error for Flush
	if c.Engine != "" {
		_, _ = fmt.Fprintf(out, "# engine=%s\n", c.Engine)
	}
	cells := make([]string, len(columns))
	for k, column := range columns {
		cells[k] = column.name
	}
	_, _ = out.WriteString(strings.Join(cells, ",") + "\n")
	for i := range c.Time {
		for k, column := range columns {
			cells[k] = strconv.FormatFloat(column.value(i), 'f', -1, 64)
		}
		_, _ = out.WriteString(strings.Join(cells, ",") + "\n")
	}
	return out.Flush()
}
