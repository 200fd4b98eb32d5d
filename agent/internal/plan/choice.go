package plan

import (
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
)

// pause sets the options of a choice apart from its question.
var pause = regexp.MustCompile(`[,:] | [-–—] `)

// addEither recognises a choice between named things, and a yes-or-no question about both of two.
func (p *planner) addEither(clause string) bool {
	options, _ := p.alternatives(clause)
	asks := p.Cues.Which.In(clause) || p.Cues.Who.Starts(clause) || p.Ask.In(clause) && p.Cues.Between.Starts(clause)
	isName := func(option string) bool { return language.IsCapitalised(p.Article.Trim(option)) }
	namesBoth := len(options) >= 2 && isName(options[0]) && isName(options[1]) && !p.CapitalNouns
	if len(options) >= 2 && (asks && pause.MatchString(clause) || (asks || p.isClosed(clause)) && (namesBoth || p.isRanking(clause))) {
		p.add(checklist.Item{Kind: checklist.Either, Question: clause, Subjects: options})
		return true
	}
	if !p.isClosed(clause) {
		return false
	}
	item := checklist.Item{Kind: checklist.YesNo, Question: clause}
	if names := p.Names(clause); p.Cues.Both.In(clause) && len(names) >= 2 {
		item.Subjects = names[:2]
	}
	if p.Or.In(clause) && !p.Negation.In(clause) {
		item.Kind = checklist.Fact // "Is it red or blue?" wants no yes or no.
	}
	p.add(item)
	return true
}

// isClosed reports whether a clause is a question that has no question word.
func (p *planner) isClosed(clause string) bool {
	return p.Auxiliary.Starts(clause) && !p.opensRequest(clause) ||
		p.StatementsAsk && p.inQuestion && p.Auxiliary.In(clause) && !p.Ask.In(clause) && !p.opensRequest(clause)
}

// hasTag recognises "it floats, right" and "true or false: it floats".
func (p *planner) hasTag(clause string) bool {
	pieces := pause.Split(clause, -1)
	return len(pieces) > 1 && !p.opensRequest(clause) && (p.Cues.Tag.Is(pieces[len(pieces)-1]) || p.Cues.Tag.Is(pieces[0]))
}

// isRanking reports whether text has a word that puts one thing before another.
func (p *planner) isRanking(text string) bool {
	return slices.ContainsFunc([]language.Pattern{p.Cues.Earlier, p.Cues.Later, p.Cues.More, p.Cues.Less, p.Cues.Better},
		func(cue language.Pattern) bool { return cue.In(text) })
}

// alternatives finds the options of "..., A, B or C" and "between A and B, ...", and gives the other words too.
func (p *planner) alternatives(clause string) (options []string, rest string) {
	if named, isBetween := p.Cues.Between.CutPrefix(clause); isBetween {
		named, rest, _ = strings.Cut(named, ",")
		return p.series(named), rest
	}
	before, _, after, found := p.Or.Cut(clause)
	if !found {
		return nil, clause
	}
	left, right := pause.Split(tidy(before), -1), pause.Split(tidy(after), -1)
	// The options before "or" that stand alone between pauses.
	first := len(left)
	for first > 0 && (len(left) > 1 || len(right) > 1) && p.isOption(left[first-1]) && (first > 1 || len(right) > 1) {
		first--
	}
	last := right[0]
	if !p.isOption(last) || first == len(left) && (p.isRanking(last) || !p.isRanking(before)) {
		last = p.firstPhrase(last)
	}
	if options = slices.Clone(left[first:]); len(options) == 0 {
		options = []string{p.lastPhrase(left[len(left)-1], last)}
	}
	if options = append(options, last); slices.Contains(options, "") {
		return nil, clause
	}
	lead := before[:max(strings.LastIndex(before, options[0]), 0)]
	return options, tidy(lead + strings.TrimPrefix(tidy(after), last))
}

func (p *planner) isOption(text string) bool {
	return len(strings.Fields(text)) <= longestSubject && !p.isRequest(text) && !p.Auxiliary.In(text)
}

// lastPhrase is the option that ends text: a name, or else words of the same shape as the other option.
func (p *planner) lastPhrase(text, other string) string {
	text, isYesNo := p.Auxiliary.CutPrefix(text)
	if names := p.AllNames(text); len(names) > 0 && strings.HasSuffix(text, names[len(names)-1]) {
		return names[len(names)-1]
	}
	words := strings.Fields(text)
	if len(words) == 0 {
		return ""
	}
	start, most := len(words)-1, len(strings.Fields(other))
	if p.Article.Starts(other) || isYesNo {
		most = longestSubject
	}
	for start > 0 && len(words)-start < most && !p.endsOption(words[start-1]) {
		start--
	}
	return strings.Join(words[start:], " ")
}

// firstPhrase is the option that begins text: a name, or else the words up to the rest of the question.
func (p *planner) firstPhrase(text string) string {
	text = p.Article.Trim(text)
	if names := p.AllNames(text); len(names) > 0 && strings.HasPrefix(text, names[0]) {
		return names[0]
	}
	words := strings.Fields(text)
	end := min(1, len(words))
	for end < len(words) && !p.endsOption(words[end]) && !p.Participle.Is(words[end]) {
		end++
	}
	return tidy(strings.Join(words[:end], " "))
}

func (p *planner) endsOption(word string) bool { return p.IsStop(word) || p.isRanking(word) }
