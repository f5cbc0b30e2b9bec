//go:build js

// Web is the sandbox for a browser. It leaves out the command line and the network, which a page cannot use.
package main

import "example.com/footfall/internal/host/browser"

func main() { browser.Main() }
