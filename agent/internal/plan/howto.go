package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
)

// isDetail reports whether text asks only for what any set of instructions holds.
func (p *planner) isDetail(text string) bool {
	return p.Cues.Detail.In(text) && len(p.Keywords(p.Cues.Detail.Remove(text))) == 0
}

func (p *planner) addHowTo(clause string) bool {
	steps := slices.IndexFunc(p.items, func(item checklist.Item) bool { return item.Kind == checklist.Steps && !item.Preparation })
	switch {
	case p.isDetail(clause) && steps >= 0:
		p.items[steps].Aspects = append(p.items[steps].Aspects, p.Command.Trim(clause))
		return true
	case p.isDetail(clause) && p.task != "":
		p.add(checklist.Item{Kind: checklist.Steps, Question: fmt.Sprintf(p.Labels.HowTo, p.task)})
		return true
	case p.Cues.Needs.Starts(p.Command.Trim(clause)):
		p.addNeeds(clause)
		return true
	}
	lead, cue, body, found := p.Cues.HowTo.Cut(clause)
	if !found || language.IsCapitalised(cue) && lead != "" || p.Cues.Who.In(lead) || p.Cues.When.In(lead) {
		return false
	}
	tasks, details := p.tasks(body)
	kind := checklist.Steps
	if p.Cues.Shell.In(clause) || p.last().Kind == checklist.Command {
		kind = checklist.Command
	}
	for _, task := range tasks {
		if p.task != "" && p.hasPronoun(task) {
			task = p.replacePronoun(task, p.objectOf(p.task))
		}
		p.add(checklist.Item{Kind: kind, Question: fmt.Sprintf(p.Labels.HowTo, task), Aspects: details})
		if p.task == "" {
			p.task = task
		}
	}
	return len(tasks) > 0
}

// addNeeds adds the item for what must be at hand before the steps.
func (p *planner) addNeeds(clause string) {
	p.add(checklist.Item{Kind: checklist.Steps, Question: clause, Preparation: true})
	if _, _, purpose, _ := p.Cues.Needs.Cut(clause); p.task == "" && len(p.Keywords(purpose)) > 1 {
		p.task = tidy(p.Preposition.Trim(purpose))
		p.topic = p.task
	}
}

// tasks splits "make a thing, paint it in red and in blue, and sell it" into four.
func (p *planner) tasks(body string) (tasks, details []string) {
	for piece := range strings.SplitSeq(ampersand.Replace(body), ",") {
		for i, part := range p.And.Split(piece) {
			part = tidy(p.Cues.Linker.Trim(p.Cues.SameAgain.Trim(part)))
			last := len(tasks) - 1
			switch {
			case part == "":
			case last >= 0 && p.isDetail(part):
				details = append(details, part)
			case last < 0 || p.opensTask(part):
				tasks = append(tasks, part)
			case p.variantOf(tasks[last], part) != "":
				tasks = append(tasks, p.variantOf(tasks[last], part))
			case i == 0:
				tasks[last] += ", " + part
			default:
				tasks[last] += " " + p.Labels.And + " " + part
			}
		}
	}
	return tasks, details
}

// opensTask takes a word for a verb when an object follows it.
func (p *planner) opensTask(part string) bool {
	verb, rest, _ := strings.Cut(part, " ")
	return !p.IsStop(verb) && (p.Article.Starts(rest) || p.Thing.Starts(rest) || p.Possessive.Starts(rest) || p.Plural.Starts(rest))
}

// variantOf gives "paint it in blue" for the task "paint it in red" and the part "in blue".
func (p *planner) variantOf(task, part string) string {
	preposition, _, _ := strings.Cut(part, " ")
	if at := strings.LastIndex(task, " "+preposition+" "); at >= 0 && p.Preposition.Is(preposition) {
		return task[:at] + " " + part
	}
	return ""
}
