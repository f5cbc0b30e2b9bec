package tomlfile

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
)

// A decoder has BurntSushi/toml decode a file's values, a batch at a time.
//
// The library is not given the file whole. It would take [[solid]] and [[Solid]] for two lists, and
// it copies a table's full name for each of its keys, so that its time can grow with the square of the file.
type decoder struct {
	doc     *Doc
	waiting []*Node
	failed  bool
}

// batchSize spreads the cost of starting the library over many values, in little memory.
const batchSize = 1024

// add queues a node whose text is still as the file spells it.
func (d *decoder) add(n *Node) {
	d.waiting = append(d.waiting, n)
	if len(d.waiting) == batchSize {
		d.flush()
	}
}

// flush decodes the nodes that are waiting, and notes the first that is not TOML.
func (d *decoder) flush() {
	batch := d.waiting
	d.waiting = d.waiting[:0]
	if d.failed || decode(batch) == nil {
		return
	}
	for _, n := range batch { // one at a time, to find which it was
		if syntax, ok := errors.AsType[toml.ParseError](decode([]*Node{n})); ok {
			d.doc.failSyntax(n.start, syntax.Message)
			d.failed = true
			return
		}
	}
}

// decode gives each node its kind and value. After an error it has changed none.
func decode(nodes []*Node) error {
	var list strings.Builder
	list.WriteString("values = [")
	for _, n := range nodes {
		list.WriteString(respellHuge(n.text))
		list.WriteString(",")
	}
	list.WriteString("]")
	var decoded map[string]any
	if _, err := toml.Decode(list.String(), &decoded); err != nil {
		return err
	}
	values, _ := decoded["values"].([]any)
	for i, value := range values {
		nodes[i].set(value)
	}
	return nil
}

// set stores a decoded value. All but a string keep their spelling, for messages.
func (n *Node) set(value any) {
	switch value := value.(type) {
	case string:
		n.kind = stringNode
		n.text = value
	case int64:
		n.kind = numberNode
		n.number = float64(value)
	case float64:
		n.kind = numberNode
		n.number = value
	case bool:
		n.kind = boolNode
		n.isTrue = value
	default:
		n.kind = dateNode
	}
}

// respellHuge writes a number that overflows 64 bits as a float or as inf. The library would
// refuse it, but that is for the key's range to do, and a gravity field's range has no end.
func respellHuge(spelling string) string {
	const safeDigits = 18
	mayOverflow := len(spelling) > safeDigits || strings.ContainsAny(spelling, "eE")
	if !mayOverflow || !strings.ContainsAny(spelling[:1], "+-0123456789") {
		return spelling
	}
	x, _ := strconv.ParseFloat(spelling, 64) // it is infinite after an overflow, and 0 after any other error
	if math.Abs(x) < math.MaxInt64 {
		return spelling
	}
	return FormatNumber(x)
}
