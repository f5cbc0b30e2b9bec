package tomlfile

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	pathKey      = `(?i)\b(?:file|level|model|paths)\s*["']?\s*=\s*`
	quotedPath   = `"""[^"]*"""|"[^"\n]*"`
	listOfPaths  = `\[(?:\s|,|#.*|'[^'\n]*'|` + quotedPath + `)*`
	codePoint    = `u[[:xdigit:]]{4}|U[[:xdigit:]]{8}`
	continuation = `[ \t]*\r?\n`
)

var (
	pathValue = regexp.MustCompile(pathKey + `(?:` + quotedPath + `|` + listOfPaths + `)`)
	// backslash matches each one, with what follows if that may be an escape even in a path.
	backslash      = regexp.MustCompile(`\\(?:\\|` + codePoint + `|` + continuation + `)?`)
	repairedEscape = regexp.MustCompile(`/(?:` + codePoint + `)`)
)

// repairPaths turns the backslashes between a path's folders into slashes, which leaves every
// position as it was. TOML would read "maps\new\town.obj" as a line break and a tab.
func repairPaths(text []byte) []byte {
	if bytes.IndexByte(text, '\\') < 0 {
		return text
	}
	return pathValue.ReplaceAllFunc(text, func(value []byte) []byte {
		value = bytes.Clone(value)
		doubled := bytes.Contains(value, []byte(`\\`))
		previousEscapeEnd := 0
		for _, match := range backslash.FindAllIndex(value, -1) {
			start, end := match[0], match[1]
			// A writer who doubles backslashes, or has just written an escape, means this one too.
			knowsEscapes := doubled || start == previousEscapeEnd
			if isSeparator(string(value[start:end]), value[start-1], knowsEscapes) {
				value[start] = '/'
			} else {
				previousEscapeEnd = end
			}
		}
		return value
	})
}

// isSeparator judges a match of backslash, given the byte before it. "caf\u00e9.obj" has an
// accent, but "maps\ufacet.obj" has a folder, since Chinese seldom runs on from a Latin word.
// If that guess is wrong, Respell still finds the file.
func isSeparator(match string, before byte, knowsEscapes bool) bool {
	const endOfAlphabets = 0x800 // Latin, Greek, Cyrillic, Hebrew and Arabic lie below this
	if match == `\` {
		return true
	}
	if match[1] != 'u' && match[1] != 'U' {
		return false
	}
	r := runeOf(match)
	return !utf8.ValidRune(r) || r >= endOfAlphabets && before != '"' && before != '/' && !knowsEscapes
}

// runeOf returns the code point of an escape such as \u00e9, which may not be a valid one.
func runeOf(escape string) rune {
	code, _ := strconv.ParseInt(escape[2:], 16, 32) // too large a number gives the largest
	return rune(code)
}

// Locate returns the path of a file that another names, whichever way its slashes lean.
func Locate(name, from string) string {
	resolve := func(name string) string {
		path := filepath.FromSlash(name)
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(filepath.Dir(from), path)
	}
	stat := func(name string) (fs.FileInfo, error) { return os.Stat(resolve(name)) }
	name = strings.ReplaceAll(strings.TrimSpace(name), `\`, "/")
	return resolve(Respell(name, stat))
}

// Respell returns the spelling of a path that exists, or else the path. An accent is one code point or two,
// depending on the system that wrote the name, and what repairPaths took for a folder may have been an escape.
func Respell(path string, stat func(string) (fs.FileInfo, error)) string {
	unescaped := repairedEscape.ReplaceAllStringFunc(path, func(escape string) string { return string(runeOf(escape)) })
	for _, reading := range []string{path, unescaped} {
		for _, spelling := range []string{reading, norm.NFC.String(reading), norm.NFD.String(reading)} {
			if _, err := stat(spelling); err == nil {
				return spelling
			}
		}
	}
	return path
}
