package cli

import (
	"fmt"
	"slices"

	"example.com/footfall/internal/file/tomlfile"
)

type helpCommand struct {
	Command string `arg:"" optional:"" help:"The command to describe."`
}

// show prints what --help would, and returns the exit status.
func (c *helpCommand) show(env *environment) int {
	switch {
	case c.Command == "":
		return Main([]string{"--help"}, env.stdout, env.stderr)
	case slices.Contains(env.commands, c.Command):
		return Main([]string{c.Command, "--help"}, env.stdout, env.stderr)
	}
	remedy := tomlfile.Suggest(c.Command, env.commands, "`sandbox help` lists them")
	env.warn(fmt.Sprintf("sandbox: %q is not a command; %s", c.Command, remedy))
	return badInput
}
