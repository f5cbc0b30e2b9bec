package editor

import (
	"fmt"
	"path/filepath"
	"strings"

	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
)

// Unsaved reports whether Save has anything to write.
func (e *Editor) Unsaved() bool { return e.shown.unsaved }

// Save writes the user's work, whichever pane is chosen. What all panes share goes in the
// settings file, and what sets them apart goes in a lab: the user's own, or else a new one.
func (e *Editor) Save() {
	if e.InBrowser() {
		e.CopyLink()
		return
	}
	before, picked := *e.Workspace(), e.Selection()
	var saved []string
	for _, save := range [...]func() (string, error){e.saveSettings, e.saveLevel, e.saveComparison} {
		news, err := save()
		if err != nil {
			e.notSaved(err)
			return
		}
		if news != "" {
			saved = append(saved, news)
		}
	}
	if saved == nil {
		e.Say("Nothing to save")
		return
	}
	if e.Workspace().Place() != before.Place() {
		e.steps.noteMove(before)
	}
	e.selectAgain(picked)
	e.sayWhere("Saved " + strings.Join(saved, ", and ") + e.workLeftBehind(&before))
}

// workLeftBehind returns a sentence to end a notice with, if a lab with unsaved changes has just given up its tab.
func (e *Editor) workLeftBehind(before *workspace.Workspace) string {
	now := e.Workspace()
	for _, l := range before.Labs() {
		if now.LabWith(l.ID()) == nil && now.HasWorkIn(l) {
			return ". Your unsaved changes in " + tomlfile.Printable(filepath.Base(l.Name)) + " are kept until you open it again"
		}
	}
	return ""
}

func (e *Editor) notSaved(err error) { e.Complain(fmt.Errorf("not saved: %w", err)) }

func (e *Editor) saveSettings() (news string, err error) {
	w := e.Workspace()
	changes, path := w.ForSettingsFile(), w.Sources().Path
	if len(changes) > 0 {
		if err := config.Save(path, changes); err != nil {
			return "", err
		}
		news = changes[0].Field.Key + " to " + path
	}
	if len(changes) > 1 {
		news = fmt.Sprint(len(changes), " settings to ", path)
	}
	e.show(w.SavedToSettingsFile())
	return news, nil
}

func (e *Editor) saveComparison() (news string, err error) {
	w := e.Workspace()
	if !w.NeedsLab() || e.Session.Online() {
		return "", nil
	}
	if w.HasOwnLabFile() && len(w.LevelEdits()) == 0 {
		return "the comparison to " + w.Lab().Name, e.amendLab()
	}
	path, err := e.storeLab()
	if err != nil {
		return "", err
	}
	if w.Page().Recording == nil { // which goes on showing its own past
		err = e.adoptLab(path, lab.Options{}, 0)
	}
	return "the comparison to " + path, err
}

// SaveLab stores the open page as a lab in one new file, which opens on any machine.
func (e *Editor) SaveLab() {
	path, err := e.storeLab()
	if err != nil {
		e.notSaved(err)
		return
	}
	e.sayWhere("Saved the comparison to " + path)
}

func (e *Editor) storeLab() (path string, err error) {
	w := e.Workspace()
	text, err := w.Draft().Text()
	if err != nil {
		return "", err
	}
	return e.Store(fileName(w.Lab().Title, "my")+"-comparison", ".toml", text)
}

// amendLab writes the open page's changes into the user's own lab file.
func (e *Editor) amendLab() error {
	w := e.Workspace()
	l, page := w.Lab(), w.Place().Page
	old, err := tomlfile.ReadFile(l.ID())
	if err != nil {
		return err
	}
	if !l.WasReadFrom(old) {
		return fmt.Errorf("%s has changed since it was last read; mend it so that it reloads, or use Comparison > Save a copy", l.Name)
	}
	text, err := w.Amendment().Apply(l.ID(), old)
	if err != nil {
		return err
	}
	if err := e.replaceLab(l.Name, old, text); err != nil {
		return err
	}
	return e.adoptLab(l.Name, l.Options, page)
}

// replaceLab writes a new text over a lab, a scenario or a level, unless it has a mistake or the file has just changed.
func (e *Editor) replaceLab(path string, old, text []byte) error {
	doc, err := tomlfile.Parse(path, text)
	if err == nil {
		_, err = lab.FromDoc(doc)
	}
	if err != nil {
		return fmt.Errorf("%s would then have a mistake (%w); use Comparison > Save a copy", filepath.Base(path), err)
	}
	e.Files.saved[path] = text
	unchanged := atomicfile.Kind{Name: "as it was a moment ago", Matches: atomicfile.Equals(old)}
	return atomicfile.Output{Path: path, Kind: unchanged}.Write(text)
}

// adoptLab reads a lab that the open page has just been saved in, and goes on playing there.
func (e *Editor) adoptLab(path string, options lab.Options, page int) error {
	l, _, err := lab.Load(path, options)
	if err != nil {
		return err
	}
	e.Files.follow(l)
	e.show(e.Workspace().SavedAs(l, page))
	e.Rewatch()
	return nil
}
