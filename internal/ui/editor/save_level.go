package editor

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
)

// saveLevel writes the level's edits into the user's own files. A mesh, a map or a built-in level
// is never written to: then the edits go in a new level, which is opened.
func (e *Editor) saveLevel() (news string, err error) {
	w := e.Workspace()
	if len(w.LevelEdits()) == 0 {
		return "", nil
	}
	byFile := w.LevelEditsByFile()
	if home := e.homeOfAdditions(); home != "" && byFile[""] != nil {
		byFile[home] = append(byFile[home], byFile[""]...)
		delete(byFile, "")
	}
	files := slices.Sorted(maps.Keys(byFile))
	if slices.ContainsFunc(files, func(file string) bool { return !slices.Contains(w.Lab().Files, file) }) {
		return e.saveNewLevel()
	}
	if err := e.rewriteLevels(files, byFile); err != nil {
		return "", err
	}
	l, _, err := lab.Load(w.Lab().Name, w.Lab().Options)
	if err != nil {
		return "", err
	}
	e.Files.follow(l)
	e.show(w.WithoutLevelEdits().WithLab(l))
	e.SelectNothing() // the file's entries are numbered afresh
	return "the level to " + strings.Join(files, " and "), nil
}

// homeOfAdditions returns the last file that the open page's level is read from, if that is one of the user's.
func (e *Editor) homeOfAdditions() string {
	w := e.Workspace()
	parts := w.WithoutLevelEdits().Page().Parts
	if file := parts[len(parts)-1].File; slices.Contains(w.Lab().Files, file) {
		return file
	}
	return ""
}

// rewriteLevels makes the edits in each file as it is now, so whatever else has been saved there meanwhile stays.
// If one cannot be written, those before it go back, since the edits stay pending and would otherwise be made twice.
func (e *Editor) rewriteLevels(paths []string, edits map[string][]levelfile.Edit) error {
	if len(paths) == 0 {
		return nil
	}
	path := paths[0]
	old, err := tomlfile.ReadFile(path)
	if err != nil {
		return err
	}
	text, err := levelfile.Rewrite(path, old, e.Workspace().Place().Page, edits[path])
	if err != nil {
		return err
	}
	if err := e.replaceLab(path, old, text); err != nil {
		return err
	}
	if err := e.rewriteLevels(paths[1:], edits); err != nil {
		return errors.Join(err, e.replaceLab(path, text, old))
	}
	return nil
}

func (e *Editor) saveNewLevel() (news string, err error) {
	w := e.Workspace()
	path, err := e.storeLevel()
	if err != nil {
		return "", err
	}
	news = "the level to " + path
	if w.NeedsLab() { // which is saved next, with the level inside
		return news, nil
	}
	l, _, err := lab.Load(path, lab.Options{})
	if err != nil {
		return "", err
	}
	e.Files.follow(l)
	e.show(w.SavedAs(l, 0))
	e.SelectNothing()
	e.Rewatch()
	return news, nil
}

const levelHeading = "# A level, blocked out in Footfall. `sandbox FILE` opens it.\nformat = 1\n"

// storeLevel writes a new level. One that adds to a mesh or a map goes beside that, and any other is written out whole.
func (e *Editor) storeLevel() (path string, err error) {
	w := e.Workspace()
	l, page := w.Lab(), w.Page()
	name := fileName(page.Level.Name, "my") + "-level"
	if len(l.Files) > 0 && !lab.IsTOML(l.Name) {
		folder, file := filepath.Split(l.ID())
		start := levelHeading + levelfile.Naming(file, l.Options, w.WithoutLevelEdits().Page().Level)
		text, err := levelfile.Rewrite(name, []byte(start), 0, w.LevelEdits())
		if err != nil {
			return "", err
		}
		path, err = StoreIn(folder, name, ".toml", text)
		if err != nil {
			err = fmt.Errorf("%w; use Comparison > Save a copy", err)
		}
		return path, err
	}
	keys, err := levelfile.Standalone(page.Parts)
	if err != nil {
		return "", err
	}
	text := levelHeading + fmt.Sprintf("spawn = { at = %s, facing = %s }\n", tomlfile.FormatVec(page.Level.Spawn), tomlfile.FormatVec(page.Level.Facing))
	for _, c := range (config.Layer{}).With(page.Set...) {
		if c.Field.Kind != config.Paths {
			text += "set." + c.Field.Key + " = " + c.Field.Format(c.Value) + "\n"
		}
	}
	return e.Store(name, ".toml", []byte(text+keys))
}
