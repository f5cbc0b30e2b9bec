package config

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/file/rigfile"
	"example.com/footfall/internal/file/tomlfile"
)

// ModelName is a built-in figure's name, the path of a character, or the name of one that a recording or a lab carries.
type ModelName string

// Figure governs how the character is drawn.
type Figure struct {
	Model       ModelName `toml:"model" help:"The mannequin, the courier, or the path of a glTF or GLB character, relative to this file. It is scaled to body.height."`
	MatchStride bool      `toml:"match_stride" help:"Fit a character's stride to its speed. Off, its clips play as they were made, and its feet slide at any other speed."`
}

// Open returns the character, which is nil for the mannequin. One that cannot be read has no rig, and CheckModel says why.
func (f *Figure) Open() *rigfile.Model { return rigfile.Named(string(f.Model)) }

var builtInModels = []string{rigfile.Mannequin, rigfile.Courier}

func parseModel(n *tomlfile.Node) (string, error) {
	text, err := n.Text()
	text = strings.TrimSpace(text)
	switch {
	case err != nil:
		return "", err
	case rigfile.IsBuiltIn(strings.ToLower(text)):
		return strings.ToLower(text), nil
	case rigfile.IsPath(text) && filepath.Ext(text) == "":
		return "", errors.New(n.String() + " is no character; " + tomlfile.Suggest(text, builtInModels, "use mannequin, courier, or the path of a .glb or .gltf file"))
	}
	return filepath.FromSlash(strings.ReplaceAll(text, `\`, "/")), nil
}

// NamesFile reports whether a value is the path of a character.
func (f *Field) NamesFile(value Value) bool { return f.Kind == Model && rigfile.IsPath(value.Choice) }

// NamesOwnModel reports whether a value is any character but a built-in one, and so is of no use in a link.
func (f *Field) NamesOwnModel(value Value) bool {
	return f.Kind == Model && !rigfile.IsBuiltIn(value.Choice)
}

// modelWithin returns the path of a character that was written in a file in dir, as it is from here.
func modelWithin(dir, path string) string {
	return within(dir, cuepack.FoldersOf([]string{path})).Paths()[0]
}

// CheckModel says why the character that some layers name cannot be shown, if it cannot.
// It is no part of Check, since a window opens all the same, with the mannequin.
func CheckModel(layers ...Layer) error {
	for _, c := range slices.Backward(slices.Concat(layers...)) {
		if c.Field.Kind != Model {
			continue
		}
		var problems tomlfile.Problems
		if _, err := rigfile.Open(c.Value.Choice); err != nil {
			problems.Addf(c.Place, "figure.model: %v", err)
		}
		return problems.Err()
	}
	return nil
}
