package tomlfile

import (
	"bytes"
	"slices"
)

// WithEntry returns the file's text with an empty table added to the end of one of the table's lists of
// tables, in the style of that list. Everything else stays as it was written.
func (t *Table) WithEntry(key string) []byte {
	d, list := t.Doc, t.node.child(key)
	switch {
	case list == nil && t.node.origin != byHeader:
		return t.With(key, "[{}]")
	case list == nil:
		return d.withLineAfter(t.node.lastOffset(d), d.newline()+"[["+t.headerOf(key)+"]]")
	case list.origin == byArrayHeader:
		return d.withLineAfter(list.lastOffset(d), d.newline()+"[["+t.headerOf(key)+"]]")
	case len(list.items) == 0:
		return t.With(key, "[{}]")
	}
	last := list.items[len(list.items)-1]
	separator := ", "
	if lineStart := bytes.LastIndexByte(d.text[:last.start], '\n') + 1; lineStart > list.start { // an entry to a line
		separator = "," + d.newline() + string(indentOf(d.text[lineStart:]))
	}
	return slices.Concat(d.text[:last.end], []byte(separator+"{}"), d.text[last.end:])
}

// WithoutEntry returns the file's text less one entry of a list of tables. Comments on lines of their own stay.
func (t *Table) WithoutEntry(key string, index int) []byte {
	d, list := t.Doc, t.node.child(key)
	entry := list.items[index]
	if list.origin == byArrayHeader {
		var kept []byte
		for i, line := range slices.Collect(bytes.Lines(d.text)) {
			if !entry.takesLine(d, i+1) {
				kept = append(kept, line...)
			}
		}
		return kept
	}
	before, after := d.text[:entry.start], bytes.TrimLeft(d.text[entry.end:], " \t")
	after = bytes.TrimLeft(bytes.TrimPrefix(after, []byte(",")), " \t")
	// An entry that had a line to itself takes the line with it.
	lineStart := bytes.LastIndexByte(before, '\n') + 1
	if rest, endsLine := bytes.CutPrefix(after, []byte(d.newline())); endsLine && len(bytes.TrimSpace(before[lineStart:])) == 0 {
		return slices.Concat(before[:lineStart], rest)
	}
	return slices.Concat(before, after)
}

func indentOf(line []byte) []byte { return line[:len(line)-len(bytes.TrimLeft(line, " \t"))] }

// headerOf returns what a header calls one of the table's keys, as in page.pane.
func (t *Table) headerOf(key string) string {
	if t.outer == nil {
		return key
	}
	return t.outer.headerOf(t.key) + "." + key
}

// isWrittenWhole reports whether a value is written in one piece, after its key.
func (n *Node) isWrittenWhole() bool { return n.origin == inline }

// parts returns a table's values, or a list's.
func (n *Node) parts() []*Node {
	parts := slices.Clone(n.items)
	for _, key := range n.keys {
		parts = append(parts, n.child(key))
	}
	return parts
}

// lastOffset returns an offset within the last line that holds any part of a value.
func (n *Node) lastOffset(d *Doc) int {
	if n.isWrittenWhole() {
		return n.end
	}
	last := n.end
	if n.origin == byHeader && n.Line > 0 {
		last = max(last, d.lineStarts[n.Line-1]+1)
	}
	for _, part := range n.parts() {
		last = max(last, part.lastOffset(d))
	}
	return last
}

// takesLine reports whether a line of the file, counted from 1, holds a part of a value or one of its headers.
func (n *Node) takesLine(d *Doc, line int) bool {
	if n.isWrittenWhole() {
		return line >= n.Line && d.lineStarts[line-1] < n.end
	}
	return n.origin == byHeader && line == n.Line || slices.ContainsFunc(n.parts(), func(part *Node) bool { return part.takesLine(d, line) })
}

// Without returns the file's text less one of the table's keys, which must be set and not be a table under a header.
func (t *Table) Without(key string) []byte {
	d, value := t.Doc, t.node.child(key)
	if t.node.origin != inline {
		lineEnd := len(d.text)
		if i := bytes.IndexByte(d.text[value.end:], '\n'); i >= 0 {
			lineEnd = value.end + i + 1
		}
		return slices.Concat(d.text[:d.lineStarts[value.Line-1]], d.text[lineEnd:])
	}
	separator := bytes.LastIndexAny(d.text[:value.start], "{,")
	if d.text[separator] == ',' {
		return slices.Concat(d.text[:separator], d.text[value.end:])
	}
	return slices.Concat(d.text[:separator+1], bytes.TrimPrefix(bytes.TrimLeft(d.text[value.end:], " \t"), []byte(",")))
}
