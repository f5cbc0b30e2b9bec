package tomlfile

import (
	"bytes"
	"slices"
	"testing"
)

func TestEntriesComeAndGoInAnyStyleOfList(t *testing.T) {
	for _, text := range []string{
		"[[page]]\n[[page.pane]]\nn = 1\n\n[[page.pane]]\nn = 2\n[page.pane.set]\nx = 1\n\n[[page]] # kept\n",
		"[[page]]\npane = [{ n = 1 }, { n = 2 }]\n[[page]] # kept\n",
		"[[page]]\r\npane = [\r\n  { n = 1 },\r\n  { n = 2 },\r\n]\r\n[[page]] # kept",
		"page = [{ pane = [{ n = 1 }, { n = 2 }] }, {}] # kept\n",
	} {
		firstPage := func(text []byte) *Table {
			doc, err := Parse("lab.toml", text)
			if err != nil || !bytes.Contains(text, []byte("# kept")) || len(doc.Root().Tables("page")) != 2 {
				t.Fatalf("%v\n%s", err, text)
			}
			return doc.Root().Tables("page")[0]
		}
		check := func(text []byte, want ...float64) {
			var got []float64
			for _, pane := range firstPage(text).Tables("pane") {
				got = append(got, pane.Number("n", 0, Range{Max: 9}))
			}
			if !slices.Equal(got, want) {
				t.Errorf("the entries are %v, want %v, in\n%s", got, want, text)
			}
		}
		check(firstPage([]byte(text)).WithEntry("pane"), 1, 2, 0)
		check(firstPage([]byte(text)).WithoutEntry("pane", 0), 2)
		check(firstPage([]byte(text)).WithoutEntry("pane", 1), 1)
	}
}
