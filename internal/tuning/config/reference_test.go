package config_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"example.com/footfall/internal/tuning/config"
)

var rewrite = flag.Bool("rewrite", false, "write docs/settings.md again")

const referenceHead = `# Settings

` + "`make docs` writes this page from the settings' declarations. [Files](files.md#settings) says where they are read from.\n" +
	"One marked S is the simulation's, so over a link only the host changes it. The mobility module gives the defaults of `dash` and `double_jump`.\n"

func TestTheReferencePageIsUpToDate(t *testing.T) {
	var page strings.Builder
	page.WriteString(referenceHead)
	defaults, section := config.Defaults(), "?"
	for _, f := range config.Fields {
		if f.Section() != section {
			section = f.Section()
			fmt.Fprintf(&page, "\n## %s\n\n", cmp.Or(section, "General"))
			if f.Kind == config.Bound {
				fmt.Fprintf(&page, "Each takes up to three of: %s.\n\n", strings.Join(f.Choices, " "))
			}
			page.WriteString("| Setting | Default | Takes | | Meaning |\n|---|---|---|---|---|\n")
		}
		fmt.Fprintf(&page, "| `%s` | `%s` | %s | %s | %s |\n", f.Key, f.Format(f.Get(&defaults)), f.Accepts(), map[config.Scope]string{config.Simulation: "S"}[f.Scope], f.Help)
	}
	const path = "../../../docs/settings.md"
	if *rewrite {
		if err := os.WriteFile(path, []byte(page.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if written, err := os.ReadFile(path); err != nil || string(written) != page.String() {
		t.Errorf("docs/settings.md is stale; run make docs (%v)", err)
	}
}
