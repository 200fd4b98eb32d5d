package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
)

// continuesLast reports whether a phrase that asks nothing by itself adds to the item before it.
func (p *planner) continuesLast(text string) bool {
	return len(p.items) > 0 && (p.isBareCount(text) || p.isDetail(text) || p.last().Kind == checklist.List && p.Cues.Each.In(text))
}

// extendList adds a count to the question before, or a question for each member to the list before.
func (p *planner) extendList(clause string) bool {
	last := p.last()
	if count, group := p.bareCount(clause); count > 0 && last.ID != 0 && last.After == 0 && len(last.Subjects) == 0 && !last.IsView() {
		p.countLast(count, group)
		last.Question += " (" + clause + ")"
		return true
	}
	// After an earlier item, "it" is that item's subject and no member.
	isOfTopic := len(p.items) > 1 && !p.Several.In(clause) && !p.Possessive.In(clause) && !p.Cues.Each.In(clause)
	if last.Kind != checklist.List || p.isView(clause) || isOfTopic || p.Person.In(clause) && !p.Cues.Each.In(clause) {
		return false
	}
	questions := p.askedOfEach(clause)
	if len(questions) > 0 {
		last.Each = append(last.Each, questions...)
		last.Question += "; " + clause
	}
	return len(questions) > 0
}

// askedOfEach gives a question with a Slot for every part of "for each, give its age and size".
func (p *planner) askedOfEach(clause string) []string {
	asked, isOfEach := p.Cues.Each.CutPrefix(p.Preposition.Trim(p.Command.Trim(clause)))
	if isOfEach = isOfEach && p.Preposition.Starts(p.Command.Trim(clause)) && language.Bare(asked) != ""; !isOfEach {
		asked = clause
	}
	asked = tidy(p.Command.Trim(tidy(asked)))
	if !isOfEach && !p.Cues.Each.In(asked) && p.replacePronoun(asked, checklist.Slot) == asked {
		return nil
	}
	questions := []string{asked}
	if !p.isRequest(asked) {
		questions = p.series(asked)
	}
	for i, question := range questions {
		if before, _, after, found := p.Cues.Each.Cut(question); found {
			questions[i] = before + checklist.Slot + after
		} else if questions[i] = p.replacePronoun(question, checklist.Slot); questions[i] == question {
			questions[i] = fmt.Sprintf(p.Labels.Of, p.Article.Trim(question), checklist.Slot)
		}
	}
	return questions
}

// addDemands recognises "they must be free and small" after a list.
func (p *planner) addDemands(sentence string) bool {
	last := p.last()
	demands := p.Cues.Each.Trim(p.Several.Trim(sentence))
	if last.Kind != checklist.List || demands == sentence || p.isRequest(sentence) {
		return false
	}
	last.Conditions = append(last.Conditions, p.series(p.Auxiliary.Trim(demands))...)
	last.Question += "; " + tidy(sentence)
	return true
}

// bareCount reads a clause such as "give me three", or "cover three regions", which names a group as well.
func (p *planner) bareCount(clause string) (count int, group string) {
	words := language.Words(p.Cues.Examples.Remove(p.Cues.CountLead.Trim(p.Command.Trim(clause))))
	words = slices.DeleteFunc(words, p.Cues.Various.Is)
	if len(words) == 2 && len(p.items) > 0 && (p.Cues.Group.Is(words[1]) || slices.Contains(language.Words(p.last().Question), words[1])) {
		words, group = words[:1], words[1]
	}
	if len(words) == 1 {
		if count, _ = p.Number(words[0]); count >= 2 && count <= MostMembers {
			return count, group
		}
	}
	return 0, ""
}

func (p *planner) isBareCount(clause string) bool {
	count, _ := p.bareCount(clause)
	return count > 0
}

// countLast makes the latest item a list of count members.
func (p *planner) countLast(count int, group string) {
	last := p.last()
	spread := counted{lead: last.Question + " " + p.Labels.In, things: group, count: count}
	lead, _, things, isVarious := p.Cues.Various.Cut(last.Question)
	switch {
	case last.Kind == checklist.List:
		last.Count = count
	case isVarious:
		spread.lead = lead
		spread.things, spread.rest = p.cutNounPhrase(strings.Fields(things))
		p.distribute(last, spread)
	case group != "" && !strings.Contains(last.Question, group):
		p.distribute(last, spread)
	default:
		last.Kind, last.Count, last.Members = checklist.List, count, strings.Join(p.Keywords(last.Question), " ")
	}
}
