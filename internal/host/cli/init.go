package cli

import (
	"path/filepath"

	"example.com/footfall/internal/tuning/config"
)

type initCommand struct {
	Dir string `arg:"" optional:"" default:"." help:"The folder to write in, which is made if need be."`
}

func (c *initCommand) Run(env *environment) error {
	sources, err := env.checkedSources()
	if err != nil {
		return err
	}
	files, err := starterFiles(c.Dir, config.Resolve(sources.Around()...))
	if err != nil {
		return err
	}
	fresh := 0
	for _, f := range files {
		written, err := f.write(c.Dir)
		if err != nil {
			return err
		}
		verb := "kept "
		if written {
			verb = "wrote"
			fresh++
		}
		env.printf("%s %s\n", verb, filepath.Join(c.Dir, f.Path))
	}
	env.printf("%s written, and %d already there. In that folder, try: sandbox levels/playground.toml\n", count(fresh, "file"), len(files)-fresh)
	return nil
}
