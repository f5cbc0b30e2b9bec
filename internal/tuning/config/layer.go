package config

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/engine"
	"example.com/footfall/internal/file/tomlfile"
)

// Change gives one setting a value.
type Change struct {
	Field *Field
	Value Value
	Place tomlfile.Place
}

// Layer is the changes from one source, such as a file or the flags.
type Layer []Change

// Apply makes the changes to settings that are in use.
func (l Layer) Apply(s *Settings) {
	old := s.Module()
	l.set(s)
	s.adoptModule(old)
	l.set(s)
}

func (l Layer) set(s *Settings) {
	for _, c := range l {
		c.Field.Set(s, c.Value)
	}
}

// Has reports whether the layer changes a setting.
func (l Layer) Has(f *Field) bool {
	return slices.ContainsFunc(l, func(c Change) bool { return c.Field == f })
}

// Value returns the value that the layer leaves a setting with, if it changes it.
func (l Layer) Value(f *Field) (value Value, isSet bool) {
	for _, c := range slices.Backward(l) {
		if c.Field == f {
			return c.Value, true
		}
	}
	return Value{}, false
}

// Without returns the layer less its changes to a setting.
func (l Layer) Without(f *Field) Layer {
	return slices.DeleteFunc(slices.Clone(l), func(c Change) bool { return c.Field == f })
}

// With returns the layer with some changes in place of any that it had to the same settings.
func (l Layer) With(changes ...Change) Layer {
	kept := slices.DeleteFunc(slices.Clone(l), func(c Change) bool { return Layer(changes).Has(c.Field) })
	return append(kept, changes...)
}

// Resolve returns the defaults under some layers. A later layer wins.
func Resolve(layers ...Layer) Settings {
	s, all := declaredDefaults(), slices.Concat(layers...)
	all.set(&s) // which chooses the module
	judge(s.Module()).layer.set(&s)
	all.set(&s)
	return s
}

// Check finds the mistakes that lie between settings, and blames the last to be set.
func Check(layers ...Layer) error {
	var problems tomlfile.Problems
	s := Resolve(layers...)
	checkModules(&s, slices.Concat(layers...), &problems)
	if s.Net.Role != Offline && s.Tick.Policy == engine.Independent {
		for _, c := range slices.Backward(slices.Concat(layers...)) {
			if c.Field.Key == "tick.policy" {
				problems.Addf(c.Place, `tick.policy: %s; use "fixed"`, NeedsFixed)
				break
			}
		}
	}
	if body := s.Body; body.Height < 2*body.Radius {
		for _, c := range slices.Backward(slices.Concat(layers...)) {
			if c.Field.Section() == "body" {
				problems.Addf(c.Place, "%s: a capsule %v m high cannot have a radius of %v m; make body.height at least twice body.radius",
					c.Field.Key, body.Height, body.Radius)
				break
			}
		}
	}
	return problems.Err()
}

// CheckOver is Check for a layer that is to change settings in use.
func CheckOver(s *Settings, l Layer) error {
	if len(l) == 0 {
		return nil
	}
	return Check(Capture(s, func(f *Field) bool { return f.Section() == "body" }), l)
}

// Read judges settings as they were written, and notes each mistake.
func Read(written []tomlfile.Setting, problems *tomlfile.Problems) Layer {
	return readWith((*Field).parseTOML, written, problems)
}

func readWith(parse func(*Field, string) (Value, error), written []tomlfile.Setting, problems *tomlfile.Problems) Layer {
	var layer Layer
	for _, w := range written {
		at, f := tomlfile.Place{File: w.File, Line: w.Line}, Lookup(w.Key)
		if f == nil {
			if w.Value != tomlfile.EmptyTable || !slices.Contains(Sections(), w.Key) {
				problems.Addf(at, "unknown setting %q; %s", w.Key, remedyFor(w.Key))
			}
			continue
		}
		value, err := parse(f, w.Value)
		if err != nil {
			problems.Addf(at, "%s: %v", f.Key, err)
			continue
		}
		dir := "." // for a flag, which has no line
		if w.Line > 0 {
			dir = filepath.Dir(w.File)
		}
		if f.Kind == Paths {
			value.Folders = within(dir, value.Folders)
		} else if f.NamesFile(value) {
			value.Choice = modelWithin(dir, value.Choice)
		}
		layer = append(layer, Change{f, value, at})
	}
	return layer
}

// remedyFor covers a dotted key that was added at the end of a file, and so fell under its last header.
func remedyFor(key string) string {
	header, rest, _ := strings.Cut(key, ".")
	if meant := tomlfile.Nearest(rest, keys(), 2); strings.Contains(rest, ".") && strings.Contains(meant, ".") {
		section, name, _ := strings.Cut(meant, ".")
		return fmt.Sprintf("this line falls under [%s]; for %s, put %s under [%s]", header, meant, name, section)
	}
	return tomlfile.Suggest(key, keys(), "`sandbox config` lists them all")
}

// Sections lists the sections, in the order of declaration.
func Sections() (names []string) {
	for _, f := range Fields {
		if f.Section() != "" {
			names = append(names, f.Section())
		}
	}
	return slices.Compact(names)
}

func keys() []string {
	all := make([]string, len(Fields))
	for i, f := range Fields {
		all[i] = f.Key
	}
	return all
}

// FromFlags reads the key=value pairs of --set.
func FromFlags(pairs []string) (Layer, error) {
	var problems tomlfile.Problems
	var written []tomlfile.Setting
	for _, pair := range pairs {
		key, value, ok := strings.Cut(pair, "=")
		if !ok {
			problems.Addf(tomlfile.Place{File: "--set"}, "%q has no value; write it as key=value, such as tick.rate=30", pair)
			continue
		}
		written = append(written, tomlfile.Setting{Key: strings.ToLower(strings.TrimSpace(key)), Value: value, File: "--set"})
	}
	layer := readWith((*Field).Parse, written, &problems)
	return layer, problems.Err()
}

// FromDoc reads a settings file.
func FromDoc(doc *tomlfile.Doc) (Layer, error) {
	var layer Layer
	if root := doc.Root(); root.CheckFormat() {
		layer = Read(root.Settings(), &doc.Problems)
	}
	return layer, doc.Problems.Err()
}

// Sources is the settings that come from outside a level: those under it, and those over it.
type Sources struct {
	Path  string // the settings file, which need not exist yet
	Found bool   // whether it does
	File  Layer
	Flags Layer
}

// Around returns the layers in force, given those of a level.
func (s Sources) Around(level ...Layer) []Layer {
	return slices.Concat([]Layer{s.File}, level, []Layer{s.Flags})
}

const fileName = "config.toml"

// Load reads the flags and the settings file: the one named, else the working
// folder's, else the one in the user's config folder.
func Load(named string, flags []string) (Sources, error) {
	var problems tomlfile.Problems
	var err error
	s := Sources{Path: named, Found: true}
	if named == "" {
		s.Path, s.Found = find()
	}
	if s.Found {
		s.File, err = loadFile(s.Path)
		problems.Merge(tomlfile.Place{File: s.Path}, err)
	}
	s.Flags, err = FromFlags(flags)
	problems.Merge(tomlfile.Place{}, err)
	return s, problems.Err()
}

func find() (path string, found bool) {
	if _, err := os.Stat(fileName); err == nil {
		return fileName, true
	}
	dir, err := os.UserConfigDir()
	if err != nil {
		return fileName, false
	}
	path = filepath.Join(dir, "footfall", fileName)
	_, err = os.Stat(path)
	return path, err == nil
}

func loadFile(path string) (Layer, error) {
	doc, err := tomlfile.Open(path)
	if err != nil {
		return nil, err
	}
	return FromDoc(doc)
}
