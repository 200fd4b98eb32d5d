package plan

import (
	"strings"
)

// tasks splits "make a thing, paint it in red and in blue, and sell it" into four.
func (p *planner) tasks(body string) (tasks, details []string) {
	for piece := range strings.SplitSeq(ampersand.Replace(body), ",") {
		for i, part := range p.And.Split(piece) {
			part = tidy(p.Cues.Linker.Trim(p.Cues.SameAgain.Trim(part)))
			last := len(tasks) - 1
			switch {
			case part == "":
			case last >= 0 && (p.isDetail(part) || i == 0 && p.Cues.Along.Starts(part) || len(details) > 0 && !p.opensTask(part)):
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

// opensTask takes a word for a verb when it is a common one, or when an object follows it.
func (p *planner) opensTask(part string) bool {
	verb, rest, _ := strings.Cut(part, " ")
	hasObject := p.Article.Starts(rest) || p.Thing.In(rest) || p.Possessive.Starts(rest)
	return p.Verb.Is(verb) && (rest != "" || !p.IsEnglish()) || !p.IsStop(verb) && (hasObject || p.isGerund(verb) && p.Plural.Is(rest))
}

// isGerund tells "pruning" from "bring".
func (p *planner) isGerund(word string) bool {
	stem, hasEnding := strings.CutSuffix(strings.ToLower(word), "ing")
	return p.IsEnglish() && hasEnding && strings.ContainsAny(stem, "aeiouy")
}

// variantOf gives "paint it in blue" for the task "paint it in red" and the part "in blue".
func (p *planner) variantOf(task, part string) string {
	preposition, _, _ := strings.Cut(part, " ")
	if at := strings.LastIndex(task, " "+preposition+" "); at >= 0 && p.Preposition.Is(preposition) {
		return task[:at] + " " + part
	}
	return ""
}
