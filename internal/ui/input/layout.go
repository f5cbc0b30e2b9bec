package input

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Layout is the character on each key of the user's keyboard, by the key's name in
// config.KeyNames. Those names are places on a US keyboard, so a key that is left out
// has its US character, and the nil Layout is a US keyboard.
type Layout map[string]string

// punctuation is the character on each of a US keyboard's punctuation keys.
var punctuation = map[string]string{
	"Comma": ",", "Period": ".", "Slash": "/", "Semicolon": ";", "Quote": "'", "Backquote": "`",
	"Backslash": `\`, "BracketLeft": "[", "BracketRight": "]", "Minus": "-", "Equal": "=",
}

// Varies reports whether a key's character depends on the layout. Digits do not: a French
// keyboard needs Shift to type them, but prints them on the same keys.
func Varies(key string) bool {
	return punctuation[key] != "" || len(key) == 1 && unicode.IsLetter(rune(key[0]))
}

// Set notes the character that a key types. A keyboard for another script has the US
// characters printed beside its own, so those stand.
func (l Layout) Set(key, typed string) {
	const endOfLatin = 0x250
	character, size := utf8.DecodeRuneInString(typed)
	if size == len(typed) && character < endOfLatin && unicode.IsGraphic(character) {
		l[key] = strings.ToUpper(typed)
	}
}

// Label returns what is printed on a key.
func (l Layout) Label(key string) string {
	if character, known := l[key]; known {
		return character
	}
	if character, known := punctuation[key]; known {
		return character
	}
	return key
}

// Spell is Label for a list of keys, where punctuation is written as a word.
func (l Layout) Spell(key string) string {
	label := l.Label(key)
	for word, character := range punctuation {
		if character == label {
			return word
		}
	}
	return label
}

// Find returns the key that Spell writes as a word. Any other word is taken for a key's name.
func (l Layout) Find(word string) string {
	found := ""
	for key := range l {
		if strings.EqualFold(l.Spell(key), word) && (found == "" || key < found) {
			found = key
		}
	}
	if found == "" {
		return word
	}
	return found
}
