package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
)

// subjectOf guesses what a clause is about: what is left without its question words and its verb.
func (p *planner) subjectOf(clause string) string {
	if _, _, task, isHowTo := p.Cues.HowTo.Cut(clause); isHowTo {
		return p.objectOf(task)
	}
	if subject := p.Command.Trim(clause); p.Cues.Explain.Starts(clause) && subject != clause && !p.Ask.In(subject) {
		return tidy(p.Preposition.Trim(subject))
	}
	if names := p.Names(clause); len(names) > 0 && !p.CapitalNouns {
		return p.withNoun(slices.MaxFunc(names, func(a, b string) int { return len(a) - len(b) }), clause)
	} else if len(names) > 0 {
		return names[len(names)-1]
	}
	request := p.Preposition.Trim(p.Command.Trim(clause))
	asked, isQuestion := p.Ask.CutPrefix(request)
	_, auxiliary, predicate, hasAuxiliary := p.Auxiliary.Cut(asked)
	words := strings.Fields(asked)
	if hasAuxiliary && language.Bare(predicate) != "" {
		words = strings.Fields(predicate)
	}
	switch last := len(words) - 1; {
	case last < 1:
	case isQuestion && !hasAuxiliary && !p.IsStop(words[0]) && p.Article.Starts(words[1]): // The verb comes first.
		words = words[1:]
	case p.Auxiliary.Starts(request) && !p.Do.Is(auxiliary): // "Is the sea really blue?"
		words = words[:last]
	case p.Do.Is(auxiliary), p.Participle.Is(words[last]), !hasAuxiliary && p.Cues.Explain.Starts(request) && !p.Cues.Which.Starts(request):
		words = words[:last]
	case isQuestion && !hasAuxiliary:
		words = words[1:]
	}
	for len(words) > 1 && p.IsStop(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return tidy(strings.Join(words, " "))
}

// withNoun gives "river Avon" for the name in "where does the river Avon rise".
func (p *planner) withNoun(name, clause string) string {
	before, _, _ := strings.Cut(clause, name)
	words := strings.Fields(before)
	if last := len(words) - 1; last > 0 && p.Article.Is(words[last-1]) && !p.IsStop(words[last]) && language.Bare(words[last]) == words[last] {
		return words[last] + " " + name
	}
	return name
}

// objectOf gives "a shelf" for "put a shelf on the wall".
func (p *planner) objectOf(task string) string {
	words := strings.Fields(task)
	if len(words) < 2 {
		return tidy(task)
	}
	if !p.Article.Starts(task) { // The verb may have gone with the question word.
		words = words[1:]
	}
	for len(words) > 1 && p.IsStop(words[0]) && !p.Article.Is(words[0]) {
		words = words[1:]
	}
	object, _, _, _ := p.Preposition.Cut(strings.Join(words, " "))
	return cmp.Or(tidy(object), tidy(task))
}
