package config

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"example.com/footfall/cues"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/movement"
)

// Library returns the cues and modules that the settings point to.
func (s *Settings) Library() *cuepack.Library { return cuepack.Open(s.Cues.Paths) }

// Module returns the mobility module.
func (s *Settings) Module() *cuepack.Module {
	m, _ := s.Library().Module(s.Mobility.Module)
	return m
}

// FromModule reports whether a setting takes its default from the mobility module.
func (f *Field) FromModule() bool { return slices.Contains(cuepack.ModuleSections, f.Section()) }

// ModuleSupplies reports whether a setting has the value that the mobility module gives it.
func (s *Settings) ModuleSupplies(f *Field) bool {
	value, isSet := judge(s.Module()).layer.Value(f)
	return isSet && value == f.Get(s)
}

// ChoicesIn returns a setting's choices, which for modules and cues depend on the folders.
func (f *Field) ChoicesIn(s *Settings) []string {
	switch {
	case f.Kind != Choice || f.Choices != nil:
		return f.Choices
	case f.Section() == "cues":
		choices := []string{modulesCue}
		for _, tag := range s.Library().Tags() {
			choices = append(choices, strings.ToLower(tag.Short()))
		}
		return choices
	}
	return s.Library().Names()
}

// modulesCue is the choice of cue that leaves it to the module.
const modulesCue = "module"

// CueTag returns the tag for a use: the module's, unless a setting overrides it.
func (s *Settings) CueTag(use cuepack.Use) cues.Tag {
	var chosen cues.Tag
	if i := slices.IndexFunc(abilityCues, func(c movement.Cue) bool { return c.Name == string(use) }); i >= 0 {
		chosen = s.cueNamed(s.Cues.Abilities[i])
	}
	return cmp.Or(chosen, s.Module().Tags[use])
}

func (s *Settings) cueNamed(choice string) cues.Tag {
	if choice == "" || choice == modulesCue {
		return ""
	}
	for _, tag := range s.Library().Tags() {
		if strings.EqualFold(tag.Short(), choice) || strings.EqualFold(string(tag), choice) {
			return tag
		}
	}
	return ""
}

type judgedModule struct {
	layer    Layer
	problems tomlfile.Problems
}

// judged saves parsing a module's numbers each time that settings are resolved.
var judged sync.Map

func judge(m *cuepack.Module) *judgedModule {
	if j, ok := judged.Load(m); ok {
		return j.(*judgedModule)
	}
	j := &judgedModule{}
	j.layer = slices.DeleteFunc(Read(m.Settings, &j.problems), func(c Change) bool {
		if !c.Field.FromModule() {
			j.problems.Addf(c.Place, "%s: a module sets only %s; move this to a settings file", c.Field.Key, strings.Join(cuepack.ModuleSections, " and "))
		}
		return !c.Field.FromModule()
	})
	judged.Store(m, j)
	return j
}

// Change is Set for settings that are in use. A new module brings its own numbers,
// but for those that the user has moved off the old one's.
func (f *Field) Change(s *Settings, value Value) {
	old := s.Module()
	f.Set(s, value)
	s.adoptModule(old)
}

// adoptModule takes the numbers of the present module, where they are still those of an old one.
func (s *Settings) adoptModule(old *cuepack.Module) {
	if s.Module() == old {
		return
	}
	before := declaredDefaults()
	after := before
	judge(old).layer.set(&before)
	judge(s.Module()).layer.set(&after)
	for _, f := range Fields {
		if f.FromModule() && f.Get(s) == f.Get(&before) {
			f.Set(s, f.Get(&after))
		}
	}
}

// checkModules finds the mistakes of the folders and their modules.
func checkModules(s *Settings, changes Layer, problems *tomlfile.Problems) {
	placeOf := func(key string) (at tomlfile.Place) {
		for _, c := range changes {
			if c.Field.Key == key {
				at = c.Place
			}
		}
		return at
	}
	l := s.Library()
	problems.Merge(placeOf("cues.paths"), l.Err)
	for _, m := range l.Modules {
		*problems = append(*problems, judge(m).problems...)
	}
	for _, cue := range abilityCues {
		f := Lookup("cues." + cue.Name)
		if choice := f.Get(s).Choice; choice != modulesCue && s.cueNamed(choice) == "" {
			problems.Addf(placeOf(f.Key), "%s: no cue has the tag %q; %s", f.Key, choice, tomlfile.Suggest(choice, f.ChoicesIn(s), "`sandbox cues` lists them"))
		}
	}
	if _, found := l.Module(s.Mobility.Module); !found {
		problems.Addf(placeOf("mobility.module"), "mobility.module: there is no module %q; %s",
			s.Mobility.Module, tomlfile.Suggest(s.Mobility.Module, l.Names(), "`sandbox cues` lists them")+"; your own go in modules/, within a folder of cues.paths")
	}
}
