package tomlfile

import (
	"fmt"
	"slices"

	"example.com/footfall/geom"
)

// Table reads the keys of one table. A mistake goes to the Doc's Problems, and
// the reader returns the default, so that reading goes on to find the rest.
type Table struct {
	Doc *Doc

	node  *Node
	key   string // in the outer table
	label string // starts each message, as in "solid 3: "
	asked []string

	outer  *Table
	strays []stray // of the tables within this one
}

// A stray is an unknown key under a [header], which may have been meant for a table outside it.
type stray struct {
	key     string
	problem int // its index in the Doc's Problems
}

// Root returns the file's top level.
func (d *Doc) Root() *Table { return &Table{Doc: d, node: d.root} }

// Node returns a key's value, or nil.
func (t *Table) Node(key string) *Node {
	if !slices.Contains(t.asked, key) {
		t.asked = append(t.asked, key)
	}
	return t.node.child(key)
}

// Has reports whether a key is set.
func (t *Table) Has(key string) bool { return t.Node(key) != nil }

// Unread reports whether a key is set, and nothing has asked for it.
func (t *Table) Unread(key string) bool {
	return t.node.child(key) != nil && !slices.Contains(t.asked, key)
}

// Place returns where a key is, or else where the table starts.
func (t *Table) Place(key string) Place {
	if n := t.node.child(key); n != nil {
		return t.Doc.At(n.Line)
	}
	return t.Doc.At(t.node.Line)
}

// Fail notes a mistake in a key's value, or with no key, in the table as a whole.
func (t *Table) Fail(key string, err error) {
	if key != "" {
		err = fmt.Errorf("%s: %w", key, err)
	}
	t.Doc.Problems.Addf(t.Place(key), "%s%v", t.label, err)
}

// Need notes a mistake if a key is missing.
func (t *Table) Need(key, example string) {
	if !t.Has(key) {
		t.Fail("", fmt.Errorf("%q is missing; add %s = %s", key, key, example))
	}
}

// Get converts a key's value, or returns fallback if it is missing or wrong.
func Get[T any](t *Table, key string, fallback T, convert func(*Node) (T, error)) T {
	n := t.Node(key)
	if n == nil {
		return fallback
	}
	value, err := convert(n)
	if err != nil {
		t.Fail(key, err)
		return fallback
	}
	return value
}

// Number reads a number.
func (t *Table) Number(key string, fallback float64, r Range) float64 {
	return Get(t, key, fallback, func(n *Node) (float64, error) { return n.Number(r) })
}

// Vec reads three numbers.
func (t *Table) Vec(key string, fallback geom.Vec, r Range) geom.Vec {
	return Get(t, key, fallback, func(n *Node) (geom.Vec, error) { return n.Vec(r) })
}

// Choice reads one of several words.
func (t *Table) Choice(key, fallback string, choices ...string) string {
	return Get(t, key, fallback, func(n *Node) (string, error) { return n.Choice(choices) })
}

// Bool reads true or false.
func (t *Table) Bool(key string, fallback bool) bool { return Get(t, key, fallback, (*Node).Bool) }

// Text reads a string.
func (t *Table) Text(key, fallback string) string { return Get(t, key, fallback, (*Node).Text) }

// List reads an array.
func (t *Table) List(key string) []*Node {
	n := t.Node(key)
	if n == nil {
		return nil
	}
	items, err := n.List()
	if err != nil {
		t.Fail(key, err)
	}
	return items
}

// Table reads a table within this one. A missing one reads as empty.
func (t *Table) Table(key string) *Table {
	n := t.Node(key)
	if n != nil && n.kind != tableNode {
		t.Fail(key, fmt.Errorf("%v is not a table; write it as { key = value }", n))
	}
	if n == nil || n.kind != tableNode {
		n = &Node{kind: tableNode, Line: t.node.Line, origin: implied}
	}
	return t.inner(n, key, t.label+key+": ")
}

func (t *Table) inner(n *Node, key, label string) *Table {
	return &Table{
		Doc:   t.Doc,
		node:  n,
		key:   key,
		label: label,
		outer: t,
	}
}

// Tables reads a list of tables.
func (t *Table) Tables(key string) []*Table {
	if n := t.Node(key); n != nil && n.kind == tableNode {
		t.Fail(key, fmt.Errorf("this is one table, not a list of them; write [[%s]] with double brackets", key))
		return nil
	}
	var tables []*Table
	for i, n := range t.List(key) {
		label := fmt.Sprintf("%s%s %d: ", t.label, key, i+1)
		if n.kind != tableNode {
			t.Doc.Problems.Addf(t.Doc.At(n.Line), "%s%v is not a table; write it as { key = value }", label, n)
			continue
		}
		tables = append(tables, t.inner(n, key, label))
	}
	return tables
}

// TablesUpTo is Tables for a list that has a limit. Past that it reads none.
func (t *Table) TablesUpTo(key string, limit int, remedy string) []*Table {
	if n := t.Node(key); n != nil && len(n.items) > limit {
		t.Fail(key, fmt.Errorf("there are %d, and the limit is %d; %s", len(n.items), limit, remedy))
		return nil
	}
	return t.Tables(key)
}

// Done notes every key that nothing has asked for.
func (t *Table) Done() {
	for _, key := range t.node.keys {
		if !t.Unread(key) || t.Doc.Problems.Full() {
			continue
		}
		for outer := t.outer; outer != nil && t.node.origin == byHeader; outer = outer.outer {
			outer.strays = append(outer.strays, stray{key, len(t.Doc.Problems)})
		}
		t.Doc.Problems.Addf(t.Place(key), "%sunknown key %q; %s", t.label, key, Suggest(key, t.asked, "remove it"))
	}
	home := "the top of the file"
	if t.outer != nil {
		home = fmt.Sprint("just under line ", t.node.Line)
	}
	for _, s := range t.strays {
		if slices.Contains(t.asked, s.key) && t.node.child(s.key) == nil {
			t.Doc.Problems[s.problem].Message = fmt.Sprintf("%q does not belong to the [header] above it; move this line to %s", s.key, home)
		}
	}
}

// currentFormat is the newest version of the file formats that this release reads.
const currentFormat = 1

// CheckFormat reads the key "format", and reports whether the file can be read.
func (t *Table) CheckFormat() bool {
	format := t.Number("format", currentFormat, Range{Min: 1, Max: 1e9, Whole: true})
	if format > currentFormat {
		t.Fail("format", fmt.Errorf("%v is newer than this release, which reads %d; update Footfall", format, currentFormat))
	}
	return format <= currentFormat
}

// Setting is a dotted key and the text of its value, for the owner of the settings to judge.
type Setting struct {
	Key, Value string
	File       string
	Line       int
}

// EmptyTable is the Value of a table that holds nothing, which may still be misspelt.
const EmptyTable = "{}"

// maxSettings is several times as many as there are.
const maxSettings = 1000

// Settings returns every value under the keys that nothing has asked for.
func (t *Table) Settings() []Setting {
	var all []Setting
	var walk func(path string, n *Node)
	seen := map[string]*Node{} // "walk.speed" in quotes is another key to TOML, and the same one to us
	walk = func(path string, n *Node) {
		if len(all) == maxSettings {
			t.Doc.Problems.Addf(t.Place(""), "there are over %d settings here; give each only once", maxSettings)
			return
		}
		setting := Setting{Key: path, File: t.Doc.Name, Line: n.Line}
		switch {
		case n.kind != tableNode && seen[path] != nil:
			t.Doc.failRepeated(path, n.Line, seen[path])
		case n.kind != tableNode:
			seen[path] = n
			setting.Value = string(t.Doc.repaired[n.start:n.end])
			all = append(all, setting)
		case len(n.keys) == 0:
			setting.Value = EmptyTable
			all = append(all, setting)
		}
		for _, key := range n.keys {
			walk(path+"."+key, n.child(key))
		}
	}
	for _, key := range t.node.keys {
		if !slices.Contains(t.asked, key) {
			walk(key, t.node.child(key))
		}
	}
	return all
}

// Blank reports whether nothing but the format is set, as in a file that is still being written.
func (t *Table) Blank() bool {
	return !slices.ContainsFunc(t.node.keys, func(key string) bool { return key != "format" })
}

// Keys returns the keys that are set, in the file's order.
func (t *Table) Keys() []string { return t.node.keys }
