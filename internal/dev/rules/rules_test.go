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
	"internal/core/panics",
	"geom assets internal/net/link internal/core/faces internal/core/fault internal/file/atomicfile internal/ui/canvas internal/file/watch internal/tool/blind internal/core/drawlist internal/host/clip",
	"collision internal/file/tomlfile internal/run/meter internal/ui/widget",
	"gravity cues internal/file/meshfile internal/host/identity",
	"internal/file/cuepack internal/view/mixer internal/core/tracker",
	"internal/host/speaker",
	"movement",
	"engine internal/dev/testbed internal/net/wire internal/tool/bench",
	"internal/file/levelfile internal/ai/nav internal/ai/crowd",
	"render internal/ai/companion",
	"internal/tuning/config internal/view/anim render/gpu",
	"levels internal/tuning/outcome internal/tuning/preset",
	"internal/tool/export",
	"internal/net/netcode internal/net/quiclink",
	"internal/run/script internal/view/camera internal/view/figure internal/ui/input internal/view/effects",
	"internal/run/film",
	"internal/run/pane internal/run/recording",
	"internal/run/scenario",
	"internal/run/lab",
	"internal/ui/app internal/host/starter",
	"internal/tool/chart",
	"internal/tool/sweep",
	"internal/host/window",
	"internal/host/cli internal/host/browser internal/dev/release",
	"cmd/sandbox cmd/web cmd/release internal/dev/hashes internal/dev/rules",
}

func rowOf(pkg string) int {
	return slices.IndexFunc(rows, func(row string) bool { return slices.Contains(strings.Fields(row), strings.TrimPrefix(pkg, module)) })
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
			if strings.Contains(imported, "hajimehoshi/ebiten") && pkg != module+"internal/host/window" && pkg != module+"render/gpu" || strings.Contains(imported, "/oto/") && pkg != module+"internal/host/speaker" {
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
			"build", "-pgo="+profile, "-gcflags=-S", "./geom", "./collision", "./gravity", "./internal/core/tracker", "./movement", "./engine",
			"./internal/file/levelfile", "./internal/run/script", "./internal/file/meshfile", "./internal/ai/nav", "./internal/ai/companion")
		if !strings.Contains(assembly, "FMULD") {
			t.Fatal("the compiler printed no assembly")
		}
		for _, match := range fused.FindAllStringSubmatch(assembly, -1) {
			t.Errorf("with -pgo=%s, %s is fused", profile, match[1])
		}
	}
}
