package plan

import (
	"fmt"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
)

// lookahead is how many words decide whether a request begins.
const lookahead = 16

// opensRequest reports whether text begins as a question or a command does.
func (p *planner) opensRequest(text string) bool {
	afterPreposition, _ := p.Preposition.CutPrefix(text)
	return p.Command.Starts(text) || p.Ask.Starts(afterPreposition)
}

func (p *planner) isRequest(text string) bool {
	_, afterComma, _ := strings.Cut(text, ", ")
	return strings.Contains(text, "?") || p.opensRequest(text) || p.Auxiliary.Starts(text) || p.opensRequest(afterComma) ||
		p.Cues.HowTo.In(text) || p.Cues.Opinion.In(text) || p.Cues.Recommend.In(text)
}

// clauses splits a sentence wherever a further request begins.
func (p *planner) clauses(sentence string) []string {
	fields := strings.Fields(sentence)
	var clauses []string
	start := 0
	for i := 1; i < len(fields); i++ {
		left, right := strings.Join(fields[start:i], " "), strings.Join(fields[i:min(i+lookahead, len(fields))], " ")
		if next, opens := p.nextClause(left, right, len(clauses) > 0); opens {
			clauses = append(clauses, left)
			start = i + len(strings.Fields(right)) - len(strings.Fields(next))
			i = start
		}
	}
	return append(clauses, strings.Join(fields[start:], " "))
}

// nextClause reports whether a request begins between left and right, and gives right without the joining words.
func (p *planner) nextClause(left, right string, follows bool) (next string, opens bool) {
	joined, paused := p.And.Starts(right) || p.Then.Starts(right), strings.HasSuffix(left, ",")
	if detail, isAlong := p.Cues.Along.CutPrefix(right); isAlong || joined {
		if joined {
			detail = p.And.Trim(right)
		}
		isOfEach := p.Possessive.Starts(detail) || p.Cues.Each.In(p.firstSegment(detail))
		if isOfEach && p.isCounted(left) && !p.Cues.Each.In(left) {
			return detail, true
		}
	}
	if !joined && !paused {
		// A sloppy comparison runs straight into "which should i pick".
		return right, p.Cues.Which.Starts(right) && p.isView(p.firstSegment(right)) &&
			!p.IsStop(left[strings.LastIndex(left, " ")+1:]) && (p.Cues.Compare.In(left) || p.Cues.Versus.In(left))
	}
	next = p.Cues.Linker.Trim(p.And.Trim(right))
	// "When and where was it built" and "for each, say ..." have not asked anything yet.
	isStub := !paused && len(strings.Fields(left)) <= 3 && p.Ask.Starts(p.Preposition.Trim(left)) && len(p.Keywords(left)) <= 1 &&
		!p.hasPronoun(left) && !p.Auxiliary.In(left)
	if isStub || paused && p.Command.Is(left) || p.Cues.Linker.Is(left) || p.Cues.Each.Is(p.Preposition.Trim(left)) || language.Bare(next) == "" {
		return "", false
	}
	if joined && (p.isView(p.firstSegment(next)) || p.isProperty(left, next)) {
		return next, true
	}
	return next, p.opensClause(left, next, joined) && (follows || p.isRequest(left))
}

// firstSegment is text up to its first comma or "and".
func (p *planner) firstSegment(text string) string {
	text, _, _ = strings.Cut(text, ",")
	text, _, _, _ = p.And.Cut(text)
	return text
}

// isProperty tells "the tallest tree and its height" from "who beat the kingdom and its allies".
func (p *planner) isProperty(left, text string) bool {
	if p.Possessive.Starts(text) && !p.Person.Starts(text) && !p.Auxiliary.In(text) && !p.Ask.In(text) {
		return len(p.items) > 0 || p.Command.Starts(left) || p.Cues.Quantity.In(fmt.Sprintf(p.Labels.Define, text))
	}
	return p.Article.Starts(text) && p.Thing.In(text) && p.Command.Starts(left) && !p.Cues.HowTo.In(left) && !p.Cues.Each.In(left)
}

// opensClause tells a further request from a relative clause, and from a title with "and" in it.
func (p *planner) opensClause(left, text string, joined bool) bool {
	words, segment := language.Words(text), p.firstSegment(text)
	switch {
	case len(words) < 2 && !p.Ask.Is(text), language.IsCapitalised(text) && !strings.HasPrefix(text, "I "):
		return joined && p.Cues.Detail.Is(text)
	case len(words) < 2:
		return true
	case p.Auxiliary.Starts(text):
		hasSubject := p.Thing.Is(words[1]) || p.Person.Is(words[1]) && !p.Possessive.Is(words[1]) || p.There.Is(words[1])
		return hasSubject || joined && p.Do.Is(words[0]) && strings.HasSuffix(left, ",")
	case p.Relative.Starts(p.Preposition.Trim(text)) && !p.Cues.Each.In(segment) && !p.isView(segment):
		if !joined {
			return p.Ask.In(words[0]) && p.hasPronoun(segment) && len(language.Words(segment)) <= 6
		}
		// One relative clause can be joined to another.
		isSecond := p.Relative.In(p.Ask.Trim(p.Preposition.Trim(p.Command.Trim(left)))) && !p.Cues.Explain.Starts(left)
		return p.opensRequest(text) && (!isSecond || p.hasPronoun(segment))
	case p.Command.Starts(text) && !p.Cues.Explain.Starts(text) && !p.isView(segment):
		// "State" and "list" are also nouns, and the verbs of tasks.
		object, _, _ := strings.Cut(p.Command.Trim(text), " ")
		if p.Cues.HowTo.In(left) && p.Verb.Starts(text) {
			return p.Ask.Is(object) || p.isDetail(segment)
		}
		_, isNumber := p.Number(object)
		return p.Command.Starts(left) || isNumber || p.Cues.AtLeast.In(segment) || p.IsStop(object) && !p.Auxiliary.Is(object) && !p.Preposition.Is(object)
	}
	return p.opensRequest(text) || p.isView(segment) && p.Cues.Compare.In(left) || p.Cues.Each.Starts(p.Preposition.Trim(text)) && p.isCounted(left)
}
