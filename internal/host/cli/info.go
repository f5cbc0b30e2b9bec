package cli

import (
	"path/filepath"

	"example.com/footfall/internal/host/identity"
	"example.com/footfall/internal/tuning/config"
)

type configCommand struct {
	From   paneFlags `embed:""`
	Output string    `short:"o" help:"Save them, in place of printing them." placeholder:"OUT.toml"`
}

func (c *configCommand) Run(env *environment) error {
	from, err := c.From.settings(env)
	if err != nil {
		return err
	}
	out := output(c.Output, config.FileKind)
	if err := checkOutputs(from.inputs, out); err != nil {
		return err
	}
	return env.deliver(out, config.Print(&from.Settings, filepath.Dir(c.Output)))
}

type versionCommand struct{}

func (versionCommand) Run(env *environment) error {
	env.printf("%s\n", identity.Build())
	return nil
}
