package tomlfile

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// An outline finds where each key and value of a file stands, which BurntSushi/toml does not tell.
// It gives each one a Node, and leaves what the value means to a decoder.
type outline struct {
	*Doc
	decoder decoder
}

// build makes the Doc's tree of nodes. It reports false, and notes why, if the text is not TOML.
func (d *Doc) build() bool {
	d.root = &Node{kind: tableNode, Line: 1, origin: byHeader}
	o := outline{Doc: d, decoder: decoder{doc: d}}
	var parser unstable.Parser
	parser.Reset(d.repaired)
	section := d.root
	for !o.decoder.failed && parser.NextExpression() {
		expression := parser.Expression()
		if expression.Kind == unstable.KeyValue {
			o.addPair(section, expression, 0)
		} else {
			section = o.addHeader(expression)
		}
	}
	o.decoder.flush()
	if o.decoder.failed {
		return false
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		// The highlight is a slice of the text, so its capacity gives its offset.
		d.failSyntax(cap(d.repaired)-cap(syntax.Highlight), syntax.Message)
		return false
	}
	return true
}

// A slot is where the last part of a dotted key belongs.
type slot struct {
	table *Node
	name  string
	line  int
	end   int // the offset just past the key
}

// findSlot follows a dotted key down from a table, and makes the tables that it passes through.
// After a mistake the slot is in a table that belongs to nothing.
func (o *outline) findSlot(table *Node, key unstable.Iterator, how origin) slot {
	var s slot
	for depth := 0; key.Next(); depth++ {
		part := key.Node()
		s = slot{
			table: table,
			name:  strings.ToLower(strings.TrimSpace(string(part.Data))),
			line:  o.lineAt(int(part.Raw.Offset)),
			end:   endOf(part),
		}
		if key.IsLast() {
			return s
		}
		next := table.child(s.name)
		if next == nil {
			next = table.add(s.name, &Node{kind: tableNode, Line: s.line, origin: how})
		}
		if next.origin == byArrayHeader {
			next = next.items[len(next.items)-1]
		}
		if depth > maxDepth {
			o.Problems.Addf(o.At(s.line), "this key has over %d parts; flatten it", maxDepth)
			break
		}
		if next.kind != tableNode {
			o.Problems.Addf(o.At(s.line), "%q is already a value, on line %d; remove one of the two", s.name, next.Line)
			break
		}
		table = next
	}
	s.table = &Node{kind: tableNode}
	return s
}

func endOf(n *unstable.Node) int { return int(n.Raw.Offset + n.Raw.Length) }

// addHeader returns the table that a [header] or a [[header]] starts.
func (o *outline) addHeader(header *unstable.Node) *Node {
	s := o.findSlot(o.root, header.Key(), implied)
	table := &Node{kind: tableNode, Line: s.line, origin: byHeader, end: s.end}
	old := s.table.child(s.name)
	isArray := header.Kind == unstable.ArrayTable
	switch {
	case old == nil && isArray:
		s.table.add(s.name, &Node{kind: arrayNode, Line: s.line, origin: byArrayHeader, items: []*Node{table}})
	case old == nil:
		s.table.add(s.name, table)
	case isArray && old.origin == byArrayHeader:
		old.items = append(old.items, table)
	case !isArray && old.origin == implied:
		old.origin = byHeader
		old.end = s.end
		return old
	default:
		o.failRepeated(s.name, s.line, old)
	}
	return table
}

// addPair adds a key = value to a table.
func (o *outline) addPair(table *Node, pair *unstable.Node, depth int) {
	s := o.findSlot(table, pair.Key(), byDottedKey)
	if old := s.table.child(s.name); old != nil {
		o.failRepeated(s.name, s.line, old)
		return
	}
	n := o.nodeOf(pair.Value(), s.line, depth)
	n.Line = s.line
	n.start, n.end = s.end, endOf(pair)
	for n.start < n.end && strings.IndexByte(" \t=", o.text[n.start]) >= 0 {
		n.start++
	}
	s.table.add(s.name, n)
	table.end = n.end
}

func (d *Doc) failRepeated(name string, line int, old *Node) {
	d.Problems.Addf(d.At(line), "%q is already set, on line %d; remove one of the two", name, old.Line)
}

// nodeOf returns the node of a value. The parser gives an array no place, so it takes the line given.
func (o *outline) nodeOf(value *unstable.Node, line, depth int) *Node {
	n := &Node{Line: line}
	if value.Raw.Length > 0 {
		n.Line = o.lineAt(int(value.Raw.Offset))
	}
	switch {
	case depth > maxDepth:
		o.Problems.Addf(o.At(n.Line), "%s", tooDeep)
	case value.Kind == unstable.Array:
		n.kind = arrayNode
		for items := value.Children(); items.Next(); {
			n.items = append(n.items, o.nodeOf(items.Node(), n.Line, depth+1))
		}
	case value.Kind == unstable.InlineTable:
		n.kind = tableNode
		n.start = int(value.Raw.Offset)
		for pairs := value.Children(); pairs.Next(); {
			o.addPair(n, pairs.Node(), depth+1)
		}
		n.end = o.afterBrace(max(n.start, n.end))
	default:
		n.start, n.end = int(value.Raw.Offset), endOf(value)
		n.text = string(o.repaired[n.start:n.end])
		o.decoder.add(n)
	}
	return n
}

// afterBrace returns the end of an inline table, from an offset after its last value. The parser does not give it.
func (o *outline) afterBrace(offset int) int {
	inComment := false
	for ; offset < len(o.text) && (inComment || o.text[offset] != '}'); offset++ {
		inComment = o.text[offset] == '#' || inComment && o.text[offset] != '\n'
	}
	return offset + 1
}
