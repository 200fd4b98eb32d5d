package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
)

// longestSubject is in words. A longer phrase is a clause, and no thing to compare.
const longestSubject = 7

// addComparison recognises "compare A and B on x and y" and "A vs B: x, y", with any view asked after it.
func (p *planner) addComparison(sentence string) bool {
	clauses := p.clauses(sentence)
	firstView := slices.IndexFunc(clauses, p.isView)
	var views []string
	if firstView > 0 {
		clauses, views = clauses[:firstView], clauses[firstView:]
		sentence = strings.Join(clauses, ", ")
	}
	subjects, aspects := p.comparedIn(tidy(sentence))
	if len(subjects) < 2 {
		return false
	}
	p.addTable(tidy(sentence), subjects, aspects)
	if firstView == 0 {
		views = clauses[:1]
	}
	for _, view := range views {
		p.addClause(view)
	}
	return true
}

func (p *planner) addTable(question string, subjects, aspects []string) {
	aspects = slices.DeleteFunc(aspects, p.isView)
	p.items = append(p.items, checklist.Item{
		ID: len(p.items) + 1, Kind: checklist.Comparison, Question: question, Subjects: subjects, Aspects: aspects,
	})
	p.topic, p.setting = strings.Join(subjects, ", "), ""
}

func (p *planner) comparedIn(sentence string) (subjects, aspects []string) {
	_, cue, body, isComparison := p.Cues.Compare.Cut(sentence)
	if p.Ask.Starts(cue) { // "How do A and B compare on x?"
		before, _, after, found := p.Cues.Differ.Cut(body)
		if isComparison = found; found && !p.Cues.Versus.In(body) {
			body = before + after
		}
	}
	if !isComparison {
		if !p.Cues.Versus.In(sentence) || p.opensRequest(sentence) || p.Auxiliary.Starts(sentence) {
			return nil, nil
		}
		body = sentence
	}
	named, rest := p.cutAspects(strings.Join(p.Cues.Versus.Split(body), ","))
	for _, subject := range p.series(strings.Join(p.Cues.With.Split(named), ",")) {
		if len(strings.Fields(subject)) > longestSubject {
			return nil, nil
		}
		subjects = append(subjects, subject)
	}
	return subjects, p.series(strings.NewReplacer("(", ",", ")", ",").Replace(rest))
}

// cutAspects splits where the subjects end: at a mark or a preposition, once a second subject has begun.
func (p *planner) cutAspects(body string) (subjects, aspects string) {
	fields := strings.Fields(body)
	for i := 2; i < len(fields); i++ {
		left, right := strings.Join(fields[:i], " "), strings.Join(fields[i:], " ")
		if !strings.Contains(left[:len(left)-1], ",") && !p.And.In(left) && !p.Cues.With.In(left) {
			continue
		}
		rest, isLed := p.Cues.Aspects.CutPrefix(right)
		if isLed || strings.HasSuffix(left, ":") || strings.ContainsAny(right[:1], "(-\xe2") || p.Ask.Starts(right) {
			return left, rest
		}
	}
	return body, ""
}

func (p *planner) isView(clause string) bool {
	return p.Cues.Opinion.In(clause) || p.Cues.Recommend.In(clause)
}

// addView recognises a request for an opinion or a recommendation. One that comes first gets an item to rest on.
func (p *planner) addView(clause string) bool {
	if _, isList := p.countedIn(clause); !p.isView(clause) || isList && len(p.items) == 0 {
		return false
	}
	if p.last().IsView() {
		p.last().Question += ", " + clause
		return true
	}
	kind := checklist.Recommendation
	if p.Cues.Opinion.In(clause) && !p.Cues.Recommend.In(clause) {
		kind = checklist.Opinion
	}
	if len(p.items) == 0 {
		p.addGrounds(clause)
	}
	p.add(checklist.Item{Kind: kind, Question: clause})
	return true
}

func (p *planner) addGrounds(view string) {
	plain := tidy(p.Cues.Opinion.Remove(p.Cues.Recommend.Remove(view)))
	options, purpose := p.alternatives(plain)
	if len(options) < 2 {
		p.add(checklist.Item{Kind: checklist.Explanation, Question: cmp.Or(strings.Join(p.Keywords(plain), " "), view)})
		return
	}
	aspects := []string{p.Labels.General}
	if purpose = tidy(p.Preposition.Trim(p.Ask.Trim(purpose))); len(p.Keywords(purpose)) > 0 {
		aspects = append(aspects, purpose)
	}
	p.addTable(strings.Join(options, " / "), options, aspects)
}

// addEither recognises a choice between named things, and a yes-or-no question about both of two.
func (p *planner) addEither(clause string) bool {
	options, _ := p.alternatives(clause)
	asks := p.Cues.Which.In(clause) || p.Cues.Who.Starts(clause) || p.Ask.In(clause) && p.Cues.Between.Starts(clause)
	namesBoth := len(options) == 2 && language.IsCapitalised(options[0]) && language.IsCapitalised(options[1])
	if len(options) >= 2 && (asks && (namesBoth || strings.ContainsAny(clause, ",:")) || p.Auxiliary.Starts(clause) && namesBoth) {
		p.add(checklist.Item{Kind: checklist.Either, Question: clause, Subjects: options})
		return true
	}
	if !p.Auxiliary.Starts(clause) {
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

// alternatives finds the options of "..., A or B" and "between A and B, ...", and gives the other words too.
func (p *planner) alternatives(clause string) (options []string, rest string) {
	if named, isBetween := p.Cues.Between.CutPrefix(clause); isBetween {
		named, rest, _ = strings.Cut(named, ",")
		return p.series(named), rest
	}
	before, _, after, found := p.Or.Cut(clause)
	if !found {
		return nil, clause
	}
	before = tidy(before)
	first, second := p.lastPhrase(before), p.firstPhrase(tidy(after))
	if at := strings.LastIndexAny(before, ",:"); at >= 0 && len(strings.Fields(before[at+1:])) <= longestSubject && !p.isRequest(tidy(before[at+1:])) {
		first = tidy(before[at+1:])
		if !strings.Contains(after, ",") && len(strings.Fields(after)) <= longestSubject {
			second = tidy(after)
		}
	}
	if first == "" || second == "" {
		return nil, clause
	}
	return []string{first, second}, strings.TrimSuffix(before, first) + strings.TrimPrefix(tidy(after), second)
}

// lastPhrase is the name that ends text, or else its last word.
func (p *planner) lastPhrase(text string) string {
	if names := p.Names("- " + text); len(names) > 0 && strings.HasSuffix(text, names[len(names)-1]) {
		return names[len(names)-1]
	}
	return text[strings.LastIndex(text, " ")+1:]
}

// firstPhrase is the name that begins text, or else its first word.
func (p *planner) firstPhrase(text string) string {
	text = p.Article.Trim(text)
	if names := p.Names("- " + text); len(names) > 0 && strings.HasPrefix(text, names[0]) {
		return names[0]
	}
	word, _, _ := strings.Cut(text, " ")
	return tidy(word)
}
