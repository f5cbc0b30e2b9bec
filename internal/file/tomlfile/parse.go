package tomlfile

import (
	"bytes"
	"fmt"
	"sort"
)

// Doc is a parsed file, and the mistakes found in it so far.
type Doc struct {
	Name     string
	Problems Problems

	root       *Node
	text       []byte
	repaired   []byte // the text after repairPaths, with every byte in the same place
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
)

// Parse reads TOML as a person may have saved it. It fails at the first error of syntax.
// Other mistakes gather in the Doc's Problems.
func Parse(name string, data []byte) (*Doc, error) {
	return parse(name, data, repairPaths)
}

// ParseExact is Parse for TOML that Footfall wrote, in which every backslash starts an escape.
func ParseExact(name string, data []byte) (*Doc, error) {
	return parse(name, data, func(text []byte) []byte { return text })
}

func parse(name string, data []byte, repair func([]byte) []byte) (*Doc, error) {
	text, err := PlainText(data)
	if err == nil {
		err = checkSize(text)
	}
	if err != nil {
		return nil, Problems{{Place: Place{File: name}, Message: err.Error()}}
	}
	d := &Doc{
		Name:       name,
		text:       text,
		repaired:   repair(text),
		lineStarts: findLineStarts(text),
	}
	if !d.build() {
		return nil, d.Problems.Err()
	}
	return d, nil
}

// checkSize refuses a file by counting its punctuation, before any memory is spent on it.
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

func findLineStarts(text []byte) []int {
	starts := []int{0}
	for i, c := range text {
		if c == '\n' {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// Text returns the whole file.
func (d *Doc) Text() []byte { return d.text }

// At returns the place of a line.
func (d *Doc) At(line int) Place { return Place{d.Name, line} }

// lineAt returns the number of the line that holds a byte.
func (d *Doc) lineAt(offset int) int {
	offset = min(offset, len(d.text)-1)
	return max(1, sort.SearchInts(d.lineStarts, offset+1))
}
