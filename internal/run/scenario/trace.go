package scenario

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"

	"example.com/footfall/geom"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/meter"
)

// Value is one cell of a trace, or one key of a summary.
type Value struct {
	Number float64
	Word   string // instead of the number, if not empty
}

func (v Value) String() string {
	if v.Word != "" {
		return v.Word
	}
	return strconv.FormatFloat(v.Number, 'g', 6, 64)
}

// tickRow is what a tick's row holds beyond its point of the path.
type tickRow struct {
	velocity, up, onBase geom.Vec
	companion            geom.Vec
	gravity, height      float64
	mode                 string
}

// A column gives one cell of row i. It is named in files and in a CSV's header.
type column struct {
	name   string
	cell   func(r *Result, i int) Value
	isWord bool
}

func (c column) ofCompanion() bool { return strings.HasPrefix(c.name, "companion_") }

func numeric(name string, cell func(r *Result, i int) float64) []column {
	return []column{{name: name, cell: func(r *Result, i int) Value { return Value{Number: cell(r, i)} }}}
}

func vector(prefix string, cell func(r *Result, i int) geom.Vec) (columns []column) {
	for axis, name := range []string{"x", "y", "z"} {
		columns = append(columns, numeric(prefix+name, func(r *Result, i int) float64 { return cell(r, i).Array()[axis] })...)
	}
	return columns
}

func join(groups ...[]column) (all []column) {
	for _, g := range groups {
		all = append(all, g...)
	}
	return all
}

func rowNumber(_ *Result, i int) float64 { return float64(i) }

// A table is a run's ticks, its frames, or its one-row summary.
type table struct {
	prefix  string // before a column's name, in an expectation
	columns []column
	rows    func(r *Result) int
	time    func(r *Result, i int) float64
}

func tickTime(r *Result, i int) float64  { return r.Paths.Ticks[i].Time }
func frameTime(r *Result, i int) float64 { return r.Paths.Frames[i].Time }

var ticks = table{
	rows: func(r *Result) int { return len(r.Paths.Ticks) }, time: tickTime,
	columns: join(
		numeric("tick", rowNumber),
		numeric("time", tickTime),
		vector("", func(r *Result, i int) geom.Vec { return r.Paths.Ticks[i].Feet }),
		vector("v", func(r *Result, i int) geom.Vec { return r.rows[i].velocity }),
		numeric("speed", func(r *Result, i int) float64 { return speed(r.Paths.Ticks, i) }),
		vector("up_", func(r *Result, i int) geom.Vec { return r.rows[i].up }),
		numeric("gravity", func(r *Result, i int) float64 { return r.rows[i].gravity }),
		numeric("height", func(r *Result, i int) float64 { return r.rows[i].height }),
		[]column{{name: "mode", isWord: true, cell: func(r *Result, i int) Value { return Value{Word: r.rows[i].mode} }}},
		vector("base_", func(r *Result, i int) geom.Vec { return r.rows[i].onBase }),
		vector("companion_", func(r *Result, i int) geom.Vec { return r.rows[i].companion }),
		numeric("companion_distance", func(r *Result, i int) float64 { return r.rows[i].companion.Dist(r.Paths.Ticks[i].Feet) }),
	),
}

var frames = table{
	prefix: "frames.", rows: func(r *Result) int { return len(r.Paths.Frames) }, time: frameTime,
	columns: join(
		numeric("frame", rowNumber),
		numeric("time", frameTime),
		vector("", func(r *Result, i int) geom.Vec { return r.Paths.Frames[i].Feet }),
		numeric("sole_gap", func(r *Result, i int) float64 { return r.Paths.Frames[i].SoleGap }),
		vector("camera_", func(r *Result, i int) geom.Vec { return r.Paths.Frames[i].Camera }),
		vector("left_", func(r *Result, i int) geom.Vec { return r.feet[i][0].Ball }),
		vector("right_", func(r *Result, i int) geom.Vec { return r.feet[i][1].Ball }),
	),
}

var summary = table{
	prefix: "summary.", rows: func(*Result) int { return 1 },
	columns: join(
		[]column{{name: "hash", isWord: true, cell: func(r *Result, _ int) Value { return Value{Word: r.Summary.Hash} }}},
		numeric("latency_ms", func(r *Result, _ int) float64 { return r.Summary.LatencyMS }),
		numeric("judder_mm", func(r *Result, _ int) float64 { return r.Summary.JudderMM }),
		numeric("sole_gap_mm", func(r *Result, _ int) float64 { return r.Summary.SoleGapMM }),
		numeric("foot_slide_mm", func(r *Result, _ int) float64 { return r.Summary.FootSlideMM }),
		numeric("camera_shake_mm", func(r *Result, _ int) float64 { return r.Summary.CameraShakeMM }),
		numeric("cue_delay_ms", func(r *Result, _ int) float64 { return r.Summary.CueDelayMS }),
		numeric("corrections", func(r *Result, _ int) float64 { return float64(r.Summary.Corrections) }),
		numeric("server_gap_mm", func(r *Result, _ int) float64 { return r.Summary.ServerGapMM }),
		numeric("upload_bytes_per_second", func(r *Result, _ int) float64 { return r.Summary.Upload }),
		numeric("download_bytes_per_second", func(r *Result, _ int) float64 { return r.Summary.Download }),
		numeric("dangling_samples", func(r *Result, _ int) float64 { return float64(r.Summary.DanglingSamples) }),
		numeric("dangling_bases", func(r *Result, _ int) float64 { return float64(r.Summary.DanglingBases) }),
		numeric("dangling_handles", func(r *Result, _ int) float64 { return float64(r.Summary.DanglingHandles) }),
		numeric("stranger_reads", func(r *Result, _ int) float64 { return float64(r.Summary.StrangerReads) }),
		numeric("companion_blocked", func(r *Result, _ int) float64 { return float64(r.Summary.Blocked) }),
		numeric("companion_rejoins", func(r *Result, _ int) float64 { return float64(r.Summary.Rejoins) }),
		numeric("companion_trail_seconds", func(r *Result, _ int) float64 { return r.Summary.TrailSeconds }),
		numeric("ticks", func(r *Result, _ int) float64 { return float64(r.Summary.Ticks) }),
		numeric("frames", func(r *Result, _ int) float64 { return float64(r.Summary.Frames) }),
	),
}

// cueColumn returns the summary's count for a tag, which is 0 for one that never played.
func cueColumn(tag string) column {
	return numeric("cues."+tag, func(r *Result, _ int) (times float64) {
		for played, n := range r.Summary.Cues {
			if strings.EqualFold(string(played), tag) {
				times += float64(n)
			}
		}
		return times
	})[0]
}

func speed(path []meter.Tick, i int) float64 {
	if i == 0 {
		return 0
	}
	return path[i].Feet.Dist(path[i-1].Feet) / (path[i].Time - path[i-1].Time)
}

// TicksCSV returns a row for each tick.
func (r *Result) TicksCSV() ([]byte, error) { return ticks.csv(r) }

// FramesCSV returns a row for each frame.
func (r *Result) FramesCSV() ([]byte, error) { return frames.csv(r) }

func (t *table) csv(r *Result) ([]byte, error) {
	var out bytes.Buffer
	columns := slices.DeleteFunc(slices.Clone(t.columns), func(c column) bool { return c.ofCompanion() && !r.Followed })
	w, row := csv.NewWriter(&out), make([]string, len(columns))
	for i := -1; i < t.rows(r); i++ {
		for j, c := range columns {
			switch {
			case i < 0:
				row[j] = c.name
			case c.isWord:
				row[j] = c.cell(r, i).Word
			default:
				row[j] = tomlfile.FormatNumber(c.cell(r, i).Number)
			}
		}
		if err := w.Write(row); err != nil {
			return nil, err
		}
	}
	w.Flush()
	return out.Bytes(), w.Error()
}
