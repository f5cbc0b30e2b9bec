// Sandbox is Footfall's program: a wind tunnel for character movement.
package main

import (
	"os"

	"example.com/footfall/internal/host/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr)) }
