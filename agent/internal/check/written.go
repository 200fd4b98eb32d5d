package check

import (
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/tools/rank"
)

// leastSupport is the share of a written sentence's keywords that must come from its quotes or the question.
const leastSupport = 0.7

// Fault names the first thing in a written sentence that its quotes do not bear out, or gives "".
// The sentence may also use the words of the question.
func Fault(sentence string, quotes []string, question string, lang *language.Language) string {
	source := strings.Join(quotes, " ")
	given := Quantities(source)
	for _, quantity := range Quantities(sentence) {
		isGiven := func(g Quantity) bool {
			return g.Number == quantity.Number && (g.Unit == quantity.Unit || quantity.Unit == Unit{})
		}
		if !slices.ContainsFunc(given, isGiven) {
			return "number"
		}
	}
	known := rank.Terms(source + " " + question)
	for _, name := range lang.Names(sentence) {
		if !lang.CapitalNouns && Coverage(lang.Terms(name), known) < 1 {
			return "name"
		}
	}
	terms := lang.Terms(sentence)
	if len(terms) == 0 || Coverage(terms, known) < leastSupport {
		return "support"
	}
	if strings.ContainsAny(sentence, "`\\<>") || strings.Contains(sentence, "://") {
		return "command"
	}
	closest := slices.MaxFunc(quotes, func(a, b string) int {
		return int(1000 * (Coverage(terms, rank.Terms(a)) - Coverage(terms, rank.Terms(b))))
	})
	if lang.Negation.In(sentence) != lang.Negation.In(closest) {
		return "negation"
	}
	if lang.Hedge.In(closest) && !lang.Hedge.In(sentence) {
		return "hedge"
	}
	return ""
}
