package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
	"github.com/localbrowse/localbrowse/checklist"
)

// isDetail reports whether text asks only for what any set of instructions holds.
func (p *planner) isDetail(text string) bool {
	return p.Cues.Detail.In(tidy(text)) && len(p.Keywords(p.Cues.Detail.Remove(tidy(text)))) == 0
}

func isInstruction(item checklist.Item) bool {
	return item.Kind == checklist.Steps && !item.Preparation
}

// takeTask notes the task of an opening "I want to X" or "X: materials and steps", and gives what is left to read.
func (p *planner) takeTask(sentence string) (rest string) {
	if p.task != "" || len(p.items) > 0 {
		return sentence
	}
	task, isWish := p.Cues.Wish.CutPrefix(sentence)
	if at := partsMark.FindStringIndex(task); at != nil {
		if tail := task[at[1]:]; isWish && p.isRequest(tail) || !p.isRequest(task[:at[0]]) && slices.ContainsFunc(p.series(tail), p.isDetail) {
			task, rest, isWish = task[:at[0]], tail, true
		}
	} else if head, tail, _ := strings.Cut(task, ", "); p.opensRequest(p.Cues.Linker.Trim(tail)) {
		task, rest = head, p.Cues.Linker.Trim(tail)
	}
	if !isWish || p.Ask.In(task) || language.Bare(task) == "" {
		return sentence
	}
	p.task, p.topic = tidy(task), tidy(task)
	return rest
}

// addTaskPart recognises the parts of a task that is already known: what it needs, its steps, and the care afterwards.
func (p *planner) addTaskPart(clause string) bool {
	part := p.Command.Trim(clause)
	steps := slices.IndexFunc(p.items, isInstruction)
	switch {
	case p.Cues.Needs.Starts(part) && (p.Ask.Starts(part) || steps < 0):
		p.addNeeds(clause)
	case p.Cues.Aftercare.Is(part) && p.task != "":
		p.add(checklist.Item{Kind: checklist.Steps, Question: fmt.Sprintf(p.Labels.Aftercare, p.objectOf(p.task))})
	case p.isDetail(clause) && steps >= 0:
		p.items[steps].Aspects = append(p.items[steps].Aspects, part)
	case p.isDetail(clause) && p.task != "":
		p.add(checklist.Item{Kind: checklist.Steps, Question: p.howTo(p.task)})
	default:
		return false
	}
	return true
}

func (p *planner) addHowTo(clause string) bool {
	lead, cue, body, found := p.Cues.HowTo.Cut(clause)
	if !found || language.IsCapitalised(cue) && lead != "" && !p.CapitalNouns || p.Cues.Who.In(lead) || p.Cues.When.In(lead) {
		return false
	}
	if language.Bare(body) == "" || p.Cues.Naming.In(clause) || p.task == "" && p.last().Kind == checklist.Explanation && p.hasPronoun(body) {
		return false
	}
	tasks, details := p.tasks(body)
	setting := p.Keywords(p.Cues.Detail.Remove(p.Command.Trim(lead)))
	for i, task := range tasks {
		if p.object != "" {
			task = p.replacePronoun(task, p.object)
		} else if p.task != "" {
			task = p.replacePronoun(task, p.objectOf(p.task))
		}
		question := fmt.Sprintf(p.Labels.HowTo, task)
		if p.Cues.Verbatim.In(cue) && (i == 0 || p.IsEnglish() || p.Article.Starts(task)) {
			question = cue + " " + task
		}
		p.add(checklist.Item{Kind: checklist.Steps, Question: question, Aspects: slices.Clone(details)})
		p.last().Topic = tidy(p.last().Topic + " " + strings.Join(setting, " "))
		p.task = cmp.Or(p.task, task)
		// A later "it" is the latest thing that had an article.
		if object := p.objectOf(task); p.object == "" || p.Article.Starts(object) {
			p.object = object
		}
		if p.Own.Starts(p.topic) { // "My version" is no subject for the next task.
			p.topic = ""
		}
	}
	return len(tasks) > 0
}

// howTo asks for the steps of a task. One that is worded as a heading, as in "pruning roses", asks for them as it is.
func (p *planner) howTo(task string) string {
	if verb, _, _ := strings.Cut(task, " "); p.isGerund(verb) {
		return task
	}
	return fmt.Sprintf(p.Labels.HowTo, task)
}

// settleInstructions puts what is needed before the steps, and turns steps into commands where those are wanted.
func (p *planner) settleInstructions(objective string, fromManual bool) {
	first := slices.IndexFunc(p.items, isInstruction)
	needs := slices.IndexFunc(p.items, func(item checklist.Item) bool { return item.Preparation })
	hasSeveral := slices.ContainsFunc(p.items[first+1:], isInstruction)
	wantsCommands := first >= 0 && (p.Cues.Shell.In(objective) || fromManual && hasSeveral && needs < 0)
	for i := range p.items {
		switch item := &p.items[i]; {
		case item.Preparation && first < 0:
			item.Kind, item.Preparation = checklist.Fact, false
		case isInstruction(*item) && wantsCommands:
			item.Kind, item.Aspects = checklist.Command, slices.DeleteFunc(item.Aspects, p.onlyAsksForCommand)
			p.nameProgram(item, objective)
		}
	}
	if first >= 0 && needs > first && p.items[needs].After <= first {
		p.moveUp(needs, first)
	}
}

func (p *planner) onlyAsksForCommand(aspect string) bool {
	return p.Cues.Shell.In(aspect) && len(p.Keywords(p.Cues.Detail.Remove(p.Cues.Shell.Remove(aspect)))) == 0
}

// nameProgram gives every task the name that only one of them has in "add a file and commit it in Git".
func (p *planner) nameProgram(item *checklist.Item, objective string) {
	if names := p.Names(objective); len(names) == 1 && !p.CapitalNouns && !strings.Contains(item.Question+item.Topic, names[0]) {
		item.Topic = tidy(item.Topic + " " + names[0])
	}
}

// moveUp moves an item to an earlier place, and numbers the items anew.
func (p *planner) moveUp(from, to int) {
	moved := p.items[from]
	p.items = slices.Insert(slices.Delete(p.items, from, from+1), to, moved)
	newID := map[int]int{}
	for i, item := range p.items {
		newID[item.ID] = i + 1
	}
	for i := range p.items {
		p.items[i].ID, p.items[i].After = i+1, newID[p.items[i].After]
	}
}

// addNeeds adds the item for what must be at hand before the steps.
func (p *planner) addNeeds(clause string) {
	p.add(checklist.Item{Kind: checklist.Steps, Question: clause, Preparation: true})
	if _, _, purpose, _ := p.Cues.Needs.Cut(clause); p.task == "" && len(p.Keywords(purpose)) > 1 {
		p.task = tidy(p.Preposition.Trim(purpose))
		p.topic = p.task
	}
}
