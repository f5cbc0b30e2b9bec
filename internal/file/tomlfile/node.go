package tomlfile

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"example.com/footfall/geom"
)

// Node is a value in a file. Its methods convert it, or say why they cannot.
type Node struct {
	Line int

	kind   nodeKind
	origin origin
	isTrue bool
	number float64
	text   string // a string's value, or how any other single value is spelt
	items  []*Node
	keys   []string // a table's, in the file's order
	values map[string]*Node

	// The value's bytes in the file. A table under a header has only an end, which is that of its last key's value.
	start, end int
}

type nodeKind uint8

const (
	dateNode nodeKind = iota
	stringNode
	numberNode
	boolNode
	arrayNode
	tableNode
)

// origin is how a table came to be, which decides how a key is added to it.
type origin uint8

const (
	inline origin = iota
	byHeader
	byArrayHeader
	byDottedKey
	implied // by a header further down, as [a.b] implies a
)

func (n *Node) child(key string) *Node { return n.values[key] }

func (n *Node) add(key string, value *Node) *Node {
	if n.values == nil {
		n.values = map[string]*Node{}
	}
	n.keys = append(n.keys, key)
	n.values[key] = value
	return value
}

// String describes the value for a message.
func (n *Node) String() string {
	switch n.kind {
	case stringNode:
		return strconv.Quote(n.text[:min(len(n.text), 60)])
	case arrayNode:
		return fmt.Sprintf("a list of %d", len(n.items))
	case tableNode:
		return "a table"
	}
	return n.text
}

// Text returns a string.
func (n *Node) Text() (string, error) {
	if n.kind != stringNode {
		return "", fmt.Errorf("%v is not text; put it in quotes", n)
	}
	return n.text, nil
}

// Bool returns true or false.
func (n *Node) Bool() (bool, error) {
	if n.kind != boolNode {
		return false, fmt.Errorf("%v is not a switch; use true or false, with no quotes", n)
	}
	return n.isTrue, nil
}

// Choice returns the one of choices that a string spells, in any letter case.
func (n *Node) Choice(choices []string) (string, error) {
	for _, c := range choices {
		if n.kind == stringNode && strings.EqualFold(strings.TrimSpace(n.text), c) {
			return c, nil
		}
	}
	return "", fmt.Errorf("%v is not a choice; %s", n, Suggest(n.text, choices, "`sandbox config` lists them"))
}

// List returns the items of an array.
func (n *Node) List() ([]*Node, error) {
	if n.kind != arrayNode {
		return nil, fmt.Errorf("%v is not a list; write it in [ ]", n)
	}
	return n.items, nil
}

// Range is the numbers that a key accepts.
type Range struct {
	Min, Max float64
	Unit     string
	Whole    bool
}

func (r Range) String() string { return FormatNumber(r.Min) + " to " + FormatNumber(r.Max) }

// Number returns a number within a range.
func (n *Node) Number(r Range) (float64, error) {
	x := n.number
	switch {
	case n.kind == stringNode && decimalComma.MatchString("="+n.text):
		return 0, fmt.Errorf("%v has a decimal comma; write %s", n, strings.Replace(n.text, ",", ".", 1))
	case n.kind != numberNode || math.IsNaN(x):
		return 0, fmt.Errorf("%v is not a number; use %v, with no quotes or unit", n, r)
	case x < r.Min || x > r.Max:
		return 0, fmt.Errorf("%s is out of range; use %v%s", strings.TrimSpace(n.text+" "+r.Unit), r, r.unitHint(x))
	case r.Whole && x != math.Floor(x):
		return 0, fmt.Errorf("%v is not a whole number; use %s", n, FormatNumber(math.Round(x)))
	}
	return x, nil
}

// unitHint covers the usual cause of a number that is far too large.
func (r Range) unitHint(x float64) string {
	var smaller string
	var per float64
	switch r.Unit {
	case "s":
		smaller = "ms"
		per = 1000
	case "m":
		smaller = "cm"
		per = 100
	default:
		return ""
	}
	if x < r.Max || x/per < r.Min || x/per > r.Max || x > 1e4 {
		return ""
	}
	return fmt.Sprintf(" (%s %s is %s)", FormatNumber(x), smaller, FormatNumber(x/per))
}

// Numbers returns a list of count numbers, each within a range.
func (n *Node) Numbers(count int, r Range, example string) ([]float64, error) {
	if n.kind != arrayNode || len(n.items) != count {
		if len(n.items) > count && len(n.items) <= 2*count && n.items[0].kind == numberNode {
			example += ", with a point and not a comma in any decimal"
		}
		return nil, fmt.Errorf("%v is not a list of %d numbers; write it as %s", n, count, example)
	}
	numbers := make([]float64, count)
	for i, item := range n.items {
		x, err := item.Number(r)
		if err != nil {
			return nil, err
		}
		numbers[i] = x
	}
	return numbers, nil
}

// Vec returns three numbers, each within a range.
func (n *Node) Vec(r Range) (geom.Vec, error) {
	v, err := n.Numbers(3, r, "[x, y, z]")
	if err != nil {
		return geom.Vec{}, err
	}
	return geom.V(v[0], v[1], v[2]), nil
}

// Coordinate is the range of a position. At its ends a float64 still resolves 2 nm.
var Coordinate = Range{Min: -1e7, Max: 1e7}

// Direction returns a vector that is not zero.
func (n *Node) Direction() (geom.Vec, error) {
	v, err := n.Vec(Coordinate)
	if err == nil && v.Unit() == (geom.Vec{}) {
		err = fmt.Errorf("%s points nowhere; use a direction such as [0, -1, 0] or [1, 0, 0]", FormatVec(v))
	}
	return v, err
}

// ParseValue reads one value as it would follow an equals sign. What is not TOML
// is taken as a string, so that a command line needs no quotes.
func ParseValue(text string) *Node {
	d, err := Parse("", []byte("value = "+text))
	if err == nil && len(d.Problems) == 0 && len(d.root.keys) == 1 {
		return d.root.child("value")
	}
	return &Node{kind: stringNode, text: strings.TrimSpace(text)}
}

// Color returns a colour written as "#rrggbb", "#rgb", or three numbers from 0 to 1.
func (n *Node) Color() (color.RGBA, error) {
	if v, err := n.Vec(Range{Max: 1}); err == nil {
		v = geom.V(0.5, 0.5, 0.5).AddScaled(v, 255)
		return color.RGBA{uint8(v.X), uint8(v.Y), uint8(v.Z), 255}, nil
	}
	text, _ := n.Text() // anything else fails below
	hex := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(hex) == 3 {
		hex = string([]byte{hex[0], hex[0], hex[1], hex[1], hex[2], hex[2]})
	}
	rgb, err := strconv.ParseUint(hex, 16, 24)
	if err != nil || len(hex) != 6 {
		return color.RGBA{}, errors.New(n.String() + ` is not a colour; write it as "#e8a04c", or as three numbers from 0 to 1`)
	}
	return color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}, nil
}
