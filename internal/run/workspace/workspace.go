// Package workspace is everything that the user has made: the labs with their levels and panes, and the tuning.
// A Workspace is an immutable value, and every edit returns a new revision of it. Nothing else keeps
// a copy of a setting: a pane's are resolved from here, by [Workspace.Stack], and judged by [Workspace.CheckSettings].
package workspace

import (
	"slices"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
)

// Workspace is one revision. Revisions share their slices, so none is ever changed in place.
type Workspace struct {
	sources config.Sources
	labs    []*lab.Lab
	open    Place

	// carried is the edits to all panes, which follow the user from page to page.
	carried tuning
	// retired is the flags whose settings the user has since saved, so that the file's value counts again.
	retired []*config.Field
	// made is each page that the user has changed, of any lab that they have had open.
	made []comparison
	// arcShown is whether the jump's arc comes with the inspector's outcomes. Showing it is not an edit, so it is neither saved nor undone.
	arcShown bool
}

// Place is a page of a lab.
type Place struct {
	Lab  string // its ID
	Page int
}

// Of returns a workspace that has one lab, open at a page.
func Of(sources config.Sources, l *lab.Lab, page int) Workspace {
	return Workspace{sources: sources, labs: []*lab.Lab{l}, open: Place{l.ID(), page}}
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

// WithLab returns the workspace with a lab in place of an earlier reading of it, or else of the user's own.
// If that one was open, the new one is, at the same page where it has it.
func (w Workspace) WithLab(l *lab.Lab) Workspace {
	at := slices.IndexFunc(w.labs, func(other *lab.Lab) bool { return other.ID() == l.ID() })
	if at < 0 {
		at = slices.IndexFunc(w.labs, func(other *lab.Lab) bool { return !other.IsBuiltIn() })
	}
	w.labs = slices.Clone(w.labs)
	if at < 0 {
		w.labs = append(w.labs, l)
	} else {
		if w.labs[at].ID() == w.open.Lab {
			w.open = Place{l.ID(), min(w.open.Page, len(l.Pages)-1)}
		}
		w.labs[at] = l
	}
	w.made = slices.Clone(w.made)
	for i, c := range w.made {
		if c.Lab == l.ID() && c.Page < len(l.Pages) {
			w.made[i] = c.over(l.Pages[c.Page])
		}
	}
	return w
}

// Open returns the workspace open at a page of one of its labs. A lab that is about outcomes opens with the jump's arc.
func (w Workspace) Open(l *lab.Lab, page int) Workspace {
	if l.ID() != w.open.Lab && l.Sections != nil {
		w.arcShown = slices.Contains(l.Sections, "outcomes")
	}
	w.open = Place{l.ID(), page}
	return w
}

// Labs returns the labs, in the order of their tabs.
func (w Workspace) Labs() []*lab.Lab { return w.labs }

// Place returns where the workspace is open.
func (w Workspace) Place() Place { return w.open }

// Lab returns the lab that is open.
func (w Workspace) Lab() *lab.Lab { return w.LabWith(w.open.Lab) }

// LabWith returns the lab that has an ID, or nil.
func (w Workspace) LabWith(id string) *lab.Lab {
	for _, l := range w.labs {
		if l.ID() == id {
			return l
		}
	}
	return nil
}

// Page returns the page that is open, with the panes that the user has given it.
func (w Workspace) Page() *lab.Page {
	if i := w.madeIndex(); i >= 0 {
		return w.made[i].page
	}
	return w.pageAsRead()
}

func (w Workspace) pageAsRead() *lab.Page { return w.Lab().Pages[w.open.Page] }

// Sources returns the settings file and the flags.
func (w Workspace) Sources() config.Sources { return w.sources }

// WithArc returns the workspace with the jump's arc shown in every pane, or left to the settings.
func (w Workspace) WithArc(shown bool) Workspace {
	if shown == w.arcShown {
		return w
	}
	w.arcShown = shown
	for pane := range w.Page().Panes {
		w = w.withTuning(pane, w.variant(pane).without(arcField))
	}
	return w
}

var arcField = config.Lookup("overlay.arc")

// SettingsFiles returns the settings file, which need not exist yet, and each
// folder of cues and modules that any pane of the open lab names.
func (w Workspace) SettingsFiles() []string {
	paths := []string{w.sources.Path}
	for page := range w.Lab().Pages {
		there := w.Open(w.Lab(), page)
		for pane := range there.Page().Panes {
			paths = append(paths, there.Settings(pane).Cues.Paths.Paths()...)
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return path == "" })
}
