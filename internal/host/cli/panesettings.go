package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
)

// paneFlags lets a command take its settings from one pane of a lab, a scenario or a recording.
type paneFlags struct {
	File string `arg:"" optional:"" help:"A lab, scenario, level or recording to take the settings from."`
	Lab  string `help:"A built-in lab to take them from; NAME:2 is its second page." placeholder:"NAME"`
	Page int    `help:"Which page of a lab file, from 1." placeholder:"N"`
	Pane string `help:"Which of its panes, such as B." placeholder:"LETTER"`
}

// paneSettings is the settings that a command works from.
type paneSettings struct {
	config.Settings
	sources config.Sources
	// inputs is every file that they were read from.
	inputs []string
	// ofPane is whether they are a pane's, and not just those of the settings file and the flags.
	ofPane bool
}

func (f paneFlags) settings(env *environment) (paneSettings, error) {
	if f.File == "" && f.Lab == "" {
		sources, err := env.checkedSources()
		if f.Pane != "" || f.Page != 0 {
			err = errors.Join(err, errors.New("--pane and --page choose within a lab, and none is named; add its file, or --lab NAME"))
		}
		return paneSettings{Settings: config.Resolve(sources.Around()...), sources: sources, inputs: env.inputs(sources)}, err
	}
	sources, l, page, err := subject{File: f.File, Lab: f.Lab}.load(env)
	if err != nil {
		return paneSettings{}, err
	}
	switch pages := len(l.Pages); {
	case f.Page < 0 || f.Page > pages:
		return paneSettings{}, fmt.Errorf("--page: there is no page %d; use 1 to %d", f.Page, pages)
	case f.Page > 0:
		page = f.Page - 1
	case f.File != "" && pages > 1:
		return paneSettings{}, fmt.Errorf("%s has %d pages; choose one, as in --page 1", f.File, pages)
	}
	w := workspace.Of(sources, l, page)
	panes := len(w.Page().Panes)
	pane, err := paneNamed(f.Pane, panes)
	if f.Pane == "" && panes > 1 {
		err = fmt.Errorf("%s has panes A to %s; choose one, as in --pane B", cmp.Or(f.File, f.Lab), lab.Letter(panes-1))
	}
	if err != nil {
		return paneSettings{}, err
	}
	return paneSettings{Settings: w.Settings(pane), sources: sources, inputs: slices.Concat(env.inputs(sources), l.Files), ofPane: true}, nil
}
