// Package logger holds the drop-in scripts with which other engines write a capture.
package logger

import (
	"embed"
	"fmt"
	"strings"

	"example.com/footfall/internal/file/capture"
	"example.com/footfall/internal/file/tomlfile"
)

//go:embed scripts
var scripts embed.FS

// Script is the logger for one engine.
type Script struct {
	// File is the name to save it under.
	File string
	Text string
}

var files = map[capture.Engine]string{
	capture.Godot:      "footfall_logger.gd",
	capture.Unity:      "FootfallLogger.cs",
	capture.Unreal:     "FootfallLogger.h",
	capture.Ebitengine: "footfall_logger.go",
}

// For returns the logger for an engine, by its name.
func For(engine string) (Script, error) {
	name := strings.ToLower(strings.TrimSpace(engine))
	file, known := files[capture.Engine(name)]
	if !known {
		var names []string
		for _, e := range capture.Engines {
			names = append(names, string(e))
		}
		return Script{}, fmt.Errorf("there is no logger for %q; use %s", engine, tomlfile.OneOf(names))
	}
	text, err := scripts.ReadFile("scripts/" + file + ".txt") // named so that no tool takes it for our own code
	return Script{File: file, Text: string(text)}, err
}
