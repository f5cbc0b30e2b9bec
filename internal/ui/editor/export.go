package editor

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/tool/export"
	"example.com/footfall/internal/tuning/config"
)

// ExportSettings stores the lead pane's settings, as a file that --config loads.
func (e *Editor) ExportSettings() {
	settings := *e.Lead().Wanted()
	settings.Overlay.Arc = e.Workspace().WithArc(false).Settings(e.LeadIndex()).Overlay.Arc
	e.Complain(e.export(e.exportName(), ".toml", "the settings", config.Print(&settings, ".")))
}

// ExportScript stores the lead pane's feel as code for an engine.
func (e *Editor) ExportScript(engine export.Engine) {
	code, err := engine.Write(*e.Lead().Wanted())
	if err == nil {
		err = e.export(e.exportName(), engine.Extension(), "the script for "+engine.Name(), code)
	}
	e.Complain(err)
}

// exportName returns a name for a file of the lead pane's, from its title.
func (e *Editor) exportName() string { return fileName(e.Title(e.LeadIndex()), "footfall") }

func (e *Editor) export(name, extension, what, text string) error {
	path, err := e.Store(fileName(name, "footfall"), extension, []byte(text))
	if err != nil {
		return fmt.Errorf("not saved: %w", err)
	}
	if len(e.Session.Panes) > 1 {
		what += " of pane " + lab.Letter(e.LeadIndex())
	}
	e.sayWhere("Saved " + what + " to " + path)
	return nil
}

// reservedName matches the names that Windows keeps for devices, and the one that a start would load as its settings.
var reservedName = regexp.MustCompile(`^(config|con|prn|aux|nul|(com|lpt)\pN|)$`)

// fileName turns the user's words into a name that is safe on every system.
func fileName(words, fallback string) string {
	const longest = 40
	parts := strings.FieldsFunc(strings.ToLower(words), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
	letters := []rune(strings.Join(parts, "-"))
	name := strings.TrimSuffix(string(letters[:min(len(letters), longest)]), "-")
	if reservedName.MatchString(name) {
		return fallback
	}
	return name
}
