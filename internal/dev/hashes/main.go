// Hashes prints the hash of every run in some scenario and lab files. It has none of
// the sandbox's window, sound or network, so it builds quickly for any processor and
// runs under Node. The script .ci/same-bits compares what it prints.
package main

import (
	"fmt"
	"log"
	"os"

	"example.com/footfall/internal/run/lab"
	"example.com/footfall/internal/run/workspace"
	"example.com/footfall/internal/tuning/config"
)

func main() {
	var defaults config.Sources
	for _, file := range os.Args[1:] {
		l, err := lab.Open(file)
		if err == nil {
			err = workspace.Of(defaults, l, 0).CheckLab()
		}
		if err != nil {
			log.Fatal(err)
		}
		for number, page := range l.Pages {
			if page.Limits().TakeOver != nil { // which is only shown, and never simulated
				continue
			}
			for pane := range page.Panes {
				result := page.Run(workspace.Of(defaults, l, number).Settings(pane))
				fmt.Printf("%s:%d %s %s\n", file, number+1, lab.Letter(pane), result.Summary.Hash)
			}
		}
	}
}
