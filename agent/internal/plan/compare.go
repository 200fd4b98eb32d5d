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
	if !p.Cues.Compare.In(sentence) && !p.Cues.Versus.In(sentence) && !p.Cues.Include.Starts(sentence) {
		return false
	}
	clauses := p.clauses(sentence)
	var views []string
	if firstView := slices.IndexFunc(clauses, p.isView); firstView > 0 {
		views = clauses[firstView:]
		lastClause := clauses[firstView-1]
		sentence = sentence[:strings.Index(sentence, lastClause)+len(lastClause)]
	} else if firstView == 0 {
		views = clauses[:1]
	}
	if sentence = tidy(sentence); !p.addAspects(sentence) {
		subjects, aspects := p.comparedIn(sentence)
		if len(subjects) < 2 {
			return false
		}
		p.addTable(sentence, subjects, aspects)
	}
	for _, view := range views {
		p.addClause(view)
	}
	return true
}

// addAspects recognises "compare them on x and y", whose subjects were named before.
func (p *planner) addAspects(sentence string) bool {
	rest, isLed := p.Cues.Include.CutPrefix(sentence)
	if body, compares := p.Cues.Compare.CutPrefix(sentence); compares {
		rest = p.Cues.Aspects.Trim(p.Possessive.Trim(p.Several.Trim(body)))
		isLed = rest != body
	}
	if !isLed {
		return false
	}
	if at := slices.IndexFunc(p.items, func(item checklist.Item) bool { return item.Kind == checklist.Comparison }); at >= 0 {
		table := &p.items[at]
		if slices.Contains(table.Aspects, p.Labels.General) {
			table.Aspects = nil
		}
		table.Aspects = append(table.Aspects, p.series(rest)...)
		return true
	}
	earlier := tidy(p.setting + " " + p.task)
	subjects, _ := p.alternatives(earlier)
	if _, _, named, found := p.Cues.Between.Cut(earlier); found {
		named, _ = p.cutAspects(named)
		subjects = p.series(named)
	} else if len(subjects) < 2 {
		subjects = p.Names(earlier)
	}
	if len(subjects) >= 2 {
		p.addTable(sentence, subjects, p.series(rest))
	}
	return len(subjects) >= 2
}

func (p *planner) addTable(question string, subjects, aspects []string) {
	aspects = slices.DeleteFunc(aspects, p.isView)
	p.items = append(p.items, checklist.Item{
		ID: len(p.items) + 1, Kind: checklist.Comparison, Question: question, Subjects: subjects, Aspects: aspects,
		Topic: tidy(p.setting + " " + p.task),
	})
	p.topic, p.setting, p.task = strings.Join(subjects, ", "), "", ""
}

func (p *planner) comparedIn(sentence string) (subjects, aspects []string) {
	lead, cue, body, isComparison := p.Cues.Compare.Cut(sentence)
	if p.Cues.Who.In(lead) || p.Cues.When.In(lead) {
		return nil, nil
	}
	if p.Ask.Starts(cue) { // "How do A and B compare on x?"
		before, _, after, found := p.Cues.Differ.Cut(body)
		if isComparison = found; found && !p.Cues.Versus.In(body) {
			body = before + after
		}
	}
	if !isComparison {
		// A question about "A vs B" is about a title, a match or a lawsuit.
		head, _, _ := strings.Cut(strings.ReplaceAll(sentence, ":", ","), ",")
		if !p.Cues.Versus.In(head) || p.opensRequest(head) || p.Auxiliary.In(head) || p.Ask.In(head) && !p.isView(head) {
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
	// In "for a blog, covering x and y" and "for a blog: x, y", the purpose is no aspect.
	if _, _, listed, found := p.Cues.Include.Cut(rest); found {
		rest = listed
	} else if _, listed, found := strings.Cut(rest, ": "); found {
		rest = listed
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
		if isLed || strings.HasSuffix(left, ":") || strings.IndexAny(right, "(-–—") == 0 || p.Ask.Starts(right) || p.Cues.Include.Starts(right) {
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
	if !p.isView(clause) || len(p.items) == 0 && (p.isCounted(clause) || p.Cues.Who.Starts(clause) || p.Cues.When.Starts(clause)) {
		return false
	}
	if p.task != "" && len(p.items) > 0 && p.Ask.Starts(clause) && !p.Cues.Opinion.In(clause) {
		return false // "What flour should I use?" is answered by the pages that give the steps.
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
