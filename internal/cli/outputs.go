package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// protect refuses outputs that would overwrite an input or one another. A TOML
// file is always someone's work, even one that this run does not read.
func protect(inputs []string, outputs ...string) error {
	outputs = slices.DeleteFunc(outputs, func(path string) bool { return path == "" })
	for i, output := range outputs {
		same := func(other string) bool { return sameFile(output, other) }
		switch {
		case slices.ContainsFunc(inputs, same), strings.EqualFold(filepath.Ext(output), ".toml"):
			return fmt.Errorf("%s: this would overwrite a file of yours; choose another name for the output", output)
		case slices.ContainsFunc(outputs[:i], same):
			return fmt.Errorf("%s: two outputs have this name; give each its own", output)
		}
	}
	return nil
}

// protectNew refuses any output that exists already.
func protectNew(output string) error {
	if _, err := os.Lstat(output); err == nil {
		return fmt.Errorf("%s exists already; choose another name, or remove it", output)
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA != nil || errB != nil {
		return filepath.Clean(a) == filepath.Clean(b)
	}
	return infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
}
