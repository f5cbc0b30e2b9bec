// Command write saves the courier, the sandbox's own skinned character, as the GLB file that it is given.
package main

import (
	"log"
	"os"

	"example.com/footfall/internal/dev/courier"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: write FILE.glb")
	}
	if err := os.WriteFile(os.Args[1], courier.Export{}.GLB(), 0o644); err != nil {
		log.Fatal(err)
	}
}
