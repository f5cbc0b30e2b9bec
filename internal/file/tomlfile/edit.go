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
	if !dotted || d.root.child(key) != nil {
		return d.Root().With(key, value)
	}
	section := d.root.child(sectionName)
	if section == nil || section.origin == implied && section.child(name) == nil {
		header := d.newline() + "[" + sectionName + "]" + d.newline()
		return d.withLineAfter(len(d.text), header+name+" = "+value)
	}
	return d.Root().Table(sectionName).With(name, value)
}

// With returns the file's text with one of the table's keys set to a value, which is TOML.
// A new key is added in the style of the table. Everything else stays as it was written.
func (t *Table) With(key, value string) []byte {
	d := t.Doc
	if old := t.node.child(key); old != nil {
		return slices.Concat(d.text[:old.start], []byte(value), d.text[old.end:])
	}
	switch t.node.origin {
	case byHeader:
		return d.withLineAfter(t.node.end, key+" = "+value)
	case inline:
		pair := " " + key + " = " + value
		if len(t.node.keys) > 0 {
			pair += ","
		}
		inside := t.node.start + len("{")
		return slices.Concat(d.text[:inside], []byte(pair), d.text[inside:])
	default: // the table has no place of its own, so the key joins the one outside it
		return t.outer.With(t.key+"."+key, value)
	}
}

// withLineAfter inserts a line after the one that holds an offset, or for 0, at the top of the file.
func (d *Doc) withLineAfter(offset int, line string) []byte {
	line += d.newline()
	toLineEnd := bytes.IndexByte(d.text[offset:], '\n')
	switch {
	case offset == 0:
	case toLineEnd >= 0:
		offset += toLineEnd + 1
	default:
		offset = len(d.text)
		if !bytes.HasSuffix(d.text, []byte("\n")) {
			line = d.newline() + line
		}
	}
	return slices.Concat(d.text[:offset], []byte(line), d.text[offset:])
}

func (d *Doc) newline() string {
	if bytes.Contains(d.text, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

// WithPath is With for a key within tables within this one, which are added if they are missing.
func (t *Table) WithPath(path []string, value string) []byte {
	if whole := strings.Join(path, "."); t.node.child(whole) != nil || t.node.child(path[0]) == nil || len(path) == 1 {
		return t.With(whole, value)
	}
	return t.Table(path[0]).WithPath(path[1:], value)
}
