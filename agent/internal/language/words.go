package language

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/localbrowse/localbrowse/internal/rank"
)

// Bare drops the punctuation and space around text. It keeps what ends a name such as "C++".
func Bare(text string) string {
	isMark := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }
	return strings.TrimRightFunc(strings.TrimLeftFunc(text, isMark), func(r rune) bool {
		return isMark(r) && !unicode.IsMark(r) && !strings.ContainsRune("+#%", r)
	})
}

// Words gives the words of text without the punctuation around them.
func Words(text string) []string {
	var words []string
	for field := range strings.FieldsSeq(text) {
		if word := Bare(field); word != "" {
			words = append(words, word)
		}
	}
	return words
}

// IsCapitalised reports whether word begins with a capital letter.
func IsCapitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

// Capitalise makes the first letter a capital, unless the first word has capitals of its own, as "iOS" has.
func Capitalise(text string) string {
	if word, _, _ := strings.Cut(text, " "); word == "" || strings.ContainsFunc(word, unicode.IsUpper) {
		return text
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// Keywords gives the words of text that carry subject matter.
func (l *Language) Keywords(text string) []string {
	words := Words(text)
	for i, word := range words {
		if !l.IsStop(word) {
			words[i] = l.Elided.Trim(word)
		}
	}
	hasLowerCase := text != strings.ToUpper(text)
	return slices.DeleteFunc(words, func(word string) bool {
		isAcronym := utf8.RuneCountInString(word) > 1 && word == strings.ToUpper(word) && hasLowerCase
		return l.IsStop(word) && !isAcronym
	})
}

// Terms gives the distinct stems of text's keywords, in order.
func (l *Language) Terms(text string) []string {
	var terms []string
	for _, term := range rank.Terms(strings.Join(l.Keywords(text), " ")) {
		if !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	return terms
}

// Number reads a whole number in digits or in a word.
func (l *Language) Number(word string) (int, bool) {
	lower := strings.ToLower(word)
	for i, forms := range l.Numbers {
		for form := range strings.SplitSeq(forms, "/") {
			if form == lower {
				return i + 1, true
			}
		}
	}
	number, err := strconv.Atoi(word)
	return number, err == nil
}
