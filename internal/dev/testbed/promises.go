package testbed

import (
	"os"
	"slices"
	"strings"
	"testing"
)

// Promised compares some lines with a file of them. One that has gone is a break. A new one must
// be added to the file on purpose, which FOOTFALL_PROMISE does; nothing ever takes one out.
func Promised(t *testing.T, path string, lines []string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var promised []string
	for line := range strings.Lines(string(text)) {
		if promised = append(promised, strings.TrimSpace(line)); !slices.Contains(lines, promised[len(promised)-1]) {
			t.Errorf("%s promises this, and it has gone or changed: %s", path, line)
		}
	}
	added := slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(promised, line) })
	switch {
	case len(added) == 0:
	case os.Getenv("FOOTFALL_PROMISE") == "":
		t.Errorf("%s lacks these; hide them, or run `make api` to promise them for good:\n%s", path, strings.Join(added, "\n"))
	default:
		all := slices.Compact(slices.Sorted(slices.Values(append(promised, added...))))
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
