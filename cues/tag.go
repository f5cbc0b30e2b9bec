// Package cues turns a game's events into jets, sound, shake and rumble. A cue is
// a file, whose name gives its tag. Playing one returns plain values for the game
// to show, and never touches the simulation. Whatever fails to register or to
// play says why.
package cues

import (
	"path"
	"strings"
)

// Tag names a cue, from the general to the particular: GameplayCue.Mobility.Dash.
type Tag string

const (
	tagRoot    = "GameplayCue"
	filePrefix = "GC_"
	fileSuffix = ".toml"
)

// TagOf returns the tag that a file's name gives: GC_Mobility_Dash.toml is GameplayCue.Mobility.Dash.
func TagOf(file string) Tag {
	name := strings.TrimSuffix(file, path.Ext(file))
	if strings.HasPrefix(strings.ToUpper(name), filePrefix) {
		name = name[len(filePrefix):]
	}
	return Tag(tagRoot + "." + strings.ReplaceAll(name, "_", "."))
}

// File returns the name of the file that gives the tag.
func (t Tag) File() string { return filePrefix + strings.ReplaceAll(t.Short(), ".", "_") + fileSuffix }

// Short returns the tag without the part that all tags share.
func (t Tag) Short() string { return strings.TrimPrefix(string(t), tagRoot+".") }

// Parent returns the tag without its last part, which is empty for the root.
func (t Tag) Parent() Tag { return t[:max(0, strings.LastIndexByte(string(t), '.'))] }

// key lets tags match in any letter case, as file names do on most desktops.
func (t Tag) key() Tag { return Tag(strings.ToLower(strings.TrimSpace(string(t)))) }
