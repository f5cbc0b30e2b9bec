package cli

import (
	"example.com/footfall/internal/config"
	"example.com/footfall/internal/identity"
)

type configCommand struct{}

func (configCommand) Run(env *environment) error {
	sources, err := env.sources()
	if err == nil {
		err = config.Check(sources.Around()...)
	}
	if err != nil {
		return err
	}
	env.printf("%s", config.Print(new(config.Resolve(sources.Around()...))))
	return nil
}

type versionCommand struct{}

func (versionCommand) Run(env *environment) error {
	env.printf("%s\n", identity.Build())
	return nil
}
