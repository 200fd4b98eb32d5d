package plan

import (
	"cmp"
	"strings"

	"github.com/localbrowse/localbrowse/checklist"
)

func (p *planner) isView(clause string) bool {
	return p.Cues.Opinion.In(clause) || p.Cues.Recommend.In(clause) || p.isClosed(clause) && p.Or.In(clause) && p.Cues.Better.In(clause)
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
	if wanted := p.Command.Trim(view); len(options) < 2 && wanted != view && p.Indefinite.Starts(wanted) && len(p.Keywords(wanted)) > 0 {
		// "Recommend a free X" needs some to choose from.
		found := counted{count: couple}
		found.things, found.rest = p.cutNounPhrase(strings.Fields(p.Indefinite.Trim(wanted)))
		members := p.Indefinite.Trim(wanted)
		p.add(checklist.Item{Kind: checklist.List, Question: members, Members: members, Count: found.count, Conditions: p.conditions(found)})
		return
	}
	if len(options) < 2 {
		p.add(checklist.Item{Kind: checklist.Explanation, Question: cmp.Or(strings.Join(p.Keywords(plain), " "), view)})
		return
	}
	aspects := []string{p.Labels.General}
	// A word that is left alone is the question's verb.
	if purpose = p.Cues.Better.Trim(p.Auxiliary.Trim(p.Ask.Trim(purpose))); len(p.Keywords(purpose)) > 0 && strings.Contains(purpose, " ") {
		aspects = append(aspects, tidy(p.Preposition.Trim(purpose)))
	}
	p.addTable(strings.Join(options, " / "), options, aspects)
}
