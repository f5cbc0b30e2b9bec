package tomlfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"example.com/footfall/internal/core/printable"
)

// Place is where something was written: a file and a line, or a flag with no line.
type Place struct {
	File string
	Line int
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Problem is one mistake, with its place and remedy.
type Problem struct {
	Place
	Message string
}

// longestMessage keeps a key or a name of a million letters off the terminal.
const longestMessage = 1000

func (p Problem) Error() string {
	text := p.Message
	if p.File != "" { // a change made in the window has no place
		text = p.String() + ": " + text
	}
	if len(text) > longestMessage {
		text = text[:longestMessage/2] + "…" + text[len(text)-longestMessage/2:]
	}
	return Printable(text)
}

// Problems is all the mistakes of a file, so that one run finds them all.
type Problems []Problem

// Addf notes a mistake.
func (ps *Problems) Addf(at Place, format string, args ...any) {
	if !ps.Full() {
		*ps = append(*ps, Problem{Place: at, Message: fmt.Sprintf(format, args...)})
	}
}

// Full reports whether there are so many mistakes that looking for more is a waste of time.
func (ps Problems) Full() bool { return len(ps) >= 20*mostShown }

// Merge notes the mistakes in err. One that has no place of its own is given at.
func (ps *Problems) Merge(at Place, err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			ps.Merge(at, part)
		}
	} else if more, ok := errors.AsType[Problems](err); ok {
		*ps = append(*ps, more...)
	} else if err != nil {
		ps.Addf(at, "%v", err)
	}
}

// Err returns the mistakes in order of place, or nil if there are none.
func (ps Problems) Err() error {
	if len(ps) == 0 {
		return nil
	}
	ps = slices.Clone(ps)
	slices.SortStableFunc(ps, func(a, b Problem) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return slices.Compact(ps)
}

// mostShown keeps a file that is wrong throughout from flooding the terminal.
const mostShown = 50

func (ps Problems) Error() string {
	var lines []string
	for _, p := range ps[:min(len(ps), mostShown)] {
		lines = append(lines, p.Error())
	}
	if ps.Full() {
		lines = append(lines, "and many more")
	} else if len(ps) > mostShown {
		lines = append(lines, fmt.Sprintf("and %d more", len(ps)-mostShown))
	}
	return strings.Join(lines, "\n")
}

// Printable keeps a file's text from acting as commands to a terminal.
func Printable(text string) string { return printable.Line(text) }

// PrintableLines is Printable for text that is laid out in lines and columns.
func PrintableLines(text string) string {
	var out strings.Builder
	for {
		i := strings.IndexAny(text, "\n\t")
		if i < 0 {
			return out.String() + Printable(text)
		}
		out.WriteString(Printable(text[:i]) + text[i:i+1])
		text = text[i+1:]
	}
}

// Suggest returns the remedy for a word that is none of the known ones: the
// nearest if one is near, else all of them if they are few, else fallback.
func Suggest(word string, known []string, fallback string) string {
	best := Nearest(word, known, max(2, min(len(word), 100)/4))
	switch {
	case best != "":
		return fmt.Sprintf("did you mean %q?", best)
	case len(known) > 24 || len(known) == 0:
		return fallback
	}
	return "use " + OneOf(known)
}

// Nearest returns the known word that is fewest edits from a word, if within a limit.
func Nearest(word string, known []string, limit int) (best string) {
	word = strings.ToLower(word[:min(len(word), 100)])
	for _, k := range known {
		d := levenshtein.ComputeDistance(word, strings.ToLower(k))
		if strings.HasSuffix(k, "."+word) {
			d = 1
		}
		if d <= limit && d < max(len(word), len(k)) {
			best = k
			limit = d - 1
		}
	}
	return best
}

// OneOf joins words as "a, b or c".
func OneOf(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}
