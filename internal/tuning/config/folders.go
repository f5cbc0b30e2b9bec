package config

import (
	"os"
	"path/filepath"
	"strings"

	"example.com/footfall/internal/file/cuepack"
)

// homePrefix starts a folder that is written relative to the user's home.
const homePrefix = "~" + string(filepath.Separator)

// within returns folders that were written in a file in dir, as they are from here.
func within(dir string, folders cuepack.Folders) cuepack.Folders {
	home, homeErr := os.UserHomeDir()
	paths := folders.Paths()
	for i, path := range paths {
		if rest, inHome := strings.CutPrefix(path, homePrefix); inHome && homeErr == nil {
			paths[i] = filepath.Join(home, rest)
		} else if !filepath.IsAbs(path) {
			paths[i] = filepath.Join(dir, path)
		}
	}
	return cuepack.FoldersOf(paths)
}

// FormatIn writes a value as TOML for a file in dir. Files are shared, so a folder is never given by its full path.
func (f *Field) FormatIn(dir string, value Value) string {
	if f.NamesFile(value) {
		value.Choice = relativeTo(dir, value.Choice)
	}
	paths := value.Folders.Paths()
	for i, path := range paths {
		paths[i] = filepath.ToSlash(relativeTo(dir, path))
	}
	value.Folders = cuepack.FoldersOf(paths)
	return f.Format(value)
}

// relativeTo is the inverse of within, for one folder.
func relativeTo(dir, folder string) string {
	if path, inside := pathBetween(absolute(dir), absolute(folder)); inside {
		return path
	}
	// The way up from a linked folder starts at its target.
	dir, folder = physical(dir), physical(folder)
	if home, err := os.UserHomeDir(); err == nil {
		fromHome, folderInHome := pathBetween(physical(home), folder)
		_, dirInHome := pathBetween(physical(home), dir)
		if folderInHome && !dirInHome { // the way there would spell out the user's name
			return homePrefix + fromHome
		}
	}
	path, _ := pathBetween(dir, folder)
	return path
}

// pathBetween returns the way from one folder to another, and whether it only goes down.
func pathBetween(from, to string) (path string, inside bool) {
	path, err := filepath.Rel(from, to)
	if err != nil { // they are on two drives, and only the full path leads there
		return to, false
	}
	return path, filepath.IsLocal(path)
}

func absolute(path string) string {
	here, err := os.Getwd()
	if err != nil || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(physical(here), path)
}

func physical(path string) string {
	path = absolute(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path { // it is yet to be made
		return filepath.Join(physical(parent), filepath.Base(path))
	}
	return path
}
