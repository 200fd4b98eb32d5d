package check

import (
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/rank"
)

const (
	// unspaced are the scripts of which each character counts as a word, and spaced any other letter or digit.
	unspaced = `\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}`
	spaced   = `(?:[^\PL` + unspaced + `]|\pN)`
)

var wordPattern = regexp.MustCompile(`[$€£]?` + spaced + `(?:` + spaced + `|\pM|[.,'’]` + spaced + `)*[%+#]*|[` + unspaced + `]`)

// word is one word of a text, with the key that it is matched by.
type word struct {
	text, key  string
	start, end int
}

func wordsOf(text string) []word {
	var words []word
	for _, at := range wordPattern.FindAllStringIndex(text, -1) {
		spelt := text[at[0]:at[1]]
		words = append(words, word{spelt, strings.Join(rank.Terms(spelt), " "), at[0], at[1]})
	}
	return words
}

// Spelling gives phrase as text spells it, or "" when text does not have it whole.
func Spelling(phrase, text string) string {
	wanted, source := wordsOf(phrase), wordsOf(text)
	sameKey := func(a, b word) bool { return a.key == b.key }
	for i := 0; len(wanted) > 0 && i+len(wanted) <= len(source); i++ {
		if slices.EqualFunc(source[i:i+len(wanted)], wanted, sameKey) {
			return closeBrackets(text, source[i].start, source[i+len(wanted)-1].end)
		}
	}
	return ""
}

// closeBrackets gives a span of text without a bracket or quotation mark that is left open.
func closeBrackets(text string, start, end int) string {
	for _, pair := range [][2]string{{"(", ")"}, {"“", "”"}} {
		span := text[start:end]
		switch opened := strings.Count(span, pair[0]) - strings.Count(span, pair[1]); {
		case opened > 0 && strings.HasPrefix(text[end:], pair[1]):
			end += len(pair[1])
		case opened > 0:
			end = start + strings.LastIndex(span, pair[0])
		case opened < 0:
			end = start + strings.LastIndex(span, pair[1])
		}
	}
	if strings.Count(text[start:end], `"`)%2 == 1 {
		if strings.HasSuffix(text[:start], `"`) {
			start--
		} else if strings.HasPrefix(text[end:], `"`) {
			end++
		}
	}
	return strings.TrimSpace(text[start:end])
}

// Coverage is the share of wanted that is among terms, and 1 when nothing is wanted.
func Coverage(wanted, terms []string) float64 {
	if len(wanted) == 0 {
		return 1
	}
	held := 0
	for _, term := range wanted {
		if slices.Contains(terms, term) {
			held++
		}
	}
	return float64(held) / float64(len(wanted))
}
