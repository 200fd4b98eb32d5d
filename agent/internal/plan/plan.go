// Package plan turns an objective into a checklist. Items are cut from the objective's own words,
// so no count, condition or name can get lost, and none can be invented.
package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
)

// longestSentence is in words. A longer one is not cut up, which bounds the time that planning takes.
const longestSentence = 120

// planner collects the items of one objective.
type planner struct {
	*language.Language
	items []checklist.Item
	// topic is what the clauses so far were about, and task what the user said they want to do.
	topic, task string
	// object is what "it" means in the next task.
	object string
	// setting is a statement that the next clause needs in order to be understood.
	setting string
}

// Make gives at least one item. It does no I/O.
func Make(objective string, lang *language.Language) []checklist.Item {
	p := &planner{Language: lang}
	objective = normalised(objective)
	text, demand := p.takeSourceCondition(objective)
	for _, sentence := range p.sentences(text) {
		p.addSentence(sentence)
	}
	p.addLeftover(objective)
	p.settleInstructions(text, p.Cues.Manual.In(demand))
	maker := strings.Join(p.Keywords(p.Cues.SourceWord.Remove(demand)), " ")
	maker = strings.TrimSuffix(strings.TrimSuffix(maker, "'s"), "’s")
	for i := range p.items {
		item := &p.items[i]
		item.Question = language.Capitalise(item.Question)
		item.Official, item.Maker = demand != "", maker
	}
	return p.items
}

// normalised keeps the user's own braces from being taken for a Slot, and a text in capitals for one long name.
func normalised(objective string) string {
	if objective == strings.ToUpper(objective) && len(strings.Fields(objective)) > 3 {
		objective = strings.ToLower(objective)
	}
	return strings.ReplaceAll(objective, checklist.Slot, "{ }")
}

// takeSourceCondition removes a demand for official pages, if there is one.
func (p *planner) takeSourceCondition(objective string) (rest, demand string) {
	before, demand, after, official := p.Cues.Source.Cut(objective)
	if !official || len(p.Keywords(before+after)) == 0 || p.asksFor(before, demand) {
		return objective, ""
	}
	return before + strings.TrimLeft(after, ",:"), demand
}

// asksFor reports whether the official pages are what is sought, as in "what is the official site of".
func (p *planner) asksFor(before, demand string) bool {
	words := language.Words(before)
	return len(words) > 0 && p.Article.Starts(demand) && (p.Auxiliary.Is(words[len(words)-1]) || p.Ask.Is(words[len(words)-1]))
}

func (p *planner) addSentence(sentence string) {
	if len(strings.Fields(sentence)) > longestSentence {
		p.add(checklist.Item{Kind: p.plainKind(sentence), Question: tidy(sentence)})
		return
	}
	if p.addComparison(sentence) || p.addDemands(sentence) {
		return
	}
	if task, isWish := p.Cues.Wish.CutPrefix(sentence); isWish && !p.Ask.In(task) && p.task == "" && len(p.items) == 0 {
		p.task, p.topic = tidy(task), tidy(task)
		return
	}
	head, parts := p.cutParts(sentence)
	clauses := p.clauses(head)
	if len(parts) == 0 && len(clauses) == 1 && !p.isRequest(sentence) && !p.continuesLast(sentence) && !p.isCounted(sentence) {
		p.setting = strings.TrimSpace(p.setting + " " + sentence)
		return
	}
	for _, clause := range clauses {
		if len(parts) == 0 || !p.Command.Is(clause) {
			p.addClause(clause)
		}
	}
	for _, part := range parts {
		p.addPart(part)
	}
}

// addPart adds one of the things listed after a head, which may be a bare noun.
func (p *planner) addPart(part string) {
	steps := slices.IndexFunc(p.items, isInstruction)
	switch {
	case language.Bare(part) == "":
	case p.isRequest(part) || p.continuesLast(part) || p.Cues.Needs.Starts(part) || p.task != "" && p.Cues.Aftercare.Is(part):
		p.addClause(part)
	case steps >= 0:
		p.items[steps].Aspects = append(p.items[steps].Aspects, part)
	case p.last().Kind == checklist.List:
		p.last().Each = append(p.last().Each, fmt.Sprintf(p.Labels.Of, p.Possessive.Trim(p.Article.Trim(part)), checklist.Slot))
	case p.Plural.In(part):
		p.addClause(fmt.Sprintf(p.Labels.WhatIs, part))
	default:
		p.addClause(fmt.Sprintf(p.Labels.Define, part))
	}
}

// addClause gives the clause to the first kind that recognises it.
func (p *planner) addClause(clause string) {
	clause = tidy(p.Cues.Linker.Trim(clause))
	kinds := []func(string) bool{p.extendList, p.addView, p.addTaskPart, p.addHowTo, p.addList, p.addEither}
	for _, add := range kinds {
		if clause == "" || add(clause) {
			return
		}
	}
	p.add(checklist.Item{Kind: p.plainKind(clause), Question: clause})
}

func (p *planner) plainKind(clause string) checklist.Kind {
	switch {
	case p.Auxiliary.Starts(clause):
		return checklist.YesNo
	case p.Cues.Explain.Starts(clause) && !p.Cues.Quantity.In(clause):
		return checklist.Explanation
	case p.Cues.Which.Starts(clause) && p.task != "":
		return checklist.Explanation
	case p.last().Kind == checklist.Explanation && !p.Cues.Quantity.In(clause) && !p.Cues.When.In(clause) && !p.Cues.Who.In(clause):
		return checklist.Explanation
	}
	return checklist.Fact
}

// add appends an item, made to stand without the clauses around it.
func (p *planner) add(item checklist.Item) {
	item.ID = len(p.items) + 1
	if !item.IsView() {
		p.resolve(&item)
	}
	p.items = append(p.items, item)
}

// addLeftover finds a place for words that no request took up.
func (p *planner) addLeftover(objective string) {
	setting := p.setting
	p.setting = ""
	switch last := p.last(); {
	case last.ID == 0 && p.task != "":
		p.addClause(fmt.Sprintf(p.Labels.HowTo, p.task))
	case last.ID == 0:
		p.addClause(setting)
	case setting != "" && last.IsView():
		last.Question += ". " + tidy(setting)
	case setting != "":
		last.Topic = strings.TrimSpace(last.Topic + " " + tidy(setting))
	}
	if len(p.items) == 0 {
		p.add(checklist.Item{Kind: checklist.Fact, Question: cmp.Or(tidy(objective), objective)})
	}
}

// last is the latest item, or a blank one with the ID 0.
func (p *planner) last() *checklist.Item {
	if len(p.items) == 0 {
		return &checklist.Item{}
	}
	return &p.items[len(p.items)-1]
}

// tidy drops the punctuation that joined a clause to its neighbours.
func tidy(clause string) string {
	return strings.Trim(strings.Join(strings.Fields(clause), " "), " ,;:.?!¿¡-–—。？！")
}
