package levelfile

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"example.com/footfall/internal/file/mapfile"
	"example.com/footfall/internal/file/tomlfile"
)

var rewrite = flag.Bool("rewrite", false, "write the tables of docs/files.md again")

func TestTheReferenceTablesAreUpToDate(t *testing.T) {
	const path = "../../../docs/files.md"
	written, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	page := withTable(t, string(written), "level", levelKeys)
	for _, k := range levelKeys {
		if k.form == listForm {
			page = withTable(t, page, k.name, k.inner)
		}
	}
	page = withTable(t, page, "`[map]` table", mapKeys(new(mapfile.Options)))
	if *rewrite {
		err = os.WriteFile(path, []byte(page), 0o600)
	} else if page != string(written) {
		t.Error("docs/files.md is stale; run make docs")
	}
	if err != nil {
		t.Fatal(err)
	}
}

// withTable returns the page with one table written again from its keys.
func withTable(t *testing.T, page, owner string, keys []key) string {
	heading := "| Key of a " + owner + " |"
	old := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(heading) + `.*\n(\|.*\n)*`)
	if !old.MatchString(page) {
		t.Errorf("docs/files.md needs a line that starts %q", heading)
	}
	return old.ReplaceAllLiteralString(page, heading+" Takes | Default | Meaning |\n|---|---|---|---|\n"+rowsOf("", keys))
}

func rowsOf(prefix string, keys []key) string {
	var rows strings.Builder
	for _, k := range keys {
		name := "`" + prefix + k.name + "`"
		if k.shapes != nil {
			name += " (" + strings.Join(k.shapes, ", ") + ")"
		}
		fmt.Fprintf(&rows, "| %s | %s | %s | %s |\n", name, describeValues(k), describeDefault(k), k.help)
		if k.form == tableForm {
			rows.WriteString(rowsOf(prefix+k.name+".", k.inner))
		}
	}
	return rows.String()
}

func describeValues(k key) string {
	switch {
	case k.limits == nil:
		return k.accepts
	case *k.limits == tomlfile.Coordinate:
		return k.accepts + ", in m"
	}
	limits := strings.Replace(strings.TrimSpace(k.limits.String()+" "+k.limits.Unit), " °", "°", 1)
	if k.limits.Whole {
		limits += ", whole"
	}
	return strings.TrimPrefix(k.accepts+", "+limits, ", ")
}

func describeDefault(k key) string {
	if k.example != "" {
		return "Required"
	}
	if k.current == nil {
		return ""
	}
	return k.current()
}
