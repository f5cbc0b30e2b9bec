package config

import (
	"slices"

	"example.com/footfall/internal/file/cuepack"
)

// Travels reports whether a setting belongs in a file that must give the same run on any machine. The name of
// one of the user's own modules or cues does not, and nor do the numbers that a built-in module supplies.
func (s *Settings) Travels(f *Field) bool {
	if f.FromModule() {
		return !s.ModuleSupplies(f) || s.NeedsOwnFolder(Lookup("mobility.module"))
	}
	return f.Scope != Window && !s.NeedsOwnFolder(f)
}

// NeedsOwnFolder reports whether a setting names one of the user's own modules or cues.
func (s *Settings) NeedsOwnFolder(f *Field) bool {
	return f.Kind == Choice && f.Choices == nil && !slices.Contains(f.ChoicesIn(&Settings{}), f.Get(s).Choice)
}

// Absolute returns some folders as they are named from anywhere.
func Absolute(folders cuepack.Folders) cuepack.Folders {
	paths := folders.Paths()
	for i, path := range paths {
		paths[i] = absolute(path)
	}
	return cuepack.FoldersOf(paths)
}
