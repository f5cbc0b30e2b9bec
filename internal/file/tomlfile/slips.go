package tomlfile

import (
	"bytes"
	"regexp"
	"strings"
	"unicode/utf8"
)

// A slip is a mistake of syntax, and a way to read on past it to the file's other mistakes.
type slip struct {
	message string
	mended  string // the line as it was meant, or as it was if that is unknown
	guessed bool   // so whatever else seems wrong with the mended line is our doing
	quoted  string // a word that was taken for text
}

var (
	decimalComma = regexp.MustCompile(`(=\s*[-+]?\d+),(\d+)(\s*($|[,}#]))`)
	bareDecimal  = regexp.MustCompile(`([=\[,]\s*)([-+]?)(\.\d+)`)
	withUnit     = regexp.MustCompile(`^(\s*[\w.]+\s*=\s*([-+]?\d+(?:\.\d+)?))\s*[\pL°%][\pL/²^2]*\s*$`)
	bareColor    = regexp.MustCompile(`=\s*(#[[:xdigit:]]{3,8})\b`)
	bareWord     = regexp.MustCompile(`^\pL[\pL\pN_ ./\\-]*`)
	noEquals     = regexp.MustCompile(`^(\s*[\w.]+)\s*[:\s]\s*([^=\s][^=]*)$`)
	spacedKey    = regexp.MustCompile(`^\s*([\w.]+(?: +[\w.]+)+)\s*=`)
	plainKey     = regexp.MustCompile(`^\s*[\w."'-]+\s*=`)

	straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "‘", "'", "’", "'")
	plainSpaces    = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u200b", "", "\ufeff", "")
	plainMinus     = strings.NewReplacer("−", "-", "–", "-")
)

// diagnose explains a line on which the parser stopped at a column.
func diagnose(line string, column int, message string) slip {
	if !utf8.ValidString(line) {
		return slip{message: "this is not UTF-8 text; save the file as UTF-8", mended: strings.ToValidUTF8(line, "?")}
	}
	if comment := strings.IndexByte(line[column:], '#'); comment > 0 && line[column+comment-1] == ' ' {
		line = line[:column+comment]
	}
	before, word := strings.TrimRight(line[:column], " \t"), strings.TrimSpace(bareWord.FindString(line[column:]))
	switch rest := line[column+len(word):]; {
	case plainSpaces.Replace(line) != line:
		return slip{message: "a no-break or invisible space is not TOML; type the spaces on this line again", mended: plainSpaces.Replace(line)}
	case straightQuotes.Replace(line) != line:
		return slip{message: `curly quotes are not TOML; use straight ones (")`, mended: straightQuotes.Replace(line)}
	case plainMinus.Replace(line) != line:
		return slip{message: "this dash is not a minus sign; type - in its place", mended: plainMinus.Replace(line)}
	case strings.HasPrefix(line, "```"):
		return slip{message: "this is a Markdown fence, not TOML; remove the lines of backticks"}
	case strings.HasPrefix(strings.TrimSpace(line), "//"), strings.HasPrefix(strings.TrimSpace(line), ";"):
		return slip{message: "this is not a comment in TOML; start it with #"}
	case decimalComma.MatchString(line):
		m := decimalComma.FindStringSubmatch(line)
		meant := m[1] + "." + m[2]
		return slip{message: "a decimal comma is not TOML; write " + strings.TrimLeft(meant, "= \t"), mended: strings.Replace(line, m[0], meant+m[3], 1)}
	case strings.Contains(message, "escape"):
		return slip{message: message + `; write \\ for a backslash, or put the text in single quotes`, mended: strings.ReplaceAll(line, `\`, "/")}
	case bareDecimal.MatchString(line):
		m := bareDecimal.FindStringSubmatch(line)
		return slip{message: "a number starts with a digit; write " + m[2] + "0" + m[3], mended: bareDecimal.ReplaceAllString(line, "${1}${2}0$3")}
	case withUnit.MatchString(line):
		m := withUnit.FindStringSubmatch(line)
		return slip{message: "a number takes no unit; write " + m[2] + " alone, after turning it into metres, seconds or degrees", mended: m[1], guessed: true}
	case bareColor.MatchString(line):
		color := bareColor.FindStringSubmatch(line)[1]
		return slip{message: color + ` needs quotes, or it is a comment; write "` + color + `"`, mended: strings.Replace(line, color, `"`+color+`"`, 1)}
	case word == "" || !strings.HasSuffix(before, "="):
	case word != strings.ToLower(word) && strings.Contains(" true false inf nan ", " "+strings.ToLower(word)+" "):
		return slip{message: word + " needs small letters; write " + strings.ToLower(word), mended: before + strings.ToLower(word) + rest}
	default:
		return slip{message: word + ` needs quotes; write "` + word + `"`, mended: before + `'` + word + `'` + rest, quoted: word}
	}
	return diagnoseLayout(line, message)
}

func diagnoseLayout(line, message string) slip {
	if m := noEquals.FindStringSubmatch(line); m != nil {
		return slip{message: "an equals sign is missing; write " + strings.TrimSpace(m[1]) + " = and then its value", mended: m[1] + " = " + m[2], guessed: true}
	}
	if m := spacedKey.FindStringSubmatch(line); m != nil {
		key := strings.Join(strings.Fields(m[1]), "_")
		return slip{message: "a key has no spaces; write " + key, mended: key + " =" + line[len(m[0]):]}
	}
	s := slip{message: message + "; check this line and the one before for a missing =, comma, quote or bracket, or for a unit after a number", mended: line, guessed: true}
	// A line that is whole in itself can be stood in for, by a date, which no key takes.
	if strings.Count(line, "[") == strings.Count(line, "]") && strings.Count(line, "{") == strings.Count(line, "}") {
		if key := plainKey.FindString(line); key != "" {
			s.mended = key + " 2000-01-01"
		} else if strings.HasPrefix(strings.TrimSpace(line), "{") {
			s.mended = "{},"
		}
	}
	return s
}

var (
	pathValue = regexp.MustCompile(`(?i)\b(?:file|level|paths)\s*["']?\s*=\s*(?:"[^"\n]*"|\[(?:\s|,|#.*|"[^"\n]*"|'[^'\n]*')*\])`)
	backslash = regexp.MustCompile(`\\\\|\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8}|\\`)
)

// leanPaths turns the lone backslashes of paths into slashes, which leaves every
// position as it was. TOML would read "maps\new\town.obj" as a line break and a tab.
func leanPaths(text []byte) []byte {
	if bytes.IndexByte(text, '\\') < 0 {
		return text
	}
	return pathValue.ReplaceAllFunc(text, func(value []byte) []byte {
		return backslash.ReplaceAllFunc(value, func(escape []byte) []byte {
			if len(escape) == 1 {
				return []byte("/")
			}
			return escape
		})
	})
}
