package index

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/localbrowse/localbrowse/internal/stem"
)

const (
	maxWordBytes  = 80
	maxQueryTerms = 64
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
			case stem.IsUnspaced(r):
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

// termsOf gives the terms under which a word of a text in any of the languages is indexed. The first is its English stem
// without accents, by which any word is found as it is typed. The stems of other languages are marked with their names.
func termsOf(word string, languages ...stem.Language) []string {
	env := snowballstem.NewEnv(fold(word))
	if english.Stem(env); env.Current() == "" {
		return nil
	}
	terms := []string{env.Current()}
	for _, language := range languages {
		if own, by := language.Own(word); own != "" {
			if term := string(by) + "·" + fold(own); !slices.Contains(terms, term) {
				terms = append(terms, term)
			}
		}
	}
	return terms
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

// code matches a word that starts with a letter and holds a digit, as error codes and the names of models do.
var code = regexp.MustCompile(`\b[A-Za-z][A-Za-z_-]*\d(?:[\w.-]*\w)?`)

// queryWord is a word of a query, with its inverse document frequency.
type queryWord struct {
	terms  []string
	rarity float64
	// inCode marks a part of a code.
	inCode bool
}

// HasWords reports whether there is anything in a query to search for.
func HasWords(query string) bool { return strings.ContainsFunc(query, inWord) }

// queryWords gives the distinct words of a query, for an index of texts in the languages.
// Grammar words count only when there is nothing else.
func queryWords(query string, languages []stem.Language) []queryWord {
	var content, grammar []queryWord
	seen, codes := map[string]bool{}, code.FindAllStringIndex(query, maxQueryTerms)
	for at, word := range words(query) {
		terms := termsOf(word, languages...)
		inCode := slices.ContainsFunc(codes, func(span []int) bool { return span[0] <= at && at < span[1] })
		switch {
		case len(terms) == 0 || seen[terms[0]]:
		case grammarWords[fold(word)] && !inCode:
			grammar = append(grammar, queryWord{terms: terms})
		default:
			seen[terms[0]] = true
			content = append(content, queryWord{terms: terms, inCode: inCode})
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
