package preset

import "example.com/footfall/internal/tuning/config"

// Text returns the file of a preset that has some settings' feel, for a folder.
func Text(about string, s *config.Settings, folder string) string {
	unit := func(f *config.Field) string { return f.Range.Unit }
	return "# " + about + "\nformat = 1\n" + config.PrintLayer(feelOf(s), config.Capture(s, s.ModuleSupplies), folder, unit)
}

// feelOf leaves out what a module supplies, so that the preset goes on following the module.
// It also leaves out the camera's bounds that are not set, which would undo a level's own.
func feelOf(s *config.Settings) config.Layer {
	return config.Capture(s, func(f *config.Field) bool { return Holds(f) && !s.ModuleSupplies(f) && !f.IsUnsetBound(f.Get(s)) })
}
