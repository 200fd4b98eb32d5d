package plan

import (
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
)

// MostMembers is the longest list that can be asked for by number. A larger number is taken for part of a name.
const MostMembers = 20

// The counts of "a couple" and of "a few".
const couple, few = 2, 3

// counted is a clause cut around a number of things: lead, the count, then the things and the rest.
type counted struct {
	lead, things, rest string
	count              int
}

// countedIn finds "three old bridges" in a clause that asks for them.
func (p *planner) countedIn(clause string) (counted, bool) {
	fields := strings.Fields(clause)
	for i, field := range fields[:max(len(fields)-1, 0)] {
		count, things := p.cutCount(fields[i:], i > 0)
		if count < 2 || count > MostMembers || i > 0 && language.IsCapitalised(field) {
			continue
		}
		found := counted{lead: strings.Join(fields[:i], " "), count: count}
		found.things, found.rest = p.cutNounPhrase(strings.Fields(p.Cues.AtLeast.Trim(things)))
		if found.things != "" && (p.onlyLeads(found.lead) || p.Cues.Various.In(found.things) || p.spreadsOver(found)) {
			return found, true
		}
	}
	return counted{}, false
}

// cutCount reads the count that fields begin with, or gives 0. One without a number counts only after a lead.
func (p *planner) cutCount(fields []string, isLed bool) (count int, things string) {
	if count, isNumber := p.Number(fields[0]); isNumber {
		if things = strings.Join(fields[1:], " "); p.Cues.Examples.Is(fields[1]) && len(fields) > 3 {
			things = p.Preposition.Trim(p.Cues.Examples.Trim(things))
		}
		return count, things
	}
	text := strings.Join(fields, " ")
	if things, isCouple := p.Cues.Couple.CutPrefix(text); isCouple && isLed {
		return couple, things
	}
	if things, isFew := p.Cues.Few.CutPrefix(text); isFew && isLed && p.Plural.In(things) {
		return few, things
	}
	if p.Cues.Various.Is(fields[0]) && p.Cues.Group.Is(fields[1]) && isLed {
		return few, text
	}
	return 0, ""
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
	if len(lead) == 2 && p.Do.Is(lead[1]) && p.Cues.Group.In(found.things) {
		return !asksFact // "How do three countries ..."
	}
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
	described, _, _, _ := p.Relative.Cut(found.rest)
	described = found.things + " " + described
	var conditions []string
	if p.IsEnglish() {
		described = found.things[:max(strings.LastIndex(found.things, " "), 0)]
		conditions = p.AllNames(described)
	}
	for rest := p.Cues.Vague.Remove(described); p.Adjective.In(rest); {
		var adjective string
		if _, adjective, rest, _ = p.Adjective.Cut(rest); !slices.Contains(conditions, adjective) {
			conditions = append(conditions, adjective)
		}
	}
	if bounds := p.boundsIn(found.rest); len(bounds) > 0 {
		return append(conditions, bounds...)
	}
	// With no adjective, a single clause is what defines the members, and the quote that names them shows it.
	if _, _, demands, isRelative := p.Relative.Cut(found.rest); isRelative {
		if series := p.series(demands); len(conditions) > 0 || len(series) > 1 || !p.Relative.Starts(found.rest) || p.Adjective.Starts(p.Auxiliary.Trim(demands)) {
			conditions = append(conditions, series...)
		}
	}
	return slices.DeleteFunc(conditions, func(condition string) bool { return len(p.Keywords(condition)) == 0 })
}

// addForEachName asks "what do they eat in A, B and C" once for each name. Two names may be one, joined by "and".
func (p *planner) addForEachName(clause string) bool {
	pieces := p.Cues.Across.Split(clause)
	named := pieces[len(pieces)-1]
	names := p.series(named)
	isOther := func(name string) bool {
		return !language.IsCapitalised(p.Article.Trim(name)) || len(strings.Fields(name)) > 3
	}
	if len(pieces) < 2 || len(names) < 3 || !p.Do.Starts(p.Ask.Trim(clause)) || slices.ContainsFunc(names, isOther) {
		return false
	}
	for _, name := range names {
		p.add(checklist.Item{Kind: p.plainKind(clause), Question: strings.TrimSuffix(clause, named) + " " + name})
	}
	return true
}
