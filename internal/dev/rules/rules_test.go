// Package rules has the tests that hold the whole module to its design.
package rules

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "example.com/footfall/"

// mayImport gives, for each folder of internal/, the others that it may import. The library's
// public packages count as one folder, which any may import, as any may core.
var mayImport = map[string]string{
	"library": "file tuning",
	"core":    "",
	"file":    "",
	"tuning":  "file",
	"ai":      "",
	"net":     "",
	"run":     "ai file net tuning view",
	"view":    "ai file net run tuning",
	"tool":    "file run tuning ui",
	"ui":      "ai file run tool tuning view",
	"host":    "ai file net run tool tuning ui view",
	"dev":     "file host run tuning",
	"cmd":     "dev host",
}

// onlyImporters gives, for some packages, the start of the path of every one that may import them.
var onlyImporters = map[string][]string{
	"github.com/hajimehoshi/ebiten": {"internal/host/window", "render/gpu"},
	"github.com/ebitengine/oto":     {"internal/host/speaker"},
	"gonum.org/v1/plot":             {"internal/tool/"},
	// Whatever shows a run reads its frames, and never a simulation.
	module + "internal/run/source":  {"internal/run/"},
	module + "internal/net/netcode": {"internal/run/", "internal/net/"},
}

func folderOf(pkg string) string {
	switch parts := strings.Split(strings.TrimPrefix(pkg, module), "/"); parts[0] {
	case "internal":
		return parts[1]
	case "cmd":
		return "cmd"
	}
	return "library"
}

func goTool(t *testing.T, env []string, args ...string) string {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = "../../..", append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func TestImportsFollowTheDesign(t *testing.T) {
	list := []string{"list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./..."}
	for line := range strings.Lines(goTool(t, nil, list...) + goTool(t, []string{"GOOS=js", "GOARCH=wasm"}, list...)) {
		pkg, imports, _ := strings.Cut(line, " ")
		if !strings.HasPrefix(pkg, module) {
			continue // a note about a download
		}
		folder := folderOf(pkg)
		others, known := mayImport[folder]
		if !known {
			t.Errorf("%s is in no folder of the design", pkg)
		}
		allowed := append(strings.Fields(others), folder, "library", "core")
		for imported := range strings.FieldsSeq(imports) {
			if strings.HasPrefix(imported, module) && !slices.Contains(allowed, folderOf(imported)) || isBarred(pkg, imported) {
				t.Errorf("%s may not import %s", pkg, imported)
			}
		}
	}
}

func isBarred(pkg, imported string) bool {
	for guarded, importers := range onlyImporters {
		if strings.HasPrefix(imported, guarded) {
			return !slices.ContainsFunc(importers, func(start string) bool { return strings.HasPrefix(pkg, module+start) })
		}
	}
	return false
}

// A fused multiply and add rounds once instead of twice, and only some processors
// have one. The cure is to wrap the product in float64(...).
func TestTheSimulationHasNoFusedArithmetic(t *testing.T) {
	fused := regexp.MustCompile(`\((\S+\.go:\d+)\)\s+V?FN?M(?:ADD|SUB)`)
	firstLine := regexp.MustCompile(`\S+\.go:\d+`)
	// The sandbox's profile inlines more, which can bring a product to a sum.
	for _, profile := range []string{"off", "cmd/sandbox/default.pgo"} {
		assembly := goTool(t, []string{"GOARCH=arm64", "GOOS=linux", "CGO_ENABLED=0"},
			"build", "-pgo="+profile, "-gcflags=-S", "./geom", "./collision", "./gravity", "./internal/core/tracker", "./movement", "./engine",
			"./internal/file/levelfile", "./internal/run/script", "./internal/file/meshfile",
			"./internal/file/mapfile", "./internal/file/tiledfile", "./internal/file/ldtkfile", "./internal/file/quakefile",
			"./internal/ai/traverse", "./internal/ai/nav", "./internal/ai/companion", "./internal/ai/reach")
		if !strings.Contains(assembly, "FMULD") {
			t.Fatal("the compiler printed no assembly")
		}
		for function := range strings.SplitSeq(assembly, " STEXT ") {
			if strings.Contains(firstLine.FindString(function), "meshfile/rigged") { // a character is only drawn
				continue
			}
			for _, match := range fused.FindAllStringSubmatch(function, -1) {
				t.Errorf("with -pgo=%s, %s is fused", profile, match[1])
			}
		}
	}
}
