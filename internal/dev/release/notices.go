package release

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A linkedPackage is a package of the program, as `go list` describes it.
type linkedPackage struct {
	Dir, ImportPath string
	Module          *struct { // nil in the standard library
		Path, Version, Dir string
		Main               bool
	}
}

var legalName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)(-\w+)?(\.txt|\.md)?$`)

// termsElsewhere lists the terms that are not beside their package or above it.
var termsElsewhere = []struct{ importPrefix, pathInModule string }{
	{"golang.org/x/image/font/gofont/", "font/gofont/ttfs/README"},
	{"github.com/golang/freetype", "licenses/ftl.txt"}, // its LICENSE only offers a choice of two
}

// freeTypeCredit is the notice that the FreeType License asks a program to carry.
const freeTypeCredit = "This software is based in part on the work of the FreeType Team. It uses Freetype-Go under the FreeType License.\n"

// notices gathers the terms of Go, and of each package that is linked.
func (t target) notices() ([]byte, error) {
	paths, err := t.goTerms()
	if err != nil {
		return nil, err
	}
	listing, err := t.goTool("list", "-deps", "-pgo=off", "-json=Dir,ImportPath,Module", t.pkg)
	if err != nil {
		return nil, err
	}
	for decoder := json.NewDecoder(strings.NewReader(listing)); decoder.More(); {
		var p linkedPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, fmt.Errorf("reading go list: %w", err)
		}
		if p.Module == nil || p.Module.Main {
			continue
		}
		terms := termsOver(p.Dir, p.Module.Dir)
		if len(terms) == 0 {
			return nil, fmt.Errorf("%s has no licence file, so it cannot be shipped; use another module", p.ImportPath)
		}
		for _, extra := range termsElsewhere {
			if strings.HasPrefix(p.ImportPath, extra.importPrefix) {
				terms = append(terms, filepath.Join(p.Module.Dir, extra.pathInModule))
			}
		}
		for _, path := range terms {
			paths[p.Module.Path+" "+p.Module.Version+": "+filepath.ToSlash(path[len(p.Module.Dir)+1:])] = path
		}
	}
	return paths.print()
}

// pathsByHeading says where the text under each heading is.
type pathsByHeading map[string]string

func (t target) goTerms() (pathsByHeading, error) {
	env, err := t.goTool("env", "GOROOT", "GOVERSION")
	if err != nil {
		return nil, err
	}
	root, version, _ := strings.Cut(env, "\n")
	paths := pathsByHeading{}
	// Some systems' packages of Go keep the licence one folder up.
	for _, dir := range []string{root, filepath.Dir(root)} {
		for _, path := range termsOver(dir, dir) {
			paths["Go "+version+": "+filepath.Base(path)] = path
		}
		if len(paths) > 0 {
			return paths, nil
		}
	}
	return nil, fmt.Errorf("%s has no LICENSE to ship; build with Go as go.dev gives it out", root)
}

// termsOver returns the legal files from a package's folder up to its module's, since borrowed code keeps its own.
func termsOver(dir, top string) (paths []string) {
	for ; len(dir) >= len(top); dir = filepath.Dir(dir) {
		entries, _ := os.ReadDir(dir) // the caller complains if it gets none
		for _, e := range entries {
			if !e.IsDir() && legalName.MatchString(e.Name()) {
				paths = append(paths, filepath.Join(dir, e.Name()))
			}
		}
		if dir == top {
			break
		}
	}
	return paths
}

func (paths pathsByHeading) print() ([]byte, error) {
	out := []byte("Footfall includes the work of others, under these terms.\n")
	for _, heading := range slices.Sorted(maps.Keys(paths)) {
		text, err := os.ReadFile(paths[heading])
		if err != nil {
			return nil, err
		}
		out = fmt.Appendf(out, "\n\n%s\n%s\n\n%s\n", heading, strings.Repeat("=", len(heading)), bytes.TrimSpace(text))
	}
	if bytes.Contains(out, []byte("github.com/golang/freetype ")) {
		out = append(out, "\n\n"+freeTypeCredit...)
	}
	return out, nil
}
