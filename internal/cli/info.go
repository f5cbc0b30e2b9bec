package cli

import (
	"runtime"
	"runtime/debug"

	"example.com/footfall/internal/config"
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

const version = "0.1.0"

type versionCommand struct{}

func (versionCommand) Run(env *environment) error {
	commit := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, s := range info.Settings {
			if s.Key == "vcs.revision" {
				commit = "commit " + s.Value[:min(len(s.Value), 12)] + ", "
			}
		}
	}
	env.printf("Footfall %s (%s%s, %s/%s)\n", version, commit, runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return nil
}
