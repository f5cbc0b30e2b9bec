package export

import "path"

// Engines returns every engine that there is an export for.
func Engines() []Engine { return engines }

// Name returns the name that Find takes.
func (e Engine) Name() string { return e.name }

// Extension returns that of the engine's source files.
func (e Engine) Extension() string { return path.Ext(e.template) }
