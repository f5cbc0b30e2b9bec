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

// A package imports only from rows above its own.
var rows = []string{
	"internal/panics",
	"geom assets internal/link internal/faces internal/fault internal/atomicfile internal/canvas internal/watch internal/blind internal/drawlist internal/clip",
	"collision internal/tomlfile internal/meter internal/ui",
	"gravity cues internal/meshfile internal/identity",
	"internal/library internal/mixer internal/tracker",
	"internal/speaker",
	"movement",
	"engine internal/testbed internal/wire internal/bench",
	"internal/levelfile internal/nav internal/crowd",
	"render internal/companion",
	"internal/config internal/anim render/gpu",
	"levels internal/outcome internal/preset",
	"internal/export",
	"internal/netcode internal/quiclink",
	"internal/script internal/camera internal/figure internal/input internal/effects",
	"internal/film",
	"internal/pane internal/recording",
	"internal/scenario",
	"internal/lab",
	"internal/app internal/starter",
	"internal/chart",
	"internal/sweep",
	"internal/window",
	"internal/cli internal/browser internal/release",
	"cmd/sandbox cmd/web cmd/release internal/hashes internal/rules",
}

func rowOf(pkg string) int {
	return slices.IndexFunc(rows, func(row string) bool { return slices.Contains(strings.Fields(row), strings.TrimPrefix(pkg, module)) })
}

func goTool(t *testing.T, env []string, args ...string) string {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Env = "../..", append(os.Environ(), env...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func TestImportsOnlyGoUp(t *testing.T) {
	list := []string{"list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./..."}
	for line := range strings.Lines(goTool(t, nil, list...) + goTool(t, []string{"GOOS=js", "GOARCH=wasm"}, list...)) {
		pkg, imports, _ := strings.Cut(line, " ")
		if !strings.HasPrefix(pkg, module) {
			continue // a note about a download
		}
		if rowOf(pkg) < 0 {
			t.Errorf("%s is in no row", pkg)
		}
		for imported := range strings.FieldsSeq(imports) {
			if strings.HasPrefix(imported, module) && rowOf(imported) >= rowOf(pkg) {
				t.Errorf("%s imports %s, which is not above it", pkg, imported)
			}
			if strings.Contains(imported, "hajimehoshi/ebiten") && pkg != module+"internal/window" && pkg != module+"render/gpu" || strings.Contains(imported, "/oto/") && pkg != module+"internal/speaker" {
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
	}
}

// A fused multiply and add rounds once instead of twice, and only some processors
// have one. The cure is to wrap the product in float64(...).
func TestTheSimulationHasNoFusedArithmetic(t *testing.T) {
	fused := regexp.MustCompile(`\((\S+\.go:\d+)\)\s+V?FN?M(?:ADD|SUB)`)
	// The sandbox's profile inlines more, which can bring a product to a sum.
	for _, profile := range []string{"off", "cmd/sandbox/default.pgo"} {
		assembly := goTool(t, []string{"GOARCH=arm64", "GOOS=linux", "CGO_ENABLED=0"},
			"build", "-pgo="+profile, "-gcflags=-S", "./geom", "./collision", "./gravity", "./internal/tracker", "./movement", "./engine",
			"./internal/levelfile", "./internal/script", "./internal/meshfile", "./internal/nav", "./internal/companion")
		if !strings.Contains(assembly, "FMULD") {
			t.Fatal("the compiler printed no assembly")
		}
		for _, match := range fused.FindAllStringSubmatch(assembly, -1) {
			t.Errorf("with -pgo=%s, %s is fused", profile, match[1])
		}
	}
}
