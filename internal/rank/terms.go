package rank

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/localbrowse/localbrowse/internal/stem"
)

// Terms gives the words of text in order, as they are matched: lower-cased, without accents, and stemmed as English,
// or as Russian or Arabic in those scripts. Stop words stay, and a possessive "'s" goes. A number is one term, apart from its
// unit: "5,895.5m" gives "5895.5" and "m". Korean, and a script without spaces, gives its overlapping pairs of characters.
func Terms(text string) []string {
	terms := make([]string, 0, len(text)/5+1)
	eachWord(text, func(word string) { terms = append(terms, termOf(word)) })
	return terms
}

// eachWord visits the words of text as they are written.
func eachWord(text string, visit func(word string)) {
	for start := 0; start < len(text); {
		rest := text[start:]
		class, size := classify(rest)
		switch class {
		case digit:
			size = numberLength(rest)
			visit(rest[:size])
		case letter:
			size = wordLength(rest)
			visit(rest[:size])
			size += possessiveLength(rest[size:])
		case ideograph:
			size = eachBigram(rest, visit)
		case separator, joiner:
		}
		start += size
	}
}

type characterClass int

const (
	separator characterClass = iota
	letter
	digit
	ideograph // of a script that is matched by pairs of characters
	joiner    // continues a word but cannot start one
)

const softHyphen = '\u00ad'

// classify gives the class and byte length of text's first character.
func classify(text string) (characterClass, int) {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case isASCIILetter(r):
		return letter, size
	case isDigit(r):
		return digit, size
	case r < utf8.RuneSelf:
		return separator, size
	case stem.IsUnspaced(r):
		return ideograph, size
	case unicode.IsLetter(r) || unicode.IsDigit(r):
		return letter, size
	case unicode.IsMark(r) || r == softHyphen || '₀' <= r && r <= '₉':
		return joiner, size
	}
	return separator, size
}

func isASCIILetter(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }
func isDigit(r rune) bool       { return '0' <= r && r <= '9' }

func wordLength(text string) int {
	end := 0
	for end < len(text) {
		if isASCIILetter(rune(text[end])) {
			end++
			continue
		}
		class, size := classify(text[end:])
		if class == separator || class == ideograph {
			break
		}
		end += size
	}
	return end
}

func possessiveLength(text string) int {
	for _, ending := range [...]string{"'s", "’s", "'S", "’S"} {
		if rest, ok := strings.CutPrefix(text, ending); ok && wordLength(rest) == 0 {
			return len(ending)
		}
	}
	return 0
}

// numberLength spans digits, points between digits, and commas before groups of three digits.
func numberLength(text string) int {
	end := digitsLength(text)
	for end < len(text) {
		group := digitsLength(text[end+1:])
		continues := text[end] == '.' && group > 0 || text[end] == ',' && group == 3
		if !continues {
			break
		}
		end += 1 + group
	}
	return end
}

func digitsLength(text string) int {
	end := 0
	for end < len(text) && isDigit(rune(text[end])) {
		end++
	}
	return end
}

// eachBigram visits the pairs in the run of ideographs that starts text, or its only one, and gives the run's length.
func eachBigram(text string, visit func(word string)) int {
	_, first := classify(text)
	start, end := 0, first
	for {
		class, size := classify(text[end:])
		if class != ideograph {
			break
		}
		visit(text[start : end+size])
		start, end = end, end+size
	}
	if end == first {
		visit(text[:end])
	}
	return end
}

const (
	maxRememberedWords = 100_000
	maxRememberedBytes = 64
)

// remembered holds the terms of recent words, because stemming costs far more than a look-up.
var remembered = struct {
	sync.RWMutex
	terms map[string]string
}{terms: map[string]string{}}

func termOf(word string) string {
	remembered.RLock()
	term, ok := remembered.terms[word]
	remembered.RUnlock()
	if ok {
		return term
	}
	word = strings.Clone(word) // or the memo would keep the whole page alive
	if own, _ := stem.English.Own(word); own != "" {
		term = fold(own)
	} else {
		term = stemEnglish(fold(word))
	}
	if len(word) <= maxRememberedBytes {
		remembered.Lock()
		defer remembered.Unlock()
		if len(remembered.terms) >= maxRememberedWords {
			clear(remembered.terms)
		}
		remembered.terms[word] = term
	}
	return term
}

// plainLetters covers the letters that Unicode does not decompose into a base and an accent.
var plainLetters = strings.NewReplacer("æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ı", "i")

func fold(word string) string {
	if utf8.RuneCountInString(word) == len(word) {
		return strings.ToLower(strings.ReplaceAll(word, ",", ""))
	}
	bare := strings.Map(func(r rune) rune {
		if isAccent := '\u0300' <= r && r <= '\u036f'; isAccent || r == softHyphen {
			return -1
		}
		return r
	}, norm.NFKD.String(word))
	return plainLetters.Replace(norm.NFC.String(cases.Fold().String(bare)))
}

func stemEnglish(word string) string {
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}
