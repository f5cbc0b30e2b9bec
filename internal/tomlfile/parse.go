package tomlfile

import (
	"bytes"
	"errors"
	"regexp"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Doc is a parsed file, and the mistakes found in it so far.
type Doc struct {
	Name     string
	Problems Problems

	root       *Node
	text       []byte
	lineStarts []int
}

// maxDepth bounds nesting, which the parser meets with recursion.
const maxDepth = 32

// Parse reads TOML. It fails only where the syntax stops it; other mistakes
// gather in the Doc's Problems.
func Parse(name string, data []byte) (*Doc, error) {
	d := &Doc{Name: name, text: PlainText(data), lineStarts: []int{0}}
	if !bytes.Contains(d.text, []byte("\n")) { // lines that end in a carriage return alone
		d.text = bytes.ReplaceAll(d.text, []byte("\r"), []byte("\n"))
	}
	for i, c := range d.text {
		if c == '\n' {
			d.lineStarts = append(d.lineStarts, i+1)
		}
	}
	d.root = &Node{kind: tableNode, Line: 1, origin: byHeader}
	var p unstable.Parser
	p.Reset(d.text)
	for section := d.root; p.NextExpression(); {
		if e := p.Expression(); e.Kind == unstable.KeyValue {
			d.assign(section, e, 0)
		} else {
			section = d.open(e)
		}
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](p.Error()); ok {
		// The highlight is a slice of the text, so its capacity gives its offset.
		line := d.lineAt(cap(d.text) - cap(syntax.Highlight))
		d.Problems.Addf(d.At(line), "%s", d.explain(line, syntax.Message))
		return nil, d.Problems.Err()
	}
	return d, nil
}

// Text returns the whole file.
func (d *Doc) Text() []byte { return d.text }

// At returns the place of a line.
func (d *Doc) At(line int) Place { return Place{d.Name, line} }

func (d *Doc) lineAt(offset int) int {
	return max(1, sort.SearchInts(d.lineStarts, min(offset, len(d.text)-1)+1))
}

var (
	decimalComma = regexp.MustCompile(`=\s*(-?\d+),(\d+)\s*($|[,}#])`)
	bareWord     = regexp.MustCompile(`=\s*([A-Za-z][\w./-]*)`)
)

// explain adds a remedy to a syntax error, for the slips that people usually make.
func (d *Doc) explain(line int, message string) string {
	text, _, _ := bytes.Cut(d.text[d.lineStarts[line-1]:], []byte("\n"))
	switch {
	case !utf8.Valid(text):
		return "this is not UTF-8 text; save the file as UTF-8"
	case bytes.ContainsAny(text, "“”‘’"):
		return `curly quotes are not TOML; use straight ones (")`
	case bytes.Contains(text, []byte("\u00a0")):
		return "a no-break space is not TOML; type the spaces on this line again"
	case bytes.HasPrefix(text, []byte("```")):
		return "this is a Markdown fence, not TOML; remove the lines of backticks"
	case decimalComma.Match(text):
		m := decimalComma.FindSubmatch(text)
		return "a decimal comma is not TOML; write " + string(m[1]) + "." + string(m[2])
	case strings.Contains(message, "escape"):
		return message + `; write a path with / or in single quotes`
	}
	for _, m := range bareWord.FindAllSubmatch(text, -1) {
		switch word := string(m[1]); {
		case word == "true", word == "false", word == "inf", word == "nan":
		case strings.EqualFold(word, "true"), strings.EqualFold(word, "false"):
			return word + " needs small letters; write " + strings.ToLower(word)
		default:
			return word + ` needs quotes; write "` + word + `"`
		}
	}
	return message + "; check this line and the one before for a missing =, comma, quote or bracket"
}

// descend follows a dotted key to the table that holds its last part.
func (d *Doc) descend(table *Node, key unstable.Iterator, how origin) (parent *Node, name string, line, end int) {
	for depth := 0; key.Next(); depth++ {
		part := key.Node()
		name = strings.ToLower(strings.TrimSpace(string(part.Data)))
		line, end = d.lineAt(int(part.Raw.Offset)), int(part.Raw.Offset+part.Raw.Length)
		if key.IsLast() {
			break
		}
		next := table.child(name)
		if next == nil {
			next = table.add(name, &Node{kind: tableNode, Line: line, origin: how})
		}
		if next.origin == byArrayHeader {
			next = next.items[len(next.items)-1]
		}
		if next.kind != tableNode || depth > maxDepth {
			d.Problems.Addf(d.At(line), "%q is already a value, on line %d; remove one of the two", name, next.Line)
			return &Node{kind: tableNode}, name, line, end
		}
		table = next
	}
	return table, name, line, end
}

// open starts the table of a [header] or a [[header]].
func (d *Doc) open(header *unstable.Node) *Node {
	parent, name, line, end := d.descend(d.root, header.Key(), implied)
	table, old := &Node{kind: tableNode, Line: line, origin: byHeader, end: end}, parent.child(name)
	switch array := header.Kind == unstable.ArrayTable; {
	case old == nil && array:
		parent.add(name, &Node{kind: arrayNode, Line: line, origin: byArrayHeader, items: []*Node{table}})
	case old == nil:
		parent.add(name, table)
	case array && old.origin == byArrayHeader:
		old.items = append(old.items, table)
	case !array && old.origin == implied:
		old.origin, old.end = byHeader, end
		return old
	default:
		d.repeated(name, line, old)
	}
	return table
}

func (d *Doc) assign(table *Node, pair *unstable.Node, depth int) {
	parent, name, line, keyEnd := d.descend(table, pair.Key(), byDottedKey)
	if old := parent.child(name); old != nil {
		d.repeated(name, line, old)
		return
	}
	n := d.value(pair.Value(), line, depth)
	n.Line, n.end = line, int(pair.Raw.Offset+pair.Raw.Length)
	n.start = n.end - len(bytes.TrimLeft(d.text[keyEnd:n.end], " \t="))
	parent.add(name, n)
	table.end = n.end
}

func (d *Doc) repeated(name string, line int, old *Node) {
	d.Problems.Addf(d.At(line), "%q is already set, on line %d; remove one of the two", name, old.Line)
}

func (d *Doc) value(v *unstable.Node, line, depth int) *Node {
	n := &Node{Line: line, text: string(v.Data)}
	if v.Raw.Length > 0 {
		n.Line = d.lineAt(int(v.Raw.Offset))
	}
	if depth > maxDepth {
		d.Problems.Addf(d.At(n.Line), "brackets are nested over %d deep; flatten them", maxDepth)
		return n
	}
	switch v.Kind {
	case unstable.String:
		n.kind = stringNode
	case unstable.Bool:
		n.kind = boolNode
	case unstable.Integer, unstable.Float:
		n.kind, n.number = numberNode, parseNumber(n.text)
	case unstable.Array:
		n.kind = arrayNode
		for items := v.Children(); items.Next(); {
			n.items = append(n.items, d.value(items.Node(), n.Line, depth+1))
		}
	case unstable.InlineTable:
		n.kind = tableNode
		for pairs := v.Children(); pairs.Next(); {
			d.assign(n, pairs.Node(), depth+1)
		}
	}
	return n
}

// parseNumber reads what the parser has passed as a number. One that is too large
// becomes infinite, for a range to refuse.
func parseNumber(text string) float64 {
	if whole, err := strconv.ParseInt(text, 0, 64); err == nil {
		return float64(whole)
	}
	if strings.HasSuffix(text, "nan") {
		text = "nan"
	}
	number, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	if errors.Is(err, strconv.ErrSyntax) {
		number, _ = strconv.ParseFloat("nan", 64)
	}
	return number
}
