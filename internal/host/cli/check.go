package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/host/window"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/levels"
)

type checkCommand struct {
	Files []string `arg:"" optional:"" name:"file" help:"Settings, level, mesh, map, scenario, lab, cue or module files."`

	Mesh meshFlags `embed:""`
}

func (c *checkCommand) Run(env *environment) error {
	if len(c.Files) == 0 && c.Mesh != (meshFlags{}) {
		return errNoMesh
	}
	var problems error
	report := func(name, what string, err error) {
		problems = errors.Join(problems, err)
		if err == nil {
			env.printf("ok    %s: %s\n", tomlfile.Printable(name), what)
		}
	}
	files := c.Files
	// Named files are judged on their own, unless the flags say what they go with.
	var sources config.Sources
	if len(files) == 0 || env.settingsFile != "" || len(env.flags) > 0 || env.preset.Name != "" {
		var err error
		sources, err = env.sources()
		if err == nil {
			err = errors.Join(config.Check(sources.Around()...), config.CheckModel(sources.Around()...))
		}
		if sources.Found || err != nil {
			report(sources.Path, count(len(sources.File), "setting")+noteClashes(sources.Around()...), err)
		}
		if err != nil {
			sources = config.Sources{}
		}
	}
	if len(files) == 0 {
		files = levels.Names()
		registry, _, err := scanCues(sources)
		report("cues", count(len(registry.Entries()), "file"), err)
		env.noteSockets(sources)
		problems = errors.Join(problems, window.CheckMemory())
		for _, name := range lab.Names {
			l, err := lab.BuiltIn(name)
			what, err := checkLab(l, err, sources)
			report(name, what, err)
		}
	}
	for _, file := range files {
		what, err := c.checkFile(env, file, sources)
		report(file, what, err)
	}
	return problems
}

func (c *checkCommand) checkFile(env *environment, file string, sources config.Sources) (what string, err error) {
	if slices.Contains([]string{".mtl", ".bin", ".wav"}, strings.ToLower(filepath.Ext(file))) {
		return "", fmt.Errorf("%s: this is read as part of a mesh or a cue; check the file that names it", file)
	}
	if lab.IsTOML(file) {
		if atomicfile.Same(file, window.MemoryPath()) {
			return "the window's size and lab", window.CheckMemory()
		}
		doc, err := tomlfile.Open(file)
		if err != nil {
			return "", err
		}
		if folder, ok := cueFolder(doc); ok {
			return checkCueFolder(env, folder, sources)
		}
		if holdsSettings(doc) {
			layer, err := config.FromDoc(doc)
			return count(len(layer), "setting") + noteClashes(layer), errors.Join(err, config.Check(layer), config.CheckModel(layer))
		}
	}
	l, err := c.Mesh.load(env, file)
	if err == nil {
		env.noteSockets(sources, l)
	}
	return checkLab(l, err, sources)
}

// cueFolder returns the folder of cues that a file is part of, if it is a cue, a list of tags or a module.
func cueFolder(doc *tomlfile.Doc) (folder string, ok bool) {
	folder = filepath.Dir(doc.Name)
	if filepath.Base(folder) == "modules" {
		return filepath.Dir(folder), true
	}
	return folder, doc.Root().Has("handler") || doc.Root().Has("tags") || strings.HasPrefix(filepath.Base(doc.Name), "GC_")
}

// checkCueFolder scans a whole folder, since whether a cue registers depends on its neighbours.
func checkCueFolder(env *environment, folder string, sources config.Sources) (what string, err error) {
	paths := config.Change{Field: config.Lookup("cues.paths"), Value: config.Value{Folders: cuepack.FoldersOf([]string{folder})}, Place: tomlfile.Place{File: folder}}
	sources.Flags = append(slices.Clone(sources.Flags), paths)
	_, _, err = scanCues(sources)
	env.noteSockets(sources)
	return "its folder of cues scans cleanly", errors.Join(config.Check(sources.Around()...), err)
}

// holdsSettings tells a settings file from the other kinds by its keys, not its name.
func holdsSettings(doc *tomlfile.Doc) bool {
	root := doc.Root()
	if slices.ContainsFunc([]string{"solid", "spawn", "level", "seconds", "page", "set", "name", "expect"}, root.Has) {
		return false
	}
	sections := config.Sections()
	isSetting := func(key string) bool { return slices.Contains(sections, key) || config.Lookup(key) != nil }
	return slices.ContainsFunc(root.Keys(), isSetting) || strings.Contains(strings.ToLower(doc.Name), "config")
}

func checkLab(l *lab.Lab, loading error, sources config.Sources) (what string, err error) {
	if loading != nil {
		return "", loading
	}
	switch page := l.Pages[0]; {
	case page.Recording != nil:
		from, to := page.Recording.Span()
		what = fmt.Sprintf("a recording of %.2f s, with %s", to-from, count(len(page.Panes), "pane"))
	case page.Capture != nil && !page.InLab:
		what = fmt.Sprintf("a capture of %.2f s", page.Seconds)
	case page.InLab:
		what = "a lab of " + count(len(l.Pages), "page")
	case page.Seconds > 0:
		what = fmt.Sprintf("a scenario of %g s, with %s", page.Seconds, count(len(page.Level.Solids), "solid"))
	default:
		what = "a level of " + count(len(page.Level.Solids), "solid")
	}
	if len(l.Pages) == 1 {
		what += describeMeshes(l.Pages[0].Level)
	}
	for _, line := range l.Reading {
		what += "\n      " + line
	}
	return what + asNotes(l.Notes), workspace.Of(sources, l, 0).CheckLab()
}

func noteClashes(layers ...config.Layer) string {
	settings := config.Resolve(layers...)
	return asNotes(settings.Clashes())
}

func asNotes(notes []string) string {
	return strings.Join(slices.Concat([]string{""}, notes), "\n      note: ")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
