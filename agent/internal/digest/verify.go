package digest

import (
	"regexp"
	"slices"

	"github.com/localbrowse/localbrowse/agent/internal/check"
	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/internal/rank"
)

var clauseEnd = regexp.MustCompile(`[,;:.]\s|[()—]`)

// attribute gives the one or two points that have most of a sentence's keywords, in their order. It gives none for a
// sentence that the model recalled from elsewhere.
func attribute(sentence string, points []*point) (grounds []*point) {
	const leastShare, fewestAdded = 0.5, 3
	all := points[0].lang.Terms(sentence)
	wanted := all
	for range 2 {
		lacking := func(p *point) []string {
			terms := rank.Terms(p.text)
			return where(wanted, func(term string) bool { return !slices.Contains(terms, term) })
		}
		best := slices.MinFunc(points, func(a, b *point) int { return len(lacking(a)) - len(lacking(b)) })
		if left := lacking(best); len(wanted)-len(left) >= fewestAdded {
			grounds, wanted = append(grounds, best), left
		}
	}
	if float64(len(all)-len(wanted)) < leastShare*float64(len(all)) {
		return nil
	}
	return sorted(grounds, byOrder)
}

// faultOf names the check that a sentence fails, or gives "". A small model cannot tell whether its own sentence follows
// from a quote. So a sentence stands only if it shortens or joins its quotes: their words in their order, with all
// their negations.
func faultOf(sentence string, grounds []*point) string {
	const leastKept = 0.5
	if len(grounds) == 0 {
		return "support"
	}
	lang, subject, source := grounds[0].lang, grounds[0].Doc.Subject, ""
	for _, p := range grounds {
		source += p.text + " "
	}
	switch fault := check.Unfounded(sentence, source, subject, lang); {
	case !sentenceEnd.MatchString(sentence):
		return "cut"
	case fault != "":
		return fault
	case !lang.HasPack() || negations(sentence, lang) != negations(source, lang):
		return "meaning"
	case len(grounds) > 1 && grounds[0].Section() != grounds[1].Section(), grounds[0].context != nil && grounds[0].Previous() == nil:
		return "meaning"
	case check.Coverage(lang.Terms(source), rank.Terms(sentence)) < leastKept,
		!keepsClausesWhole(sentence, source, lang), !follows(sentence, source, subject, lang):
		return "support"
	}
	return ""
}

func negations(text string, lang *language.Language) (count int) {
	for _, _, rest, found := lang.Negation.Cut(text); found; _, _, rest, found = lang.Negation.Cut(rest) {
		count++
	}
	return count
}

// keepsClausesWhole reports whether a sentence has each clause of the source with all its keywords, or leaves it out.
// The one word that it drops from a clause may be "nearly" or "planned".
func keepsClausesWhole(sentence, source string, lang *language.Language) bool {
	const byChance = 0.4
	terms := rank.Terms(sentence)
	return !slices.ContainsFunc(clauseEnd.Split(source, -1), func(clause string) bool {
		share := check.Coverage(lang.Terms(clause), terms)
		return share > byChance && share < 1
	})
}

// follows reports whether a sentence's words come in the source in the same order. It may add the document's subject,
// which stands in for a pronoun, and a few of the shortest small words, which join clauses. It may not lose a small word
// just before one that it keeps, as "would be built" does in "was built".
func follows(sentence, source, subject string, lang *language.Language) bool {
	const mostJoining, longestJoining, reach = 2, 3, 2
	rest, own, joining := language.Words(source), rank.Terms(sentence+" "+subject), 0
	isLost := func(word string) bool { return lang.IsStop(word) && check.Coverage(rank.Terms(word), own) < 1 }
	for _, word := range language.Words(sentence) {
		terms := rank.Terms(word)
		at := slices.IndexFunc(rest, func(other string) bool { return slices.Equal(rank.Terms(other), terms) })
		isJoining, isSubject := lang.IsStop(word) && len(word) <= longestJoining, check.Coverage(terms, rank.Terms(subject)) == 1
		switch {
		case at == 0, at > 0 && !isJoining && !isSubject:
			if slices.ContainsFunc(rest[max(at-reach, 0):at], isLost) {
				return false
			}
			rest = rest[at+1:]
		case isSubject, at > 0:
		case isJoining && joining < mostJoining:
			joining++
		default:
			return false
		}
	}
	return true
}

// reword lets the first of the points say the sentence for them all.
func reword(sentence string, grounds []*point) {
	statement := evidence.Statement{Text: sentence}
	for _, p := range grounds {
		if p.wording != nil || p.salience == 0 {
			return
		}
		statement.Quotes = append(statement.Quotes, p.quote)
	}
	grounds[0].wording = &statement
	for _, p := range grounds[1:] {
		grounds[0].salience, p.salience = max(grounds[0].salience, p.salience), 0
	}
}

// differInAmounts reports whether each point has an amount of some kind that the other has differently.
func differInAmounts(a, b *point) bool {
	lacks := func(amounts []check.Quantity) func(check.Quantity) bool {
		return func(q check.Quantity) bool { return !slices.ContainsFunc(amounts, q.Agrees) }
	}
	ours, theirs := where(a.amounts, lacks(b.amounts)), where(b.amounts, lacks(a.amounts))
	return slices.ContainsFunc(ours, func(q check.Quantity) bool {
		return slices.ContainsFunc(theirs, func(other check.Quantity) bool { return q.Dimension() == other.Dimension() })
	})
}
