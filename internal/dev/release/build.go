// Package release makes what users download: an archive for each platform, and the
// browser's folder. One commit and one version of Go always give the same bytes.
package release

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A file is one of an archive's or a folder's.
type file struct {
	name    string
	data    []byte
	program bool
}

// A target is a program of the module at root, for a system and a processor.
type target struct{ root, pkg, os, arch string }

// goTool runs Go with none of the builder's own choices, which would change the bytes.
func (t target) goTool(args ...string) (string, error) {
	var problems bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir = t.root
	cmd.Stderr = &problems
	cmd.Env = append(os.Environ(), "GOOS="+t.os, "GOARCH="+t.arch, "CGO_ENABLED=0",
		"GOFLAGS=-mod=readonly", "GOWORK=off", "GOEXPERIMENT=", "GOAMD64=v1", "GOARM64=v8.0", "GOWASM=")
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s, for %s/%s: %w\n%s", args[0], t.os, t.arch, err, &problems)
	}
	return strings.TrimSpace(string(out)), nil
}

// build returns the program. It has no symbols, which a panic's stack does not need.
func (t target) build() ([]byte, error) {
	dir, err := os.MkdirTemp("", "footfall-release-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }() // the system clears what is left
	path := filepath.Join(dir, "program")
	if _, err := t.goTool("build", "-trimpath", "-ldflags=-s -w", "-o", path, t.pkg); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

// legal returns our licence, and the notices of all that the program links.
func (t target) legal() ([]file, error) {
	licence, err := os.ReadFile(filepath.Join(t.root, "LICENSE"))
	if err != nil {
		return nil, fmt.Errorf("%w; run this from the top of Footfall's source", err)
	}
	notices, err := t.notices()
	return []file{{name: "LICENSE.txt", data: licence}, {name: "NOTICES.txt", data: notices}}, err
}

func writeFolder(dir string, files []file) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, f := range files {
		if err := os.WriteFile(filepath.Join(dir, f.name), f.data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
