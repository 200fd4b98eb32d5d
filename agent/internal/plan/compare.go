package plan

import (
	"slices"
	"strings"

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
		rest = p.aspectsAfter(body)
		isLed = rest != strings.TrimSpace(body) || p.last().IsView() && len(p.AllNames(body)) == 0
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

// aspectsAfter gives "x and y" for "them on x and y".
func (p *planner) aspectsAfter(body string) string {
	return p.Cues.Aspects.Trim(p.Possessive.Trim(p.Several.Trim(strings.TrimSpace(body))))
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
	if named := p.series(strings.Join(p.Cues.Versus.Split(tidy(lead)), ",")); len(named) >= 2 && !p.isRequest(lead) && p.hasPronoun(body) {
		return named, p.series(p.aspectsAfter(body)) // "A and B: compare their x"
	}
	if p.Ask.Starts(cue) { // "How do A and B compare on x?"
		before, _, after, found := p.Cues.Differ.Cut(body)
		if isComparison = found || p.Cues.Versus.In(body); found && !p.Cues.Versus.In(body) {
			body = before + after
		}
	}
	if !isComparison {
		// A question about "A vs B" is about a title, a match or a lawsuit.
		head := pause.Split(partsMark.Split(sentence, 2)[0], 2)[0]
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
		if isLed || strings.HasSuffix(left, ":") || strings.IndexAny(right, "(-–—") == 0 || strings.HasSuffix(left, ",") && p.Cues.Along.Starts(right) || p.Ask.Starts(right) || p.Cues.Include.Starts(right) {
			return left, p.withoutRepeated(strings.TrimSuffix(right, rest), rest)
		}
	}
	return body, ""
}

// withoutRepeated drops the second "on" of "on price and on size", given the words that led to the aspects.
func (p *planner) withoutRepeated(lead, aspects string) string {
	words := strings.Fields(lead)
	if len(words) == 0 {
		return aspects
	}
	preposition, and := words[len(words)-1]+" ", " "+p.Labels.And+" "
	return strings.NewReplacer(and+preposition, and, ", "+preposition, ", ").Replace(aspects)
}
