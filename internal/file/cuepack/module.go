package cuepack

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/footfall/cues"
	"example.com/footfall/internal/file/tomlfile"
)

// Module is a set of abilities: their numbers, and the tags of their cues.
type Module struct {
	Name     string
	Settings []tomlfile.Setting // for package config to judge
	Tags     map[Use]cues.Tag
}

// baseModule gives whatever another leaves out.
const baseModule = "none"

// Module returns the module with a name, or else the one with no abilities.
func (l *Library) Module(name string) (m *Module, found bool) {
	if i := slices.Index(l.Names(), strings.ToLower(name)); i >= 0 {
		return l.Modules[i], true
	}
	return l.Modules[0], false
}

// Names lists the modules.
func (l *Library) Names() (names []string) {
	for _, m := range l.Modules {
		names = append(names, m.Name)
	}
	return names
}

// readModules adds a folder's modules, each in place of any other of its name.
func (l *Library) readModules(folder string, fsys fs.FS) {
	files, _ := cues.List(folder, fsys, false) // most folders have no modules
	if i := slices.IndexFunc(files, func(f cues.File) bool { return f.Name == baseModule+".toml" }); i > 0 {
		files[0], files[i] = files[i], files[0]
		slices.SortFunc(files[1:], func(a, b cues.File) int { return strings.Compare(a.Name, b.Name) })
	}
	for _, f := range files {
		m := &Module{Name: strings.ToLower(strings.TrimSuffix(f.Name, path.Ext(f.Name)))}
		m.Tags = declaredTags()
		if len(l.Modules) > 0 {
			m.Settings = slices.Clone(l.Modules[0].Settings)
			maps.Copy(m.Tags, l.Modules[0].Tags)
		}
		if err := m.read(&f); err != nil {
			l.Err = errors.Join(l.Err, err)
		} else if i := slices.Index(l.Names(), m.Name); i >= 0 {
			l.Modules[i] = m
		} else {
			l.Modules = append(l.Modules, m)
		}
	}
}

func declaredTags() map[Use]cues.Tag {
	tags := map[Use]cues.Tag{}
	for _, use := range Uses() {
		tags[use] = cues.Tag(use.declared().Tag)
	}
	return tags
}

func (m *Module) read(f *cues.File) error {
	doc, err := tomlfile.OpenIn(f.FS, f.Path, f.String())
	if err != nil {
		return err
	}
	if root := doc.Root(); root.Blank() {
		doc.Problems.Addf(doc.At(1), "this module is empty; give it %s or cues, or delete the file", strings.Join(ModuleSections, ", "))
	} else if root.CheckFormat() {
		tags := root.Table("cues")
		for _, use := range Uses() {
			m.Tags[use] = cues.Tag(strings.TrimSpace(tags.Text(string(use), string(m.Tags[use]))))
		}
		tags.Done()
		own := root.Settings()
		for _, count := range moduleSwitches {
			section, _, _ := strings.Cut(count, ".")
			i := slices.IndexFunc(own, func(s tomlfile.Setting) bool { return strings.HasPrefix(s.Key, section+".") })
			if i >= 0 && !slices.ContainsFunc(own, func(s tomlfile.Setting) bool { return s.Key == count }) {
				doc.Problems.Addf(doc.At(own[i].Line), "%s would have no effect, as %s is 0 in a module that does not give it; add that key", own[i].Key, count)
			}
		}
		m.Settings = append(m.Settings, own...)
	}
	return doc.Problems.Err()
}
