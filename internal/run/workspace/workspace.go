// Package workspace is everything that the user has made: the labs with their levels and panes, and the tuning.
// A Workspace is an immutable value, and every edit returns a new revision of it. Nothing else keeps
// a copy of a setting: a pane's are resolved from here, by [Workspace.Stack], and judged by [Workspace.Check].
package workspace

import (
	"slices"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/preset"
)

// Workspace is one revision. Revisions share their slices, so none is ever changed in place.
type Workspace struct {
	sources config.Sources
	labs    []*lab.Lab
	open    Place

	// carried is the edits to all panes, which follow the user from page to page.
	carried config.Layer
	// retired is the flags whose settings the user has since saved, so that the file's word counts again.
	retired []*config.Field
	// edits is each pane's own, on every page where it has any.
	edits []paneEdits
	// preset is the last to be chosen.
	preset preset.Preset
	// arcShown is whether the jump's arc comes with the inspector's outcomes. That is no edit.
	arcShown bool
}

// Place is a page of a lab.
type Place struct {
	Lab  string // its name
	Page int
}

type paneEdits struct {
	Place
	pane    int
	changes config.Layer
}

// Of returns a workspace that has one lab, open at a page.
func Of(sources config.Sources, l *lab.Lab, page int) Workspace {
	return Workspace{sources: sources, labs: []*lab.Lab{l}, open: Place{l.Name, page}}
}

// WithBuiltInLabs returns the workspace with every built-in lab, and then any of the user's own.
func (w Workspace) WithBuiltInLabs() (Workspace, error) {
	own := w.Lab()
	w.labs = nil
	for _, name := range lab.Names {
		l, err := lab.BuiltIn(name)
		if err != nil {
			return w, err
		}
		w.labs = append(w.labs, l)
	}
	return w.WithLab(own), nil
}

// WithLab returns the workspace with a lab in place of the one of the same name, or else of the user's own.
// If that one was open, the new one is, at the same page where it has it.
func (w Workspace) WithLab(l *lab.Lab) Workspace {
	at := slices.IndexFunc(w.labs, func(other *lab.Lab) bool { return other.Name == l.Name })
	if at < 0 {
		at = slices.IndexFunc(w.labs, func(other *lab.Lab) bool { return !other.IsBuiltIn() })
	}
	if at < 0 {
		w.labs = append(slices.Clone(w.labs), l)
		return w
	}
	if w.labs[at].Name == w.open.Lab {
		w.open = Place{l.Name, min(w.open.Page, len(l.Pages)-1)}
	}
	w.labs = slices.Clone(w.labs)
	w.labs[at] = l
	return w
}

// Open returns the workspace open at a page of one of its labs. A lab that is about outcomes opens with the jump's arc.
func (w Workspace) Open(l *lab.Lab, page int) Workspace {
	if l.Name != w.open.Lab && l.Sections != nil {
		w.arcShown = slices.Contains(l.Sections, "outcomes")
	}
	w.open = Place{l.Name, page}
	return w
}

// Labs returns the labs, in the order of their tabs.
func (w Workspace) Labs() []*lab.Lab { return w.labs }

// Place returns where the workspace is open.
func (w Workspace) Place() Place { return w.open }

// Lab returns the lab that is open.
func (w Workspace) Lab() *lab.Lab { return w.labNamed(w.open.Lab) }

func (w Workspace) labNamed(name string) *lab.Lab {
	for _, l := range w.labs {
		if l.Name == name {
			return l
		}
	}
	return nil
}

// Page returns the page that is open.
func (w Workspace) Page() *lab.Page { return w.Lab().Pages[w.open.Page] }

// Sources returns the settings file and the flags.
func (w Workspace) Sources() config.Sources { return w.sources }

// Preset returns the preset that was last chosen.
func (w Workspace) Preset() preset.Preset { return w.preset }

// WithArc returns the workspace with the jump's arc shown in every pane, or left to the settings.
func (w Workspace) WithArc(shown bool) Workspace {
	if shown == w.arcShown {
		return w
	}
	w.arcShown = shown
	for pane := range w.Page().Panes {
		w = w.withEdits(pane, w.editsOf(pane).Without(arcField))
	}
	return w
}

var arcField = config.Lookup("overlay.arc")

// SettingsFiles returns the settings file, which need not exist yet, and each
// folder of cues and modules that any pane of the open lab names.
func (w Workspace) SettingsFiles() []string {
	paths := []string{w.sources.Path}
	for i, page := range w.Lab().Pages {
		for pane := range page.Panes {
			paths = append(paths, w.Open(w.Lab(), i).Settings(pane).Cues.Paths.Paths()...)
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return path == "" })
}
