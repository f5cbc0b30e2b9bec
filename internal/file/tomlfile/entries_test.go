package tomlfile

import (
	"bytes"
	"slices"
	"strings"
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

func TestARemovedEntryTakesItsOwnComments(t *testing.T) {
	// Each line that must go starts with a minus.
	for _, marked := range []string{
		"x = 1\n-\n-# The ledge,\n-# out of reach.\n-[[solid]] # high\n-# Its size.\n-n = 1 # wide\n\n# The floor.\n[[solid]]\n",
		"x = 1\r\n-\r\n-# The ledge.\r\n-[[solid]]\r\n-n = 1",
		"# My room.\n-[[solid]]\n-n = 1\n\n[[solid]]\n",
		"x = 1\n# A note.\n-\n-[[solid]]\n-n = 1\n\n[[solid]]\n",
		"x = 1\n# Two steps.\n-[[solid]]\n-n = 1\n[[solid]]\n",
		"x = \"\"\"\n# no comment\"\"\"\n-[[solid]]\n-n = 1\n",
		"solid = [\n-  # The ledge.\n-  { n = 1 }, # high\n  # The floor.\n  { n = 2 },\n]\n",
		"solid = [\n  # Two steps.\n-  { n = 1 }, # the first\n  { n = 2 }, # the second\n]\n",
		"solid = [ # all\n-  # The ledge.\n-  { n = 1 } # high\n]\n",
	} {
		var text, want string
		for line := range strings.Lines(marked) {
			line, goes := strings.CutPrefix(line, "-")
			text += line
			if !goes {
				want += line
			}
		}
		doc, err := Parse("room.toml", []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		if got := string(doc.Root().WithoutEntry("solid", 0)); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
