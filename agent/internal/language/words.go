package language

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/localbrowse/localbrowse/tools/rank"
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

// AllNames is Names, with a lone word that opens the text too.
func (l *Language) AllNames(text string) []string { return l.Names("- " + text) }

// Names gives the runs of capitalised words in text. A lone word that opens a sentence is left out,
// since its capital proves nothing, unless it has another capital.
func (l *Language) Names(text string) []string {
	var names, run []string
	opensSentence, runOpens := true, false
	flush := func() {
		for len(run) > 0 && !IsCapitalised(run[len(run)-1]) && l.NameJoiner.Is(run[len(run)-1]) {
			run = run[:len(run)-1]
		}
		name := strings.TrimSuffix(strings.TrimSuffix(strings.Join(run, " "), "'s"), "’s")
		isDoubtful := len(run) == 1 && runOpens && !strings.ContainsFunc(name[1:], unicode.IsUpper)
		if len(run) > 0 && !isDoubtful && !slices.Contains(names, name) {
			names = append(names, name)
		}
		run = nil
	}
	for field := range strings.FieldsSeq(text) {
		word := l.Elided.Trim(Bare(field))
		if !strings.HasPrefix(field, word) {
			flush()
		}
		isFunctionWord := l.IsStop(word) && (opensSentence || len(word) == 1 && len(run) == 0)
		switch {
		case IsCapitalised(word) && !isFunctionWord:
			if len(run) == 0 {
				runOpens = opensSentence
			}
			run = append(run, word)
		case len(run) > 0 && l.NameJoiner.Is(word):
			run = append(run, word)
		default:
			flush()
		}
		opensSentence = l.EndsSentence(field)
		if isInitial := strings.HasSuffix(field, ".") && !opensSentence; !strings.HasSuffix(field, word) && !isInitial {
			flush()
		}
	}
	flush()
	return names
}

// EndsSentence reports whether a word, with its punctuation, is the last of a sentence.
func (l *Language) EndsSentence(field string) bool {
	field = strings.TrimRight(field, `"'”’)`)
	if stem, hasStop := strings.CutSuffix(field, "."); hasStop {
		word := Bare(stem)
		isInitial := IsCapitalised(word) && (utf8.RuneCountInString(word) == 1 || strings.Contains(word, "."))
		return !isInitial && !l.Abbreviation.Is(word)
	}
	return strings.HasSuffix(field, "?") || strings.HasSuffix(field, "!")
}
