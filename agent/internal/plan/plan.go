// Package plan turns an objective into a checklist. Items are cut from the objective's own words,
// so no count, condition or name can get lost, and none can be invented.
package plan

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
)

// planner collects the items of one objective.
type planner struct {
	*language.Language
	items []checklist.Item
	// topic is what the clauses so far were about, and task what the user said they want to do.
	topic, task string
	// setting is a statement that the next clause needs in order to be understood.
	setting string
}

// Make gives at least one item. It does no I/O.
func Make(objective string, lang *language.Language) []checklist.Item {
	p := &planner{Language: lang}
	text, maker, official := p.takeSourceCondition(objective)
	for _, sentence := range p.sentences(text) {
		p.addSentence(sentence)
	}
	p.addLeftover(objective)
	for i := range p.items {
		item := &p.items[i]
		item.Question = language.Capitalise(item.Question)
		item.Official, item.Maker = official, maker
	}
	return p.items
}

// takeSourceCondition removes a demand for official pages, and gives the maker that it names, if any.
func (p *planner) takeSourceCondition(objective string) (rest, maker string, official bool) {
	before, demand, after, official := p.Cues.Source.Cut(objective)
	if !official || len(p.Keywords(before+after)) == 0 || p.asksFor(before, demand) {
		return objective, "", false
	}
	maker = strings.Join(p.Keywords(p.Cues.SourceWord.Remove(demand)), " ")
	return before + strings.TrimLeft(after, ",:"), strings.TrimSuffix(strings.TrimSuffix(maker, "'s"), "’s"), true
}

// asksFor reports whether the official pages are what is sought, as in "what is the official site of".
func (p *planner) asksFor(before, demand string) bool {
	words := language.Words(before)
	return len(words) > 0 && p.Article.Starts(demand) && (p.Auxiliary.Is(words[len(words)-1]) || p.Ask.Is(words[len(words)-1]))
}

func (p *planner) addSentence(sentence string) {
	if p.addComparison(sentence) {
		return
	}
	if task, isWish := p.Cues.Wish.CutPrefix(sentence); isWish && !p.Ask.In(task) {
		p.task, p.topic = tidy(task), tidy(task)
		return
	}
	if !p.isRequest(sentence) && !p.continuesLast(sentence) {
		p.setting = strings.TrimSpace(p.setting + " " + sentence)
		return
	}
	head, parts := p.cutParts(sentence)
	for _, clause := range p.clauses(head) {
		p.addClause(clause)
	}
	for _, part := range parts {
		if !p.isRequest(part) && !p.continuesLast(part) {
			part = fmt.Sprintf(p.Labels.WhatIs, part)
		}
		p.addClause(part)
	}
}

// addClause gives the clause to the first kind that recognises it.
func (p *planner) addClause(clause string) {
	clause = tidy(p.Cues.Linker.Trim(clause))
	kinds := []func(string) bool{p.extendList, p.addView, p.addHowTo, p.addList, p.addEither}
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
	case p.Cues.Which.Starts(clause) && (p.task != "" || p.last().Kind == checklist.Explanation):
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
	return strings.Trim(strings.Join(strings.Fields(clause), " "), " ,;:.?!¿¡-–—")
}
