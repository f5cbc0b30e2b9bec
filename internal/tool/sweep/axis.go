package sweep

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/footfall/internal/file/tomlfile"
	"example.com/footfall/internal/tuning/config"
	"example.com/footfall/internal/tuning/outcome"
)

// maxCombinations is more than anyone reads, and stops a slip of the finger from running for days.
const maxCombinations = 10000

// Axis is a setting, and the values that it takes in turn.
type Axis struct {
	Field  *config.Field
	Values []config.Value
}

// ParseAxis reads a key and a list of values, each of which may be a range with a
// count, as in "tick.rate=20,30..240:8". A value that comes again is dropped.
func ParseAxis(pair string) (Axis, error) {
	key, list, _ := strings.Cut(pair, "=")
	f, err := config.Find(key)
	if err != nil {
		return Axis{}, err
	}
	a := Axis{Field: f}
	seen := map[config.Value]bool{}
	for _, item := range splitList(list) {
		values, err := parseItem(f, item)
		if err != nil {
			return Axis{}, fmt.Errorf("%s: %w", f.Key, err)
		}
		for _, v := range values {
			if !seen[v] {
				a.Values = append(a.Values, v)
				seen[v] = true
			}
		}
	}
	if len(a.Values) == 0 {
		return Axis{}, fmt.Errorf("%s has no values; give a list or a range, as in tick.rate=20,30,60 or frame.rate=30..240:8", f.Key)
	}
	return a, nil
}

// splitList cuts at the commas that are not within a vector's brackets.
func splitList(list string) []string {
	depth := 0
	items := strings.FieldsFunc(list, func(r rune) bool {
		switch r {
		case '[', '(':
			depth++
		case ']', ')':
			depth--
		}
		return r == ',' && depth <= 0
	})
	return slices.DeleteFunc(items, func(item string) bool { return strings.TrimSpace(item) == "" })
}

func parseItem(f *config.Field, item string) ([]config.Value, error) {
	if !strings.Contains(item, "..") || f.Kind != config.Number {
		value, err := f.Parse(item)
		return []config.Value{value}, err
	}
	ends, countText, _ := strings.Cut(item, ":")
	first, last, err := splitRange(ends)
	if err != nil {
		return nil, err
	}
	from, err := f.Parse(first)
	if err != nil {
		return nil, err
	}
	to, err := f.Parse(last)
	if err != nil {
		return nil, err
	}
	count, err := strconv.Atoi(tomlfile.TypedNumber(countText, ""))
	if err != nil || count < 2 || count > maxCombinations {
		return nil, fmt.Errorf("%q needs a count of values from 2 to %d; write it as %s..%s:8", item, maxCombinations, first, last)
	}
	values := make([]config.Value, count)
	for i := range values {
		x := outcome.Round(from.Number+(to.Number-from.Number)*float64(i)/float64(count-1), 12) // 0.3, and not 0.30000000000000004
		if f.Range.Whole {
			x = math.Round(x)
		}
		// A range from a special 0 may pass through values that are not allowed.
		values[i], err = f.Parse(tomlfile.FormatNumber(x))
		if err != nil {
			return nil, err
		}
	}
	return values, nil
}

// splitRange cuts at the two dots. A third dot beside them is a decimal point, as in .1...5,
// and belongs to the end that has none yet.
func splitRange(ends string) (first, last string, err error) {
	first, last, _ = strings.Cut(ends, "..")
	switch {
	case !strings.HasPrefix(last, "."), strings.Contains(first, "."):
		return first, last, nil
	case strings.Contains(last[1:], "."), strings.IndexAny(last[1:], "+- ") == 0:
		return first + ".", last[1:], nil
	case strings.HasSuffix(first, " "):
		return first, last, nil
	}
	return "", "", fmt.Errorf("%q has three dots, so it could end at %s or at 0%s; write %s..%[2]s or %[4]s..0%[3]s", ends, last[1:], last, first)
}

// combine returns every combination, with the last axis changing fastest.
func combine(axes []Axis) ([]config.Layer, error) {
	total := 1.0
	for i, a := range axes {
		if slices.ContainsFunc(axes[:i], func(other Axis) bool { return other.Field == a.Field }) {
			return nil, errors.New("--vary: " + a.Field.Key + " is varied twice; give all its values in one list")
		}
		total *= float64(len(a.Values))
	}
	if total > maxCombinations {
		return nil, fmt.Errorf("--vary: %.0f combinations are too many; keep to %d, with fewer values or fewer settings", total, maxCombinations)
	}
	layers := []config.Layer{nil}
	for _, a := range axes {
		var longer []config.Layer
		for _, layer := range layers {
			for _, v := range a.Values {
				longer = append(longer, append(slices.Clone(layer), config.Change{Field: a.Field, Value: v, Place: tomlfile.Place{File: "--vary"}}))
			}
		}
		layers = longer
	}
	return layers, nil
}

// bare writes a value as it is typed on a command line: text has no quotes.
func bare(f *config.Field, v config.Value) string {
	if f.Kind == config.Choice {
		return v.Choice
	}
	return f.Format(v)
}

// short is like bare, but rounds to five figures for a table or a plot.
func short(f *config.Field, v config.Value) string {
	if !f.Range.Whole {
		v.Number = outcome.Round(v.Number, 5)
	}
	return tomlfile.Printable(bare(f, v))
}
