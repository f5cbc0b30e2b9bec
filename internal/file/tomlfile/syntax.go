package tomlfile

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// longestLine is the longest that a person would have typed, and so is worth a diagnosis.
const longestLine = 10_000

var tooDeep = "brackets are nested over " + strconv.Itoa(maxDepth) + " deep; flatten them"

// failSyntax notes that the text stops being TOML at an offset, with the likely cause and its remedy.
func (d *Doc) failSyntax(offset int, message string) {
	number := d.lineAt(offset)
	start := d.lineStarts[number-1]
	line, _, _ := bytes.Cut(d.text[start:], []byte("\n"))
	line = bytes.TrimSuffix(line, []byte("\r"))
	switch {
	case strings.Contains(message, "nested"):
		message = tooDeep
	case len(line) > longestLine:
		message += "; check this line for a missing comma, quote or bracket"
	default:
		message = diagnose(string(line), min(offset-start, len(line)), message)
	}
	d.Problems = append(d.Problems, Problem{d.At(number), message})
}

var (
	decimalComma = regexp.MustCompile(`=\s*([-+]?\d+),(\d+)\s*($|[,}#])`)
	bareDecimal  = regexp.MustCompile(`[=\[,]\s*([-+]?)(\.\d+)`)
	withUnit     = regexp.MustCompile(`^\s*[\w.]+\s*=\s*([-+]?\d+(?:\.\d+)?)\s*[\pL°%][\pL/²^2]*\s*$`)
	bareColor    = regexp.MustCompile(`=\s*(#[[:xdigit:]]{3,8})\b`)
	bareWord     = regexp.MustCompile(`^\pL[\pL\pN_ ./\\-]*`)
	noEquals     = regexp.MustCompile(`^\s*([\w.]+)\s*[:\s]\s*[^=\s][^=]*$`)
	spacedKey    = regexp.MustCompile(`^\s*([\w.]+(?: +[\w.]+)+)\s*=`)

	plainSpaces = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u200b", "", "\ufeff", "")
	plainMinus  = strings.NewReplacer("−", "-", "–", "-")
)

// diagnose explains a line on which the parser stopped at a column, with a message.
func diagnose(line string, column int, message string) string {
	if !utf8.ValidString(line) {
		return "this is not UTF-8 text; save the file as UTF-8"
	}
	if comment := strings.IndexByte(line[column:], '#'); comment > 0 && line[column+comment-1] == ' ' {
		line = line[:column+comment]
	}
	trimmed := strings.TrimSpace(line)
	switch {
	case plainSpaces.Replace(line) != line:
		return "a no-break or invisible space is not TOML; type the spaces on this line again"
	case strings.ContainsAny(line, "“”„‘’"):
		return `curly quotes are not TOML; use straight ones (")`
	case plainMinus.Replace(line) != line:
		return "this dash is not a minus sign; type - in its place"
	case strings.HasPrefix(line, "```"):
		return "this is a Markdown fence, not TOML; remove the lines of backticks"
	case strings.HasPrefix(trimmed, "//"), strings.HasPrefix(trimmed, ";"):
		return "this is not a comment in TOML; start it with #"
	case strings.Contains(message, "escape"):
		return message + `; write \\ for a backslash, or put the text in single quotes`
	}
	if diagnosis := diagnoseValue(line, column); diagnosis != "" {
		return diagnosis
	}
	if m := noEquals.FindStringSubmatch(line); m != nil {
		return "an equals sign is missing; write " + m[1] + " = and then its value"
	}
	if m := spacedKey.FindStringSubmatch(line); m != nil {
		return "a key has no spaces; write " + strings.Join(strings.Fields(m[1]), "_")
	}
	return message + "; check this line and the one before for a missing =, comma, quote or bracket, or for a unit after a number"
}

// diagnoseValue explains a value that is written as people write one elsewhere, or returns "".
func diagnoseValue(line string, column int) string {
	if m := decimalComma.FindStringSubmatch(line); m != nil {
		return "a decimal comma is not TOML; write " + m[1] + "." + m[2]
	}
	if m := bareDecimal.FindStringSubmatch(line); m != nil {
		return "a number starts with a digit; write " + m[1] + "0" + m[2]
	}
	if m := withUnit.FindStringSubmatch(line); m != nil {
		return "a number takes no unit; write " + m[1] + " alone, after turning it into metres, seconds or degrees"
	}
	if m := bareColor.FindStringSubmatch(line); m != nil {
		return m[1] + ` needs quotes, or it is a comment; write "` + m[1] + `"`
	}
	word := strings.TrimSpace(bareWord.FindString(line[column:]))
	lower := strings.ToLower(word)
	followsEquals := strings.HasSuffix(strings.TrimRight(line[:column], " \t"), "=")
	switch {
	case word == "" || !followsEquals:
		return ""
	case word != lower && slices.Contains([]string{"true", "false", "inf", "nan"}, lower):
		return word + " needs small letters; write " + lower
	case TypedSwitch(word) != word:
		return word + " is not TOML; write " + TypedSwitch(word) + ` for a switch, or "` + word + `" for text`
	}
	return word + ` needs quotes; write "` + word + `"`
}
