package tomlfile

import (
	"bytes"
	"slices"
	"strings"
)

// With returns the file's text with a key of one or two parts set to a value,
// which is TOML. Everything else stays as it was written, comments included.
func (d *Doc) With(key, value string) []byte {
	sectionName, name, dotted := strings.Cut(key, ".")
	section := d.root.child(sectionName)
	old := d.root.child(key)
	if old == nil && dotted && section != nil {
		old = section.child(name)
	}
	switch {
	case old != nil:
		return slices.Concat(d.text[:old.start], []byte(value), d.text[old.end:])
	case !dotted:
		return d.withLine(d.root, key+" = "+value)
	case section == nil || section.origin == implied:
		end := &Node{end: len(d.text)}
		return d.withLine(end, d.newline()+"["+sectionName+"]"+d.newline()+name+" = "+value)
	case section.origin == byHeader:
		return d.withLine(section, name+" = "+value)
	case section.origin == byDottedKey:
		return d.withLine(d.root, key+" = "+value)
	}
	pair := " " + name + " = " + value
	if len(section.keys) > 0 {
		pair += ","
	}
	return slices.Concat(d.text[:section.start+1], []byte(pair), d.text[section.start+1:])
}

// withLine inserts a line after the last one of a table.
func (d *Doc) withLine(table *Node, line string) []byte {
	at := table.end
	line += d.newline()
	if rest := bytes.IndexByte(d.text[at:], '\n'); at > 0 && rest >= 0 {
		at += rest + 1
	} else if at > 0 {
		if at = len(d.text); d.text[at-1] != '\n' {
			line = d.newline() + line
		}
	}
	return slices.Concat(d.text[:at], []byte(line), d.text[at:])
}

func (d *Doc) newline() string {
	if bytes.Contains(d.text, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}
