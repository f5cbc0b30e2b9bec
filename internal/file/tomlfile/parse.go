package tomlfile

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Doc is a parsed file, and the mistakes found in it so far.
type Doc struct {
	Name     string
	Problems Problems

	root       *Node
	text       []byte
	parsed     []byte // the text, with its paths' backslashes turned
	lineStarts []int
}

const (
	maxDepth = 32
	// maxValues bounds the memory of a parsed file, and allows a mesh of a million triangles.
	maxValues = 8_000_000
	// maxTables does the same for tables, each of which costs as much as a dozen numbers.
	maxTables = 400_000
	// maxHeaders is as many as a level has solids, so that one too many needs no parsing.
	maxHeaders = 200_000
	// maxReparsed bounds the bytes that are parsed again in search of a file's other slips.
	maxReparsed = 2 << 20
)

var tooDeep = "brackets are nested over " + strconv.Itoa(maxDepth) + " deep; flatten them"

// checkSize refuses a file by counting its marks, before any memory is spent on it.
func checkSize(text []byte) error {
	values := 0
	for _, mark := range []byte(",=[") { // one of these comes before each value
		values += bytes.Count(text, []byte{mark})
	}
	headers := bytes.Count(text, []byte("\n[["))
	if bytes.HasPrefix(text, []byte("[[")) {
		headers++
	}
	switch {
	case values > maxValues:
		return fmt.Errorf("it has over %d values; put a large mesh in an OBJ or glTF file, and name that with file", maxValues)
	case headers > maxHeaders:
		return fmt.Errorf("it has over %d [[headers]]; use fewer, as with repeat or a mesh", maxHeaders)
	case headers+bytes.Count(text, []byte("{")) > maxTables:
		return fmt.Errorf("it has over %d tables; use fewer, as with repeat or a mesh", maxTables)
	}
	return nil
}

// Parse reads TOML. It fails only on a slip that it cannot read past; other
// mistakes gather in the Doc's Problems.
func Parse(name string, data []byte) (*Doc, error) {
	var slips Problems
	text, err := PlainText(data)
	if err == nil {
		err = checkSize(text)
	}
	if err != nil {
		slips.Merge(Place{File: name}, err)
		return nil, slips
	}
	for reparsed, guessedLine := 0, 0; ; reparsed += len(text) {
		d := &Doc{Name: name, text: text, parsed: leanPaths(text)}
		offset, message := d.parse()
		if message == "" {
			d.Problems = append(slips, d.Problems...)
			return d, nil
		}
		number := d.lineAt(offset)
		start := d.lineStarts[number-1]
		rest, _, _ := bytes.Cut(text[start:], []byte("\n"))
		line := string(bytes.TrimSuffix(rest, []byte("\r")))
		s := slip{message: message + "; check this line for a missing comma, quote or bracket", mended: line}
		if strings.Contains(message, "nested") {
			s.message = tooDeep
		} else if len(line) <= longestLine {
			s = diagnose(line, min(offset-start, len(line)), message)
		}
		if number != guessedLine {
			slips = append(slips, Problem{d.At(number), s.message, s.guessed, s.quoted})
		}
		if s.mended == line || number == guessedLine || len(slips) > mostShown || reparsed+len(text) > maxReparsed {
			return nil, append(slips, d.Problems...).Err()
		}
		if text = slices.Concat(text[:start], []byte(s.mended), text[start+len(line):]); s.guessed {
			guessedLine = number
		}
	}
}

// longestLine is the longest that a person would have typed, and so is worth a diagnosis.
const longestLine = 10_000

// parse builds the tree, and returns where and why the syntax stopped it, if it did.
func (d *Doc) parse() (offset int, message string) {
	d.lineStarts = []int{0}
	for i, c := range d.text {
		if c == '\n' {
			d.lineStarts = append(d.lineStarts, i+1)
		}
	}
	d.root = &Node{kind: tableNode, Line: 1, origin: byHeader}
	var p unstable.Parser
	p.Reset(d.parsed)
	for section := d.root; p.NextExpression(); {
		if e := p.Expression(); e.Kind == unstable.KeyValue {
			d.assign(section, e, 0)
		} else {
			section = d.open(e)
		}
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](p.Error()); ok {
		// The highlight is a slice of the text, so its capacity gives its offset.
		return min(cap(d.parsed)-cap(syntax.Highlight), len(d.parsed)), syntax.Message
	}
	return 0, ""
}

// Text returns the whole file.
func (d *Doc) Text() []byte { return d.text }

// At returns the place of a line.
func (d *Doc) At(line int) Place { return Place{d.Name, line} }

func (d *Doc) lineAt(offset int) int {
	return max(1, sort.SearchInts(d.lineStarts, min(offset, len(d.text)-1)+1))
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
		if depth > maxDepth {
			d.Problems.Addf(d.At(line), "this key has over %d parts; flatten it", maxDepth)
			return &Node{kind: tableNode}, name, line, end
		}
		if next.kind != tableNode {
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
		d.Problems.Addf(d.At(n.Line), "%s", tooDeep)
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
