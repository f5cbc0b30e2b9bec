package editor

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/internal/file/capture"
	"example.com/footfall/internal/file/levelfile"
	"example.com/footfall/internal/file/meshfile"
	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/recording"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/preset"
)

// A fileKind is what a dropped file seems to be. Of several files, one of the earliest kind is opened.
type fileKind int

const (
	labFile fileKind = iota
	scenarioFile
	levelFile
	recordingFile
	mapFile
	meshFile
	captureFile
	jsonFile
	settingsFile
	unknownFile
	partFile // which only means something to a file that names it
)

var partEndings = []string{".mtl", ".bin", ".png", ".jpg", ".jpeg", ".tsx", ".tsj", ".tx", ".ldtkl"}

type droppedFile struct {
	path string
	kind fileKind
	doc  *tomlfile.Doc // nil unless it is TOML
}

// Drop opens some files and folders. Of several files, it takes the one that the others are parts of.
// A settings file, a preset or a character is an edit of the chosen panes. What is running goes on until anything else has loaded.
func (e *Editor) Drop(paths ...string) {
	files, err := listDropped(paths)
	if err != nil {
		e.Complain(err)
		return
	}
	chosen := mainFile(files)
	switch {
	case e.InBrowser() && e.areParts(files):
		e.Files.load(false) // no save can be seen here, so a part that is given again stands for one
	case chosen.kind == settingsFile:
		e.Complain(e.loadSettings(chosen))
	case e.Blind == nil && rigfile.IsCharacter(chosen.path):
		e.Files.loadModel(chosen.path, true)
	case e.mayLeave():
		e.Files.name = chosen.path
		e.Files.options = lab.Options{}
		e.Files.load(true)
	}
}

// listDropped returns at least one file. It looks inside folders, but not at what is hidden there.
func listDropped(paths []string) (files []droppedFile, err error) {
	const mostFiles = 5000
	var found []string
	for _, root := range paths {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			found = append(found, root)
			continue
		}
		_ = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error { // what cannot be listed is left out
			hidden := path != "." && strings.HasPrefix(filepath.Base(path), ".")
			switch {
			case len(found) > mostFiles:
				return fs.SkipAll
			case err != nil || hidden && entry.IsDir():
				return fs.SkipDir
			case !hidden && entry.Type().IsRegular():
				found = append(found, filepath.Join(root, path))
			}
			return nil
		})
	}
	if len(found) > mostFiles {
		return nil, fmt.Errorf("that is over %d files; choose just the level and the files that it names", mostFiles)
	}
	if len(found) == 0 {
		return nil, errors.New("that folder is empty; choose a level, a mesh, a lab, a recording or some settings")
	}
	for _, path := range found {
		files = append(files, examine(path))
	}
	return files, nil
}

// examine finds a file's kind. Its mistakes are left for whatever loads it to report.
func examine(path string) droppedFile {
	file := droppedFile{path: path, kind: unknownFile}
	switch ending := strings.ToLower(filepath.Ext(path)); {
	case slices.Contains(partEndings, ending), strings.HasSuffix(path, rigfile.CorrectionsEnding):
		file.kind = partFile
	case ending == recording.Extension:
		file.kind = recordingFile
	case capture.IsCapture(path):
		file.kind = captureFile
	case meshfile.IsMesh(path):
		file.kind = meshFile
	case ending == ".json": // which may be a map, or some tool's own
		file.kind = jsonFile
	case levelfile.IsImported(path):
		file.kind = mapFile
	case ending == ".toml" || strings.HasSuffix(strings.ToLower(path), ".toml.txt"):
		doc, err := tomlfile.Open(path)
		if err != nil {
			file.kind = levelFile // so that the mistake is shown, and not some mesh beside it
			break
		}
		file.doc = doc
		file.kind = kindOfTOML(doc.Root().Keys())
	}
	return file
}

func kindOfTOML(keys []string) fileKind {
	has := func(names ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(names, key) })
	}
	isSetting := func(key string) bool { return config.Lookup(key) != nil || slices.Contains(config.Sections(), key) }
	switch {
	case has("page"):
		return labFile
	case has("seconds"):
		return scenarioFile
	case has("solid", "level", "spawn", "set", "preset"):
		return levelFile
	case slices.ContainsFunc(keys, isSetting):
		return settingsFile
	}
	return unknownFile
}

// mainFile returns the file to open: one of the earliest kind, as near the top folder as may be, that no other of its kind names.
func mainFile(files []droppedFile) droppedFile {
	depth := func(f droppedFile) int { return strings.Count(f.path, string(filepath.Separator)) }
	files = slices.SortedStableFunc(slices.Values(files), func(a, b droppedFile) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), depth(a)-depth(b))
	})
	for _, file := range files {
		if file.kind != files[0].kind {
			break
		}
		if !slices.ContainsFunc(files, file.isNamedBy) {
			return file
		}
	}
	return files[0]
}

func (f droppedFile) isNamedBy(other droppedFile) bool {
	if other.doc == nil || other.path == f.path {
		return false
	}
	name, text := filepath.Base(f.path), other.doc.Text()
	return bytes.Contains(text, []byte(name+`"`)) || bytes.Contains(text, []byte(name+"'"))
}

// areParts reports whether some files all have names that the user's lab asks for, while that is open or waiting to be mended.
func (e *Editor) areParts(files []droppedFile) bool {
	f := &e.Files
	if f.badLab == nil && e.Workspace().Lab().Name != f.name {
		return false
	}
	for _, file := range files {
		hasItsName := func(path string) bool { return strings.EqualFold(filepath.Base(path), filepath.Base(file.path)) }
		if hasItsName(f.name) || !slices.ContainsFunc(f.read, hasItsName) {
			return false
		}
	}
	return true
}

// loadSettings gives the chosen panes the values of a settings file or a preset, as one edit.
func (e *Editor) loadSettings(file droppedFile) error {
	layer, err := config.FromDoc(file.doc)
	if err != nil {
		return err
	}
	w := *e.Workspace()
	for _, c := range withModuleNumbers(layer) {
		if e.leavesAlone(w, c) {
			continue
		}
		scope, err := e.scopeFor(c.Field)
		if err != nil {
			return err
		}
		w = w.Set(scope, c)
	}
	name := tomlfile.Printable(filepath.Base(file.path))
	switch {
	case w.HasSameWork(*e.Workspace()):
		e.Say("Nothing changes, since the settings are already as in " + name)
	case e.scope != workspace.AllPanes && len(e.Session.Panes) > 1:
		e.sayWhere("Loaded " + name + " into pane " + lab.Letter(e.LeadIndex()) + ". Undo takes it back.")
	default:
		e.sayWhere("Loaded " + name + ". Undo takes it back.")
	}
	return e.revise(w, "the loading of "+name)
}

// withModuleNumbers returns a layer in the order to apply it. One that names a module leaves out
// the numbers which the module supplies, so they are added, after it.
func withModuleNumbers(layer config.Layer) config.Layer {
	settings := config.Resolve(layer)
	namesModule := layer.Has(config.Lookup("mobility.module"))
	return slices.Concat(
		config.Capture(&settings, func(f *config.Field) bool { return !f.FromModule() && layer.Has(f) }),
		config.Capture(&settings, func(f *config.Field) bool { return f.FromModule() && (namesModule || layer.Has(f)) }),
	)
}

// leavesAlone reports whether a change in a dropped file is not to be made.
func (e *Editor) leavesAlone(w workspace.Workspace, c config.Change) bool {
	if e.InBrowser() && c.Field.Kind == config.Paths {
		return true
	}
	var values []config.Value
	for pane := range w.Panes(w.ScopeOf(e.scope, c.Field)) {
		values = append(values, c.Field.Get(new(w.Settings(pane))))
	}
	if len(slices.Compact(values)) == 1 {
		return values[0] == c.Value
	}
	// A whole settings file lists every default, which is no reason to undo what the page compares.
	return !preset.Holds(c.Field) && c.Value == c.Field.Get(new(config.Defaults()))
}
