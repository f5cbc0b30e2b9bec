package rigfile

import (
	"regexp"
	"slices"
	"strings"
)

// A name is the words of a bone's or a clip's name, in small letters.
type name []string

var (
	wordPattern = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)
	// A run of capitals ends before a capital that starts a word, as in LThigh.
	capitalsThenWord = regexp.MustCompile(`([A-Z])([A-Z][a-z])`)
)

// compounds are the pairs of words that mean one thing.
var compounds = []string{"upleg", "upperleg", "lowerleg", "lowleg", "legupper", "leglower", "upperarm", "uparm", "lowerarm", "forearm", "armupper", "armlower"}

// nameOf splits a name however it is written: LeftUpLeg, thigh.L, l-thigh and J_Bip_L_UpperLeg all work.
func nameOf(text string) name {
	const longest = 200
	text = text[:min(len(text), longest)]
	var words name
	for _, word := range wordPattern.FindAllString(capitalsThenWord.ReplaceAllString(text, "$1 $2"), -1) {
		word = strings.ToLower(word)
		for _, side := range []string{"left", "right"} {
			if rest, hasSide := strings.CutPrefix(word, side); hasSide && rest != "" {
				words = append(words, side)
				word = rest
			}
		}
		if last := len(words) - 1; last >= 0 && slices.Contains(compounds, words[last]+word) {
			words[last] += word
		} else {
			words = append(words, word)
		}
	}
	return words
}

// has reports whether the name has any of some words, which have spaces between them.
func (n name) has(words string) bool {
	for word := range strings.FieldsSeq(words) {
		if slices.Contains(n, word) {
			return true
		}
	}
	return false
}

// rank returns how well a name fits some lists of words, of which the first fits best. It is 0 if none does.
func (n name) rank(lists ...string) int {
	for i, words := range lists {
		if n.has(words) {
			return len(lists) - i
		}
	}
	return 0
}

// The sides of a name.
const (
	left = iota
	right
	middle
)

func (n name) side() int {
	switch {
	case n.has("left l lf lt"):
		return left
	case n.has("right r rt"):
		return right
	}
	return middle
}
