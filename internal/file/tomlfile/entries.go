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

// WithoutEntry returns the file's text less one entry of a list of tables, and the comments about it.
func (t *Table) WithoutEntry(key string, index int) []byte {
	d, list := t.Doc, t.node.child(key)
	entry := list.items[index]
	lines := slices.Collect(bytes.Lines(d.text))
	nextStarts := 0
	if index+1 < len(list.items) {
		nextStarts = d.firstLineOf(list.items[index+1])
	}
	if list.origin == byArrayHeader {
		return withoutLines(lines, d.firstLineOf(entry), nextStarts, func(line int) bool { return entry.takesLine(d, line) })
	}
	before, after := d.text[:entry.start], bytes.TrimLeft(d.text[entry.end:], " \t")
	after = bytes.TrimLeft(bytes.TrimPrefix(after, []byte(",")), " \t")
	first, last := d.lineAt(entry.start), d.lineAt(entry.end)
	restOfLine, _, _ := bytes.Cut(after, []byte("\n"))
	if !isBlank(before[d.lineStarts[first-1]:]) || !isBlank(restOfLine) && restOfLine[0] != '#' { // it shares a line
		return slices.Concat(before, after)
	}
	return withoutLines(lines, first, nextStarts, func(line int) bool { return line >= first && line <= last })
}

func (d *Doc) firstLineOf(entry *Node) int {
	if entry.isWrittenWhole() {
		return d.lineAt(entry.start)
	}
	return entry.Line
}

// withoutLines joins a file's lines, less those that an entry takes from its first on, and the comments among and
// just above them. Lines are counted from 1. A comment that opens the file stays. So does one that heads a group,
// which is known by the next entry starting straight after this one.
func withoutLines(lines [][]byte, first, nextStarts int, takes func(line int) bool) []byte {
	last := first
	for line := first; line <= len(lines); line++ {
		if takes(line) {
			last = line
		} else if !isBlank(lines[line-1]) && !isComment(lines[line-1]) {
			break
		}
	}
	top := first
	for top > 1 && isComment(lines[top-2]) {
		top--
	}
	if top == 1 || nextStarts == last+1 {
		top = first
	}
	if top > 1 && isBlank(lines[top-2]) && (last == len(lines) || isBlank(lines[last])) {
		top-- // or two gaps would meet
	}
	kept := slices.Concat(lines[:top-1]...)
	for line := last + 1; line <= len(lines); line++ {
		if !takes(line) { // a table of the entry's own may come after another list
			kept = append(kept, lines[line-1]...)
		}
	}
	return kept
}

func isBlank(line []byte) bool { return len(bytes.TrimSpace(line)) == 0 }

// isComment reports whether a line is only a comment, and not the end of a string of several lines.
func isComment(line []byte) bool {
	endsString := bytes.Contains(line, []byte(`"""`)) || bytes.Contains(line, []byte("'''"))
	return bytes.HasPrefix(bytes.TrimSpace(line), []byte("#")) && !endsString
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
