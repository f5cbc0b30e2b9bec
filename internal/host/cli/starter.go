package cli

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/footfall/assets"
	"example.com/footfall/cues"
	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/levels"
)

// A starterFile is a copy of a built-in file for a user to edit, and its path within the folder.
type starterFile struct {
	Path string
	Text []byte
}

const (
	aboutLevels = `Units are metres, seconds and degrees, and Y is up. A solid has a shape, and a centre: at.
Its shape is a box, ramp or stairs (size), a sphere, cylinder or torus (radius), or a mesh (file, scale).
Any solid can rotate, repeat (with spacing), travel (with period), spin, or have a color.
[set] changes any setting of config.toml for this level alone.`
	aboutLabs = `Each page plays one level and one timed input, for some seconds, in up to four panes.
A page's set changes settings of config.toml in all its panes, and a pane's set in that pane alone.
In a caption, {restart} shows the key bound to keys.restart, and likewise for any action.`
)

var namedLevel = regexp.MustCompile(`(?m)^level = "([\w-]+)"`)

// starterFiles returns the copies for the folder dir. They name one another, so that an edit to any of
// them takes effect. They start from the settings in force, and hide none of the user's own cues or modules.
func starterFiles(dir string, settings config.Settings) (files []starterFile, err error) {
	add := func(name, about string, text []byte, reading error) {
		comment := "# " + strings.ReplaceAll(about, "\n", "\n# ") + "\n\n"
		files = append(files, starterFile{name, append([]byte(comment), text...)})
		err = errors.Join(err, reading)
	}
	copies := filepath.Join(dir, "cues")
	own := slices.DeleteFunc(settings.Cues.Paths.Paths(), func(folder string) bool { return sameFolder(folder, copies) })
	overrides := cuepack.Open(cuepack.FoldersOf(own)).Paths()
	settings.Cues.Paths = cuepack.FoldersOf(slices.Concat([]string{copies}, own))
	add("config.toml", "The sandbox reads this when it starts in this folder, or with --config.", []byte(config.Print(&settings, dir)), nil)
	for _, name := range levels.Names() {
		text, err := levels.Text(name)
		add("levels/"+name+".toml", "A copy of a built-in level. Play it with: sandbox levels/"+name+".toml\n"+aboutLevels, text, err)
	}
	for _, name := range lab.Names {
		text, err := lab.Text(name)
		text = namedLevel.ReplaceAll(text, []byte(`level = "../levels/$1.toml"`))
		add("labs/"+name+".toml", "A copy of a built-in lab. Open it with: sandbox labs/"+name+".toml\n"+aboutLabs, text, err)
	}
	for _, folder := range []struct {
		name string
		fsys fs.FS
	}{{"cues", assets.Cues()}, {"cues/modules", assets.Modules()}} {
		listed, listing := cues.List(folder.name, folder.fsys, true)
		err = errors.Join(err, listing)
		for _, f := range listed {
			replaces := func(own string) bool { return strings.EqualFold(filepath.Base(own), f.Name) }
			if f.Name != "tags.toml" && slices.ContainsFunc(overrides, replaces) { // lists of tags add up
				continue
			}
			text, err := fs.ReadFile(f.FS, f.Path)
			add(path.Join(f.Folder, f.Name), "A copy of a built-in file, in force while cues.paths names the folder cues.", text, err)
		}
	}
	return files, err
}

func sameFolder(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// write puts the file in a folder, unless something of its name is already there.
func (f starterFile) write(dir string) (written bool, err error) {
	err = atomicfile.Create(filepath.Join(dir, filepath.FromSlash(f.Path)), f.Text)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	}
	return err == nil, err
}
