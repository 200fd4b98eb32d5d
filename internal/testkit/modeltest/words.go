package modeltest

import (
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/internal/rank"
)

var stopWords = rank.Terms("a an the of in on at to for by with and or is are was were be do does did has have it its my your this " +
	"i who what when where which why how year")

// alike gives a term that says the same in a sentence as the key does in a field's name.
var alike = map[string]string{"builder": "built", "length": "long", "metr": "m", "supplier": "sent"}

func keywords(text string) []string {
	return slices.DeleteFunc(rank.Terms(text), func(term string) bool { return slices.Contains(stopWords, term) })
}

// lacking counts the keywords of wanted that text does not have.
func lacking(text, wanted string) int {
	terms := rank.Terms(text)
	isThere := func(term string) bool { return slices.Contains(terms, term) || slices.Contains(terms, alike[term]) }
	return len(slices.DeleteFunc(keywords(wanted), isThere))
}

func covers(text, wanted string) bool { return lacking(text, wanted) == 0 }

func containsFold(text, part string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(part))
}

var sentenceEnd = regexp.MustCompile(`([.?!]) +`)

func sentencesOf(text string) []string {
	return strings.FieldsFunc(sentenceEnd.ReplaceAllString(text, "$1\n"), func(r rune) bool { return r == '\n' })
}

// answerIn gives the sentence that has a value of the kind asked for and, with its heading, every keyword of the question.
// Of several it takes the first that needs its heading least.
func answerIn(passages []string, question string) (best string) {
	for _, passage := range passages {
		heading, body := "", passage
		if strings.HasPrefix(passage, "#") {
			heading, body, _ = strings.Cut(passage, "\n")
		}
		for _, sentence := range sentencesOf(body) {
			isAnswer := covers(heading+"\n"+sentence, question) && valueIn(sentence, question) != ""
			if isAnswer && (best == "" || lacking(sentence, question) < lacking(best, question)) {
				best = sentence
			}
		}
	}
	return best
}

var (
	name   = regexp.MustCompile(`\p{Lu}[\pL\d]*(?: \p{Lu}[\pL\d]*)*`)
	year   = regexp.MustCompile(`\b\d{4}\b`)
	amount = regexp.MustCompile(`\d+(?:[.,]\d+)*(?: \pL+)?`)
	// labelled matches a cell of a row.
	labelled = regexp.MustCompile(`([^:;]+): ([^;]+)`)
	word     = regexp.MustCompile(`\pL+`)
)

// forms pairs the words of a question with the forms of its answer, the likeliest first.
var forms = []struct {
	cue    *regexp.Regexp
	values []*regexp.Regexp
}{
	{regexp.MustCompile(`(?i)\b(?:who|where|builder|supplier)\b`), []*regexp.Regexp{name}},
	{regexp.MustCompile(`(?i)\b(?:when|year)\b`), []*regexp.Regexp{year}},
	{regexp.MustCompile(`(?i)\b(?:how (?:long|wide|deep|high|much|many)|length|metres|total)\b`), []*regexp.Regexp{amount}},
	{regexp.MustCompile(``), []*regexp.Regexp{name, amount, word}},
}

// valueIn gives the cell that the question names, or else the first words of the form asked for that the question lacks.
func valueIn(sentence, question string) string {
	for _, cell := range labelled.FindAllStringSubmatch(sentence, -1) {
		if covers(question, cell[1]) {
			return cell[2]
		}
	}
	for _, form := range forms {
		if !form.cue.MatchString(question) {
			continue
		}
		for _, pattern := range form.values {
			for _, value := range pattern.FindAllString(sentence, -1) {
				if !covers(question, value) {
					return value
				}
			}
		}
		break
	}
	return ""
}
