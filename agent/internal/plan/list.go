package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
)

// MostMembers is the longest list that can be asked for by number. A larger number is taken for part of a name.
const MostMembers = 20

// counted is a clause cut around a number of things: lead, the count, then the things and the rest.
type counted struct {
	lead, things, rest string
	count              int
}

// countedIn finds "three old bridges" in a clause that asks for them.
func (p *planner) countedIn(clause string) (counted, bool) {
	fields := strings.Fields(clause)
	for i, field := range fields[:max(len(fields)-1, 0)] {
		count, isNumber := p.Number(field)
		if !isNumber || count < 2 || count > MostMembers || i > 0 && language.IsCapitalised(field) {
			continue
		}
		found := counted{lead: strings.Join(fields[:i], " "), count: count}
		found.things, found.rest = p.cutNounPhrase(strings.Fields(p.Cues.AtLeast.Trim(strings.Join(fields[i+1:], " "))))
		if found.things != "" && (p.onlyLeads(found.lead) || p.Cues.Various.In(found.things) || p.spreadsOver(found)) {
			return found, true
		}
	}
	return counted{}, false
}

func (p *planner) isCounted(clause string) bool {
	_, isCounted := p.countedIn(clause)
	return isCounted
}

// onlyLeads reports whether text does nothing but ask for what follows.
func (p *planner) onlyLeads(text string) bool {
	return language.Bare(p.Cues.CountLead.Trim(p.Command.Trim(p.Cues.CountLead.Trim(text)))) == ""
}

// spreadsOver recognises "how is it done in three countries".
func (p *planner) spreadsOver(found counted) bool {
	lead := strings.Fields(p.Cues.AtLeast.Remove(found.lead))
	asksFact := p.Cues.When.In(found.lead) || p.Cues.Who.In(found.lead) || p.Cues.Quantity.In(found.lead) || p.Cues.HowTo.In(found.lead)
	isOpen := found.rest == "" || p.Cues.AtLeast.In(found.lead) || len(lead) == 1 && p.opensRequest(found.rest)
	return len(lead) > 0 && p.Cues.Across.Is(lead[len(lead)-1]) && isOpen && !asksFact && !p.Cues.Period.In(found.things)
}

// cutNounPhrase ends the phrase before a function word, or after its plural noun when a verb may follow.
func (p *planner) cutNounPhrase(fields []string) (phrase, rest string) {
	end := 0
	for end < len(fields) {
		word := fields[end]
		if p.Preposition.Is(word) || p.Relative.Is(word) || p.Auxiliary.Is(word) || p.Article.Is(word) || p.Thing.Is(word) {
			break
		}
		end++
		if p.Plural.Is(word) && (end == len(fields) || !p.Plural.Is(fields[end])) {
			break
		}
	}
	return tidy(strings.Join(fields[:end], " ")), strings.Join(fields[end:], " ")
}

func (p *planner) addList(clause string) bool {
	found, isList := p.countedIn(clause)
	if !isList {
		return false
	}
	item := checklist.Item{Kind: checklist.List, Question: clause, Count: found.count}
	if p.onlyLeads(found.lead) {
		item.Members = strings.TrimSpace(found.things + " " + found.rest)
		if p.Auxiliary.Is(found.rest) {
			item.Members = found.things
		}
		item.Conditions = p.conditions(found)
		if p.Possessive.In(found.lead) {
			item.Conditions = nil
		}
	} else {
		p.distribute(&item, found)
	}
	p.add(item)
	return true
}

// distribute makes "what is eaten in three countries" a list of countries, with the question for each.
func (p *planner) distribute(item *checklist.Item, found counted) {
	item.Kind, item.Count, item.Distributive = checklist.List, found.count, true
	item.Members = p.Cues.Vague.Remove(found.things)
	lead := p.Cues.AtLeast.Remove(p.Command.Trim(found.lead))
	if p.Cues.Across.Is(lead) {
		lead, found.rest = tidy(found.rest)+" "+strings.ToLower(lead), ""
	}
	item.Each = []string{tidy(lead + " " + checklist.Slot + " " + found.rest)}
}

// conditions are the noun's adjectives, and the demands in a clause after it. "Text" in "text editors" is none.
func (p *planner) conditions(found counted) []string {
	described, _, _, _ := p.Relative.Cut(found.things + " " + found.rest)
	var conditions []string
	if p.IsEnglish() {
		described = found.things[:max(strings.LastIndex(found.things, " "), 0)]
		conditions = p.Names("- " + described)
	}
	for rest := p.Cues.Vague.Remove(described); p.Adjective.In(rest); {
		var adjective string
		if _, adjective, rest, _ = p.Adjective.Cut(rest); !slices.Contains(conditions, adjective) {
			conditions = append(conditions, adjective)
		}
	}
	// With no adjective, a single clause is what defines the members, and the quote that names them shows it.
	if _, _, demands, isRelative := p.Relative.Cut(found.rest); isRelative {
		if series := p.series(demands); len(conditions) > 0 || len(series) > 1 || !p.Relative.Starts(found.rest) {
			conditions = append(conditions, series...)
		}
	}
	return slices.DeleteFunc(conditions, func(condition string) bool { return len(p.Keywords(condition)) == 0 })
}

// bareCount reads a clause such as "give me three".
func (p *planner) bareCount(clause string) (int, bool) {
	words := language.Words(p.Cues.Examples.Remove(p.Cues.CountLead.Trim(p.Command.Trim(clause))))
	// "Cover three cultures" counts what the question before has named.
	if len(words) == 2 && p.Plural.Is(words[1]) && slices.Contains(language.Words(p.last().Question), words[1]) {
		words = words[:1]
	}
	if len(words) != 1 {
		return 0, false
	}
	count, isNumber := p.Number(words[0])
	return count, isNumber && count >= 2 && count <= MostMembers
}

// continuesLast reports whether a phrase that asks nothing by itself adds to the item before it.
func (p *planner) continuesLast(text string) bool {
	_, isCount := p.bareCount(text)
	return len(p.items) > 0 && (isCount || p.isDetail(text) || p.last().Kind == checklist.List && p.Cues.Each.In(text))
}

// extendList adds a count to the question before, or a question for each member to the list before.
func (p *planner) extendList(clause string) bool {
	last := p.last()
	if count, isCount := p.bareCount(clause); isCount && last.ID != 0 {
		last.Kind, last.Count, last.Members = checklist.List, count, strings.Join(p.Keywords(last.Question), " ")
		if lead, _, things, found := p.Cues.Various.Cut(last.Question); found {
			spread := counted{lead: lead, count: count}
			spread.things, spread.rest = p.cutNounPhrase(strings.Fields(things))
			p.distribute(last, spread)
		}
		last.Question += " (" + clause + ")"
		return true
	}
	if last.Kind != checklist.List || p.isView(clause) {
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
