// Package cuepack finds the cues and mobility modules: those built in, and those
// in the user's folders.
package cuepack

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/footfall/assets"
	"example.com/footfall/cues"
	"example.com/footfall/internal/core/fault"
)

// Folders is a list of folders in a form that can be compared.
type Folders string

// FoldersOf returns some paths as Folders.
func FoldersOf(paths []string) Folders { return Folders(strings.Join(paths, "\n")) }

// Paths returns the folders.
func (f Folders) Paths() []string {
	return strings.FieldsFunc(string(f), func(r rune) bool { return r == '\n' })
}

// Library is what some folders held when they were read.
type Library struct {
	Modules []*Module
	// Err is the problems of folders and modules. Those of cues are in a registry.
	Err error

	files []cues.File
}

const builtIn = "built-in"

// Settings are resolved many times a second, and must not go to the disk each time.
var opened sync.Map

// Open returns the library for some folders, reading them if this is the first time.
func Open(folders Folders) *Library {
	if l, ok := opened.Load(folders); ok {
		return l.(*Library)
	}
	return Reopen(folders)
}

// Reopen reads the folders again.
func Reopen(folders Folders) *Library {
	l := &Library{}
	l.files, l.Err = cues.List(builtIn, assets.Cues(), true)
	l.readModules(builtIn, assets.Modules())
	seen := map[string]bool{}
	for _, folder := range folders.Paths() {
		if seen[filepath.Clean(folder)] {
			continue
		}
		seen[filepath.Clean(folder)] = true
		fsys := &remembered{folder: os.DirFS(folder)}
		files, err := cues.List(folder, fsys, false)
		if err != nil {
			l.Err = errors.Join(l.Err, fmt.Errorf("cues.paths: cannot read the folder %q; check its name, which is relative to the file that sets it", folder))
			continue
		}
		l.files = append(l.files, files...)
		if modules, err := fs.Sub(fsys, "modules"); err == nil {
			l.readModules(folder+"/modules", modules)
		}
	}
	opened.Store(folders, l)
	return l
}

// Tags returns the tags that the names of the cue files give, in order.
func (l *Library) Tags() (tags []cues.Tag) {
	for _, f := range l.files {
		if strings.HasPrefix(strings.ToUpper(f.Name), "GC_") {
			tags = append(tags, cues.TagOf(f.Name))
		}
	}
	slices.Sort(tags)
	return slices.Compact(tags)
}

// Paths returns the user's own files of cues and modules.
func (l *Library) Paths() (paths []string) {
	for _, f := range l.files {
		if !f.BuiltIn {
			paths = append(paths, filepath.Join(f.Folder, f.Name))
		}
	}
	return paths
}

// Restore makes an earlier reading of some folders the one in use again.
func Restore(folders Folders, l *Library) { opened.Store(folders, l) }

// Scan registers the cues as a start does, or as a reload does.
func (l *Library) Scan(module *Module, faults fault.Set, reload bool) *cues.Registry {
	files := slices.Clone(l.files)
	for i := range files {
		// The classic slip: a copy of the file gets a prefix, and so another tag.
		if dash := module.Tags[Dash]; faults.MisnamedCue && strings.EqualFold(files[i].Name, dash.File()) {
			files[i].Name = strings.Replace(dash.File(), "_", "_My_", 1)
		}
	}
	scanner := cues.Scanner{Handlers: cues.Handlers()}
	*fault.Of(&scanner) = faults
	if reload {
		return scanner.Reload(files)
	}
	return scanner.Scan(files)
}

// Unserved returns a problem for each tag that a module uses and no cue serves.
func (l *Library) Unserved(registry *cues.Registry) (problems []error) {
	seen := map[cues.Tag]bool{}
	for _, m := range slices.Backward(l.Modules) {
		for _, use := range Uses() {
			tag := m.Tags[use]
			if _, err := registry.Find(tag); err != nil && !seen[tag] {
				seen[tag] = true
				problems = append(problems, fmt.Errorf("module %s: cues.%s: %w", m.Name, use, err))
			}
		}
	}
	return problems
}
