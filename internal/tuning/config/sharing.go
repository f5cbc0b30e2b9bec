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
	return f.Kind == Model || f.Scope != Window && !s.NeedsOwnFolder(f) // the file carries a character
}

// NeedsOwnFolder reports whether a setting names one of the user's own modules, cues or characters.
func (s *Settings) NeedsOwnFolder(f *Field) bool {
	return f.NamesOwnModel(f.Get(s)) || f.Kind == Choice && f.Choices == nil && !slices.Contains(f.ChoicesIn(&Settings{}), f.Get(s).Choice)
}

// Absolute returns a value with its folders or its file as they are named from anywhere.
func (f *Field) Absolute(value Value) Value {
	if f.NamesFile(value) {
		value.Choice = absolute(value.Choice)
	}
	paths := value.Folders.Paths()
	for i, path := range paths {
		paths[i] = absolute(path)
	}
	value.Folders = cuepack.FoldersOf(paths)
	return value
}
