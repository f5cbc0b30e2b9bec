// Package preset keeps named feels: some built in, and the user's own in a folder.
// Each is an ordinary settings file, whose first line is a comment that describes it.
package preset

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
)

//go:embed presets/*.toml
var files embed.FS

var builtIn = []string{"tight", "floaty", "heavy", "slippery", "arena", "celeste", "quake", "unreal", "unity", "godot"}

// Preset is a named layer of settings.
type Preset struct {
	Name, About string
	Path        string // empty for one that is built in
	Layer       config.Layer
}

// Folder is where a user's presets are. It need not exist yet, and "" has none.
type Folder string

// UserFolder returns the folder beside the user's config.toml, or "" if the system has no config folder.
func UserFolder() Folder {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return Folder(filepath.Join(dir, "footfall", "presets"))
}

// scan returns every preset, unread. A file with a built-in preset's name takes its place.
func (f Folder) scan() (presets []Preset, err error) {
	for _, name := range builtIn {
		presets = append(presets, Preset{Name: name})
	}
	if f == "" {
		return presets, nil
	}
	entries, err := os.ReadDir(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return presets, fmt.Errorf("cannot read your presets: %w; make that a folder that you may read", err)
	}
	for _, entry := range entries {
		name, isTOML := strings.CutSuffix(strings.ToLower(entry.Name()), ".toml")
		if !isTOML || entry.IsDir() || strings.HasPrefix(name, ".") {
			continue
		}
		p := Preset{Name: name, Path: filepath.Join(string(f), entry.Name())}
		if i := Index(presets, name); i >= 0 {
			presets[i] = p
		} else {
			presets = append(presets, p)
		}
	}
	return presets, nil
}

// Paths returns the folder and each file in it, any of which may be a link to elsewhere.
func (f Folder) Paths() []string {
	if f == "" {
		return nil
	}
	paths := []string{string(f)}
	presets, _ := f.scan() // List reports a folder that cannot be read
	for _, p := range presets {
		if p.Path != "" {
			paths = append(paths, p.Path)
		}
	}
	return paths
}

// Index returns where the preset with a name is in a list, or -1.
func Index(presets []Preset, name string) int {
	return slices.IndexFunc(presets, func(p Preset) bool { return p.Name == name })
}

func tidy(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// List returns the built-in presets, and then the user's. One with mistakes is left
// out and described in the error, so the list is good even when there is one.
func (f Folder) List() (presets []Preset, problems error) {
	found, problems := f.scan()
	for _, p := range found {
		if err := p.read(); err != nil {
			problems = errors.Join(problems, err)
			continue
		}
		presets = append(presets, p)
	}
	return presets, problems
}

// Load returns the preset with a name.
func (f Folder) Load(name string) (Preset, error) {
	found, err := f.scan()
	if i := Index(found, tidy(name)); i >= 0 {
		err := found[i].read()
		return found[i], err
	}
	var names []string
	for _, p := range found {
		names = append(names, p.Name)
	}
	return Preset{}, errors.Join(fmt.Errorf("no preset is called %q; %s", name, tomlfile.Suggest(name, names, "`sandbox presets` lists them")), err)
}

func (p *Preset) read() error {
	doc, err := p.open()
	if err != nil {
		return err
	}
	first, _, _ := strings.Cut(string(doc.Text()), "\n")
	if about, isComment := strings.CutPrefix(first, "#"); isComment {
		p.About = tomlfile.Printable(strings.TrimSpace(about))
	}
	p.Layer, err = config.FromDoc(doc)
	return err
}

func (p *Preset) open() (*tomlfile.Doc, error) {
	if p.Path != "" {
		return tomlfile.Open(p.Path)
	}
	text, err := files.ReadFile("presets/" + p.Name + ".toml")
	if err != nil {
		return nil, err
	}
	return tomlfile.Parse("preset "+p.Name, text)
}

// Holds reports whether Save keeps a setting: it keeps the feel of the character and of the camera,
// and not how the game ticks, which view it is seen in, or how it finds which way is down.
func Holds(f *config.Field) bool {
	if f.Section() == "camera" {
		return !slices.Contains([]string{"view", "span", "tilt", "distance", "fov"}, f.Name())
	}
	return f.Key == "gravity.strength" || f.OfController() && !slices.Contains([]string{"gravity", "probes", "movement"}, f.Section())
}

// ErrExists is wrapped by the error of a Save that would have replaced a preset.
var ErrExists = errors.New("already exists")

// A name is a file's name on every system, and Windows keeps some for its devices.
var (
	safeName   = regexp.MustCompile(`^[\p{L}\p{N}][\p{L}\p{N}_-]{0,39}$`)
	deviceName = regexp.MustCompile(`^(con|prn|aux|nul|(com|lpt)\p{N})$`)
)

// Save writes the feel of some settings as a preset, whole or not at all.
func (f Folder) Save(name string, s config.Settings, replace bool) (Preset, error) {
	name = tidy(name)
	switch {
	case !safeName.MatchString(name) || deviceName.MatchString(name):
		return Preset{}, fmt.Errorf("%q cannot name a preset; use up to 40 letters, digits, - and _, as in my-hero", name)
	case f == "":
		return Preset{}, errors.New("there is no config folder to keep presets in; set HOME or XDG_CONFIG_HOME")
	}
	found, err := f.scan()
	if err != nil {
		return Preset{}, err
	}
	p := Preset{Name: name, Path: filepath.Join(string(f), name+".toml")}
	i := Index(found, name)
	if i >= 0 {
		p = found[i]
		if p.Path == "" {
			return Preset{}, fmt.Errorf("%q is built in; choose another name, such as my-%s", name, name)
		}
		if !replace {
			return Preset{}, fmt.Errorf("%s %w", p.Path, ErrExists)
		}
		_ = p.read() // only for its description; Write judges whether it may be replaced
	}
	if p.About == "" {
		p.About = "Your own."
	}
	p.Layer = feelOf(&s)
	text := Text(p.About, &s, string(f))
	if i < 0 {
		return p, atomicfile.Create(p.Path, []byte(text))
	}
	return p, atomicfile.Output{Path: p.Path, Kind: config.FileKind}.Write([]byte(text))
}
