package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/footfall/cues"
	"example.com/footfall/internal/file/cuepack"
	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
)

type cuesCommand struct{}

func (cuesCommand) Run(env *environment) error {
	sources, err := env.sources()
	if err != nil {
		return err
	}
	registry, unserved, problems := scanCues(sources)
	table := "File\tTag\tState\n"
	for _, e := range registry.Entries() {
		table += tomlfile.Printable(e.File.String()) + "\t" + tomlfile.Printable(string(e.Tag)) + "\t" + string(e.State) + "\n"
	}
	env.printTable(table)
	settings := config.Resolve(sources.Around()...)
	env.printf("\nModules: %s\n", tomlfile.Printable(strings.Join(settings.Library().Names(), ", ")))
	if len(unserved) == 0 {
		env.printf("Every tag that they use has a cue.\n")
	}
	for _, tag := range unserved {
		env.printf("%s\n", tomlfile.Printable(fmt.Sprint(tag)))
	}
	env.noteSockets(sources)
	return errors.Join(config.Check(sources.Around()...), problems)
}

// noteSockets tells of each unknown socket among the cues that the settings, or any pane of some labs, point to.
func (e *environment) noteSockets(sources config.Sources, labs ...*lab.Lab) {
	folders := []cuepack.Folders{config.Resolve(sources.Around()...).Cues.Paths}
	for _, l := range slices.Compact(labs) {
		for index, page := range l.Pages {
			for pane := range page.Panes {
				folders = append(folders, workspace.Of(sources, l, index).Settings(pane).Cues.Paths)
			}
		}
	}
	slices.Sort(folders)
	for _, paths := range slices.Compact(folders) {
		for _, note := range cuepack.Open(paths).UnknownSockets() {
			if !slices.Contains(e.noted, note) {
				e.noted = append(e.noted, note)
				e.warn("note: " + note)
			}
		}
	}
}

// scanCues runs the scan of a start, and returns all its problems.
func scanCues(sources config.Sources) (registry *cues.Registry, unserved []error, problems error) {
	settings := config.Resolve(sources.Around()...)
	registry = settings.Library().Scan(settings.Module(), settings.Faults, false)
	unserved = settings.Library().Unserved(registry)
	return registry, unserved, errors.Join(registry.Err(), errors.Join(unserved...))
}
