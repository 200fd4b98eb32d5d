package check

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/internal/rank"
)

// code matches text in backticks, an address, an option, and a word with the marks of a program or a path.
var code = regexp.MustCompile("`[^`]+`" + `|\S+://\S*[^\s.,;:)]|\B--?\pL[\w-]*|[\w.~-]*\w[_\\=][\w./\\=-]*\w`)

// Particulars gives the words of a text that have to be exact: those with a digit, and names. A capital at the start
// of a sentence shows no name, nor does one in a language that gives every noun one.
func Particulars(text string, lang *language.Language) (words []string) {
	opens := true
	for field := range strings.FieldsSeq(text) {
		word := language.Bare(field)
		letters := []rune(word)
		isName := len(letters) > 1 && (slices.ContainsFunc(letters[1:], unicode.IsUpper) ||
			unicode.IsUpper(letters[0]) && !opens && !lang.CapitalNouns && !lang.IsStop(word))
		if isName || strings.ContainsFunc(word, unicode.IsDigit) {
			words = append(words, word)
		}
		opens = strings.ContainsAny(field[len(field)-1:], ".?!:") || opens && word == ""
	}
	return words
}

// Names gives the runs of capitalised words in a text. A lone one that opens it shows no name.
func Names(text string, lang *language.Language) (names []string) {
	var run []string
	fields := strings.Fields(text)
	for i, field := range fields {
		word := language.Bare(field)
		isPart := language.IsCapitalised(word) && !lang.IsStop(word)
		if isPart {
			run = append(run, word)
		}
		if !isPart || !strings.HasSuffix(field, word) || i == len(fields)-1 {
			if len(run) > 1 || len(run) == 1 && !strings.HasPrefix(text, run[0]) {
				names = append(names, strings.Join(run, " "))
			}
			run = nil
		}
	}
	return names
}

// Codes gives the words of a text that mix letters and digits and begin with a letter, as error codes and models do.
func Codes(text string) (codes []string) {
	for field := range strings.FieldsSeq(text) {
		word := language.Bare(field)
		if strings.IndexFunc(word, unicode.IsLetter) == 0 && strings.ContainsFunc(word, unicode.IsDigit) {
			codes = append(codes, word)
		}
	}
	return codes
}

// Unfounded names the first kind of thing in a sentence that its source lacks: "code", "number" or "name". Else it gives "".
// A name may come from the question too.
func Unfounded(sentence, source, question string, lang *language.Language) string {
	packed := func(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), "")) }
	known, literal := rank.Terms(source+"\n"+question), packed(source+"\n"+question)
	isNewCode := func(span string) bool { return !strings.Contains(literal, packed(strings.Trim(span, "`;"))) }
	isNewName := func(word string) bool { return Coverage(rank.Terms(word), known) < 1 && len(Quantities(word)) == 0 }
	switch {
	case slices.ContainsFunc(code.FindAllString(sentence, -1), isNewCode):
		return "code"
	case hasNewAmount(sentence, source, lang):
		return "number"
	case slices.ContainsFunc(Particulars(sentence, lang), isNewName):
		return "name"
	}
	return ""
}

// hasNewAmount takes a number in words for the same in digits, and a unit that the source gives only in a header for given.
func hasNewAmount(sentence, source string, lang *language.Language) bool {
	given := Quantities(source)
	for _, word := range language.Words(source) {
		if number, isNumber := lang.Number(word); isNumber && !unicode.IsDigit([]rune(word)[0]) {
			given = append(given, Quantity{Number: float64(number)})
		}
	}
	return slices.ContainsFunc(Quantities(sentence), func(q Quantity) bool {
		return !slices.ContainsFunc(given, func(g Quantity) bool {
			return g.Number == q.Number && (g.Unit == q.Unit || q.Unit == Unit{} || g.Unit == Unit{})
		})
	})
}
