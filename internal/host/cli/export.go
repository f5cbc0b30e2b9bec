package cli

import (
	"errors"
	"fmt"
	"strings"

	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/tool/export"
)

type exportCommand struct {
	From   paneFlags `embed:""`
	To     string    `required:"" help:"godot, unreal or unity." placeholder:"ENGINE"`
	Output string    `short:"o" help:"Save the code, in place of printing it." placeholder:"OUT"`
}

func (c *exportCommand) Run(env *environment) error {
	from, settingsErr := c.From.settings(env)
	engine, err := export.Find(c.To)
	if err != nil {
		err = fmt.Errorf("--to: %w", err)
	}
	if err := errors.Join(settingsErr, err); err != nil {
		return err
	}
	source, err := engine.Write(from.Settings)
	if err != nil {
		return err
	}
	out := output(c.Output, exportKind(engine, source))
	if err := checkOutputs(from.inputs, out); err != nil {
		return err
	}
	return env.deliver(out, source)
}

// exportKind knows an earlier export by its first sentence, which names Footfall and the engine. So a script of the user's own is safe.
func exportKind(engine export.Engine, source string) atomicfile.Kind {
	signature, _, _ := strings.Cut(source, ".")
	return atomicfile.Kind{Name: "an export for " + engine.Name(), Extension: engine.Extension(), Matches: atomicfile.StartsWith(signature)}
}
