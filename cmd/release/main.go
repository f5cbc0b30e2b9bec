// Release makes Footfall's downloads. The Makefile runs it from the top of the source.
package main

import (
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"

	"example.com/footfall/internal/dev/release"
)

const out = "dist"

var webFolder = filepath.Join(out, "web")

type distCommand struct {
	Platforms []string `arg:"" optional:"" help:"Such as linux/amd64. With none: all six."`
}

func (c *distCommand) Run() error {
	if len(c.Platforms) == 0 {
		c.Platforms = release.Platforms
	}
	return release.Dist(".", out, c.Platforms, os.Stdout)
}

type webCommand struct{}

func (webCommand) Run() error { return release.Web(".", webFolder, os.Stdout) }

type serveCommand struct {
	Port uint16 `arg:"" help:"0 takes any that is free."`
}

func (c *serveCommand) Run() error { return release.Serve(webFolder, c.Port, os.Stdout) }

func main() {
	var line struct {
		Dist  distCommand  `cmd:"" help:"Write the archives and their checksums."`
		Web   webCommand   `cmd:"" help:"Write the browser's folder."`
		Serve serveCommand `cmd:"" help:"Serve that folder on loopback."`
	}
	ctx := kong.Parse(&line)
	ctx.FatalIfErrorf(ctx.Run())
}
