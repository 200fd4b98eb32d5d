package language

import (
	"slices"
	"strings"
	"unicode"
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
)

// Detect gives the language of text. Keywords that show no language count as English. A language without a pack
// has the code "und", no grammar, and English labels.
func Detect(text string) *Language {
	words := Words(text)
	english := packs()[0]
	other := packs()[slices.IndexFunc(packs(), func(l *Language) bool { return l.Code == undetermined })]
	best, most := english, english.score(text, words)
	if !english.opens(text) && isMostlyOtherScript(words) {
		return other
	}
	for _, pack := range packs()[1:] {
		if score := pack.score(text, words); score > most && score >= leastEvidence {
			best, most = pack, score
		}
	}
	if most == 0 && len(words) >= longQuestion && strings.HasSuffix(text, "?") {
		return other
	}
	return best
}

func (l *Language) opens(text string) bool {
	return l.Ask.Starts(l.Preposition.Trim(text)) || l.Command.Starts(text)
}

// score counts the signs of the language. Capitalised words after the first are names, which say nothing
// about the language around them. Borrowed words count only beside other signs.
func (l *Language) score(text string, words []string) int {
	own, borrowed, accented := 0, 0, 0
	if l.opens(text) {
		own = openerWeight
	}
	hasNames := text != strings.ToUpper(text)
	for i, word := range words {
		switch lower := strings.ToLower(word); {
		case i > 0 && hasNames && IsCapitalised(word):
		case slices.Contains(strings.Fields(l.Borrowed), lower):
			borrowed++
		case l.IsStop(word):
			own++
		case strings.ContainsAny(lower, l.Letters):
			accented++
		}
	}
	if own == 0 {
		return max(accented-1, 0)
	}
	return own + borrowed + min(accented, own)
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
