package cli

import (
	"errors"
	"fmt"

	"example.com/footfall/internal/export"
)

type exportCommand struct {
	To string `required:"" help:"godot, unreal or unity." placeholder:"ENGINE"`
}

func (c *exportCommand) Run(env *environment) error {
	settings, settingsErr := env.settings()
	engine, err := export.Find(c.To)
	if err != nil {
		err = fmt.Errorf("--to: %w", err)
	}
	if err := errors.Join(settingsErr, err); err != nil {
		return err
	}
	source, err := engine.Write(settings)
	env.printf("%s", source)
	return err
}
