package language

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// undetermined is the code of the pack that stands for every language without one of its own.
const undetermined = "und"

const (
	// openerWeight is what a question word or a command at the start adds, in function words.
	openerWeight = 2
	// leastEvidence is the score below which a text may be English keywords with a foreign name.
	leastEvidence = 2
	// longQuestion is the number of words from which an English question has a function word.
	longQuestion = 5
	// manyBorrowed words after a question word are no longer part of a name.
	manyBorrowed = 3
	// mostWords are enough to tell a language by.
	mostWords = 200
)

// Detect gives the language of text. Keywords that show no language count as English. A language without a pack
// has the code "und", and English labels.
func Detect(text string) *Language {
	fields := strings.Fields(text)
	text = strings.Join(fields[:min(len(fields), mostWords)], " ")
	words := Words(text)
	english := packs()[0]
	other := packs()[slices.IndexFunc(packs(), func(l *Language) bool { return l.Code == undetermined })]
	if english.Openers.Ask.Starts(text) {
		return english // Whatever foreign title it goes on to quote.
	}
	best := english
	most, mostOwn := english.score(text)
	if !english.opens(text) && isMostlyOtherScript(words) {
		return other
	}
	for _, pack := range packs()[1:] {
		score, own := pack.score(text)
		if score >= leastEvidence && (score > most || score == most && own > mostOwn && best != english) {
			best, most, mostOwn = pack, score, own
		}
	}
	if most == 0 && len(words) >= longQuestion && strings.HasSuffix(text, "?") {
		return other
	}
	return best
}

func (l *Language) opens(text string) bool {
	return l.Openers.Ask.Starts(l.Openers.Preposition.Trim(text)) || l.Openers.Command.Starts(text)
}

// score counts the signs of the language. Capitalised words inside a sentence are names, which say nothing
// about the language around them. Borrowed words count only beside other signs.
// Own is the part of the score that the surest signs give.
func (l *Language) score(text string) (score, own int) {
	borrowed, unEnglish, accented := 0, 0, 0
	hasNames, opensSentence := text != strings.ToUpper(text), true
	for field := range strings.FieldsSeq(text) {
		word := Bare(field)
		switch lower := strings.ToLower(word); {
		case !opensSentence && hasNames && IsCapitalised(word):
		case l.isBorrowed(lower):
			borrowed++
			if !packs()[0].IsStop(word) {
				unEnglish++
			}
		case l.IsStop(word), l.Typical.Is(word), l.Elided.Starts(word):
			own++
		case strings.ContainsAny(lower, l.Letters):
			accented++
		}
		if mark, _ := utf8.DecodeRuneInString(field); unicode.IsPunct(mark) && strings.ContainsRune(l.Letters, mark) {
			own += openerWeight // Only Spanish opens with "¿".
		}
		opensSentence = strings.ContainsAny(field[len(field)-1:], ".?!")
	}
	first, _, _ := strings.Cut(text, " ")
	asked, asks := l.Openers.Ask.CutPrefix(text)
	isSure := own > 0 || unEnglish >= manyBorrowed || !l.isBorrowed(strings.ToLower(Bare(first))) ||
		asks && (accented > 0 || l.Openers.Auxiliary.Starts(asked))
	if (l.opens(text) || l.Openers.Auxiliary.Starts(text)) && isSure || l.Openers.HowTo.Starts(text) {
		own += openerWeight
	}
	if own == 0 {
		return max(accented-1, 0), 0
	}
	return own + borrowed + min(accented, own), own
}

// isBorrowed reports whether a word of another language is also found in English text.
func (l *Language) isBorrowed(word string) bool {
	isNumber := slices.Contains(l.Numbers, word)
	return !l.IsEnglish() && (isNumber || l.IsStop(word) && packs()[0].IsStop(word)) || slices.Contains(strings.Fields(l.Borrowed), word)
}

func isMostlyOtherScript(words []string) bool {
	balance := 0
	for _, word := range words {
		if strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) }) {
			balance += 2 // Such a text often holds names in Latin letters.
		} else if strings.ContainsFunc(word, unicode.IsLetter) {
			balance--
		}
	}
	return balance > 0
}
