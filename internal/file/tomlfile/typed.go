package tomlfile

import (
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// A flag, a text box or a link is not a TOML file, and people write values there as they
// would anywhere. The functions here respell such a value as TOML. What they cannot read
// they return as it was, so that the message about it shows what was typed.

var squaredSeconds = strings.NewReplacer("s^2", "s²", "s2", "s²")

// plainSpelling undoes what pasting and input methods bring: other dashes and spaces, and
// full-width characters. It also makes m/s², m/s^2 and m/s2 one unit.
func plainSpelling(text string) string {
	text = width.Fold.String(plainMinus.Replace(plainSpaces.Replace(text)))
	return squaredSeconds.Replace(strings.ToLower(strings.TrimSpace(text)))
}

// TypedNumber respells a number such as .5, 6. or 007, which may be followed by its own unit.
func TypedNumber(text, unit string) string {
	digits := strings.TrimSpace(strings.TrimSuffix(plainSpelling(text), plainSpelling(unit)))
	x, err := strconv.ParseFloat(digits, 64)
	if err != nil || math.IsNaN(x) {
		return text
	}
	return FormatNumber(x)
}

// TypedSwitch respells true, on, yes and 1, and their opposites, in any letter case.
func TypedSwitch(text string) string {
	switch plainSpelling(text) {
	case "true", "on", "yes", "1":
		return "true"
	case "false", "off", "no", "0":
		return "false"
	}
	return text
}

// TypedVec respells numbers that have commas or spaces between them, in brackets or not.
func TypedVec(text string) string {
	inner := strings.Trim(plainSpelling(text), "[]() ,")
	items := strings.Fields(inner)
	if strings.Contains(inner, ",") {
		items = strings.Split(inner, ",")
	}
	for i, item := range items {
		items[i] = TypedNumber(item, "")
	}
	list := "[" + strings.Join(items, ", ") + "]"
	if _, err := ParseValue(list).List(); err != nil {
		return text
	}
	return list
}

// TypedName quotes a name, such as 2024, that TOML would take for a value of another type.
func TypedName(text string) string {
	if kind := ParseValue(text).kind; kind == stringNode || kind == arrayNode {
		return text
	}
	return strconv.Quote(strings.TrimSpace(text))
}
