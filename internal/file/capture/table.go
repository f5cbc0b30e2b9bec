package capture

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"example.com/footfall/internal/file/tomlfile"
)

// headSize is how much of a file is searched for the header.
const headSize = 64 << 10

// timeColumns are the names that mark a row as the header.
var timeColumns = []string{"time", "frametime", "msbetweenpresents"}

// table is a CSV as a logger or a spreadsheet saved it, read a row at a time so that a long one needs little memory.
type table struct {
	name     string
	preamble string // the lines above the header
	columns  []string
	units    []string // what stood in brackets after each column's name
	// decimalComma is whether a comma marks the decimals, so that a point groups the thousands.
	decimalComma bool

	rows       *csv.Reader
	headerLine int
	row        []string
	line       int
}

func openTable(name string, r io.Reader) (*table, error) {
	text := bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), headSize)
	head, err := text.Peek(headSize)
	t := &table{name: name}
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, t.problem("%v", err)
	}
	endsLinesInCR := !bytes.ContainsRune(head, '\n')
	plain, err := tomlfile.PlainText(head)
	if err != nil {
		return nil, t.problem("%v", err)
	}
	var rest io.Reader = text
	if endsLinesInCR {
		rest = transform.NewReader(text, runes.Map(lineFeedForReturn))
	}

	skipped := 0
	for line := range bytes.Lines(plain) {
		t.headerLine++
		skipped += len(line)
		separator, isHeader := t.readHeader(string(line))
		if !isHeader {
			continue
		}
		t.preamble = string(plain[:skipped-len(line)])
		t.decimalComma = t.usesDecimalComma(plain[skipped:], separator)
		t.rows = newCSVReader(rest, separator)
		_, err := io.CopyN(io.Discard, rest, int64(skipped))
		return t, err
	}
	return nil, t.problem("no row names a `time` column, so this is not a capture, nor a log of PresentMon or MangoHud; `sandbox logger` prints a script that writes one")
}

func lineFeedForReturn(r rune) rune {
	if r == '\r' {
		return '\n'
	}
	return r
}

func newCSVReader(r io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	reader.ReuseRecord = true
	return reader
}

var (
	unitInBrackets = regexp.MustCompile(`\s*[(\[](.*)[)\]]$`)
	nameSeparators = strings.NewReplacer(" ", "_", "-", "_", ".", "_", "\u00a0", "_")
)

// readHeader takes a line as the header, if some separator splits it into names among which is a time.
func (t *table) readHeader(line string) (separator rune, found bool) {
	for _, separator := range ",;\t|" {
		cells, err := newCSVReader(strings.NewReader(line), separator).Read()
		if err != nil {
			continue
		}
		columns := make([]string, len(cells))
		units := make([]string, len(cells))
		for i, cell := range cells {
			cell = strings.ToLower(strings.Trim(strings.TrimSpace(cell), `"# `))
			if match := unitInBrackets.FindStringSubmatch(cell); match != nil {
				units[i] = match[1]
				cell = strings.TrimSuffix(cell, match[0])
			}
			columns[i] = nameSeparators.Replace(cell)
		}
		if slices.ContainsFunc(columns, func(name string) bool { return slices.Contains(timeColumns, name) }) {
			t.columns, t.units = columns, units
			return separator, true
		}
	}
	return 0, false
}

// usesDecimalComma decides for the whole file, by its times, which always have decimals.
func (t *table) usesDecimalComma(rows []byte, separator rune) bool {
	reader := newCSVReader(bytes.NewReader(rows), separator)
	column := t.find(timeColumns...)
	commas, points := 0, 0
	for {
		row, err := reader.Read()
		if err != nil {
			return commas > points
		}
		if column >= len(row) {
			continue
		}
		comma, point := strings.LastIndexByte(row[column], ','), strings.LastIndexByte(row[column], '.')
		if comma > point {
			commas++
		} else if point > comma {
			points++
		}
	}
}

// find returns the column of the first of some names that the header has, or -1.
func (t *table) find(names ...string) int {
	for _, name := range names {
		if i := slices.Index(t.columns, name); i >= 0 {
			return i
		}
	}
	return -1
}

// eachRow calls read for every row that has data. It forgives a mistake in the last, which a crash may have cut off.
func (t *table) eachRow(read func() error) error {
	var mistake error
	for count := 0; ; {
		row, err := t.rows.Read()
		switch {
		case errors.Is(err, io.EOF) && count > 1:
			t.line = 0
			return nil
		case errors.Is(err, io.EOF):
			t.line = 0
			return mistake
		case err != nil:
			return t.problem("%v", err)
		case t.holdsNoData(row):
			continue
		case mistake != nil:
			return mistake
		}
		count++
		if count > MaxFrames {
			return t.problem("there are more than %d frames; keep the part in which the jitter shows", MaxFrames)
		}
		line, _ := t.rows.FieldPos(0)
		t.line = t.headerLine + line
		t.row = row
		mistake = t.checkWidth()
		if mistake == nil {
			mistake = read()
		}
	}
}

// spreadsheetError matches what a formula that failed leaves in its cell, in any language: #DIV/0!, #NAME?, #N/A.
var spreadsheetError = regexp.MustCompile(`^#(N/?[ADV]|[¡¿]?\p{Lu}[\p{Lu}/0]*[!?]|#+)$`)

// holdsNoData reports whether a row is empty, a comment, or the header again.
func (t *table) holdsNoData(row []string) bool {
	for i, cell := range row {
		cell = strings.TrimSpace(cell)
		if cell != "" {
			isComment := cell[0] == '#' && (len(row) == 1 || !spreadsheetError.MatchString(cell))
			return isComment || i < len(t.columns) && strings.EqualFold(cell, t.columns[i])
		}
	}
	return true
}

func (t *table) checkWidth() error {
	for i := len(t.columns); i < len(t.row); i++ {
		if t.cell(i) != "" {
			return t.problem("the row has %d cells and the header %d; if commas mark the decimals, save the file with semicolons between the cells", len(t.row), len(t.columns))
		}
	}
	return nil
}

// cell returns the text in a column of the current row, which is empty if there is no such column.
func (t *table) cell(column int) string {
	if column < 0 || column >= len(t.row) {
		return ""
	}
	return strings.TrimSpace(t.row[column])
}

var (
	groupedDigits = regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([, '’\x{a0}\x{202f}]\d{3})+(\.\d*)?$`)
	groupMarks    = regexp.MustCompile(`[, '’\x{a0}\x{202f}]`)
	swapMarks     = strings.NewReplacer(",", ".", ".", ",")
)

// largest is beyond any clock or coordinate, and keeps every later product finite.
const largest = 1e15

// number returns the number in a column of the current row.
func (t *table) number(column int) (float64, error) {
	text := t.cell(column)
	if t.decimalComma {
		text = swapMarks.Replace(text)
	}
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		text = strings.Replace(text, "−", "-", 1)
		if groupedDigits.MatchString(text) {
			text = groupMarks.ReplaceAllString(text, "")
		}
		value, err = strconv.ParseFloat(text, 64)
	}
	switch {
	case text == "":
		return 0, t.problem("%s is empty; fill it in, or delete the row", t.columns[column])
	case err != nil || !(math.Abs(value) < largest):
		return 0, t.problem("%s is %.40q, which is not a usable number; correct it, or delete the row", t.columns[column], t.cell(column))
	}
	return value, nil
}

// problem returns an error at the current row, or of the whole file if no row is being read.
func (t *table) problem(format string, args ...any) error {
	place := tomlfile.Place{File: t.name, Line: t.line}
	return tomlfile.Problems{{Place: place, Message: fmt.Sprintf(format, args...)}}
}
