package plan

import (
	"regexp"
	"slices"
	"strings"

	"github.com/localbrowse/localbrowse/agent/internal/language"
)

var (
	bullet = regexp.MustCompile(`(?m)^\s*(?:[-*•]|\d{1,2}[.)])\s+`)
	// partsMark opens a list of the things wanted.
	partsMark = regexp.MustCompile(`: | [-–—] | \(`)
	ampersand = strings.NewReplacer(" + ", ", ", " & ", ", ")
)

// sentences splits text, and drops what is only polite.
func (p *planner) sentences(text string) []string {
	var sentences []string
	for piece := range strings.SplitSeq(bullet.ReplaceAllString(text, "\x00"), "\x00") {
		fields, start := strings.Fields(piece), 0
		for i, field := range fields {
			endsRequest := strings.HasSuffix(field, ";") && p.isRequest(strings.Join(fields[start:i+1], " "))
			if i < len(fields)-1 && !p.EndsSentence(field) && !endsRequest {
				continue
			}
			sentence := p.Cues.Linker.Trim(p.withoutCourtesy(strings.Join(fields[start:i+1], " ")))
			if language.Bare(sentence) != "" {
				sentences = append(sentences, strings.TrimLeft(sentence, " ,:"))
			}
			start = i + 1
		}
	}
	return sentences
}

// withoutCourtesy keeps polite words that are capitalised in mid-sentence, since they belong to a title.
func (p *planner) withoutCourtesy(sentence string) string {
	before, courtesy, after, found := p.Cues.Courtesy.Cut(sentence)
	if !found || before != "" && language.IsCapitalised(courtesy) {
		return sentence
	}
	return strings.TrimSpace(strings.TrimSpace(before) + " " + p.withoutCourtesy(strings.TrimSpace(after)))
}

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

// cutParts splits "Explain X: a, b and c" into its head and parts.
func (p *planner) cutParts(sentence string) (head string, parts []string) {
	at := partsMark.FindStringIndex(sentence)
	if at == nil {
		return sentence, nil
	}
	head, tail := sentence[:at[0]], tidy(strings.Replace(sentence[at[1]:], ")", ",", 1))
	isWanted := !language.IsCapitalised(tail) && (strings.Contains(tail, ",") || p.And.In(tail)) || p.opensRequest(tail)
	if !p.isRequest(head) || !isWanted || p.Or.In(tail) && !p.And.In(tail) {
		return sentence, nil
	}
	for piece := range strings.SplitSeq(ampersand.Replace(tail), ",") {
		parts = append(parts, p.clauses(tidy(p.And.Trim(piece)))...)
	}
	return head, parts
}

// clauses splits a sentence wherever a further request begins.
func (p *planner) clauses(sentence string) []string {
	fields := strings.Fields(sentence)
	var clauses []string
	start := 0
	for i := 1; i < len(fields); i++ {
		left, right := strings.Join(fields[start:i], " "), strings.Join(fields[i:], " ")
		joined := p.And.Starts(right)
		if !joined && !strings.HasSuffix(left, ",") || p.Cues.Linker.Is(left) {
			continue
		}
		next := p.Cues.Linker.Trim(p.And.Trim(right))
		if (len(clauses) > 0 || p.isRequest(left)) && p.opensClause(next, joined) {
			clauses = append(clauses, left)
			start = len(fields) - len(strings.Fields(next))
			i = start
		}
	}
	clauses = append(clauses, strings.Join(fields[start:], " "))
	// In "when and where was it built", the question words share one predicate.
	for i := len(clauses) - 2; i >= 0; i-- {
		if p.Ask.Is(clauses[i]) {
			clauses[i] = tidy(clauses[i]) + " " + p.Ask.Trim(clauses[i+1])
		}
	}
	return clauses
}

// opensClause tells a further request from a relative clause, and from a title with "and" in it.
func (p *planner) opensClause(text string, joined bool) bool {
	words := language.Words(text)
	switch {
	case len(words) < 2 && !p.Ask.Is(text), language.IsCapitalised(text) && !strings.HasPrefix(text, "I "):
		return len(words) > 0 && joined && p.Cues.Detail.Is(text)
	case p.Auxiliary.Starts(text):
		return p.Thing.Is(words[1]) || p.Person.Is(words[1]) || p.There.Is(words[1]) || joined && p.Do.Is(words[0])
	case !joined && p.Relative.Starts(p.Preposition.Trim(text)):
		clause, _, _ := strings.Cut(text, ",")
		return p.hasPronoun(clause) && len(language.Words(clause)) <= 6 || p.Cues.Each.In(clause) || p.isView(clause)
	}
	return p.opensRequest(text) || p.isView(text) && joined || joined && p.Possessive.Starts(text) && len(p.items) > 0
}

// series splits "a, b and c". With an "and" after a comma, any other "and" is inside a member.
func (p *planner) series(text string) []string {
	pieces := strings.Split(ampersand.Replace(text), ",")
	last := len(pieces) - 1
	if !p.And.Starts(pieces[last]) || last == 0 {
		pieces = append(pieces[:last:last], p.And.Split(pieces[last])...)
	}
	for i := range pieces {
		pieces[i] = tidy(p.And.Trim(pieces[i]))
	}
	return slices.DeleteFunc(pieces, func(piece string) bool { return language.Bare(piece) == "" })
}
