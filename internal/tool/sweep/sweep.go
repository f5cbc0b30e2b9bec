// Package sweep plays one scenario many times: under every combination of some
// settings, and with one entry of its input slid in time.
package sweep

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/scenario"
	"example.com/footfall/internal/run/script"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
)

// Sweep is a scenario, and the ways in which to play it.
type Sweep struct {
	// Files is the scenario and every file that it names.
	Files []string

	file         string
	lab          *lab.Lab // of one page, with one pane
	page         *lab.Page
	sources      config.Sources
	axes         []Axis
	combinations []config.Layer
	columns      []Column
	shift        *shift // nil for none
}

// Row is the result of one combination, with the input as written.
type Row struct {
	Set     config.Layer
	Summary scenario.Summary
	Window  Window // if an entry is shifted

	figures []float64 // for each of the sweep's columns
}

// New reads a scenario, and checks every combination before any is run.
func New(file string, sources config.Sources, axes []Axis) (*Sweep, error) {
	combinations, axesErr := combine(axes)
	l, err := lab.Open(file)
	if err == nil && l.Pages[0].Limits().Rerun != nil {
		err = fmt.Errorf("%s: %w", file, l.Pages[0].Limits().Rerun)
	}
	switch {
	case err != nil || axesErr != nil:
		return nil, errors.Join(err, axesErr)
	case l.Pages[0].InLab:
		return nil, fmt.Errorf("%s: this is a lab, whose panes have settings of their own; name a scenario", file)
	case l.Pages[0].Seconds == 0:
		return nil, fmt.Errorf("%s: a level has no length to run for; name a scenario, which has seconds and input", file)
	}
	s := &Sweep{Files: l.Files, file: file, lab: l, page: l.Pages[0], sources: sources, axes: axes, combinations: combinations, columns: summaryColumns()}
	for _, set := range combinations {
		if err := s.under(set).Check(); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// under returns the scenario with one combination laid over the flags.
func (s *Sweep) under(set config.Layer) workspace.Workspace {
	sources := s.sources
	sources.Flags = slices.Concat(sources.Flags, set)
	return workspace.Of(sources, s.lab, 0)
}

// Shift has the sweep also find the window of an entry of the input, counting from 1 in the file's order.
func (s *Sweep) Shift(entry int) error {
	doc, err := tomlfile.Open(s.file)
	if err != nil {
		return err
	}
	entries := script.ReadEntries(doc.Root())
	switch {
	case len(entries) == 0:
		return fmt.Errorf("%s has no input to slide; add some, as in input = [{ at = 1, jump = true }]", s.file)
	case entry < 1 || entry > len(entries):
		return fmt.Errorf("%s has no input entry %d; use 1 to %d", s.file, entry, len(entries))
	case !s.page.Expects():
		return fmt.Errorf("%s expects nothing, so it passes at any time; add an expect that says what success is", s.file)
	}
	s.shift = &shift{entries, entry - 1}
	s.columns = append(s.columns, windowColumns...)
	return nil
}

// Steps returns how often Run will report progress: once for each combination. The search for
// a lone window reports each of its runs instead, whose number is unknown, and gives -1.
func (s *Sweep) Steps() int {
	if s.shift != nil && len(s.combinations) == 1 {
		return -1
	}
	return len(s.combinations)
}

// Run plays every combination on all cores, and returns the rows in an order that does
// not depend on which finished first. It calls advance after each of its Steps, from any goroutine.
func (s *Sweep) Run(advance func()) []Row {
	rows := make([]Row, len(s.combinations))
	cores := runtime.GOMAXPROCS(0)
	inParallel(len(rows), cores, func(i int) {
		row := Row{Set: s.combinations[i]}
		settings := s.under(row.Set).Settings(0)
		play := func(scene *scenario.Scenario) *scenario.Result {
			if s.Steps() < 0 {
				defer advance()
			}
			return scene.Run(settings)
		}
		result := play(s.page.Scenario)
		row.Summary = result.Summary
		if s.shift != nil {
			spare := (cores + len(rows) - 1) / len(rows)
			row.Window = s.shift.window(s.page.Scenario, result, spare, play)
		}
		for _, c := range s.columns { // so that the traces need not be kept
			row.figures = append(row.figures, c.of(result, &row.Window))
		}
		rows[i] = row
		if s.Steps() > 0 {
			advance()
		}
	})
	return rows
}

func inParallel(jobs, workers int, do func(job int)) {
	var taken atomic.Int64
	var all sync.WaitGroup
	for range min(jobs, workers) {
		all.Go(func() {
			for {
				job := int(taken.Add(1)) - 1
				if job >= jobs {
					return
				}
				do(job)
			}
		})
	}
	all.Wait()
}

// Failed returns how many rows missed an expectation.
func Failed(rows []Row) (n int) {
	for i := range rows {
		if !rows[i].Summary.Passed {
			n++
		}
	}
	return n
}
