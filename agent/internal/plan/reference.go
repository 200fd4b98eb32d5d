package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
)

func (p *planner) hasPronoun(text string) bool {
	return p.Thing.In(text) || p.Person.In(text) || p.Possessive.In(text) || p.There.In(text)
}

// resolve replaces the item's pronoun by what it stands for, or else gives it the topic that it leaves unsaid.
func (p *planner) resolve(item *checklist.Item) {
	if p.setting != "" {
		item.Topic, p.setting = tidy(p.setting), ""
		p.topic = cmp.Or(p.topic, p.subjectOf(item.Topic))
		return
	}
	switch last := p.last(); {
	case p.topic == "":
		p.topic = p.subjectOf(item.Question)
	case p.refersToAnswer(item.Question, last):
		item.Question, item.After = p.replacePronoun(item.Question, checklist.Slot), cmp.Or(last.After, last.ID)
	case p.Several.In(item.Question) && p.Cues.Quantity.In(last.Question):
		// "And what are they called?" asks about the things that were counted.
		item.Topic = strings.Join(p.Keywords(last.Topic+" "+last.Question), " ")
	case p.hasPronoun(item.Question) && p.task == "":
		item.Question = p.replacePronoun(item.Question, p.topic)
		if !strings.Contains(item.Question, p.topic) {
			item.Topic = p.topic
		}
	case p.standsAlone(item.Question):
		p.topic = p.subjectOf(item.Question)
	case len(p.Keywords(item.Question)) <= 1 && p.task == "" && last.Kind == checklist.Fact:
		// "And in what year?" asks more of the same event.
		item.Topic = strings.Join(p.Keywords(last.Topic+" "+last.Question), " ")
	case !strings.Contains(item.Question, p.topic):
		item.Topic = p.topic
	}
}

// standsAlone reports whether a later clause names a subject of its own.
func (p *planner) standsAlone(clause string) bool {
	if p.task != "" || p.last().Kind == checklist.Steps || p.last().Kind == checklist.Command {
		return false
	}
	return !p.CapitalNouns && len(p.Names(clause)) > 0 || len(p.Keywords(clause)) >= 4
}

// refersToAnswer tells "who wrote it, and when did she die" from "who wrote it, and when was it printed".
func (p *planner) refersToAnswer(clause string, last *checklist.Item) bool {
	asked := last.Question
	switch {
	case last.After != 0:
		return p.hasPronoun(clause)
	case last.Kind == checklist.Either:
		return p.hasPronoun(clause)
	case last.Kind != checklist.Fact || p.Cues.When.In(asked) || p.Cues.Quantity.In(asked):
		return false
	case p.Cues.Who.In(asked):
		return p.Person.In(clause)
	case p.Cues.Where.In(asked):
		return p.There.In(clause)
	}
	// "What is X?" asks about X, and "what is the capital of X?" for something else.
	subject := p.Auxiliary.Trim(p.Ask.Trim(p.Command.Trim(asked)))
	isDescribed := p.Preposition.In(subject) || len(p.Keywords(subject)) > len(language.Words(strings.Join(p.Names(asked), " ")))+1
	return p.hasPronoun(clause) && isDescribed && (!p.Indefinite.Starts(subject) || p.Preposition.In(subject))
}

func (p *planner) replacePronoun(clause, name string) string {
	if before, _, after, found := p.Possessive.Cut(clause); found && language.Bare(after) != "" {
		return before + fmt.Sprintf(p.Labels.Of, strings.TrimSpace(after), name)
	}
	for _, pronoun := range []language.Pattern{p.Thing, p.Person} {
		if before, _, after, found := pronoun.Cut(clause); found {
			if rest, isContracted := strings.CutPrefix(strings.Replace(after, "’", "'", 1), "'s"); isContracted {
				after = " is" + rest
			}
			return before + name + after
		}
	}
	if before, there, after, found := p.There.Cut(clause); found {
		return before + there + " (" + name + ")" + after
	}
	return clause
}

// subjectOf guesses what a clause is about: what is left without its question words and its verb.
func (p *planner) subjectOf(clause string) string {
	if _, _, task, isHowTo := p.Cues.HowTo.Cut(clause); isHowTo {
		return p.objectOf(task)
	}
	if subject := p.Command.Trim(clause); p.Cues.Explain.Starts(clause) && subject != clause && !p.Ask.In(subject) {
		return tidy(p.Preposition.Trim(subject))
	}
	if names := p.Names(clause); len(names) > 0 && !p.CapitalNouns {
		return slices.MaxFunc(names, func(a, b string) int { return len(a) - len(b) })
	}
	request := p.Preposition.Trim(p.Command.Trim(clause))
	asked, isQuestion := p.Ask.CutPrefix(request)
	_, auxiliary, predicate, hasAuxiliary := p.Auxiliary.Cut(asked)
	words := strings.Fields(asked)
	if hasAuxiliary && language.Bare(predicate) != "" {
		words = strings.Fields(predicate)
	}
	switch last := len(words) - 1; {
	case last < 1:
	case p.Do.Is(auxiliary), p.Participle.Is(words[last]), !hasAuxiliary && p.Cues.Explain.Starts(request) && !p.Cues.Which.Starts(request):
		words = words[:last]
	case isQuestion && !hasAuxiliary:
		words = words[1:]
	}
	for len(words) > 1 && p.IsStop(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return tidy(strings.Join(words, " "))
}

// objectOf gives "a shelf" for "put a shelf on the wall".
func (p *planner) objectOf(task string) string {
	words := strings.Fields(task)
	if len(words) < 2 {
		return tidy(task)
	}
	words = words[1:]
	for len(words) > 1 && p.IsStop(words[0]) && !p.Article.Is(words[0]) {
		words = words[1:]
	}
	object, _, _, _ := p.Preposition.Cut(strings.Join(words, " "))
	return cmp.Or(tidy(object), tidy(task))
}
