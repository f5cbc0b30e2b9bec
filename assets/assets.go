// Package assets holds the built-in cues and mobility modules.
package assets

import (
	"embed"
	"io/fs"
)

//go:embed cues modules
var files embed.FS

// Cues returns the folder of cues and their tags, for package cues to list and scan.
func Cues() fs.FS { return folder("cues") }

// Modules returns the folder of mobility modules.
func Modules() fs.FS { return folder("modules") }

func folder(name string) fs.FS {
	sub, _ := fs.Sub(files, name) // it fails only on a malformed name
	return sub
}
