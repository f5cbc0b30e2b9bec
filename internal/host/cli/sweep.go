package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"example.com/footfall/internal/tool/sweep"
)

type sweepCommand struct {
	File  string   `arg:"" help:"A scenario file."`
	Vary  []string `help:"A setting and its values: a list such as 20,30,60, or a range and a count such as 30..240:8. May be repeated." placeholder:"KEY=VALUES" sep:"none"`
	Shift *int     `help:"Slide the Nth input entry in time, and report the window in which the scenario still passes." placeholder:"N"`
	JSON  bool     `help:"Print one summary object a line, with its set."`
	CSV   string   `help:"Save a row for each combination." placeholder:"OUT.csv"`
	Plot  string   `help:"Draw --of: a line against one setting, or a heat map against two." placeholder:"OUT.png"`
	Of    string   `help:"The summary key to plot, and to add to the table, such as judder_mm." placeholder:"KEY"`
}

func (c *sweepCommand) Run(env *environment) error {
	s, err := c.plan(env)
	if err != nil {
		return err
	}
	advance, finished := env.showProgress(s.Steps())
	rows := s.Run(advance)
	finished()
	saveErr := errors.Join(c.saveCSV(s, rows), c.savePlot(s, rows)) // first, as a closed pipe ends the program
	if c.JSON {
		lines, err := s.JSON(rows)
		env.printf("%s", lines)
		if err != nil {
			return err
		}
	} else {
		if len(c.Vary) > 0 {
			env.printTable(s.Table(rows, c.Of))
		}
		env.printf("%s", s.Verdict(rows))
	}
	if saveErr == nil && sweep.Failed(rows) > 0 {
		return errFailed
	}
	return saveErr
}

// plan finds every mistake that can be found before the runs, which may take minutes.
func (c *sweepCommand) plan(env *environment) (*sweep.Sweep, error) {
	sources, settingsErr := env.sources()
	axes, axesErr := parseEach("--vary", c.Vary, sweep.ParseAxis)
	if len(axes) == 0 && c.Shift == nil {
		axesErr = errors.New("nothing to sweep; add --vary tick.rate=20,30,60, or --shift N")
	}
	if err := errors.Join(settingsErr, axesErr); err != nil {
		return nil, err
	}
	s, err := sweep.New(c.File, sources, axes)
	if err != nil {
		return nil, err
	}
	if err := checkOutputs(slices.Concat(env.inputs(sources), s.Files), output(c.CSV, csvKind), output(c.Plot, pngKind)); err != nil {
		return nil, err
	}
	if c.Shift != nil {
		if err := s.Shift(*c.Shift); err != nil {
			return nil, fmt.Errorf("--shift: %w", err)
		}
		if c.Of == "" {
			c.Of = sweep.WindowKey
		}
	}
	if c.Of != "" {
		c.Of, err = s.Track(c.Of)
		if err != nil {
			return nil, fmt.Errorf("--of: %w", err)
		}
	}
	switch ext := filepath.Ext(c.Plot); {
	case c.Plot == "":
	case c.Of == "":
		return nil, errors.New("--plot: there is nothing to draw; add a summary key, as in --of judder_mm")
	case ext != "" && !strings.EqualFold(ext, ".png"):
		return nil, fmt.Errorf("--plot: %s would hold a PNG; end its name in .png", c.Plot)
	case s.CanPlot() != nil:
		return nil, fmt.Errorf("--plot: %w", s.CanPlot())
	}
	return s, nil
}

// showProgress draws a bar of some steps, or a spinner for -1, if there is a terminal to draw on.
func (e *environment) showProgress(steps int) (advance, finished func()) {
	if file, ok := e.stderr.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return func() {}, func() {}
	}
	bar := progressbar.NewOptions(steps, progressbar.OptionSetWriter(e.stderr), progressbar.OptionSetDescription("Sweeping"),
		progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetRenderBlankState(true), progressbar.OptionSetSpinnerChangeInterval(0))
	// A bar that cannot be drawn is no reason to stop.
	return func() { _ = bar.Add(1) }, func() { _ = bar.Finish() }
}

func (c *sweepCommand) saveCSV(s *sweep.Sweep, rows []sweep.Row) error {
	if c.CSV == "" {
		return nil
	}
	data, err := s.CSV(rows)
	if err != nil {
		return err
	}
	return output(c.CSV, csvKind).Write(data)
}

func (c *sweepCommand) savePlot(s *sweep.Sweep, rows []sweep.Row) error {
	if c.Plot == "" {
		return nil
	}
	return writePNG(output(c.Plot, pngKind), s.Plot(rows, c.Of))
}
