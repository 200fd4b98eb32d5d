package index

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const (
	maxWordBytes  = 80
	maxQueryTerms = 32
)

// words yields each word of text with its offset. Scripts that are written without spaces
// yield every character and every pair of neighbours.
func words(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start, previous := -1, -1
		endWord := func(end int) bool {
			from := start
			start = -1
			return from < 0 || end-from > maxWordBytes || yield(from, text[from:end])
		}
		for at, r := range text {
			switch {
			case !inWord(r):
				previous = -1
				if !endWord(at) {
					return
				}
			case unspaced(r):
				end := at + utf8.RuneLen(r)
				if !endWord(at) || previous >= 0 && !yield(previous, text[previous:end]) || !yield(at, text[at:end]) {
					return
				}
				previous = at
			case start < 0:
				start, previous = at, -1
			}
		}
		endWord(len(text))
	}
}

func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
}

func unspaced(r rune) bool {
	return r >= 0x0E00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// plainLetters spells the letters that Unicode does not split into a base and an accent.
var plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ı", "i", "æ", "ae", "œ", "oe")

// fold removes case and accents. Its result holds only characters of words.
func fold(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return strings.ToLower(word)
	}
	bare := strings.Map(func(r rune) rune {
		if 0x0300 <= r && r <= 0x036F || !inWord(r) {
			return -1
		}
		return r
	}, cases.Fold().String(norm.NFKD.String(word)))
	return plainLetters.Replace(bare)
}

// stem gives the term under which a word is indexed.
func stem(word string) string {
	env := snowballstem.NewEnv(fold(word))
	english.Stem(env)
	return env.Current()
}

var grammarWords = func() map[string]bool {
	set := map[string]bool{}
	for _, word := range strings.Fields(`a about an and are as at be been but by can could did do does for from had has
		have how i if in into is it its me my of on or s should that the their there these they this those to was we
		were what when where which who whom whose why will with would you your`) {
		set[word] = true
	}
	return set
}()

// queryTerms gives the distinct terms of a query. Grammar words count only when there is nothing else.
func queryTerms(query string) []string {
	var content, grammar []string
	seen := map[string]bool{"": true}
	for _, word := range words(query) {
		term := stem(word)
		switch {
		case seen[term]:
		case grammarWords[fold(word)]:
			grammar = append(grammar, term)
		default:
			seen[term] = true
			content = append(content, term)
		}
		if len(content) == maxQueryTerms {
			break
		}
	}
	if len(content) == 0 {
		return grammar[:min(len(grammar), maxQueryTerms)]
	}
	return content
}
