package rules

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func absolute(t *testing.T, path string) string {
	path, err := filepath.Abs(path)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func temporary(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// This builds the sandbox as it would be with testdata/glide.go and its line in
// movement.Settings, and plays that build through testdata/glide_test.go.
func TestOneFileAndOneLineAddAnAbility(t *testing.T) {
	const start = "type Settings struct {\n"
	const line = "\tGlide GlideSettings `toml:\"glide\"`\n"
	settingsPath := absolute(t, "../../../movement/settings.go")
	settings, err := os.ReadFile(settingsPath)
	if err != nil {
		t.Fatal(err)
	}
	replaced := map[string]string{}
	replaced[absolute(t, "../../../movement/glide.go")] = absolute(t, "testdata/glide.go")
	replaced[settingsPath] = temporary(t, []byte(strings.Replace(string(settings), start, start+line, 1)))
	replaced[absolute(t, "../../ui/app/glide_test.go")] = absolute(t, "testdata/glide_test.go")
	overlay, err := json.Marshal(struct{ Replace map[string]string }{replaced})
	if err != nil {
		t.Fatal(err)
	}
	out := goTool(t, nil, "test", "-pgo=off", "-vet=off", "-v", "-overlay", temporary(t, overlay), "-run", "^TestGlide", "./internal/ui/app")
	if strings.Count(out, "--- PASS") != 2 {
		t.Errorf("the glide's tests did not both run:\n%s", out)
	}
}

func declaresAbility(file *ast.File) bool {
	return slices.ContainsFunc(file.Decls, func(d ast.Decl) bool {
		function, ok := d.(*ast.FuncDecl)
		return ok && function.Name.Name == "declare"
	})
}

func TestTheLibrarysAbilitiesUseOnlyWhatAGameCan(t *testing.T) {
	positions := token.NewFileSet()
	paths, _ := filepath.Glob("../../../movement/*.go")
	var files []*ast.File
	var abilities []string
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(positions, path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
		if declaresAbility(file) {
			abilities = append(abilities, path)
		}
	}
	if len(abilities) < 3 {
		t.Fatalf("found only the abilities %v", abilities)
	}

	// With no importer the check reports errors, but it still resolves the package's own names.
	info := types.Info{Uses: map[*ast.Ident]types.Object{}}
	checker := types.Config{Error: func(error) {}}
	pkg, _ := checker.Check("movement", positions, files, &info)
	for name, object := range info.Uses {
		use := positions.Position(name.Pos())
		elsewhere := object.Pkg() == pkg && positions.Position(object.Pos()).Filename != use.Filename
		if slices.Contains(abilities, use.Filename) && elsewhere && !object.Exported() {
			t.Errorf("%v: a game's ability could not use %s; give Body or State a public method for it", use, name.Name)
		}
	}
}
