package meshfile

import (
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"
)

// A statement is one line of an OBJ or MTL file, with any lines that continue it.
type statement struct {
	line    int
	keyword string // in small letters
	rest    string
}

func statements(text string) iter.Seq[statement] {
	return func(yield func(statement) bool) {
		var joined strings.Builder
		first := 1 // the line on which the statement starts
		left := text
		for number := 1; left != ""; number++ {
			var line string
			line, left, _ = strings.Cut(left, "\n")
			line = strings.TrimSpace(withoutComment(line))
			if start, continued := strings.CutSuffix(line, `\`); continued || joined.Len() > 0 {
				joined.WriteString(start)
				joined.WriteByte(' ')
				if continued && left != "" {
					continue
				}
				line = joined.String()
				joined.Reset()
			}
			keyword, rest := nextWord(line)
			if keyword != "" && !yield(statement{first, strings.ToLower(keyword), strings.TrimSpace(rest)}) {
				return
			}
			first = number + 1
		}
	}
}

// withoutComment keeps a # within a name, as 3ds Max writes in "Material #25".
func withoutComment(line string) string {
	before, _, commented := strings.Cut(line, "#")
	if !commented {
		return line
	}
	keyword, _ := nextWord(before)
	if !strings.EqualFold(keyword, "usemtl") && !strings.EqualFold(keyword, "newmtl") && !strings.EqualFold(keyword, "mtllib") {
		return before
	}
	for i := len(before); i < len(line); i++ {
		if line[i] == '#' && line[i-1] <= ' ' && (i+1 == len(line) || line[i+1] <= ' ') {
			return line[:i]
		}
	}
	return line
}

func isSpace(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }

func nextWord(text string) (word, rest string) {
	start := 0
	for start < len(text) && isSpace(text[start]) {
		start++
	}
	end := start
	for end < len(text) && !isSpace(text[end]) {
		end++
	}
	return text[start:end], text[end:]
}

// readNumbers fills numbers from some words, and returns how many words there were.
func readNumbers(numbers []float64, words string) (count int, err error) {
	for word, rest := nextWord(words); word != ""; word, rest = nextWord(rest) {
		x, err := strconv.ParseFloat(word, 64)
		switch {
		case err != nil && strings.Contains(strings.Trim(word, ","), ","):
			return 0, fmt.Errorf("%q has a decimal comma; write it with a point, or export with an English number format", clipped(word))
		case err != nil, math.IsNaN(x), math.IsInf(x, 0):
			return 0, fmt.Errorf("%q is not a number; write one such as -1.5, with spaces between", clipped(word))
		case count < len(numbers):
			numbers[count] = x
		}
		count++
	}
	return count, nil
}
