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
	To     string    `required:"" help:"godot, godot-2d, unreal or unity." placeholder:"ENGINE"`
	Pixels *float64  `help:"For godot-2d, how many pixels make a metre. 100 unless given." placeholder:"N"`
	Output string    `short:"o" help:"Save the code, in place of printing it." placeholder:"OUT"`
}

func (c *exportCommand) Run(env *environment) error {
	from, settingsErr := c.From.settings(env)
	engine, err := c.engine()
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

func (c *exportCommand) engine() (export.Engine, error) {
	engine, err := export.Find(c.To)
	if err != nil {
		return engine, fmt.Errorf("--to: %w", err)
	}
	if c.Pixels == nil {
		return engine, nil
	}
	engine, err = engine.WithPixels(*c.Pixels)
	if err != nil {
		return engine, fmt.Errorf("--pixels: %w", err)
	}
	return engine, nil
}

// exportKind knows an earlier export by its first sentence, which names Footfall and the engine. So a script of the user's own is safe.
func exportKind(engine export.Engine, source string) atomicfile.Kind {
	signature, _, _ := strings.Cut(source, ".")
	return atomicfile.Kind{Name: "an export for " + engine.Name(), Extension: engine.Extension(), Matches: atomicfile.StartsWith(signature)}
}
