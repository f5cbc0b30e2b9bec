package cli

import (
	"path/filepath"

	"example.com/footfall/internal/host/identity"
	"example.com/footfall/internal/tuning/config"
)

type configCommand struct {
	Output string `short:"o" help:"Save them, in place of printing them." placeholder:"OUT.toml"`
}

func (c *configCommand) Run(env *environment) error {
	sources, err := env.checkedSources()
	if err != nil {
		return err
	}
	out := output(c.Output, config.FileKind)
	if err := checkOutputs(env.inputs(sources), out); err != nil {
		return err
	}
	settings := config.Resolve(sources.Around()...)
	return env.deliver(out, config.Print(&settings, filepath.Dir(c.Output)))
}

type versionCommand struct{}

func (versionCommand) Run(env *environment) error {
	env.printf("%s\n", identity.Build())
	return nil
}
