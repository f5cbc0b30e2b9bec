package cli

import (
	"errors"
	"fmt"
	"strings"

	"example.com/footfall/internal/file/atomicfile"
	"example.com/footfall/internal/tool/export"
	"example.com/footfall/internal/tuning/config"
)

type exportCommand struct {
	To     string `required:"" help:"godot, unreal or unity." placeholder:"ENGINE"`
	Output string `short:"o" help:"Save the code, in place of printing it." placeholder:"OUT"`
}

func (c *exportCommand) Run(env *environment) error {
	sources, settingsErr := env.checkedSources()
	engine, err := export.Find(c.To)
	if err != nil {
		err = fmt.Errorf("--to: %w", err)
	}
	if err := errors.Join(settingsErr, err); err != nil {
		return err
	}
	source, err := engine.Write(config.Resolve(sources.Around()...))
	if err != nil {
		return err
	}
	out := output(c.Output, exportKind(strings.ToLower(strings.TrimSpace(c.To)), source))
	if err := checkOutputs(env.inputs(sources), out); err != nil {
		return err
	}
	return env.deliver(out, source)
}

// exportKind knows an earlier export by its first sentence, which names Footfall and the engine. So a script of the user's own is safe.
func exportKind(engine, source string) atomicfile.Kind {
	signature, _, _ := strings.Cut(source, ".")
	extensions := map[string]string{"godot": ".gd", "unity": ".cs", "unreal": ".cpp"}
	return atomicfile.Kind{Name: "an export for " + engine, Extension: extensions[engine], Matches: atomicfile.StartsWith(signature)}
}
