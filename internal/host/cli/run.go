package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/recording"
	"example.com/footfall/internal/run/scenario"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
)

type runCommand struct {
	Files  []string `arg:"" optional:"" name:"file" help:"Scenario or lab files."`
	Lab    string   `help:"Run a built-in lab's panes; NAME:2 is its second page." placeholder:"NAME"`
	JSON   bool     `help:"Print one summary object a line."`
	Pane   string   `help:"Run only one of a lab's panes, such as B." placeholder:"LETTER"`
	Ticks  string   `help:"Save one run's ticks." placeholder:"OUT.csv"`
	Frames string   `help:"Save one run's frames." placeholder:"OUT.csv"`
	Record string   `help:"Save one run, or all of a page's panes, as a recording." placeholder:"OUT"`

	Mesh meshFlags `embed:""`
}

// A job is one page to run.
type job struct {
	lab  *lab.Lab
	page *lab.Page
}

func (c *runCommand) Run(env *environment) error {
	sources, jobs, err := c.load(env)
	if err != nil {
		return err
	}
	only := 0
	for _, j := range jobs {
		only, err = paneNamed(c.Pane, len(j.page.Panes))
		if err != nil {
			return err
		}
		j.page.KeepsHistory = c.Record != ""
	}
	if c.Record != "" && len(jobs) > 1 {
		return errors.New("--record saves one run; name one scenario, or one page of a lab as in --lab tick:2")
	}
	for _, j := range jobs {
		if err := j.page.Limits().TakeOver; err != nil {
			return fmt.Errorf("%s: %w; open it in the window, or give a capture to `sandbox diagnose`", j.page.File, err)
		}
	}
	if (c.Ticks != "" || c.Frames != "") && (len(jobs) > 1 || len(jobs[0].page.Panes) > 1 && c.Pane == "") {
		return errors.New("--ticks and --frames save one run; name one scenario, or one pane of a lab as in --pane B")
	}
	inputs := slices.Concat(env.inputs(sources), jobs[0].lab.Files)
	if err := checkOutputs(inputs, output(c.Ticks, csvKind), output(c.Frames, csvKind), output(c.Record, recording.FileKind)); err != nil {
		return err
	}
	if _, _, problems := scanCues(sources); problems != nil && len(config.Resolve(sources.Around()...).Cues.Paths) > 0 {
		env.warn(problems.Error()) // the run goes on, as the game would, but never in silence
	}
	var labs []*lab.Lab
	for _, j := range jobs {
		labs = append(labs, j.lab)
	}
	env.noteSockets(sources, labs...)
	failed := 0
	for _, j := range jobs {
		results := runPanes(workspace.Of(sources, j.lab, slices.Index(j.lab.Pages, j.page)))
		if c.Pane != "" {
			results = results[only : only+1]
		}
		saveErr := errors.Join(c.save(results[0]), c.record(j.page, results)) // first, as a closed pipe ends the program
		if err := errors.Join(saveErr, c.print(env, j, results)); err != nil {
			return err
		}
		if slices.ContainsFunc(results, func(r *scenario.Result) bool { return !r.Summary.Passed }) {
			failed++
		}
	}
	if !c.JSON && len(jobs) > 1 {
		env.printf("%d passed, %d failed\n", len(jobs)-failed, failed)
	}
	if failed > 0 {
		return errFailed
	}
	return nil
}

// load reads every file before any is run, so that one try shows all their mistakes.
func (c *runCommand) load(env *environment) (sources config.Sources, jobs []job, err error) {
	if len(c.Files) == 0 || c.Lab != "" {
		sources, l, page, err := subject{File: strings.Join(c.Files, " "), Lab: c.Lab, Mesh: c.Mesh}.load(env)
		if err != nil {
			return sources, nil, err
		}
		return sources, []job{{l, l.Pages[page]}}, nil
	}
	sources, err = env.sources()
	for _, file := range c.Files {
		l, fileErr := c.Mesh.open(env, file)
		if fileErr == nil && l.Pages[0].Recording != nil {
			fileErr = fmt.Errorf("%s: this is a recording; use `sandbox replay` for it", file)
		} else if fileErr == nil && l.Pages[0].Seconds == 0 {
			remedy := "add seconds = 3, or name it as the level of a scenario"
			if levelfile.IsImported(file) {
				remedy = fmt.Sprintf("run a scenario that has level = %q and seconds = 3", filepath.ToSlash(file))
			}
			fileErr = fmt.Errorf("%s: this is a level, with no length to run for; %s", file, remedy)
		}
		if fileErr == nil {
			fileErr = workspace.Of(sources, l, 0).CheckLab()
			for _, page := range l.Pages {
				jobs = append(jobs, job{l, page})
			}
		}
		err = errors.Join(err, fileErr)
	}
	return sources, jobs, err
}

// runPanes runs each pane of a workspace's open page.
func runPanes(w workspace.Workspace) []*scenario.Result {
	var results []*scenario.Result
	page := w.Page()
	for i := range page.Panes {
		settings := w.Settings(i)
		r := page.Run(settings)
		if page.InLab {
			r.Summary.Pane = lab.Letter(i)
			r.Summary.Title = tomlfile.Printable(w.Title(i))
		}
		results = append(results, r)
	}
	return results
}

func (c *runCommand) print(env *environment, j job, results []*scenario.Result) error {
	switch s := &results[0].Summary; {
	case c.JSON:
		for _, r := range results {
			for _, note := range r.Notes {
				env.warn("note: " + tomlfile.Printable(r.Summary.File+": "+note))
			}
			if err := json.NewEncoder(env.stdout).Encode(r.Summary); err != nil {
				return err
			}
		}
		return nil
	case j.page.InLab:
		printTable(env, j.lab, j.page, results)
	case s.Passed:
		env.printf("ok    %s\n", tomlfile.Printable(s.File))
	default:
		env.printf("FAIL  %s\n", tomlfile.Printable(s.File))
	}
	for _, r := range results {
		for _, note := range r.Notes {
			env.printf("      %s\n", tomlfile.Printable(strings.TrimSpace(r.Summary.Pane+" "+note)))
		}
		for _, failure := range r.Summary.Failures {
			env.printf("      %s\n", strings.TrimSpace(r.Summary.Pane+" "+failure))
		}
	}
	return nil
}

func printTable(env *environment, l *lab.Lab, page *lab.Page, results []*scenario.Result) {
	var table strings.Builder
	linked := results[0].Linked
	table.WriteString("Pane\tJudder\tLatency\tSole gap\tFoot slide\tCamera shake\tEnds at")
	if linked {
		table.WriteString("\tCorrections\tCue delay\tUp\tDown")
	}
	if results[0].Streams {
		table.WriteString("\tDangling samples\tBases\tStrangers read")
	}
	table.WriteString("\n")
	round := func(x, per float64) float64 { return math.Round(x*per)/per + 0 } // and so never -0
	for _, r := range results {
		s := &r.Summary
		latency := "–"
		if r.Moved {
			latency = fmt.Sprintf("%.1f ms", round(s.LatencyMS, 10))
		}
		fmt.Fprintf(&table, "%s %s\t%.1f mm\t%s\t%.1f mm\t%.1f mm\t%.1f mm\t%.3f, %.3f, %.3f", s.Pane, tomlfile.Printable(s.Title),
			s.JudderMM, latency, s.SoleGapMM, s.FootSlideMM, s.CameraShakeMM, round(s.End[0], 1000), round(s.End[1], 1000), round(s.End[2], 1000))
		if linked {
			fmt.Fprintf(&table, "\t%d\t%.0f ms\t%.0f B/s\t%.0f B/s", s.Corrections, s.CueDelayMS, s.Upload, s.Download)
		}
		if r.Streams {
			fmt.Fprintf(&table, "\t%d\t%d\t%d", s.DanglingSamples, s.DanglingBases, s.StrangerReads)
		}
		table.WriteString("\n")
	}
	env.printf("%s\n", tomlfile.Printable(fmt.Sprintf("%s: %s (%g s)", l.Title, page.Title, page.Seconds)))
	env.printTable(table.String())
}

func (c *runCommand) save(r *scenario.Result) error {
	for _, trace := range []struct {
		path string
		csv  func() ([]byte, error)
	}{{c.Ticks, r.TicksCSV}, {c.Frames, r.FramesCSV}} {
		if trace.path == "" {
			continue
		}
		data, err := trace.csv()
		if err == nil {
			err = output(trace.path, csvKind).Write(data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *runCommand) record(page *lab.Page, results []*scenario.Result) error {
	if c.Record == "" {
		return nil
	}
	r := recording.Recording{Title: page.Title, Level: page.Level, Parts: page.Parts, Input: results[0].Input}
	for _, result := range results {
		r.Runs = append(r.Runs, recording.Run{Title: cmp.Or(result.Summary.Title, page.Panes[0].Title), History: result.History})
	}
	data, err := r.Encode()
	if err != nil {
		return err
	}
	return output(c.Record, recording.FileKind).Write(data)
}

// paneNamed returns the index of the pane with a letter, or 0 for no letter.
func paneNamed(letter string, panes int) (int, error) {
	index := strings.Index("ABCD"[:panes], strings.ToUpper(letter))
	if index < 0 && panes == 1 {
		return 0, fmt.Errorf("--pane: there is no pane %q, since there is only one; leave the flag out", letter)
	}
	if len(letter) > 1 || index < 0 {
		return 0, fmt.Errorf("--pane: there is no pane %q; use a letter from A to %s", letter, lab.Letter(panes-1))
	}
	return index, nil
}
