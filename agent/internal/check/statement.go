package check

import (
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/evidence"
	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/tools/rank"
)

var clauseEnd = regexp.MustCompile(`[,;:()]|\s[-–—]\s`)

// Mentions reports whether text has all of a name, whatever its case, hyphens and endings.
func Mentions(text, name string, lang *language.Language) bool {
	return evidence.Holds(rank.Terms(text), rank.Terms(lang.Article.Trim(name)))
}

// OnlyAsRival reports whether text names a thing just to speak of another, as in "an alternative to it".
func OnlyAsRival(text, name string, lang *language.Language) bool {
	pieces := lang.Cues.Rival.Split(text)
	return len(pieces) > 1 && !Mentions(pieces[0], name, lang) && Mentions(text, name, lang)
}

// Stance is what a sentence says about a condition.
type Stance int

// The stances.
const (
	Silent Stance = iota
	Affirms
	Denies
)

// StanceOn gives what a sentence with all the words of a condition says about it.
func StanceOn(sentence, condition string, lang *language.Language) Stance {
	wanted := lang.Terms(lang.Negation.Remove(condition))
	if len(wanted) == 0 || Coverage(wanted, rank.Terms(sentence)) < 1 {
		return Silent
	}
	stance := Silent
	for _, clause := range clauseEnd.Split(sentence, -1) {
		for _, part := range lang.Contrast.Split(clause) {
			asserted, _, _, _ := lang.Supposition.Cut(part)
			if slices.Contains(rank.Terms(asserted), wanted[len(wanted)-1]) {
				stance = max(stance, stanceOfClause(asserted, wanted, lang))
			}
		}
	}
	if stance != Silent && lang.Negation.In(condition) {
		return Affirms + Denies - stance
	}
	return stance
}

// stanceOfClause lets a negation reach over one verb, as in "does not contain X". "Not a good X" is silent on X.
func stanceOfClause(clause string, wanted []string, lang *language.Language) Stance {
	_, _, negated, _ := lang.Negation.Cut(lang.NotNegation.Remove(clause))
	negated, _, _, _ = lang.And.Cut(negated)
	switch between := slices.Index(lang.Terms(negated), wanted[len(wanted)-1]) + 1 - len(wanted); {
	case !slices.Contains(lang.Terms(negated), wanted[len(wanted)-1]):
		return Affirms
	case between <= 0, between == 1 && !lang.Article.Starts(negated):
		return Denies
	}
	return Silent
}

// Coverage is the share of wanted that is among terms, and 1 when nothing is wanted.
func Coverage(wanted, terms []string) float64 {
	if len(wanted) == 0 {
		return 1
	}
	held := 0
	for _, term := range wanted {
		if slices.Contains(terms, term) {
			held++
		}
	}
	return float64(held) / float64(len(wanted))
}

// Informs reports whether a passage is a statement that says more than the question does.
func Informs(text, question string, lang *language.Language) bool {
	terms, asked := lang.Terms(text), lang.Terms(question)
	isNews := func(term string) bool { return !slices.Contains(asked, term) }
	return !strings.HasSuffix(text, "?") && !lang.Cues.Meta.In(text) && slices.ContainsFunc(terms, isNews)
}
